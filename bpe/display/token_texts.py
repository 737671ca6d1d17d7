"""The text that each token stands for, where a decoder makes that differ from its spelling."""

from collections.abc import Callable, Mapping
from weakref import WeakKeyDictionary

from bpe.display.labels import BYTE_TOKEN
from bpe.memo import LazyTable
from bpe.tokenizer import Tokenizer, pipeline_of
from bpe.tokenizer.decoders import Decoder

_NEIGHBOUR = b"a"
_TEXTS: WeakKeyDictionary[object, Mapping[int, bytes]] = WeakKeyDictionary()


def text_lookup(tokenizer: Tokenizer) -> Callable[[int], bytes]:
    """From an id to its UTF-8: b"est " for "est</w>", b" the" for "▁the", b"ing" for "##ing"."""
    pipeline = pipeline_of(tokenizer)
    if pipeline not in _TEXTS:
        tokens, decoder = pipeline.tokens, pipeline.definition.decoder
        _TEXTS[pipeline] = (
            LazyTable(lambda id: _decoded(decoder, tokens[id])) if decoder else tokens
        )
    return _TEXTS[pipeline].__getitem__


def _decoded(decoder: Decoder, token: bytes) -> bytes:
    """Decoded between two neighbours, since decoders treat the first and last token differently."""
    ending = b"".join(decoder.stream([_NEIGHBOUR, _NEIGHBOUR])).removeprefix(_NEIGHBOUR)
    decoded = b"".join(decoder.stream([_NEIGHBOUR, token, _NEIGHBOUR]))
    text = decoded.removeprefix(_NEIGHBOUR).removesuffix(ending)
    # On its own, a byte from inside a character decodes to U+FFFD.
    byte = BYTE_TOKEN.fullmatch(token)
    return bytes.fromhex(byte[1].decode()) if byte and token not in text else text
