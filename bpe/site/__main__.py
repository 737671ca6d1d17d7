"""`python -m bpe.site`: the site commands alone, for `build.py`."""

import argparse
import sys

from bpe.errors import BpeError
from bpe.site.command import add_commands

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bpe.site")
    add_commands(parser.add_subparsers(required=True))
    args = parser.parse_args()
    try:
        sys.exit(args.run(args))
    except BpeError as error:
        sys.exit(f"error: {error}")
