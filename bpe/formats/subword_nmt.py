"""The codes of subword-nmt and fastBPE: one merge on each line, and no ids.

In version 0.2 and in fastBPE, "low" starts as l, o, w</w>. In version 0.1, which needs no heading,
it starts as l, o, w, </w>. fastBPE adds each pair's count.
"""

import re
from collections.abc import Iterator
from itertools import chain

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats import capabilities
from bpe.formats.file_text import FileText, too_many_entries
from bpe.formats.format import CannotHold, Files, Format, Reading, Writer
from bpe.formats.snippets import EXAMPLE, literal
from bpe.models import merges_of
from bpe.models.bpe import Characters, MergeListBpe, Unknown
from bpe.splitting import Splitter
from bpe.splitting.classes import WhitespaceSplit
from bpe.splitting.word_splits import Words
from bpe.tokenizer.decoders import EndOfWord
from bpe.tokenizer.definition import Definition

_NAME = "tokenizer.codes"
_END = "</w>"
_UNKNOWN = "[UNK]"
_SPLIT = "words-by-spaces"
_ALPHABETS = {"0.1": Characters(end_symbol=_END), "0.2": Characters(suffix=_END)}
# Codes name only the characters that merge, and the tools pass any other one through.
_ALWAYS_KNOWN = "".join(map(chr, range(ord("!"), ord("~") + 1)))

Pair = tuple[str, str]


def _recognize(file: FileText) -> bool:
    """Codes look like a merges.txt. That is half of a pair even if it has </w>, as CLIP's does."""
    if file.name.endswith(("merges.txt", "vocab.bpe")):
        return False
    first_line = r"#version|[^ \n] [^ \n]?+(?:</w>)?+(?: \d++)?+ *+(?:\n|\Z)|[^ \n] </w>"
    return file.starts_with(first_line) and ("</w>" in file.text or "codes" in file.name.lower())


def read(file: FileText) -> Reading:
    heading = re.match(r"\s*+#version: *+(\S*+).*", file.text)
    lines = list(_lines(file, heading.end() if heading else 0))
    has_counts = bool(lines) and len(lines[0]) == 3
    version = heading[1] if heading else "0.2" if has_counts else "0.1"
    if version not in _ALPHABETS:
        raise BpeError(f"These codes have the version {quoted(version)}. Use 0.1 or 0.2.")
    pairs = list(dict.fromkeys((left, right) for left, right, *_ in lines))  # the first one counts
    model = _model(pairs, _ALPHABETS[version])
    note = (
        "Codes hold no ids, so the tokens were numbered in order. A character that is neither "
        f"ASCII nor in the codes becomes {_UNKNOWN}, where subword-nmt would keep it."
    )
    warnings = []
    if unused := len(pairs) - model.merge_count:
        warnings.append(
            f"{unused:,} of the merges can never apply, and were left out."
            + ' The first line "#version: 0.2" may be missing.' * (not heading and not has_counts)
        )
    definition = Definition(model, Splitter.choose(_SPLIT), decoder=EndOfWord(_END))
    return Reading(definition, "known", (note,), tuple(warnings))


def _lines(file: FileText, start: int) -> Iterator[list[str]]:
    """Only a space separates: a token may hold a tab or a no-break space."""
    width = 0
    for count, line in enumerate(re.compile(r"[^ \n].*").finditer(file.text, start)):
        cells = list(filter(None, line[0].split(" ")))
        width = width or len(cells)
        if count > limits.VOCAB_SIZE:
            raise too_many_entries()
        if len(cells) != width or not (width == 2 or (width == 3 and cells[2].isdecimal())):
            raise file.unexpected(line.start(), "two tokens" + " and a count" * (width == 3))
        yield cells


def _model(pairs: list[Pair], alphabet: Characters) -> MergeListBpe:
    letters = {*_ALWAYS_KNOWN, *"".join(part.removesuffix(_END) for part in chain(*pairs))}
    symbols = alphabet.inventory(["".join(sorted(letters)).encode()])
    ids = {symbol.decode(): id for id, symbol in enumerate(symbols, start=1)}
    merges, used = [], set[str]()
    for number, (left, right) in enumerate(pairs, start=1):
        if left + right in used:
            # The tool would finish this merge everywhere first. We would take the earlier at once.
            raise BpeError(
                f"Merge {number:,} makes {quoted(left + right)}, which an earlier merge uses. "
                "Put the merges in the order in which they were learned."
            )
        used |= {left, right}
        if left in ids and right in ids:
            merges.append((ids[left], ids[right], ids.setdefault(left + right, len(ids) + 1)))
    tokens = dict(enumerate([_UNKNOWN.encode(), *symbols]))
    return MergeListBpe(tokens, merges, alphabet=alphabet, unknown=Unknown(0))


def _version(definition: Definition) -> str:
    model = definition.model
    for version, alphabet in _ALPHABETS.items():
        if isinstance(model, MergeListBpe) and model.alphabet == alphabet:
            return version
    raise CannotHold(f"it does not end each word with {_END}")


def _pairs(definition: Definition) -> list[tuple[bytes, bytes]]:
    tokens = definition.model.tokens
    return [(tokens[left], tokens[right]) for left, right, _ in merges_of(definition.model)]


def _check(definition: Definition) -> None:
    _version(definition)
    if definition.splitter.name not in (_SPLIT, "words"):
        raise CannotHold("it does not split at spaces alone")
    if isinstance(model := definition.model, MergeListBpe):
        capabilities.distinct_tokens(model)
        if model.whole_chunks:
            raise CannotHold("it takes whole words without merging them")
    pairs, used = _pairs(definition), set[bytes]()
    if len(set(pairs)) < len(pairs):
        raise CannotHold("it lists a merge twice")
    for left, right in pairs:
        if left + right in used:
            raise CannotHold(f"it uses {quoted(left + right)} before a merge that makes it")
        used |= {left, right}
    if any(
        re.search("[ \r\n\udc80-\udcff]", part.decode(errors="surrogateescape")) for part in used
    ):
        raise CannotHold("a token holds a space, a line end or bytes that are not UTF-8")


def _write(definition: Definition) -> Files:
    lines = (b"%s %s\n" % pair for pair in _pairs(definition))
    return {_NAME: f"#version: {_version(definition)}\n{b''.join(lines).decode()}"}


def _notes(definition: Definition) -> list[str]:
    notes = ["Codes hold no ids: subword-nmt gives the same tokens, as text."]
    if definition.splitter.name != _SPLIT:
        notes.append('It splits only at spaces, so give it " ".join(text.split()).')
    if any(token.id != definition.model.unknown_id for token in definition.added):
        notes += capabilities.special_token_notes(definition)
    return notes


def _snippet(definition: Definition) -> str:
    text = EXAMPLE if definition.splitter.name == _SPLIT else f'" ".join({EXAMPLE}.split())'
    return f"""\
# pip install subword-nmt
from subword_nmt.apply_bpe import BPE

with open({literal(_NAME)}, encoding="utf-8") as codes:
    print(BPE(codes).segment({text}))
"""


FORMAT = Format(
    name="subword-nmt",
    title="subword-nmt",
    recognize=_recognize,
    read=read,
    endings=(".codes",),
    writer=Writer(
        {MergeListBpe, Characters, Words, WhitespaceSplit, EndOfWord},
        _write,
        _snippet,
        _check,
        _notes,
    ),
)
