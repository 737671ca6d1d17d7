"""`bpe extend` and `bpe prune`"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import bpe
from bpe.cli import holding_back, options, terminal, tokenizer_files
from bpe.cli.options import NUMBER
from bpe.cli.sources import Reader
from bpe.cli.train import corpus_sources, learn
from bpe.errors import BpeError
from bpe.extending.trainer import SUPERBPE, extension_settings
from bpe.output_files import check_new, write_all
from bpe.splitting import named
from bpe.tokenizer import Tokenizer, definition_of
from bpe.training.counting import Document
from bpe.training.holding_back import USUAL_SHARE, HeldBack


def add_command(commands: options.Commands) -> None:
    extend = options.new_command(commands, "extend", "add tokens for a corpus to a BPE", _extend)
    prune = options.new_command(commands, "prune", "remove the tokens a corpus needs least", _prune)
    extend.add_argument("--tokens", required=True, help="how many tokens to add", **NUMBER)
    extend.add_argument("--min-count", default=1, help="stop at a pair rarer than this", **NUMBER)
    split, names = extend.add_mutually_exclusive_group(), (*named.NAMES, SUPERBPE)
    split.add_argument(
        "--new-split", choices=names, metavar="NAME", help=f"replaces the old: {', '.join(names)}"
    )
    split.add_argument(
        "--new-pattern", type=options.typed_text, metavar="REGEX", help="a new split of your own"
    )
    prune.add_argument("--vocab-size", required=True, help="without special tokens", **NUMBER)
    for parser in (extend, prune):
        tokenizer_files.add_tokenizer(parser)
        parser.add_argument("files", nargs="*", metavar="FILE", help="text files or folders")
        parser.add_argument("-o", "--output", required=True, metavar="OUT", help="a file or folder")
        tokenizer_files.add_format(parser)
        parser.add_argument("--id-map", metavar="FILE", help="write the map of ids here, as JSON")
        holding_back.add_flag(parser, default=USUAL_SHARE)
        options.add_reading(parser)


def _extend(args: argparse.Namespace) -> None:
    old = tokenizer_files.load(args)
    settings = extension_settings(
        old, args.tokens, args.new_split, args.new_pattern, args.min_count
    )

    def extended(documents: Iterable[Document]) -> Tokenizer:
        counter = settings.counter()
        counter.add_all(documents)
        if not (chunks := counter.result().chunks):
            raise BpeError("The corpus is empty, so nothing was written. Give some text.")
        trainer = settings.extender(chunks)
        new = learn(trainer)
        terminal.tell_notes(trainer.notes())
        return new

    like_new = Tokenizer(replace(definition_of(old), splitter=settings.splitter))
    _change(args, old, like_new, extended)


def _prune(args: argparse.Namespace) -> None:
    old = tokenizer_files.load(args)
    _change(args, old, old, lambda texts: bpe.prune(old, texts, args.vocab_size))


def _change(
    args: argparse.Namespace,
    old: Tokenizer,
    like_new: Tokenizer,
    changed: Callable[[Iterable[Document]], Tokenizer],
) -> None:
    """`like_new` shows, before the work, whether the result can be saved."""
    held = HeldBack(args.hold_back)
    format, outputs = _checked_output(args, like_new)
    sources, reader = corpus_sources(args.files, outputs), Reader(args)

    def documents() -> Iterator[bytes]:
        with reader.showing("Reading", sources, hidden=False):
            yield from reader.texts(sources)

    new = changed(held.rest_of(documents()))
    written = tokenizer_files.save(new, args.output, format)
    if args.id_map:
        write_all({Path(args.id_map): bpe.map_ids(old, new).as_json()})
    terminal.tell(f"It had {old.vocab_size:,} tokens, and now has {new.vocab_size:,}. {written}")
    english = {"English sample": (files("bpe") / "site/harbour.txt").read_bytes()}
    holding_back.print_measures({"before": old, "after": new}, holding_back.texts(held) | english)


def _checked_output(args: argparse.Namespace, like_new: Tokenizer) -> tuple[str, list[Path]]:
    if args.output == tokenizer_files.STANDARD_OUTPUT:
        raise BpeError("The table of results needs standard output. Give -o a file or a folder.")
    format, outputs = tokenizer_files.planned_output(args.output, args.format, like_new)
    if args.id_map:
        place, taken = Path(args.id_map), [path.resolve() for path in outputs]
        if place.resolve() in (*taken, taken[0].parent):
            raise BpeError("--id-map names a file of the tokenizer. Give it another name.")
        if place.parent.exists() or place.resolve().parent != taken[0].parent:  # saving makes it
            check_new(place)
    return format, outputs
