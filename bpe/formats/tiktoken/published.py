"""OpenAI's published rank files, which store neither their split nor their special tokens."""

from binascii import b2a_base64
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bpe.models.bpe import Bpe, RankBpe


class Published(NamedTuple):
    sha256: str
    split: str
    special_tokens: dict[str, int]


_BY_SIZE = {
    50_256: Published(  # r50k_base, which is GPT-2
        "306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930",
        "gpt2",
        {"<|endoftext|>": 50256},
    ),
    50_280: Published(  # p50k_base
        "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069",
        "gpt2",
        {"<|endoftext|>": 50256},
    ),
    100_256: Published(
        "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
        "cl100k",
        {
            "<|endoftext|>": 100257,
            "<|fim_prefix|>": 100258,
            "<|fim_middle|>": 100259,
            "<|fim_suffix|>": 100260,
            "<|endofprompt|>": 100276,
        },
    ),
    199_998: Published(
        "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
        "o200k",
        {"<|endoftext|>": 199999, "<|endofprompt|>": 200018},
    ),
}
_identified: WeakKeyDictionary[Bpe, Published | None] = WeakKeyDictionary()


def identify(vocabulary: Bpe, text: str = "") -> Published | None:
    """The published file that has these ranks. `text`, if it is that very file, saves time."""
    published = _BY_SIZE.get(len(vocabulary.tokens))
    if not published or not isinstance(vocabulary, RankBpe):
        return None
    if vocabulary not in _identified:
        is_same = published.sha256 == _sha256(text) or published.sha256 == _sha256(
            rank_lines(vocabulary)
        )
        _identified[vocabulary] = published if is_same else None
    return _identified[vocabulary]


def rank_lines(vocabulary: Bpe) -> str:
    """A rank file, laid out exactly as OpenAI's are."""
    ranked = sorted(vocabulary.tokens.items())
    return b"".join(
        [b"%b %d\n" % (b2a_base64(token, newline=False), id) for id, token in ranked]
    ).decode()


def _sha256(text: str) -> str:
    from hashlib import sha256  # slow to import, and the page starts without it

    return sha256(text.encode()).hexdigest()
