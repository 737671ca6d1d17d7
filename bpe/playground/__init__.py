"""What the page's worker calls. Internal, and free of Pyodide, so tests run it natively."""

from bpe.playground.encoding import example
from bpe.playground.server import Server

__all__ = ["Server", "example"]
