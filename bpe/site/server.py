"""A static file server for this machine only."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from os import PathLike, fspath
from pathlib import Path

from bpe.errors import BpeError

_USUAL_PORT = 8000

# The system's own table may lack these or, on Windows, have them wrong.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path: str | PathLike[str]) -> str:
        return _TYPES.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self) -> None:
        # A sandboxed frame has no origin, so even the site's own files are foreign to it.
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """A line a request would bury the address."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, directory: str | PathLike[str], port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(SiteHandler, directory=fspath(directory)))

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


def serve(directory: str | PathLike[str], port: int | None = None) -> None:
    """Serves `directory` until interrupted: on `port`, else on 8000, else on a free port."""
    if not Path(directory).is_dir():
        raise BpeError(f"There is no folder {directory}. Build the site first: bpe site DIR.")
    with _listen(directory, port) as server, suppress(KeyboardInterrupt):
        print(f"Serving the playground at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def _listen(directory: str | PathLike[str], port: int | None) -> SiteServer:
    if port is None:
        with suppress(OSError):
            return SiteServer(directory, _USUAL_PORT)
    try:
        return SiteServer(directory, port or 0)
    except (OSError, OverflowError) as error:
        raise BpeError(f"Cannot listen on port {port}: {error}. Choose another --port.") from error
