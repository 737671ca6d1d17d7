"""`bpe curve`"""

import argparse
import os

import bpe
from bpe.analysis import curve
from bpe.cli import options, terminal, training_flags
from bpe.cli.sources import Reader, Source, find_sources
from bpe.errors import BpeError
from bpe.inputs import parse_ids
from bpe.tokenizer import definition_of
from bpe.training.counting import Corpus

_HEADINGS = (
    "merges",
    "vocabulary size",
    "tokens",
    "bytes per token",
    "round trip",
    "longest token",
)


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(
        commands, "curve", "tabulate vocabulary size against sequence length", _curve
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="the corpus; - is standard input")
    sample = parser.add_mutually_exclusive_group()
    sample.add_argument(
        "--sample",
        type=options.typed_text,
        metavar="TEXT",
        help="what to measure (default: the corpus)",
    )
    sample.add_argument("--sample-file", metavar="FILE", help="measure this file")
    parser.add_argument(
        "--merges",
        type=_merge_counts,
        default="0,10,100,1000",
        metavar="N,N,...",
        help="a row for each of these numbers of merges (default: %(default)s)",
    )
    training_flags.add_training(parser)


def _merge_counts(argument: str) -> list[int]:
    try:
        counts = parse_ids(argument)
    except BpeError:
        counts = []
    if not counts or min(counts) < 0:
        raise argparse.ArgumentTypeError("give whole numbers separated by commas: 0,10,1000")
    return counts


def _curve(args: argparse.Namespace) -> None:
    reader = Reader(args)
    corpus = reader.corpus(find_sources(args.files))
    sample = _sample(args, reader, corpus)
    reader.tell_notes()
    tokenizer = bpe.train(corpus, merges=max(args.merges), **training_flags.chosen(args))
    terminal.tell_notes(tokenizer.notes)
    # Word marks and a dropping split change the text on purpose. Over plain bytes nothing may.
    not_restored = "changed" if definition_of(tokenizer).notes() else "FAILED"
    found = bpe.evaluate(tokenizer, sample)
    rows = [
        (
            str(point.merges),
            str(point.vocab_size),
            str(point.tokens),
            f"{point.bytes_per_token:.2f}" if found.bytes_per_token else "-",
            "ok" if point.round_trips else found.loss or not_restored,
            terminal.literal(point.longest_token) if point.longest_token else "-",
        )
        for point in curve(tokenizer, sample, args.merges)
    ]
    terminal.print_table([_HEADINGS, *rows], ">>>><<")
    if sample is corpus:
        terminal.tell_notes(
            ["These figures are of the training text. --sample-file gives another."]
        )


def _sample(args: argparse.Namespace, reader: Reader, corpus: Corpus) -> str | list[bytes]:
    if args.sample_file is not None:
        return list(reader.texts([Source(args.sample_file)]))
    if args.sample is not None:
        if os.path.isfile(args.sample):  # noqa: PTH113 (Path raises if the text is long)
            raise BpeError("--sample is the text itself. To measure a file, use --sample-file.")
        return str(args.sample)
    if not isinstance(corpus, list):
        raise BpeError("Word counts are no text to measure. Give --sample or --sample-file.")
    return corpus
