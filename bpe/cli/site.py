"""The `site` and `serve` commands."""

import argparse
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from bpe.cli import options, terminal
from bpe.errors import BpeError, BpeWarning


def add_command(commands: options.Commands) -> None:
    site = options.new_command(commands, "site", "build the playground as a static site", _site)
    site.add_argument("directory", metavar="DIR", type=Path, help="a new folder or an earlier site")
    _add_contents(site)

    about = "build the playground and serve it on loopback"
    serve = options.new_command(commands, "serve", about, _serve)
    serve.add_argument(
        "directory",
        metavar="DIR",
        type=Path,
        nargs="?",
        help="where to build it (default: a temporary folder)",
    )
    _add_contents(serve)
    serve.add_argument(
        "--port", type=int, help="0 takes any free port (default: 8000, or a free one if taken)"
    )


def _add_contents(parser: argparse.ArgumentParser) -> None:
    for flag in ("tokenizer", "corpus", "lesson"):
        parser.add_argument(
            f"--{flag}",
            metavar="FILE",
            action="append",
            default=[],
            help=f"offer a {flag} of your own, named after its file; repeatable",
        )
    parser.add_argument(
        "--address",
        metavar="URL",
        default="",
        help="where the site will be, so that every chat program finds the picture for a link",
    )
    parser.add_argument(
        "--with-regex",
        metavar="WHEEL",
        type=Path,
        nargs="?",
        const=True,
        help="add the `regex` package for custom patterns: Pyodide's own wheel, or WHEEL",
    )


def _build(directory: Path, args: argparse.Namespace) -> None:
    from bpe.site import build_site  # slow to import, and no other command needs it

    terminal.tell("Building the site. The first build fetches and compiles packages.")
    with warnings.catch_warnings(record=True, action="always", category=BpeWarning) as notes:
        build_site(
            directory,
            tokenizers=args.tokenizer,
            corpora=args.corpus,
            lessons=args.lesson,
            with_regex=args.with_regex,
            address=args.address,
        )
    terminal.tell_notes(str(note.message) for note in notes or ())


def _site(args: argparse.Namespace) -> None:
    _build(args.directory, args)
    print(f"Built {args.directory}")


def _serve(args: argparse.Namespace) -> None:
    from bpe.site import serve

    if args.port is not None and not 0 <= args.port <= 65535:
        raise BpeError(f"There is no port {args.port}. Choose one from 0 to 65535.")
    with TemporaryDirectory(prefix="bpe-site-") as temporary:
        directory = args.directory or Path(temporary)
        _build(directory, args)
        serve(directory, args.port)
