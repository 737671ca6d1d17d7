"""--hold-back, and the measures of what it held back."""

import argparse
from collections.abc import Mapping

from bpe.cli import compare, terminal
from bpe.measuring.measures import evaluations
from bpe.measuring.table import MeasureTable
from bpe.tokenizer import Tokenizer
from bpe.training.counting import Corpus, weighted_documents
from bpe.training.holding_back import HeldBack
from bpe.work import finish


def add_flag(parser: argparse.ArgumentParser, default: float) -> None:
    parser.add_argument(
        "--hold-back",
        type=share,
        default=default,
        metavar="SHARE",
        help=f"keep this much of the corpus to measure on, as 0.1 or 10%% (default: {default})",
    )


def share(argument: str) -> float:
    return float(argument[:-1]) / 100 if argument.endswith("%") else float(argument)


def texts(held: HeldBack) -> dict[str, Corpus]:
    """What to measure on, under a name that says whether training saw it."""
    if held.share and not held.passages:
        terminal.tell_notes(["The corpus is too short to hold any of it back."])
    found: dict[str, Corpus] = {"training text": held.training_sample, "held back": held.passages}
    return {name: text for name, text in found.items() if text}


def print_measures(tokenizers: Mapping[str, Tokenizer], texts: Mapping[str, Corpus]) -> None:
    rows = [
        (name, finish(evaluations(weighted_documents(text), [*tokenizers.values()], "allow")))
        for name, text in texts.items()
    ]
    compare.print_measures(MeasureTable([*tokenizers], rows))
