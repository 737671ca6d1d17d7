"""The one table from a request to its reply, and the running of long requests in slices."""

from collections.abc import Callable, Generator, Sequence
from time import monotonic
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.inputs import AmbiguousEncoding
from bpe.memo import collector_paused
from bpe.playground import encoding, exports, lookups, opening, teaching, wire
from bpe.playground.form import FieldError
from bpe.playground.session import Missing, Reply, Session
from bpe.splitting import NeedsRegex
from bpe.tokenizer.stretches import RefusedSpecial
from bpe.work import Work

_Handler = Callable[..., Reply | Work[Reply]]

_STORING: dict[str, _Handler] = {
    "open_tokenizer": opening.open_tokenizer,
    "open_corpus": opening.open_corpus,
    "train": opening.train,
}
_READING: dict[str, _Handler] = {
    "describe_tokenizer": opening.describe_tokenizer,
    "encode": encoding.encode,
    "decode": encoding.decode,
    "draw": encoding.draw,
    "token": lookups.token,
    "tree": lookups.tree,
    "frequencies": lookups.frequencies,
    "vocabulary": lookups.vocabulary,
    "step": teaching.step,
    "trace": teaching.trace,
    "curves": teaching.curves,
    "compare": teaching.compare,
    "costs": teaching.costs,
    "homework": teaching.homework,
    "reference_source": teaching.reference_source,
    "formats": exports.list_formats,
    "export": exports.export,
    "pictures": exports.pictures,
    "vocabulary_csv": exports.vocabulary_csv,
}

# Short enough that typing stays smooth during training, and a cancel is heard at once.
_SLICE_SECONDS = 0.03


class Server:
    def __init__(self) -> None:
        self._session = Session()
        self._running: dict[int, Work[Reply]] = {}

    def start(self, id: int, name: str, arguments: str, buffers: Sequence[bytes]) -> None:
        self._running[id] = self._answer(name, wire.unpack(arguments, list(map(bytes, buffers))))

    def advance(self, id: int) -> tuple[str, list[bytes]]:
        """Work on a request for one slice. Gives its "result", its "error", or "progress"."""
        work, deadline = self._running.pop(id), monotonic() + _SLICE_SECONDS
        with collector_paused():
            try:
                progress = next(work)
                while monotonic() < deadline:
                    progress = next(work)
            except StopIteration as end:
                return wire.pack({"result": end.value})
            except (BpeError, Missing) as error:
                return wire.pack({"error": _describe(error)})
        self._running[id] = work
        return wire.pack({"progress": progress._asdict()})

    def cancel(self, id: int) -> None:
        self._running.pop(id, None)

    def _answer(self, name: str, arguments: dict[str, Any]) -> Work[Reply]:
        session = self._session
        for argument, held in (("tokenizer", session.tokenizers), ("corpus", session.corpora)):
            if argument in arguments:
                arguments[argument] = held[arguments[argument]]
        if "tokenizers" in arguments:
            arguments["tokenizers"] = [session.tokenizers[key] for key in arguments["tokenizers"]]
        if name in _STORING:
            reply = _STORING[name](session, **arguments)
        else:
            reply = _READING[name](**arguments)
        return (yield from reply) if isinstance(reply, Generator) else reply


def _describe(error: BpeError | Missing) -> Reply:
    if isinstance(error, Missing):
        return {"message": "", "missing": error.key}
    if isinstance(error, RefusedSpecial):
        return {
            "message": f"The text holds the special token {quoted(error.args[0])}, and those are "
            "set to be refused. Remove it, or change the Special tokens menu in the Encode view."
        }
    cause = error.cause if isinstance(error, FieldError) else error
    choices = cause.choices if isinstance(cause, AmbiguousEncoding) else []
    return {
        "message": str(error),
        "field": error.field if isinstance(error, FieldError) else None,
        "needsRegex": isinstance(cause, NeedsRegex),
        "choices": [choice._asdict() for choice in choices],
    }
