"""What the figures were measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

_PEERS = ("rustbpe", "tiktoken", "tokenizers")


def describe() -> str:
    details = Path("/proc/cpuinfo")
    named = details.exists() and re.search(r"model name\s*: (.*)", details.read_text())
    processor = named[1] if named else platform.processor() or platform.machine()
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}; "
        f"{platform.python_implementation()} {platform.python_version()}; "
        f"{', '.join(f'{peer} {version(peer)}' for peer in _PEERS)}."
    )
