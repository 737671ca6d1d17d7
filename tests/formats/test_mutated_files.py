"""Any mutation of a valid file gives a working tokenizer or a BpeError."""

import json
import random

import pytest
from format_helpers import FIXTURES, ids_of, plain_split, reopened, train

import bpe
from bpe import formats

FILES = {
    format: list(formats.write(train(plain_split(format), 8), format).values())[
        : 1 + (format == "gpt2")
    ]
    for format in ("tiktoken", "gpt2", "minbpe-hs", "vocabulary-json")
} | {
    name: [(FIXTURES / name).read_bytes()]
    for name in (
        "bpe/imported.bpe.json",
        "bpe/ranks.bpe.json",
        "bpe/trained.bpe.json",
        "huggingface/version-1.0.tokenizer.json",
        "huggingface/version-2.0.tokenizer.json",
        *(
            f"bpe/version-2/{path.name}"
            for path in sorted(FIXTURES.glob("bpe/version-2/*.bpe.json"))
        ),
        "learners/mini-tekken.json",
        "minbpe/regex-gpt4.model",
        "tinybpe/regex-gpt2.tbpe",
    )
}
PIECES = b'0 9 - " \\ , [ ] { 256 1e9 \xc4\xa0'.split()
VALUES = [None, True, -1, 0, 256, 2**40, 1.5, "", "a", "\ud800", "Ġ t", "NFC", [], [[]], [1], {}]
VALUES.append({"": 1})
MUTATIONS = 60  # of each file


def check_loads_or_is_refused(contents):
    try:
        tokenizer = formats.read(
            [("file", content) for content in contents], lenient=True
        ).tokenizer
        # As in Hugging Face, a model without an unknown token opens, and refuses some texts.
        ids = ids_of(tokenizer, template=True)
    except bpe.BpeError as error:
        message = str(error)
    else:
        message = " ".join(tokenizer.notes)
        assert ids_of(reopened(tokenizer, "bpe"), template=True) == ids
        assert all(isinstance(tokenizer.decode(row), str) for row in ids)
    assert message.isprintable()


@pytest.mark.parametrize("name", FILES)
def test_changed_bytes(name):
    generator = random.Random(name)
    for _ in range(MUTATIONS):
        contents = list(map(bytearray, FILES[name]))
        for content in generator.choices(contents, k=generator.randint(1, 3)):
            size = len(content)
            start = generator.randint(0, generator.choice([min(600, size), size]))
            pieces = [generator.randbytes(generator.randint(0, 3)), generator.choice(PIECES), b"\n"]
            end = start + generator.choice([0, 1, 1, 2, 20, size])
            content[start:end] = generator.choice(pieces)
        check_loads_or_is_refused(map(bytes, contents))


@pytest.mark.parametrize("name", [name for name in FILES if FILES[name][0].startswith(b"{")])
def test_changed_values(name):
    generator = random.Random(name)
    for _ in range(MUTATIONS):
        root = holder = json.loads(FILES[name][0])
        while True:
            key = generator.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (
                holder[key] and isinstance(holder[key], dict | list) and generator.randrange(2)
            ):
                break
            holder = holder[key]
        if generator.randrange(5):
            holder[key] = generator.choice(VALUES)
        else:
            del holder[key]
        check_loads_or_is_refused([json.dumps(root).encode(), *FILES[name][1:]])
