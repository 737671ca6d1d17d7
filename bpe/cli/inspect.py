"""`bpe inspect`"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from bpe import formats
from bpe.analysis import longest_token
from bpe.cli import options, terminal, tokenizer_files
from bpe.cli.sources import STANDARD_INPUT
from bpe.cli.terminal import literal
from bpe.errors import BpeError
from bpe.formats.opening import file_at
from bpe.formats.reading import recognize
from bpe.models import MergingModel
from bpe.models.bpe import Bpe, Bytes, Characters
from bpe.tokenizer import Tokenizer, components, definition_of
from bpe.tokenizer.definition import Definition

_MOST_SPECIALS = 20


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "inspect", "describe a tokenizer", _inspect)
    tokenizer_files.add_tokenizer(parser)
    listing = parser.add_mutually_exclusive_group()
    listing.add_argument("--vocab", action="store_true", help="list every id and its token")
    listing.add_argument("--merges", action="store_true", help="list every merge, in order")


def _inspect(args: argparse.Namespace) -> None:
    tokenizer = tokenizer_files.load(args)
    if args.vocab:
        for id, token in sorted(tokenizer.tokens.items()):
            print(f"{id}\t{literal(token)}")
    elif args.merges:
        _print_merges(tokenizer)
    else:
        terminal.print_table(list(_summary(tokenizer, Path(args.tokenizer))), "<<")


def _print_merges(tokenizer: Tokenizer) -> None:
    model, tokens, counts = definition_of(tokenizer).model, tokenizer.tokens, tokenizer.merge_counts
    if not isinstance(model, MergingModel):
        raise BpeError("This kind of tokenizer has no merges. To list its tokens, pass --vocab.")
    for index, (left, right, id) in enumerate(model.merges):
        count = f"\tcount {counts[index]}" if counts else ""
        print(
            f"({left}, {right}) -> {id}\t{literal(tokens[left])} + {literal(tokens[right])}{count}"
        )


def _kind(definition: Definition) -> Iterator[tuple[str, str]]:
    """What differs from plain byte-level BPE."""
    model = definition.model
    if not isinstance(model, Bpe):
        yield "model", components.name_of(model) or "custom"
    elif (alphabet := model.alphabet) != Bytes():
        yield "model", "BPE"
        if isinstance(alphabet, Characters):
            yield "alphabet", "characters" + ", with byte fallback" * alphabet.byte_fallback
        marks = {
            "before each inner symbol": alphabet.prefix,
            "on the last symbol": alphabet.suffix,
            "as a symbol after each word": alphabet.end_symbol,
        }
        yield from (("word marks", f"{mark} {place}") for place, mark in marks.items() if mark)
    if definition.normalizer:
        yield "normalizer", definition.normalizer.description
    if (unknown := model.unknown_id) is not None:
        yield "unknown token", str(unknown)


def _summary(tokenizer: Tokenizer, path: Path) -> Iterator[tuple[str, str]]:
    definition = definition_of(tokenizer)
    if path.name != STANDARD_INPUT and path.is_file():
        yield "format", recognize(file_at(path)).name
    yield from _kind(definition)
    yield "vocabulary size", str(tokenizer.vocab_size)
    if isinstance(definition.model, MergingModel):
        yield "merges", str(definition.model.merge_count)
    yield "split", tokenizer.split
    if tokenizer.split == "custom" and (pattern := definition_of(tokenizer).splitter.pattern):
        yield "pattern", pattern.replace("\n", r"\n")
    if definition.training:
        yield "tie rule", definition.training.tie_break
    if definition.post_processor.adds_ids:
        around = (*definition.post_processor.prefix, "TEXT", *definition.post_processor.suffix)
        yield "template", " ".join(map(str, around))
    if tokenizer.vocab_size:
        longest = tokenizer.tokens[id := longest_token(tokenizer)]
        shown = literal(longest[:200]) + "…" * (len(longest) > 200)
        yield "longest token", f"{id} {shown} ({len(longest)} bytes)"
    specials = [f"{id} {text!r}" for text, id in tokenizer.special_tokens.items()]
    yield "special tokens", str(len(specials))
    yield from (("", special) for special in specials[:_MOST_SPECIALS])
    if len(specials) > _MOST_SPECIALS:
        yield "", "… (--vocab lists all)"
    fitting = (key for key in formats.FORMATS if not formats.refusal(tokenizer, key))
    yield "converts to", ", ".join(fitting)
