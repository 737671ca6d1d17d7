"""`bpe diff`"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from bpe import formats
from bpe.analysis import check_merges
from bpe.analysis.homework import BytePair, Merges, Verdict
from bpe.analysis.submission import read_submission
from bpe.cli import options, terminal
from bpe.cli.sources import Reader, Source, find_sources, hold_corpus
from bpe.errors import BpeError
from bpe.formats.reading import recognize


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(
        commands, "diff", "find the first merge that differs from ours on a corpus", _diff
    )
    parser.epilog = "As with diff, the exit status is 0 if they agree, 1 if not, and 2 on trouble."
    parser.add_argument("merges", metavar="MERGES", help="a tokenizer file or a list of merges")
    parser.add_argument("files", nargs="+", metavar="FILE", help="the corpus; - is standard input")
    options.add_training(parser)
    parser.set_defaults(failure_status=2)


def _diff(args: argparse.Namespace) -> int:
    theirs = _submission(Source(args.merges))
    reader = Reader(args.encoding, args.exact)
    sources = find_sources(args.files, apart=[Path(args.merges)])
    corpus = hold_corpus(sources, reader, word_counts=args.word_counts)
    terminal.tell_notes(reader.notes)
    verdict = check_merges(
        corpus,
        theirs,
        split=args.split,
        pattern=args.pattern,
        special_tokens=list(options.special_tokens(args)),
        tie_break=args.tie_break,
    )
    for line in _report(verdict):
        print(line)
    if verdict.difference and _is_tokenizer(Source(args.files[0])):
        terminal.tell_notes(["The corpus looks like a tokenizer. Give the text it was trained on."])
    return 1 if verdict.difference else 0


def _submission(source: Source) -> Merges:
    path = Path(source.path)
    if path.is_dir() or path.name.endswith("vocab.json"):  # its merges are in another file
        return formats.open_path(path).tokenizer
    return read_submission([(source.name, source.small_contents())])


def _is_tokenizer(source: Source) -> bool:
    """People take `bpe diff` to compare two tokenizers."""
    try:
        return bool(source.size and recognize(source.name, source.small_contents()))
    except BpeError:
        return False


def _report(verdict: Verdict) -> Iterator[str]:
    total, difference, explanation = verdict
    if not difference:
        yield f"All {total:,} merges agree with ours."
        return
    yield f"Merge {difference.number:,} of {total:,} is the first that differs."
    yield f"  ours:   {_pair(difference.ours, difference.our_count)}"
    yield f"  theirs: {_pair(difference.theirs, difference.their_count)}"
    if not explanation:
        yield "No other tie rule or named split explains it."
        return
    split = "" if explanation.split == "custom" else f"--split {explanation.split} "
    extent = (
        f"all {total:,}" if explanation.matched == total else f"the first {explanation.matched:,}"
    )
    yield f"With {split}--tie-break {explanation.tie_break}, {extent} merges agree."


def _pair(pair: BytePair | None, count: int) -> str:
    if pair is None:
        return "no pair is left"
    return f"{terminal.literal(pair[0])} + {terminal.literal(pair[1])}, count {count:,}"
