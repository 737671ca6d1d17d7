"""What "Follow a course" offers: each convention as a training form, and its worked example."""

from typing import NamedTuple

from bpe.playground.form import course_form
from bpe.site.presets import Preset
from bpe.training.conventions import CONVENTIONS

_HUGS = "hug 10\npug 5\npun 12\nbun 4\nhugs 5\n"
_LOWS = "low 5\nlower 2\nnewest 6\nwidest 3\n"
_COURSE_WORDS = (
    "This 3\nis 2\nthe 1\nHugging 1\nFace 1\nCourse. 1\nchapter 1\nabout 1\ntokenization. 1\n"
    "section 1\nshows 1\nseveral 1\ntokenizer 1\nalgorithms. 1\nHopefully, 1\nyou 1\nwill 1\n"
    "be 1\nable 1\nto 1\nunderstand 1\nhow 1\nthey 1\nare 1\ntrained 1\nand 1\ngenerate 1\n"
    "tokens. 1\n"
)
_STORY = "harbour"  # for a course that has no example of its own


class _Example(NamedTuple):
    like: str
    name: str
    text: str
    size: int
    about: str = ""
    variant: str = ""
    tie_break: str = ""
    unit: str = "merges"


# Links name these and train on arrival, so their ids, texts and settings never change.
_EXAMPLES = (
    _Example("minbpe-basic", "aaabdaaabac", "aaabdaaabac", 3),
    _Example("cs336", "low, lower, widest, newest", "low 5\nlower 2\nwidest 3\nnewest 6\n", 6),
    _Example("hf-course", "hug, pug, pun, bun, hugs", _HUGS, 3),
    _Example("sennrich", "low, lower, newest, widest", _LOWS, 10),
    _Example("subword-nmt", "low, lower, newest, widest", _LOWS, 13),
    _Example(
        "subword-nmt",
        "low, lower, newest, widest",
        _LOWS,
        13,
        "Its short teaching script gives a tie to the first pair.",
        variant="script",
        tie_break="first",
    ),
    _Example("jurafsky-martin", "set new new renew", "set new new renew reset renew", 8),
    _Example(
        "jurafsky-martin-classic",
        "low, lowest, newer, wider, new",
        "low 5\nlowest 2\nnewer 6\nwider 3\nnew 2\n",
        8,
    ),
    _Example(
        "wordpiece",
        "hug, pug, pun, bun, hugs",
        _HUGS,
        3,
        "The course prints hu + ##g as the third merge. Its own formula scores that pair 2/45, "
        "which is less than the 1/15 of hu + ##gs.",
    ),
    _Example("hf-course-unigram", "hug, pug, pun, bun, hugs", _HUGS, 10, unit="tokens"),
    _Example("hf-course-unigram-code", "the words of its code", _COURSE_WORDS, 100, unit="tokens"),
)


def courses() -> list[dict[str, object]]:
    examples = {example.like: _id(example) for example in _EXAMPLES if not example.variant}
    return [
        {
            "id": name,
            "title": convention.title,
            "summary": convention.summary,
            "example": examples.get(name, _STORY),
            "form": course_form(name),
        }
        for name, convention in CONVENTIONS.items()
    ]


def example_presets() -> list[Preset]:
    return list(map(_preset, _EXAMPLES))


def _id(example: _Example) -> str:
    return "-".join(filter(None, ("example", example.like, example.variant)))


def _preset(example: _Example) -> Preset:
    settings = {"like": example.like, "sizeUnit": example.unit, "vocabSize": example.size}
    details: dict[str, object] = {
        "about": example.about or "The worked example of this course.",
        "kind": "words" if example.text.endswith("\n") else "text",
        "settings": settings | ({"tieBreak": example.tie_break} if example.tie_break else {}),
    }
    name = example.name + f" ({example.variant})" * bool(example.variant)
    return Preset(_id(example), name, example.text.encode(), details=details)
