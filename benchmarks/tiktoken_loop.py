"""What `bpe encode -o` does, as a program that loops over tiktoken."""

import json
import sys
from array import array
from base64 import b64decode
from pathlib import Path

import tiktoken


def read_ranks(path: Path) -> dict[bytes, int]:
    lines = path.read_bytes().splitlines()
    return {b64decode(token): int(rank) for token, rank in map(bytes.split, lines)}


def encoding_of(path: Path, pattern: str) -> tiktoken.Encoding:
    ranks = read_ranks(path)
    return tiktoken.Encoding(path.stem, pat_str=pattern, mergeable_ranks=ranks, special_tokens={})


def main(ranks: str, pattern: str, records: str, output: str) -> None:
    encode = encoding_of(Path(ranks), pattern).encode_ordinary
    with Path(records).open(encoding="utf-8") as lines, Path(output).open("wb") as file:
        for line in lines:
            file.write(array("I", encode(json.loads(line)["text"])))


if __name__ == "__main__":
    main(*sys.argv[1:])
