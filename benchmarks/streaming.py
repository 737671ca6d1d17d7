"""`bpe train` and `bpe encode` on large files."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import corpora
from benchmarks.report import Row, compared, duration, verdict
from benchmarks.timing import check_equal
from bpe.splitting import named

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
        one, two = Path(folder, "one.json"), Path(folder, "two.json")
        train = ["bpe", "train", corpus, "--vocab-size", 32768, "-q"]
        alone, memory = _measure(*train, "-o", one)
        yield Row("`bpe train`, 500 MB to 32,768 tokens", duration(alone))
        yield _memory_row(memory)
        shared, _ = _measure(*train, "-o", two, "--jobs", 2)
        check_equal("the files of one process and of two", one.read_bytes(), two.read_bytes())
        yield compared("with `--jobs 2`", shared, "one process", alone, 0.75)


def short_records() -> Iterator[Row]:
    """Each time is that of a whole process, with its imports and the loading of cl100k."""
    with TemporaryDirectory() as folder:
        corpus, ranks = corpora.write_records(Path(folder, "a.jsonl")), corpora.rank_file("cl100k")
        work = f"`bpe encode -o`, {corpus.stat().st_size / 1e6:.0f} MB of short JSON Lines"
        output = Path(folder, "ids.bin")
        encode = ["bpe", "encode", ranks, corpus, "--field", "text", "-q", "-o", output]
        commands = [
            encode,
            ["benchmarks.tiktoken_loop", ranks, named.PATTERNS["cl100k"], corpus, output],
            [*encode, "--jobs", 2],
        ]
        costs, files = [], set()
        for command in commands * 3:
            costs.append(_measure(*command))
            files.add(output.read_bytes())
            output.unlink()
    check_equal("the ids of tiktoken, of one process and of two", len(files), 1)
    alone, theirs, shared = (median(seconds for seconds, _ in costs[at::3]) for at in range(3))
    yield compared(work, alone, "a loop of tiktoken", theirs, 1.5)
    yield _memory_row(costs[0][1])
    yield compared("with `--jobs 2`", shared, "one process", alone)


def _memory_row(memory: int) -> Row:
    target = verdict("at most 500 MB", memory <= _MOST_MEMORY)
    return Row("its peak memory", f"{memory / 1e6:.0f} MB", target=target)


def _measure(*module_and_arguments: object) -> tuple[float, int]:
    """The seconds and peak bytes of one command."""
    command = [sys.executable, "-m", *map(str, module_and_arguments)]
    start = perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", _PRINT_PEAK_MEMORY, *command]))
    return perf_counter() - start, peak
