"""`bpe encode`"""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from bpe.cli import options, processes, terminal, tokenizer_files
from bpe.cli.options import NUMBER
from bpe.cli.sources import STANDARD_INPUT, Reader, Source, find_sources
from bpe.cli.tokens import drawn
from bpe.corpora import id_files
from bpe.corpora.encoding import CorpusEncoder
from bpe.errors import BpeError, quoted
from bpe.inputs.documents import whole
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.segments import RefusedSpecial
from bpe.utf8 import as_bytes

_IDS_AT_ONCE = 1 << 16


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "encode", "turn text into token ids", _encode)
    tokenizer_files.add_tokenizer(parser)
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="files or folders (default: standard input)"
    )
    parser.add_argument("--text", type=options.typed_text, help="encode this instead of a file")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--count", action="store_true", help="print only the number of tokens")
    output.add_argument("--tokens", action="store_true", help="show the tokens in place of ids")
    parser.add_argument(
        "--color",
        "--colour",
        choices=("auto", "always", "never"),
        default="auto",
        help="of --tokens (default: on a terminal, unless NO_COLOR is set)",
    )
    special = parser.add_mutually_exclusive_group()
    special.add_argument(
        "--special",
        choices=("raise", "allow", "text"),
        default="raise",
        help="a special token in the text is an error (default), gets its id, or is ordinary text",
    )
    special.add_argument(
        "--allow",
        action="append",
        type=options.typed_text,
        metavar="TOKEN",
        help="this special token gets its id, and the others are text; repeatable",
    )
    parser.add_argument(
        "--template", action="store_true", help="add the ids that the model expects around a text"
    )
    options.add_reading(parser)
    to_file = parser.add_argument_group("a corpus of any size")
    to_file.add_argument(
        "-o", "--output", metavar="OUT", help="write the ids to a NumPy .npy or a flat .bin"
    )
    to_file.add_argument(
        "--separator",
        type=options.typed_text,
        metavar="TOKEN",
        help="a special token or an id to put between documents",
    )
    to_file.add_argument("-j", "--jobs", help="encode on N processes; 0: all cores", **NUMBER)
    to_file.add_argument("-q", "--quiet", action="store_true", help="no progress bar or summary")


def _encode(args: argparse.Namespace) -> None:
    _check_flags(args)
    if args.output is not None:
        id_files.check_output(Path(args.output))
    tokenizer = tokenizer_files.load(args)
    for token in args.allow or ():
        if token not in tokenizer.special_tokens:
            raise BpeError(f"{quoted(token)} is not a special token here. bpe inspect lists them.")
    sources = _sources(args) if args.text is None else []
    if args.output is not None:
        _encode_to_file(args, tokenizer, sources)
    elif args.count:
        print(sum(map(len, _ids(args, tokenizer, sources))))
    else:
        for ids in _ids(args, tokenizer, sources):
            if args.tokens:
                coloured = terminal.wants_colour(args.color)
                sys.stdout.writelines(drawn(ids, tokenizer, coloured=coloured))
            else:
                _print_ids(ids)


def _check_flags(args: argparse.Namespace) -> None:
    if args.text is not None and args.files:
        raise BpeError("Give either a file or --text, not both.")
    if args.text is not None and args.field is not None:
        raise BpeError("--field is for files. Leave it out, or give a file in place of --text.")
    if args.output is None and (args.separator, args.jobs) != (None, None):
        raise BpeError(
            "--separator and --jobs are for a file of ids. Add -o ids.npy or -o ids.bin."
        )
    if args.output is not None and args.tokens:
        raise BpeError("--tokens shows tokens, and -o writes ids. Choose one.")


def _sources(args: argparse.Namespace) -> list[Source]:
    for file in args.files:
        if file != STANDARD_INPUT and not os.path.lexists(file):
            raise BpeError(
                f"There is no file {quoted(file, 200)}. To encode those very words, put --text "
                "before them."
            )
    outputs = [Path(args.output)] if args.output else []
    return find_sources(args.files or [STANDARD_INPUT], apart=outputs)


def _ids(
    args: argparse.Namespace, tokenizer: Tokenizer, sources: list[Source]
) -> Iterator[list[int]]:
    """Of each document."""
    reader = Reader(args)
    for document in reader.documents(sources) if sources else [args.text]:
        text, special = as_bytes(whole(document)), args.allow or args.special
        try:
            yield tokenizer.encode(text, special, template=args.template)
        except RefusedSpecial as refused:
            is_alone = len(sources) == 1 and not isinstance(document, str)
            raise _refusal("The text" if is_alone else reader.place, refused) from None
    reader.tell_notes()


def _encode_to_file(args: argparse.Namespace, tokenizer: Tokenizer, sources: list[Source]) -> None:
    reader, encoder = Reader(args), CorpusEncoder(tokenizer, args.allow or args.special)
    jobs = processes.job_count(1 if args.jobs is None else args.jobs)
    with reader.showing("Encoding", sources, hidden=args.quiet):
        documents = reader.documents(sources) if sources else [args.text]
        placed = ((reader.place, document) for document in documents)
        batches = encoder.batches(placed, args.separator, template=args.template)
        ids = map(encoder, batches) if jobs == 1 else processes.map_apart(encoder, batches, jobs)
        try:
            count = id_files.write_ids(Path(args.output), ids, encoder.width)
        except RefusedSpecial as refused:
            raise _refusal(refused.place, refused) from None
    if args.count:
        print(count)
    if not args.quiet:
        written = f"{count:,} id{'s' * (count != 1)} as uint{8 * encoder.width}"
        terminal.tell(f"Wrote {written} to {args.output}.")


def _refusal(place: str, refused: RefusedSpecial) -> BpeError:
    """The library's own message would name its arguments, not our flags."""
    return BpeError(
        f"{place} holds the special token {quoted(refused.args[0])}. Pass --special allow to "
        "give it its id, or --special text to encode it as ordinary text."
    )


def _print_ids(ids: list[int]) -> None:
    for start in range(0, len(ids), _IDS_AT_ONCE):
        print(" " * bool(start) + " ".join(map(str, ids[start : start + _IDS_AT_ONCE])), end="")
    print()
