"""tiktoken's rank files: a line for each token, with its bytes in base64 and its rank."""

import re
from binascii import a2b_base64

from bpe import limits
from bpe.errors import quoted
from bpe.formats import capabilities
from bpe.formats.file_text import FileText, too_many_entries
from bpe.formats.format import CannotHold, Files, Format, Reading, Writer
from bpe.formats.missing_split import usual_splitter
from bpe.formats.snippets import EXAMPLE, ids_literal, literal, special_ids
from bpe.formats.tiktoken import published
from bpe.formats.tiktoken.rank_equivalence import check_ids_are_ranks
from bpe.formats.tiktoken.ranks import ranks_model
from bpe.models.bpe import RankBpe
from bpe.splitting.patterns import foreign
from bpe.tokenizer.definition import Definition

_NAME = "tokenizer.tiktoken"
_TOKEN = r"(?:[A-Za-z0-9+/]++={0,2}+|=)"  # "=" is the empty token
_LINE = rf"{_TOKEN}[ \t]++-?[0-9]{{1,20}}+[ \t]*+(?:\n|\Z)"
_EXPECTED = "a token in base64, a space and its rank"


def _recognize(file: FileText) -> bool:
    return file.starts_with(rf"(?=(?:[A-Za-z0-9+/=]{{4}})++[ \t]){_LINE}")


def read(file: FileText) -> Reading:
    vocabulary = _model(file)
    if known := published.identify(vocabulary, file.data):
        return Reading(known.definition(vocabulary), "known")
    # OpenAI's byte order suggests its kin; plain byte order, one trained here.
    splitter = usual_splitter(vocabulary, "cl100k" if vocabulary.ids[b"!"] == 0 else "gpt4-marks")
    note = "A rank file stores no special tokens, so this tokenizer has none."
    return Reading(Definition(vocabulary, splitter), "missing", (note,))


def _model(file: FileText) -> RankBpe:
    text = file.text
    words = text.split(maxsplit=2 * limits.VOCAB_SIZE)
    if len(words) > 2 * limits.VOCAB_SIZE:
        raise too_many_entries()
    if (good := re.match(rf"(?:\s*+{_LINE})*+\s*+", text)) and good.end() < len(text):
        raise file.unexpected(good.end(), _EXPECTED)
    try:
        tokens = list(map(a2b_base64, words[::2]))
    except ValueError:
        unpadded = next(line for line in file.lines() if len(line[0].split()[0]) % 4)
        raise file.unexpected(unpadded.start(), _EXPECTED) from None
    return ranks_model(tokens, map(int, words[1::2]))


def _check(definition: Definition) -> None:
    foreign.for_tiktoken(capabilities.plain_pattern(definition))
    if nested := capabilities.nested_specials(definition.added):
        short, long = map(quoted, nested)
        raise CannotHold(f"tiktoken may take the special token {short} where the text has {long}")
    check_ids_are_ranks(capabilities.byte_level_model(definition))


def _write(definition: Definition) -> Files:
    return {_NAME: published.rank_lines(capabilities.byte_level_model(definition))}


def _notes(definition: Definition) -> list[str]:
    split, specials = definition.splitter.name, special_ids(definition)
    known = published.identify(capabilities.byte_level_model(definition))
    if known and (known.split, known.special_tokens()) == (split, specials):
        return []
    return [
        capabilities.split_note(definition),
        *capabilities.special_token_notes(definition),
    ]


def _snippet(definition: Definition) -> str:
    # tiktoken's own loader caches by path, and would go on reading an earlier download.
    return f"""\
import base64
import tiktoken

with open({literal(_NAME)}) as lines:
    ranks = {{base64.b64decode(token): int(rank) for token, rank in map(str.split, lines)}}
# The file holds only the ranks: keep this pattern and these special tokens with it.
tokenizer = tiktoken.Encoding(
    "tokenizer",
    pat_str={literal(foreign.for_tiktoken(capabilities.plain_pattern(definition)))},
    mergeable_ranks=ranks,
    special_tokens={ids_literal(special_ids(definition))},
)
print(tokenizer.encode({EXAMPLE}, allowed_special="all"))
"""


FORMAT = Format(
    name="tiktoken",
    title="tiktoken",
    recognize=_recognize,
    read=read,
    endings=(".tiktoken",),
    writer=Writer(capabilities.PLAIN_BYTE_LEVEL, _write, _snippet, _check, _notes),
)
