"""`python -m benchmarks [SECTION ...]` prints a Markdown table for each section."""

import argparse
from collections.abc import Callable, Iterator

from benchmarks import (
    conventions,
    encoding,
    families,
    lab,
    machine,
    scaling,
    streaming,
    training,
    unigram,
)
from benchmarks.browser import drawing, opening, start
from benchmarks.browser import encoding as browser_encoding
from benchmarks.browser import training as browser_training
from benchmarks.report import Row, table

SECTIONS: dict[str, tuple[str, Callable[[], Iterator[Row]]]] = {
    "train": ("Training", training.against_peers),
    "textbook": ("Training, against the textbook", training.against_textbook),
    "conventions": ("Training by each course's convention", conventions.against_bytes),
    "unigram": ("Training Unigram", unigram.against_sentencepiece),
    "encode": ("Encoding with cl100k and o200k", encoding.against_tiktoken),
    "families": ("Encoding with BERT and T5", families.against_tokenizers),
    "open": ("Opening a vocabulary", encoding.opening),
    "scale": ("Ten times the input", scaling.tenfold),
    "stream": ("A large file, with `bpe train`", streaming.large_file),
    "records": ("Short records, with `bpe encode -o`", streaming.short_records),
    "start": ("Starting the page", start.cold_start),
    "browser-encode": ("Encoding with cl100k in Chromium", browser_encoding.against_javascript),
    "browser-train": ("Training on the page", browser_training.on_the_page),
    "browser-extend": ("Extending GPT-2 on the page", browser_training.extending),
    "browser-open": ("Opening a vocabulary on the page", opening.largest_vocabulary),
    "draw": ("Drawing tokens", drawing.on_the_page),
    "lab": ("The lab", lab.checking_and_marking),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    print(machine.describe())
    for name in names:
        title, measure = SECTIONS[name]
        print(f"\n### {title} (`{name}`)\n")
        for line in table(measure()):
            print(line, flush=True)


if __name__ == "__main__":
    main()
