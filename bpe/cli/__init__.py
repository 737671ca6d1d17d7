"""The `bpe` command. Results go to standard output, and everything else to standard error."""

import sys
import warnings
from collections.abc import Sequence

from bpe.cli import terminal
from bpe.cli.parser import parse
from bpe.cli.signals import cleaning_up_on_stop
from bpe.errors import BpeError, BpeWarning, quoted
from bpe.inputs import AmbiguousEncoding

# As a shell reports a process that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    terminal.prepare_streams()
    failure = 1
    try:
        try:
            args = parse(sys.argv[1:] if argv is None else argv)
            failure = getattr(args, "failure_status", failure)
            shown_as_notes = warnings.catch_warnings(action="ignore", category=BpeWarning)
            with shown_as_notes, cleaning_up_on_stop():
                return args.run(args) or 0
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        terminal.abandon_output()
        return _BROKEN_PIPE
    except AmbiguousEncoding as error:
        terminal.tell(f"bpe: error: {error}")
        for choice in error.choices:
            terminal.tell(f"  --encoding {choice.encoding:16}{choice.preview}")
        terminal.tell(f"  {'--exact':27}(the bytes as they are)")
    except BpeError as error:
        terminal.tell(f"bpe: error: {error}")
    except OSError as error:
        terminal.abandon_output()
        place = f"{quoted(error.filename, 200)}: " if error.filename else ""
        terminal.tell(f"bpe: error: {place}{error.strerror or error}.")
    except MemoryError:
        terminal.tell("bpe: error: Out of memory. Use less text, or a named split.")
    return failure
