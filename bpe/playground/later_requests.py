"""All requests but the first screen's. They wait for the page's second wheel."""

from bpe.playground.assignments import printed_sheets, task_by_hand
from bpe.playground.changes import losses
from bpe.playground.chat import chat, chat_formats
from bpe.playground.comparison import compare, measure, measure_table
from bpe.playground.curves import curves
from bpe.playground.exports import corpus_digest, export, list_formats, pictures, shorten
from bpe.playground.extending import change_tokenizer, extension_step, id_map_file, resizing_script
from bpe.playground.holding_back import measure_part
from bpe.playground.homework import homework
from bpe.playground.hub import hub_address, hub_files
from bpe.playground.lab import lab_check, lab_continue, lab_source, lab_tasks, lab_train
from bpe.playground.languages import holds_any, passage_cost
from bpe.playground.lessons import (
    answers_csv,
    check_example,
    compute,
    lesson_parts,
    mark_number,
    read_lesson,
)
from bpe.playground.marking import (
    class_file,
    class_summary,
    fill_gradebook,
    gradebook_columns,
    is_gradebook,
    list_class,
    mark_answers,
    mark_by_hand,
    mark_code,
    mark_list,
)
from bpe.playground.needs import Request
from bpe.playground.rounds import pruning_round
from bpe.playground.steps import reference_source, side_by_side, step
from bpe.playground.tracing import trace
from bpe.playground.vocabulary import frequencies, tree, vocabulary, vocabulary_csv

LATER_REQUESTS: list[Request] = [
    *(hub_address, hub_files, losses, trace, curves, homework),
    *(tree, frequencies, vocabulary, vocabulary_csv),
    *(step, pruning_round, side_by_side, reference_source),
    *(compare, measure, measure_table, passage_cost, holds_any),
    *(change_tokenizer, extension_step, measure_part, id_map_file, resizing_script),
    *(chat_formats, chat),
    *(lab_tasks, lab_source, lab_check, lab_train, lab_continue),
    *(list_class, mark_code, mark_list, class_summary, class_file),
    *(task_by_hand, mark_by_hand, printed_sheets, mark_answers),
    *(is_gradebook, gradebook_columns, fill_gradebook),
    *(read_lesson, lesson_parts, compute, check_example, mark_number, answers_csv),
    *(list_formats, export, shorten, corpus_digest, pictures),
]
