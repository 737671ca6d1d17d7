"""`bpe list`"""

import argparse

from bpe import limits
from bpe.catalogue.entries import ENTRIES
from bpe.catalogue.pinned import is_downloaded
from bpe.cli import options, terminal


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "list", "list the tokenizers that open by name", _list)
    parser.epilog = "Any other model on the Hugging Face hub opens as hf:OWNER/NAME."


def _list(args: argparse.Namespace) -> None:
    rows = [
        (
            entry.name,
            entry.title,
            entry.kind,
            f"{entry.vocab_size:,}",
            f"{entry.size / limits.MB:.1f}",
            entry.licence,
            "yes" if is_downloaded(entry) else "no",
        )
        for entry in ENTRIES
    ]
    heading = ("name", "model", "kind", "tokens", "MB", "licence", "downloaded")
    terminal.print_table([heading, *rows], "<<<>><<")
