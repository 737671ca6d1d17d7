"""A flag may be cut short: --word is --word-counts. A newer flag must not take that away."""

from collections.abc import Sequence

_FIRST_FLAGS = {
    "train": "help output vocab-size merges split pattern tie-break special word-counts "
    "encoding exact min-count format jobs verbose quiet",
    "encode": "help split pattern text count tokens color colour special allow template "
    "encoding exact",
    "decode": "help split pattern",
    "convert": "help split pattern output format",
    "inspect": "help split pattern vocab merges",
    "curve": "help sample sample-file merges split pattern tie-break special word-counts "
    "encoding exact",
    "diff": "help split pattern tie-break special word-counts encoding exact",
    "site": "help tokenizer corpus with-regex",
    "serve": "help tokenizer corpus with-regex port",
}


def spelled_out(command: str, arguments: Sequence[str]) -> list[str]:
    """`arguments`, with each abbreviation of the first release as the flag that it meant."""
    flags = [f"--{name}" for name in _FIRST_FLAGS.get(command, "").split()]
    end = arguments.index("--") if "--" in arguments else len(arguments)

    def whole(argument: str) -> str:
        start, equals, value = argument.partition("=")
        meant = [flag for flag in flags if flag.startswith(start)]
        return meant[0] + equals + value if len(meant) == 1 and len(start) > 2 else argument

    return [*map(whole, arguments[:end]), *arguments[end:]]
