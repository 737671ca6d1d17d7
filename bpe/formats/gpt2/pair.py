"""GPT-2's pair of files: vocab.json, from each spelled token to its id, and merges.txt."""

import re
from collections.abc import Callable
from itertools import chain
from pathlib import PurePath

from bpe.errors import BpeError, quoted
from bpe.formats import capabilities
from bpe.formats.file_text import FileText
from bpe.formats.format import CannotHold, Files, Format, Partner, Reading, Writer
from bpe.formats.gpt2 import by_id, clip, spelled_vocab
from bpe.formats.json_text import finished, flat_block
from bpe.formats.model_folder.config import Config, looks_special
from bpe.formats.model_folder.files import companion_key
from bpe.formats.settings_file import SETTINGS_NAME, settings_file, settings_name
from bpe.formats.snippets import EXAMPLE
from bpe.formats.tiktoken.rank_equivalence import check_merges_suffice
from bpe.models.bpe import BYTES, MergeListBpe
from bpe.models.bpe.byte_spelling import unspell
from bpe.splitting import AddedToken, Pattern, PrefixSpace, Splitter, named
from bpe.tokenizer.definition import Definition

_HEADER = "#version: 0.2"
_PADDING = "madeupword"  # fairseq fills its vocabularies with these
_COMMENT = "#version"
_LETTER = "[!-~¡-Ń]"
_VOCAB, _MERGES = "vocab.json", "merges.txt"
_OTHER_ENDING = {
    _VOCAB: _MERGES,
    _MERGES: _VOCAB,
    "encoder.json": "vocab.bpe",
    "vocab.bpe": "encoder.json",
}


def _is_vocab(file: FileText) -> bool:
    """A model's settings and its added_tokens.json hold numbers too, but no single letter."""
    fields = file.fields
    is_mostly_ids = sum(isinstance(id, int | str) for id in fields.values()) > len(fields) * 0.9
    has_letter = any(len(key) == 1 and not key.isdigit() for key in fields)
    return (is_mostly_ids and has_letter and not companion_key(file.name)) or by_id.goes_by_id(file)


def _is_merges(file: FileText) -> bool:
    is_empty_list = file.starts_with(r"\[ \]\s*+\Z")  # minbpe-hs's
    first_line = rf"{_COMMENT}|{_LETTER} {_LETTER}[ \t]*+(?:\n|\Z)"
    return file.starts_with(first_line) and not is_empty_list


def _completes(file: FileText, other: FileText) -> bool:
    if by_id.goes_by_id(file):  # a student's own merges may look like anything
        return "merges" in other.name
    return _is_merges(other) if _is_vocab(file) else _is_vocab(other)


def _partner_name(name: str) -> str:
    for ending, other in _OTHER_ENDING.items():
        if name.endswith(ending):
            return name.removesuffix(ending) + other
    return f"{PurePath(name).stem}-{_MERGES}"


def _missing(file: FileText) -> str:
    return (
        f"{quoted(file.name)} is half of a GPT-2 pair, and its "
        f"{_MERGES if _is_vocab(file) else _VOCAB} is missing. Open the two together, or the "
        "model's tokenizer.json."
    )


def read(file: FileText, partner: FileText) -> Reading:
    vocab, merges = (file, partner) if _is_vocab(file) else (partner, file)
    if by_id.goes_by_id(vocab):
        return by_id.read(vocab, merges)
    ids = spelled_vocab.checked_ids(vocab.fields)
    if "Ġ" not in ids:
        cause = "writes a space as itself" if " " in ids else "has no token for a space"
        raise BpeError(
            f"This is not a byte-level tokenizer: it {cause}, where GPT-2's kind has Ġ. The pair "
            "does not say how it treats spaces, so open the model's tokenizer.json."
        )
    pairs = [
        merges.parse_line(line, r"(\S+)[ \t]+(\S+)", "two tokens").groups()
        for line in merges.lines()
        if not line[0].startswith(_COMMENT)
    ]
    config = Config(vocab)
    listed = config.texts & ids.keys()
    accounted = {*map("".join, pairs), *listed}
    unmade = [
        key for key in ids if key not in accounted and not re.fullmatch(f"{_LETTER}?(</w>)?", key)
    ]
    parts = set(chain.from_iterable(pairs))
    specials = [key for key in unmade if key not in parts and _looks_special(key, ids.__contains__)]
    fault, marked = None, set(specials)
    if lost := [
        key for key in unmade if key not in marked and _is_two_tokens(key, ids.__contains__)
    ]:
        fault = (
            f"No merge makes {len(lost):,} of the tokens, such as {quoted(lost[0])}, so the merges "
            "have lost lines. Download or save both files again."
        )
    if "a</w>" in ids:
        return clip.reading_of(ids, pairs)._replace(contradiction=fault)
    if config.class_name:  # then only what it names is special
        specials = [key for key in specials if unspell(key) is None]
    merged = spelled_vocab.merges_by_id(ids, pairs)
    model = MergeListBpe(spelled_vocab.read_tokens(ids, merged, {*specials, *listed}), merged)
    added = tuple(
        AddedToken(key, ids[key]) for key in sorted({*specials, *listed}, key=ids.__getitem__)
    )
    known = _known_splitter(vocab, merges)
    note = (
        "The pair marks no special tokens, so entries that no merge makes were taken to be "
        f"special: {', '.join(map(quoted, specials[:3]))}{' …' * (len(specials) > 3)}."
    )
    definition = Definition(model, known or Splitter.choose("gpt2"), added)
    return Reading(
        definition, "known" if known else "assumed", (note,) * bool(specials), contradiction=fault
    )


