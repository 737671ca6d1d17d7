"""The .vocab listing that minbpe and its kin write for people. It loses bytes: never read it."""

from bpe.models.bpe import Bpe
from bpe.splitting import unicode


def escape_controls(text: str, category: str = "C") -> str:
    controls = (ord(each) for each in set(text) if unicode.category(each).startswith(category))
    return text.translate({code: f"\\u{code:04x}" for code in controls})


def listing(vocabulary: Bpe, *, frame: str, between: str, arrow: str, escaped: str) -> str:
    """`frame` is a format string for one token; `escaped` is the general category to escape."""
    shown = {
        id: frame.format(escape_controls(token.decode(errors="replace"), escaped))
        for id, token in sorted(vocabulary.tokens.items())
    }
    parts = {
        id: shown[left] + between + shown[right] + arrow for left, right, id in vocabulary.merges
    }
    return "".join(f"{parts.get(id, '')}{text} {id}\n" for id, text in shown.items())
