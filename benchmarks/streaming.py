"""`bpe train` on a file far larger than the memory that it uses."""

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
        target = verdict("at most 500 MB", memory <= _SIZE)
        yield Row("its peak memory", f"{memory / 1e6:.0f} MB", target=target)
        shared, _, same_merges = _train(corpus, jobs=2)
        check_equal("the merges of one process and of two", merges, same_merges)
        yield compared("with `--jobs 2`, the same merges", shared, "one process", alone)


def _train(corpus: Path, jobs: int) -> tuple[float, int, object]:
    """Seconds, peak bytes, and the merges."""
    output = corpus.with_name("tokenizer.json")
    train = ["-m", "bpe", "train", str(corpus), "-o", str(output), "--vocab-size", "32768", "-q"]
    command = [sys.executable, "-c", _PRINT_PEAK_MEMORY, sys.executable, *train, "-j", str(jobs)]
    start = perf_counter()
    peak = int(subprocess.check_output(command))
    return perf_counter() - start, peak, bpe.load(output).merges
