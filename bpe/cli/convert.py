"""`bpe convert`"""

import argparse

from bpe.cli import options, terminal, tokenizer_files
from bpe.errors import BpeError


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(
        commands, "convert", "write a tokenizer in another format", _convert
    )
    tokenizer_files.add_tokenizer(parser)
    parser.add_argument(
        "target", nargs="?", metavar="OUT", help="the file to write; - is standard output"
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="the same, as in train")
    tokenizer_files.add_format(parser)


def _convert(args: argparse.Namespace) -> None:
    if (args.target is None) == (args.output is None):
        raise BpeError("Name one file to write: bpe convert TOKENIZER OUT --format NAME.")
    output = args.output if args.target is None else args.target
    tokenizer = tokenizer_files.load(args)
    format = tokenizer_files.output_format(output, args.format, tokenizer)
    terminal.tell(tokenizer_files.save(tokenizer, output, format))
