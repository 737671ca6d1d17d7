"""What the tests of the formats share."""

import json
import random
import re
from pathlib import Path

import bpe
from bpe import formats
from bpe.models.bpe import RankBpe
from bpe.models.bpe.byte_spelling import spell
from bpe.tokenizer import components, definition_of

FIXTURES = Path(__file__).parents[1] / "fixtures"

# Each sample file, with its format and its split.
SAMPLES = {
    "huggingface/version-1.0.tokenizer.json": ("huggingface", "custom"),
    "huggingface/version-2.0.tokenizer.json": ("huggingface", "custom"),
    "minbpe/basic.model": ("minbpe", "none"),
    "minbpe/regex-gpt2.model": ("minbpe", "gpt2"),
    "minbpe/regex-gpt4.model": ("minbpe", "gpt4"),
    "minbpe-hs/basic-derived.merges": ("minbpe-hs", "none"),
    "minbpe-hs/regex-ascii-derived.merges": ("minbpe-hs", "gpt4"),
    "tinybpe/bytelevel.tbpe": ("tinybpe", "none"),
    "tinybpe/regex-gpt2.tbpe": ("tinybpe", "gpt2-marks"),
    "tinybpe/regex-gpt4.tbpe": ("tinybpe", "gpt4-marks"),
    "vocabulary-json/vocabulary.json": ("vocabulary-json", "none"),
}
TRAINING_TEXT = (FIXTURES / "training-text.txt").read_bytes().decode()
PROBES = [
    "",
    " ",
    TRAINING_TEXT,
    "HOW'S it 1234567 going? the ferry's horn DOESN'T",
    "  two  spaces\r\n\ttab \n ",
    "1\u0301 !!\u0301 cafe\u0301 café\x00\x7f\ufeff",
    "the cat<|endoftext|> the <s> ferry<|pad|>\n",
]

_FRAGMENTS = [
    *" \t\n\r\x0b\x0c\x1c\x85\xa0\u2003\u2028\u3000\u200d\ufeff\x00\x04\x7f",
    *"aeiszAESZſßİıK'’.,-_/!<>|#0179٣½Ⅷ三\u0301\u093e猫ก🙂\u1c89\u088f",
    *["  ", "\r\n", "'s", "'LL", " the", " The", "2024", "किनारे", "<|endoftext|>", "<s>"],
]


def generated_texts(count, seed=0):
    """Short texts of the characters at which splits differ, and of any code point."""
    generator = random.Random(seed)

    def fragment():
        if generator.random() < 0.8:
            return generator.choice(_FRAGMENTS)
        code = generator.randrange(generator.choice([0x800, 0x3400, 0x20000, 0x110000]))
        return "\ufffd" if 0xD800 <= code <= 0xDFFF else chr(code)

    return ["".join(fragment() for _ in range(generator.randint(1, 14))) for _ in range(count)]


def without_repeats(texts, features=lambda word: [word]):
    """Each text with only the words that have a feature which no earlier word had.

    A word runs from one space to the next, where every named split cuts.
    """
    seen = set()

    def is_new(word):
        known = len(seen)
        seen.update(features(word))
        return len(seen) > known

    return ["".join(filter(is_new, re.split(r"(?<=\S)(?= )", text))) for text in texts]


def expected_of(sample):
    path = FIXTURES / sample
    stem = path.stem.removesuffix(".tokenizer")
    return json.loads(path.with_name(f"{stem}.expected.json").read_bytes())


def train(split=None, merges=64, **options):
    return bpe.train(TRAINING_TEXT, merges=merges, split=split, **options)


def ids_of(tokenizer, texts=PROBES, **options):
    return [tokenizer.encode(text, special="allow", **options) for text in texts]


def differing_parts(first, second):
    """The names of the stages, and of the model's arguments, in which two tokenizers differ."""

    def parts_of(tokenizer):
        model = (definition := definition_of(tokenizer)).model
        names = (each.name for each in components.arguments_of(model))
        names = ["ids"] if isinstance(model, RankBpe) else names
        return vars(definition) | {"model": type(model)} | {n: getattr(model, n) for n in names}

    ours, theirs = parts_of(first), parts_of(second)
    return {name for name in ours if ours[name] != theirs.get(name)}


def mismatches(texts, ours, theirs):
    """The first few texts whose ids differ, cut short so that a failure can be read."""
    rows = zip(texts, ours, theirs, strict=True)
    return [(text[:80], a[:20], b[:20]) for text, a, b in rows if a != b][:3]


def read(content, name="file", **options):
    """The tokenizer in bytes, in text, or in a JSON value."""
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    data = content.encode() if isinstance(content, str) else content
    return formats.read([(name, data)], **options).tokenizer


def plain_split(format):
    """A split that this byte-level format holds."""
    return "gpt2" if format == "gpt2" else "none"


def reopened(tokenizer, format, **options):
    return formats.read(list(formats.write(tokenizer, format).items()), **options).tokenizer


def text_of(tokenizer, format):
    """The main file of an export."""
    return next(iter(formats.write(tokenizer, format).values())).decode()


def own_file(**fields):
    return {"format": "bpe-playground", "version": 1, "split": "none", "merges": []} | fields


def byte_level(**settings):
    defaults = {"add_prefix_space": False, "trim_offsets": True, "use_regex": False}
    return {"type": "ByteLevel"} | defaults | settings


def split_step(pattern, behavior="Isolated", invert=False):
    given = pattern if isinstance(pattern, dict) else {"Regex": pattern}
    return {"type": "Split", "pattern": given, "behavior": behavior, "invert": invert}


def before_bytes(*steps, **settings):
    return {"type": "Sequence", "pretokenizers": [*steps, byte_level(**settings)]}


def added_token(content, id=0, **flags):
    defaults = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {"id": id, "content": content, "special": True} | defaults | flags


def hugging_face_file(merges=(), extra=(), without=b"", model=(), **fields):
    """A tokenizer.json of the bytes, the results of `merges`, and the `extra` keys."""
    letters = spell(bytes(value for value in range(256) if value not in without))
    keys = dict.fromkeys([*letters, *(merge.replace(" ", "") for merge in merges), *extra])
    vocab = {key: id for id, key in enumerate(keys)}
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": byte_level(),
        "decoder": byte_level(),
        "model": {"type": "BPE", "vocab": vocab, "merges": list(merges)} | dict(model),
    } | fields
