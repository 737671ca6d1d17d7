"""BPE that ends each word with a symbol of its own, which Hugging Face's BPE cannot do itself.

A normalizer puts that symbol into the text, after each word. A mark of several characters, such as
"</w>", would not stay one symbol there, so a space stands for it: "est</w>" is written "est ".
"""

from typing import NamedTuple

from bpe.errors import quoted
from bpe.formats.format import CannotHold
from bpe.formats.huggingface.patterns import write_replace
from bpe.formats.huggingface.pre_tokenizer import as_plain, write_pre_tokenizers
from bpe.formats.json_text import Fields
from bpe.models.bpe import Bpe, Bytes
from bpe.splitting import Pattern
from bpe.splitting.classes import WhitespaceSplit
from bpe.tokenizer.definition import Definition


class EndSymbol(NamedTuple):
    mark: str  # as the file's tokens spell it
    normalizer: Fields
    pre_tokenizer: Fields
    keys: dict[int, str]


def write_end_symbol(definition: Definition, model: Bpe, keys: dict[int, str]) -> EndSymbol:
    symbol = model.alphabet.end_symbol
    match list(map(as_plain, definition.splitter.pre_tokenizers)):
        case [WhitespaceSplit()]:
            letter = r"\S"
        case [Pattern(r"[^ \r\n]+", "removed", True)]:
            letter = r"[^ \r\n]"
        case _:
            raise CannotHold(
                f"it puts {quoted(symbol)} after chunks that are not words between spaces"
            )
    if model.alphabet.prefix or model.alphabet.suffix or model.whole_chunks:
        raise CannotHold(f"it has {quoted(symbol)} as a symbol of its own, beside other word marks")
    if any(token.normalized for token in definition.added):
        raise CannotHold(
            f"it has {quoted(symbol)} as a symbol of its own, and normalized added tokens"
        )
    mark = symbol if len(symbol.encode()) == 1 else " "
    spelled = "Ġ" if mark == " " and isinstance(model.alphabet, Bytes) else mark
    if mark != symbol:
        keys = _respelled(model, keys, spelled)
    word = f"{letter}+" if mark == symbol else f"{letter}+ "
    return EndSymbol(
        spelled,
        write_replace(f"(?>(?<={letter})(?!{letter}))", mark, is_regex=True),
        write_pre_tokenizers([Pattern(word, "removed", True)])[0],
        keys,
    )


def _respelled(model: Bpe, keys: dict[int, str], space: str) -> dict[int, str]:
    """Only the merges can tell the mark from the same characters typed in the corpus."""
    symbol = model.alphabet.end_symbol
    if (end := model.ids.get(symbol.encode())) is None:
        raise CannotHold(f"it has no token for {quoted(symbol)}")
    # No word holds a space, so the token for one is never given. It gives up its key.
    unused = {id: f"<unused {id}>" for id, key in keys.items() if key == space}
    respelled = {end: space}
    for left, right, id in model.merges:
        key = respelled.get(left, keys[left]) + respelled.get(right, keys[right])
        if respelled.setdefault(id, key) != key:
            raise CannotHold(f"its token {quoted(keys[id])} is both a word's end and ordinary text")
    return keys | unused | respelled
