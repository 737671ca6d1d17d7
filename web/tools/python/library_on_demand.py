"""Finds the standard modules that the site's trimmed library leaves out. Runs in the browser."""

import json
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import zipimporter

STOCK_LIBRARY = Path("/lib/stock.zip")


class LeftOutFinder:
    def __init__(self, download: Callable[[str], str | None]) -> None:
        self.download = download
        self.left_out = set(json.loads(__spec__.loader.get_data("left-out.json")))

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.left_out:
            return None
        if not STOCK_LIBRARY.exists() and (failure := self.download(str(STOCK_LIBRARY))):
            raise ImportError(f"The module {name} is fetched when first used. {failure}", name=name)
        return zipimporter(str(STOCK_LIBRARY.joinpath(*name.split(".")[:-1]))).find_spec(name)


def install(download: Callable[[str], str | None]) -> None:
    """`download(path)` saves the stock library there, or returns why it could not."""
    sys.meta_path.append(LeftOutFinder(download))
