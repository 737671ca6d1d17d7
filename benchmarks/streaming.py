"""`bpe train` and `bpe encode` on files far larger than the memory that they use."""

import filecmp
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared, duration, verdict
from benchmarks.timing import check_equal

_SIZE = 500_000_000
_MOST_MEMORY = 500_000_000

# A child starts with its parent's peak memory on record, so a small process stands in between.
_PRINT_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def large_file() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        corpus = corpora.write_mixture(Path(folder, "corpus.txt"), _SIZE)
        alone, memory, merges = _train(corpus, jobs=1)
        yield Row("500 MB to 32,768 tokens", duration(alone))
        yield _memory_row(memory)
        shared, _, same_merges = _train(corpus, jobs=2)
        check_equal("the merges of one process and of two", merges, same_merges)
        yield compared("with `--jobs 2`, the same merges", shared, "one process", alone)


def gzipped_records(size: int = _SIZE) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        corpus = corpora.write_records(Path(folder, "corpus.jsonl.gz"), size)
        seconds, memory, _ = _train(corpus, "--field", "text", "--special", "<|end|>", jobs=1)
        yield Row(f"{size / 1e6:.0f} MB, packed, to 32,768 tokens", duration(seconds))
        yield _memory_row(memory)
        one, two = Path(folder, "one.npy"), Path(folder, "two.npy")
        encode = ["encode", _tokenizer(corpus), corpus, "--field", "text", "--separator", "<|end|>"]
        alone, memory = _measure(*encode, "-o", one)
        yield Row("the same file to a `.npy`", duration(alone))
        yield _memory_row(memory)
        shared, _ = _measure(*encode, "-o", two, "-j", 2)
        check_equal("the ids of one process and of two", filecmp.cmp(one, two, shallow=False), True)
        yield compared("with `--jobs 2`, the same ids", shared, "one process", alone)


def _memory_row(memory: int) -> Row:
    target = verdict("at most 500 MB", memory <= _MOST_MEMORY)
    return Row("its peak memory", f"{memory / 1e6:.0f} MB", target=target)


def _tokenizer(corpus: Path) -> Path:
    return corpus.with_name("tokenizer.json")


def _train(corpus: Path, *flags: str, jobs: int) -> tuple[float, int, object]:
    """Seconds, peak bytes, and the merges."""
    output = _tokenizer(corpus)
    cost = _measure("train", corpus, *flags, "-o", output, "--vocab-size", 32768, "-j", jobs)
    return *cost, bpe.load(output).merges


def _measure(*arguments: object) -> tuple[float, int]:
    """The seconds and peak bytes of one command."""
    command = [sys.executable, "-m", "bpe", *map(str, arguments), "-q"]
    start = perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", _PRINT_PEAK_MEMORY, *command]))
    return perf_counter() - start, peak
