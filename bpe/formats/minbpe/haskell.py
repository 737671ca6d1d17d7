"""minbpe-hs's .merges file: a Haskell list of ((left, right), id), and nothing else."""

import re

from bpe import limits
from bpe.formats import capabilities
from bpe.formats.file_text import NUMBER, FileText, too_many_entries
from bpe.formats.format import Files, Format, Reading, Writer
from bpe.formats.minbpe import sequential_ids
from bpe.formats.minbpe.listing import LISTING_NAME, listing, with_listing
from bpe.formats.missing_split import usual_splitter
from bpe.formats.snippets import ids_literal, literal, loading_here, special_ids
from bpe.tokenizer.definition import Definition

_NAME = "tokenizer.merges"
_MERGE = rf"\( \( {NUMBER} , {NUMBER} \) , {NUMBER} \) ".replace(" ", r"\s*+")


def read(file: FileText) -> Reading:
    text = file.text
    if text.count("(") > 2 * limits.VOCAB_SIZE:
        raise too_many_entries()
    merges, position = [], text.index("[") + 1
    entry = re.compile(rf"\s*+{_MERGE}(?:,|(?=\]))")
    while merge := entry.match(text, position):
        merges.append((int(merge[1]), int(merge[2]), int(merge[3])))
        position = merge.end()
    if (rest := text[position:].lstrip()).rstrip() != "]":
        raise file.unexpected(len(text) - len(rest), "((left,right),id) entries and then ]")
    vocabulary = sequential_ids.read_vocabulary(merges)
    return Reading(Definition(vocabulary, usual_splitter(vocabulary, "gpt4")), "missing")


def _write(definition: Definition) -> Files:
    vocabulary = capabilities.byte_level_model(definition)
    merges = ",".join(f"(({left},{right}),{id})" for left, right, id in vocabulary.merges)
    listed = listing(vocabulary, frame="{}", between=" ", arrow=" -> ", escaped="Cc")
    return {_NAME: f"[{merges}]", LISTING_NAME: listed}


def _notes(definition: Definition) -> list[str]:
    notes = []
    if definition.splitter.pre_tokenizers:
        notes.append(
            f"{capabilities.split_note(definition)} minbpe-hs splits bytes, not characters, so "
            "there the ids are the same only for ASCII text."
        )
    return notes + capabilities.special_token_notes(definition)


def _snippet(definition: Definition) -> str:
    split, pattern = definition.splitter.name, capabilities.plain_pattern(definition)
    argument = f", split={literal(split)}" if split else f", pattern={literal(pattern)}"
    specials = special_ids(definition)
    afterwards = f".with_special_tokens({ids_literal(specials)})" if specials else ""
    return loading_here(_NAME, argument, afterwards)


FORMAT = Format(
    name="minbpe-hs",
    title="minbpe-hs",
    recognize=lambda file: file.starts_with(r"\[\s*+(?:\(\s*+\(|\]\s*+\Z)"),
    read=read,
    endings=(".merges",),
    writer=Writer(
        capabilities.PLAIN_BYTE_LEVEL, _write, _snippet, sequential_ids.check, _notes, with_listing
    ),
)
