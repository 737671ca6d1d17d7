"""Runs requests, a slice at a time."""

from collections.abc import Generator, Iterable, Sequence
from time import monotonic
from typing import Any

from bpe.memo import collector_paused
from bpe.playground import failures, wire
from bpe.playground.form import held_share
from bpe.playground.needs import Package, Request, packages_for
from bpe.playground.requests import FIRST_REQUESTS
from bpe.playground.session import Session
from bpe.work import Work

# Short enough that typing stays smooth during training, and a cancel is heard at once.
_SLICE_SECONDS = 0.03


class Server:
    def __init__(self) -> None:
        self._session = Session()
        self._running: dict[int, Work[object]] = {}
        self._requests: dict[str, Request] = {}
        self.add(FIRST_REQUESTS)

    def add(self, requests: Iterable[Request]) -> None:
        self._requests |= {request.__name__: request for request in requests}

    def knows(self, name: str) -> bool:
        return name in self._requests

    def start(self, id: int, name: str, arguments: str, buffers: Sequence[bytes]) -> list[Package]:
        """Gives the packages to install before the first `advance`."""
        request = self._requests[name]
        self._running[id] = self._answer(request, wire.unpack(arguments, buffers))
        return packages_for(request, buffers)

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
            except Exception as error:
                return wire.pack({"error": failures.describe(error)})
        self._running[id] = work
        return wire.pack({"progress": progress._asdict()})

    def cancel(self, id: int) -> None:
        self._running.pop(id, None)

    def _answer(self, request: Request, arguments: dict[str, Any]) -> Work[object]:
        session = self._session
        for argument, held in (("tokenizer", session.tokenizers), ("corpus", session.corpora)):
            if argument in arguments:
                arguments[argument] = held[arguments[argument]]
        if "tokenizers" in arguments:
            arguments["tokenizers"] = [session.tokenizers[key] for key in arguments["tokenizers"]]
        if "corpus" in arguments and (share := held_share(arguments.get("form", {}))):
            # No request about a training sees what its form holds back.
            arguments["corpus"] = (yield from arguments["corpus"].divided(share)).training
        if "session" in request.__annotations__:
            arguments["session"] = session
        reply = request(**arguments)
        return (yield from reply) if isinstance(reply, Generator) else reply
