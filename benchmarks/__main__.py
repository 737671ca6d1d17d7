"""`python -m benchmarks [SECTION ...]` prints a Markdown table for each section."""

import argparse
from collections.abc import Callable, Iterator

from benchmarks import encoding, scaling, streaming, training
from benchmarks.report import Row, table

SECTIONS: dict[str, tuple[str, Callable[[], Iterator[Row]]]] = {
    "train": ("Training", training.against_peers),
    "textbook": ("Training, against the textbook", training.against_textbook),
    "encode": ("Encoding with cl100k", encoding.against_tiktoken),
    "open": ("Opening a vocabulary", encoding.opening),
    "scale": ("Ten times the input", scaling.tenfold),
    "stream": ("A large file, with `bpe train`", streaming.large_file),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    for name in names:
        title, measure = SECTIONS[name]
        print(f"\n### {title} (`{name}`)\n")
        for line in table(measure()):
            print(line, flush=True)


if __name__ == "__main__":
    main()
