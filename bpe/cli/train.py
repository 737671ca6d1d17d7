"""`bpe train`"""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from bpe import formats
from bpe.cli import holding_back, options, terminal, tokenizer_files, training_flags
from bpe.cli.counting import count_sources
from bpe.cli.options import NUMBER
from bpe.cli.sources import STANDARD_INPUT, Source, find_sources
from bpe.errors import BpeError, quoted
from bpe.memo import collector_paused
from bpe.tokenizer import Tokenizer
from bpe.training import Step
from bpe.training.holding_back import HeldBack
from bpe.training.merging.trainer import MergeTrainer
from bpe.training.settings import Settings, settings_for
from bpe.training.trainer import Trainer
from bpe.training.unigram.rounds import Round

_LISTED = 5  # of the pieces that a round drops


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "train", "learn a tokenizer from text", _train)
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text files or folders (default: standard input)"
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="OUT", help="a file, a folder, or - to print it"
    )
    training_flags.add_size(parser, "how many merges to learn", required=True)
    tokenizer_files.add_format(parser)
    parser.add_argument(
        "-j", "--jobs", default=1, help="count on N processes; 0: all cores", **NUMBER
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="print each merge, or round")
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress bar or summary")
    holding_back.add_flag(parser, default=0)
    training_flags.add_training(parser)


def _train(args: argparse.Namespace) -> None:
    started = time.perf_counter()
    settings = settings_for(None, args.vocab_size, args.merge_count, training_flags.chosen(args))
    format, outputs = _checked_output(args, settings)
    held = HeldBack(args.hold_back) if args.hold_back else None
    sources = corpus_sources(args.files, outputs)
    counts = count_sources(sources, settings, args, held)
    if not counts.chunks or (len(counts.chunks) == 1 and b"\n" in counts.chunks):
        raise BpeError("The corpus is empty, so nothing was written. Give some text to train on.")
    tokenizer = learn(settings.trainer(counts.chunks), quiet=args.quiet, verbose=args.verbose)
    terminal.tell_notes(tokenizer.notes)
    written = tokenizer_files.save(tokenizer, args.output, format)
    if not args.quiet:
        merges, size = len(tokenizer.merges), f"{tokenizer.vocab_size:,} tokens"
        if issubclass(settings.trainer_class, MergeTrainer):
            size = f"{merges:,} merge{'s' * (merges != 1)} ({size})"
        terminal.tell(f"Learned {size} in {time.perf_counter() - started:.2f} s. {written}")
    if held:
        holding_back.print_measures({args.output: tokenizer}, holding_back.texts(held))


def _checked_output(args: argparse.Namespace, settings: Settings) -> tuple[str, list[Path]]:
    """Refuse now what would be refused after the training."""
    if (args.verbose or args.hold_back) and args.output == tokenizer_files.STANDARD_OUTPUT:
        flag = "--verbose" if args.verbose else "--hold-back"
        raise BpeError(f"{flag} needs standard output for itself. Give -o a file.")
    if args.hold_back and args.word_counts:
        raise BpeError("Word counts have no passages to hold back. Leave out --hold-back.")
    # Whether chosen ids fit a format depends on how many merges there will be.
    unnumbered = tuple((text, None) for text in settings.special_texts)
    counter = settings.counter()
    counter.add_all("a b")  # an alphabet of characters needs some, and its word marks
    bare = replace(settings, merges=0, special_tokens=unnumbered)
    untrained = bare.trainer(counter.result().chunks).tokenizer()
    return tokenizer_files.planned_output(args.output, args.format, untrained)


def corpus_sources(paths: list[str], outputs: list[Path]) -> list[Source]:
    """Also refuses outputs that would replace anything but a tokenizer."""
    if not paths and sys.stdin and sys.stdin.isatty():
        raise BpeError("There is no text to train on. Name files or folders, or pipe text in.")
    sources = find_sources(paths or [STANDARD_INPUT], apart=outputs)
    for output in filter(Path.is_file, outputs):
        if any(source.size is not None and output.samefile(source.path) for source in sources):
            raise BpeError(
                f"The output would overwrite the corpus {quoted(str(output), 200)}. "
                "Give -o another name."
            )
    formats.refuse_overwriting(outputs)
    return sources


@collector_paused()
def learn(trainer: Trainer[Any], *, quiet: bool = False, verbose: bool = False) -> Tokenizer:
    hidden = quiet or not trainer.total or (verbose and sys.stdout.isatty())
    unit = f" {trainer.unit}"
    with terminal.progress_bar(trainer.activity, trainer.total, unit, hidden=hidden) as bar:
        for step in filter(None, trainer.train()):
            bar.total = trainer.total
            bar.update()
            if verbose:
                terminal.print_aside(_describe(step))
    return trainer.tokenizer()


def _describe(step: Step | Round) -> str:
    if isinstance(step, Round):
        first = [piece for piece, reason in step.dropped.items() if reason != "rare"][:_LISTED]
        losses = (f"{terminal.literal(each.encode())} {step.losses[each]:+.1f}" for each in first)
        return (
            f"round {step.number}: {len(step.scores.keys() | step.dropped):,} pieces, loss "
            f"{step.loss:,.1f}, drops {len(step.dropped):,}: {', '.join(losses)}"
        ).removesuffix(": ")
    return (
        f"merge {step.number}/{step.total}: {step.pair} -> {step.id} "
        f"{terminal.literal(step.token)} count {step.frequency}"
    )
