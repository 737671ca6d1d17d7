"""Flags that were cut short in a script of the first release keep their meaning."""

import json
from pathlib import Path

from public_surface import command_flags

from bpe.cli.abbreviations import spelled_out
from bpe.cli.parser import parse

RELEASED = json.loads(Path(__file__).with_name("surface-1.0.0.json").read_bytes())["flags"]


def test_an_abbreviation_that_newer_flags_share():
    args = parse(["train", "--word", "--me=3", "--out=t.json", "--", "--word"])
    assert (args.word_counts, args.output, args.files) == (True, "t.json", ["--word"])


def test_no_newer_flag_is_the_abbreviation_of_a_released_one():
    for entry in command_flags().keys() - RELEASED.keys():
        command, _, flag = entry.partition(" ")
        assert spelled_out(command, [flag]) == [flag]
