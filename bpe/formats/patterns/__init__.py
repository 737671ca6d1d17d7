"""Split patterns in other tools' regex dialects."""

from bpe.formats.format import Unfit
from bpe.splitting import named


def for_tiktoken(pattern: str) -> str:
    if not pattern:
        return r"[\s\S]+"
    if not (name := named.NAME_OF_PATTERN.get(pattern)):
        raise Unfit("its pattern is a custom one")
    return named.PATTERNS[name] + (r"|\p{M}" if name == "gpt4-marks" else "")