def _known_splitter(vocab: FileText, merges: FileText) -> Splitter | None:
    if stored := re.match(rf"\s*+{_HEADER} split=(\S+)", merges.text):
        return Splitter.choose(stored[1])
    if vocab.companion_fields("tokenizer_config").get("add_prefix_space") is True:
        return Splitter((PrefixSpace(), Pattern(named.PATTERNS["gpt2"])))
    return None


def _looks_special(key: str, is_token: Callable[[str], bool]) -> bool:
    """Of a key that no merge makes: unless it is fairseq's padding, or a lost merge's result."""
    if looks_special(key) and any(map(str.isalnum, key)):  # unlike the token "[]"
        return True
    return not _is_two_tokens(key, is_token) and not key.startswith(_PADDING)


def _is_two_tokens(key: str, is_token: Callable[[str], bool]) -> bool:
    cuts = range(1, min(len(key), 1000))
    is_spelled = unspell(key) is not None and not key.startswith(_PADDING)
    return is_spelled and any(is_token(key[:cut]) and is_token(key[cut:]) for cut in cuts)


def _check(definition: Definition) -> None:
    vocabulary = capabilities.byte_level_model(definition)
    capabilities.plain_pattern(definition)
    if b" " not in vocabulary.ids or b"a</w>" in vocabulary.ids:
        raise CannotHold("its files would not be told from those of a tokenizer of characters")
    if vocabulary.unknown and vocabulary.missing_bytes:
        raise CannotHold("it lacks some bytes, which the pair's readers would drop")
    capabilities.distinct_tokens(vocabulary)
    for token in definition.added:  # which share one table of names with the spelled tokens
        spelled = unspell(token.text)
        if token.id in vocabulary.tokens or spelled in vocabulary.ids or spelled in BYTES:
            raise capabilities.taken_for_ordinary(token)
        if not _looks_special(token.text, lambda key: unspell(key) in vocabulary.ids):
            raise CannotHold(f"nothing would mark {quoted(token.text)} as a special token")
        if spelled_vocab.looks_spelled(token.text):
            raise CannotHold(
                f'other tools would decode {quoted(token.text)} wrongly (save it as "huggingface")'
            )
    comment = _COMMENT.encode()
    for id in (id for id, token in vocabulary.tokens.items() if token.startswith(comment)):
        merge = vocabulary.merge_making(id)
        if merge and vocabulary.tokens[merge.left].startswith(comment):
            raise CannotHold(f"a merge starts with {_COMMENT}, and readers would skip its line")
    check_merges_suffice(vocabulary)
    for id in vocabulary.tokens.keys() - vocabulary.merged_ids:
        if len(data := vocabulary.tokens[id]) > 1 and not data.startswith(_PADDING.encode()):
            raise CannotHold(f"no merge makes its token {quoted(data)}")
    if (split := definition.splitter.name) != "gpt2":
        raise CannotHold(
            f"its split is {split or 'a custom pattern'}, and other tools read every pair with "
            'GPT-2\'s (train with the split "gpt2", or save it as "huggingface")'
        )


def _write(definition: Definition) -> Files:
    model = capabilities.byte_level_model(definition)
    added = {token.id: token.text for token in definition.added}
    keys = dict(sorted(({id: model.spell(id) for id in model.tokens} | added).items()))
    lines = (f"{keys[left]} {keys[right]}" for left, right, _ in model.merges)
    return {
        _VOCAB: finished(flat_block({key: id for id, key in keys.items()}, 0)),
        _MERGES: "\n".join([_HEADER, *lines, ""]),
        SETTINGS_NAME: settings_file(
            definition, "GPT2Tokenizer", ("bos", "eos", "unk"), add_prefix_space=False
        ),
    }


def _names_for(name: str) -> tuple[str, ...]:
    partner = _partner_name(name)
    vocab, merges = (partner, name) if name.endswith((_MERGES, "vocab.bpe")) else (name, partner)
    return vocab, merges, settings_name(vocab, _VOCAB)


def _snippet(definition: Definition) -> str:
    return f"""\
from transformers import GPT2Tokenizer

# This folder must hold {_VOCAB}, {_MERGES} and {SETTINGS_NAME}.
tokenizer = GPT2Tokenizer.from_pretrained(".")
print(tokenizer.encode({EXAMPLE}))
"""


FORMAT = Format(
    name="gpt2",
    title="GPT-2",
    recognize=lambda file: _is_vocab(file) or _is_merges(file),
    read=read,
    endings=tuple(_OTHER_ENDING),
    writer=Writer(
        capabilities.PLAIN_BYTE_LEVEL,
        _write,
        _snippet,
        _check,
        names_for=_names_for,
        prefers_folder=True,
    ),
    partner=Partner(_partner_name, _completes, _missing),
)
