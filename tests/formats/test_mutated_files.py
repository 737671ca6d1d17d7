"""Any mutation of a valid file gives a working tokenizer or a BpeError."""

import functools
import json

import pytest
from format_helpers import FIXTURES, ids_of, plain_split, reopened, train
from hypothesis import given
from hypothesis import strategies as st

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
PIECES = st.binary(max_size=3) | st.sampled_from(b'0 9 - " \\ , [ ] { 256 1e9 \xc4\xa0'.split())
VALUES = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        256,
        2**40,
        1.5,
        "",
        "a",
        "\ud800",
        "Ġ t",
        "NFC",
        [],
        [[]],
        [1],
        {},
        {"": 1},
    ]
)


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


@functools.cache  # making a strategy takes longer than drawing from it
def edits(size):
    starts = st.integers(0, min(600, size)) | st.integers(0, size)
    return st.tuples(starts, st.sampled_from([0, 1, 1, 2, 20, size]), PIECES | st.just(b"\n"))


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_changed_bytes(name, data):
    contents = list(map(bytearray, FILES[name]))
    for _ in range(data.draw(st.integers(1, 3))):
        content = contents[data.draw(st.integers(0, len(contents) - 1))]
        start, length, piece = data.draw(edits(len(content)))
        content[start : start + length] = piece
    check_loads_or_is_refused(map(bytes, contents))


@pytest.mark.parametrize("name", [name for name in FILES if FILES[name][0].startswith(b"{")])
@given(data=st.data())
def test_changed_values(name, data):
    root = holder = json.loads(FILES[name][0])
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = data.draw(st.sampled_from(keys))
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    if data.draw(st.integers(0, 4)):
        holder[key] = data.draw(VALUES)
    else:
        del holder[key]
    check_loads_or_is_refused([json.dumps(root).encode(), *FILES[name][1:]])
