"""Whatever a release made public is still there, and is called as it was. Additions are free.

The link parameters, attributes and messages are in tests/browser/test_released_embedding.py.
"""

import json
from pathlib import Path

import pytest
from public_surface import command_flags, python_names

import bpe
from bpe import analysis

RELEASES = sorted(Path(__file__).parent.glob("surface-*.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)


def parsed(signature):
    """The names that may be given by position, and each name's default ("" for none)."""
    defaults = dict(item.partition("=")[::2] for item in signature.split(", ") if item)
    names = [*defaults, "*"]
    defaults.pop("*", None)
    return names[: names.index("*")], defaults


def accepts_the_same_calls(released, current):
    if released is None or current is None:
        return released == current
    (old_order, old), (new_order, new) = parsed(released), parsed(current)
    return (
        new_order[: len(old_order)] == old_order
        and old.keys() <= new.keys()
        # None stands for "not given". test_left_out_options_mean_what_they_meant covers those.
        and all(new[name] in (default, "None") for name, default in old.items() if default)
        and all(new[name] for name in new.keys() - old.keys())
    )


def breaks(released, current, is_kept):
    return [
        f"{name}: {old} is now {current.get(name, 'gone')}"
        for name, old in released.items()
        if name not in current or not is_kept(old, current[name])
    ]


@each_release
def test_python_names_and_signatures(release):
    released = json.loads(release.read_bytes())["python"]
    assert breaks(released, python_names(), accepts_the_same_calls) == []


@each_release
def test_flags_and_their_values(release):
    def takes_as_much(old, new):
        return all(value in new or (value != "nothing" and "any" in new) for value in old)

    released = json.loads(release.read_bytes())["flags"]
    assert breaks(released, command_flags(), takes_as_much) == []


def test_left_out_options_mean_what_they_meant():
    # The second merge is a tie, and the sixth pair occurs only once.
    text = "aaabdaaabac"
    spelled_out = bpe.train(text, merges=6, split="gpt4-marks", tie_break="first", min_count=1)
    for tokenizer in (bpe.train(text, merges=6), analysis.history(text, merges=6).tokenizer):
        assert (tokenizer.merges, tokenizer.split) == (spelled_out.merges, "gpt4-marks")
    assert analysis.check_merges(text, spelled_out.merges).difference is None


def test_tuples_unpack_as_they_did():
    assert bpe.Token._fields == ("id", "start", "end")
    assert bpe.Step._fields == ("number", "total", "pair", "id", "token", "frequency")


@pytest.mark.parametrize(
    ("current", "is_kept"),
    [
        ("text, size=3, *, exact=False", True),
        ("text, size=None, more=1, *, like=None, exact=False", True),
        ("corpus, size=3, *, exact=False", False),
        ("text, more=1, size=3, *, exact=False", False),
        ("text, *, size=3, exact=False", False),
        ("text, size=4, *, exact=False", False),
        ("text, size, *, exact=False", False),
        ("text, size=3", False),
        ("text, size=3, *, like, exact=False", False),
        (None, False),
    ],
)
def test_a_changed_signature_is_caught(current, is_kept):
    assert accepts_the_same_calls("text, size=3, *, exact=False", current) == is_kept
