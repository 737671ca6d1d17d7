"""The files of a model's folder: which hold its tokenizer, and which only add to it."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

# Best first: a tokenizer.json knows more than the files that it was made from.
_TOKENIZERS = [
    ("tokenizer.json",),
    ("tekken.json",),
    ("tokenizer.model",),
    ("tokenizer.model.v*",),
    ("spiece.model",),
    ("spm*.model",),
    ("sentencepiece*.model",),
    ("tiktoken.model",),
    ("qwen.tiktoken",),
    ("vocab.json", "merges.txt"),
    ("vocab.txt",),
    ("vocab.json",),
]
# Failing those, a model's only file with such an ending.
_OTHER_TOKENIZERS = [("*.model",), ("*.tiktoken",), ("*.bpe.json",)]

PREFERRED_FILES = ("tokenizer.json", "merges.txt")  # in a folder on disk, whatever else it holds
# A companion is no tokenizer by itself.
_COMPANIONS = (
    "added_tokens.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "config.json",
    "chat_template.json",
    "chat_template.jinja",
    "additional_chat_templates/*.jinja",
)
# A companion's key in `file.companions`. Browsers save one again as "added_tokens (1).json".
_KEYS = {
    r"\b(added_tokens|tokenizer_config|special_tokens_map)\b": r"\1",
    r"^config( \(\d+\))?\.json$": "config",
    r"\bchat_template\b.*\.json$": "processor_template",
    r"\bchat_template\b": "default.jinja",
    r"([^/]+?)( \(\d+\))?\.jinja$": r"\1.jinja",
}


def choose_model_files(names: Collection[str], wanted: str = "") -> list[str]:
    """The best tokenizer among a model's files, and then its companions. Empty if there is none.

    `wanted` is the file that a link names. It is taken instead, unless it is plainly no tokenizer.
    """
    candidates = [*_TOKENIZERS, *_OTHER_TOKENIZERS]
    if wanted.endswith(".json") and not companion_key(wanted):
        candidates.insert(len(_TOKENIZERS), (wanted,))
    for patterns in [each for each in candidates if _matching([wanted], *each)] or candidates:
        found = [_matching([wanted], each) or _matching(names, each) for each in patterns]
        if all(len(each) == 1 for each in found):
            return [name for (name,) in found] + _matching(names, *_COMPANIONS)
    return []


def is_model_file(name: str) -> bool:
    return any(_matching([name], *patterns) for patterns in _TOKENIZERS)


def companion_paths(main: Path) -> list[Path]:
    """Only a file under a model's own name has them: another may just share the folder."""
    patterns = _COMPANIONS if is_model_file(main.name) else ()
    return [path for each in patterns for path in sorted(main.parent.glob(each)) if path.is_file()]


def companion_key(name: str) -> str | None:
    for pattern, key in _KEYS.items():
        if found := re.search(pattern, name):
            return found.expand(key)
    return None


def _matching(names: Collection[str], *patterns: str) -> list[str]:
    return [
        name
        for name in names
        if any(fnmatchcase(name, each) and name.count("/") == each.count("/") for each in patterns)
    ]
