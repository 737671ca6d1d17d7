"""Serves the site gzipped, over a line with a set speed and delay that all requests share."""

import gzip
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.browser.chromium import Site, serving
from bpe.site.server import SiteHandler

BYTES_PER_SECOND = 10_000_000 / 8
ROUND_TRIP_SECONDS = 0.1
_PACKET_BYTES = 16_384


@cache
def gzipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


class _Line:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._free_at = 0.0

    def carry(self, size: int) -> None:
        """Waits until `size` more bytes have passed."""
        with self._lock:
            # A sleep may run over by a few milliseconds, which must not slow the line.
            start = max(self._free_at, time.monotonic() - 0.01)
            passed = self._free_at = start + size / BYTES_PER_SECOND
        time.sleep(max(0, passed - time.monotonic()))


@contextmanager
def on_slow_line(site: Site) -> Iterator[Site]:
    """The browser must ask before it reuses a file, as it must a day after the last visit."""
    line = _Line()
    for file in site.folder.rglob("*"):  # now, so that no request waits for it
        if file.is_file():
            gzipped(file)

    class Handler(SiteHandler):
        def send_head(self) -> Any:
            time.sleep(ROUND_TRIP_SECONDS)
            return super().send_head()

        def send_header(self, keyword: str, value: str) -> None:
            path = Path(self.translate_path(self.path))
            file = path / "index.html" if path.is_dir() else path
            if keyword == "Content-Length" and file.is_file():
                super().send_header("Content-Encoding", "gzip")
                value = str(len(gzipped(file)))
            super().send_header(keyword, value)

        def copyfile(self, source: Any, outputfile: Any) -> None:
            site.served.append(Path(source.name))
            data = gzipped(Path(source.name))
            for start in range(0, len(data), _PACKET_BYTES):
                packet = data[start : start + _PACKET_BYTES]
                line.carry(len(packet))
                outputfile.write(packet)

    with serving(site.folder, Handler) as url:
        yield replace(site, url=url)
