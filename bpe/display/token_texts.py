"""The text that each token stands for, where a decoder makes that differ from its spelling."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from bpe.display.labels import BYTE_TOKEN
from bpe.tokenizer import Tokenizer, definition_of, pipeline_of
from bpe.tokenizer.decoders import Decoder

_NEIGHBOUR = b"a"
_KNOWN: WeakKeyDictionary[object, dict[int, bytes]] = WeakKeyDictionary()


def text_lookup(tokenizer: Tokenizer) -> Callable[[int], bytes]:
    """From an id to its UTF-8: b"est " for "est</w>", b" the" for "▁the", b"ing" for "##ing"."""
    tokens, decoder = pipeline_of(tokenizer).tokens, definition_of(tokenizer).decoder
    if not decoder:
        return tokens.__getitem__
    known = _KNOWN.setdefault(pipeline_of(tokenizer), {})

    def text_of(id: int) -> bytes:
        if id not in known:
            known[id] = _decoded(decoder, tokens[id])
        return known[id]

    return text_of


def _decoded(decoder: Decoder, token: bytes) -> bytes:
    """Decoded between two neighbours, since decoders treat the first and last token differently."""
    ending = b"".join(decoder.stream([_NEIGHBOUR, _NEIGHBOUR])).removeprefix(_NEIGHBOUR)
    decoded = b"".join(decoder.stream([_NEIGHBOUR, token, _NEIGHBOUR]))
    text = decoded.removeprefix(_NEIGHBOUR).removesuffix(ending)
    # On its own, a byte from inside a character decodes to U+FFFD.
    byte = BYTE_TOKEN.fullmatch(token)
    return bytes.fromhex(byte[1].decode()) if byte and token not in text else text
