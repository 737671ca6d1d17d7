"""The manual's examples run and print what it shows, and its links lead somewhere.

A page's `python` and `sh` blocks run in order, in one empty folder. A Python block with `>>>` is a
doctest. A `text` block directly after a block that ran is its output, where `...` stands for
anything. Blocks in other languages, `console` among them, are not run.
"""

import doctest
import io
import os
import re
import shlex
import subprocess
import sysconfig
import textwrap
from argparse import ArgumentParser
from contextlib import redirect_stderr, redirect_stdout
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unittest import mock
from urllib.parse import unquote, urlsplit

import pytest

import bpe
from bpe import analysis
from bpe.catalogue.entries import BY_NAME, ENTRIES
from bpe.catalogue.pinned import files_of
from bpe.cli import main
from bpe.splitting import Splitter
from bpe.training.all_options import OPTIONS
from bpe.training.conventions import CONVENTIONS
from bpe.training.options import TIE_RULES
from bpe.views import VIEWS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(
    r"^ *(?P<fence>`{3,})(?P<language>\w*).*\n(?P<code>(?s:.*?))^ *(?P=fence)$", re.M
)
PLAIN_BPE = re.compile(r"bpe(?: +(?:[\w.,/:-]+|'[^']*'))+")  # in which a shell would change nothing
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Example(NamedTuple):
    line: int
    language: str
    code: str
    shown: str | None


def examples(page):
    text = page.read_text("utf-8")
    blocks = list(FENCE.finditer(text))
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        if block["language"] in ("python", "sh"):
            is_output = after and after["language"] == "text"
            shown = (
                after["code"] if is_output and text[block.end() : after.start()].isspace() else None
            )
            line = text.count("\n", 0, block.start("code"))
            yield Example(line, block["language"], textwrap.dedent(block["code"]), shown)


def run_shell(example, page):
    """A plain `bpe` command runs in this process, which saves the start of a Python."""
    outputs, lines = [], example.code.replace("\\\n", "").splitlines()
    for plain, run in groupby(lines, PLAIN_BPE.fullmatch):  # no two matches are equal
        status, output = call_bpe(plain[0]) if plain else call_shell("\n".join(run))
        assert status == 0, f"{page.name}, line {example.line}:\n{output}"
        outputs.append(output)
    return re.sub(r"(?m)^Downloading .*\n", "", "".join(outputs))  # said while the cache is empty


def call_bpe(line):
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(output), redirect_stderr(output):
        try:
            status = main(shlex.split(line)[1:])
        except SystemExit as end:
            status = end.code
    return status, output.buffer.getvalue().decode()


def call_shell(script):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", script],
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    return done.returncode, done.stdout


def run_python(example, page, names):
    if not example.code.startswith(">>>"):
        with redirect_stdout(io.StringIO()) as output:
            exec(compile("\n" * example.line + example.code, page, "exec"), names)
        return output.getvalue()
    test = doctest.DocTestParser().get_doctest(example.code, {}, page.name, str(page), example.line)
    test.globs, report = names, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=LOOSELY)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
    return ""


def run_page(page):
    names = {"__name__": "__main__"}
    for example in examples(page):
        is_shell = example.language == "sh"
        output = run_shell(example, page) if is_shell else run_python(example, page, names)
        if example.shown is not None:
            assert doctest.OutputChecker().check_output(example.shown, output, LOOSELY), (
                f"{page.name}, line {example.line}, prints:\n{output}"
            )


def broken_links(page):
    prose = re.sub(r"`[^`\n]+`", "", FENCE.sub("", page.read_text("utf-8")))
    for link in re.findall(
        r'(?:\]\(|\b(?:src|srcset|href)="|^\[[^\]]+\]: )([^\s)"]+)', prose, re.M
    ):
        scheme, host, path, _, anchor = urlsplit(link)
        target = page.parent / unquote(path) if path else page
        if not scheme and not host and not leads_to(target, anchor):
            yield link


def leads_to(target, anchor):
    if not (anchor and target.suffix == ".md" and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", target.read_text("utf-8")), re.M)
    return anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]


@pytest.mark.parametrize("path", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
@pytest.mark.filterwarnings("ignore::bpe.BpeWarning")  # the manual shows what warns
def test_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DASK_DISTRIBUTED__WORKER__MULTIPROCESSING_METHOD", "forkserver")  # quicker
    code = "".join(example.code for example in examples(path))
    for name in BY_NAME.keys() & re.findall(r"[\w-]+", code):
        files_of(BY_NAME[name])  # so that a failed download is not taken for a wrong example
    run_page(path)


@pytest.mark.parametrize("path", PAGES, ids=lambda page: page.name)
def test_links(path):
    assert list(broken_links(path)) == []


@pytest.mark.parametrize(
    "text",
    [
        "```sh\nfalse\ntrue\n```\n",
        "```sh\nbpe trian\nbpe --version\n```\n",
        "```sh\nbpe decode missing.json 1\n```\n",
        "```sh\necho 1\n```\n\n```text\n2\n```\n",
        "- item\n\n  ```python\n  print(1)\n  ```\n  ```text\n  2\n  ```\n",
        "```python\nx = 1\n```\n```python\n>>> x\n2\n```\n",
    ],
)
def test_a_wrong_example_is_caught(text, tmp_path):
    (tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError, match=r"page\.md"):
        run_page(tmp_path / "page.md")


def test_a_wrong_link_is_caught(tmp_path):
    (tmp_path / "a.md").write_text("# It's `x`\n[a](#its-x) [b](a.md#y) ![c](c.png) `[d](d)`")
    assert list(broken_links(tmp_path / "a.md")) == ["a.md#y", "c.png"]


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    members = [name for name in vars(bpe.Tokenizer) if not name.startswith("_")]
    names = [*bpe.__all__, *analysis.__all__, *members]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", manual)] == []


def test_every_command_is_in_the_manual_and_explains_its_flags():
    manual = (ROOT / "docs/command-line.md").read_text("utf-8")
    for command in parser_of(["--help"])._subparsers._group_actions[0].choices:
        assert re.search(rf"(`|bpe |# ){command}\b", manual)
        flags = parser_of([command, "--help"])._actions
        assert [flag.dest for flag in flags if not flag.help] == []


def parser_of(arguments):
    spy = mock.patch.object(ArgumentParser, "print_help", autospec=True)
    with spy as print_help, pytest.raises(SystemExit):
        main(arguments)
    return print_help.call_args.args[0]


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("training.md", [*OPTIONS, *TIE_RULES, *OPTIONS["split"].choices]),
        ("courses.md", CONVENTIONS),
        ("embedding.md", VIEWS),
        ("catalogue.md", [entry.name for entry in ENTRIES]),
    ],
)
def test_every_declared_name_is_in_the_manual(file, names):
    manual = (ROOT / "docs" / file).read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in manual] == [], f"Add them to {file}."


def test_the_table_of_splits():
    manual = (ROOT / "docs/training.md").read_text("utf-8")
    rows = manual.partition("| `HOW'S it 1234` |")[2].split("\n\n")[0].splitlines()[2:]
    assert rows
    for row in rows:
        splits, chunks = (re.findall("`(.*?)`", cell) for cell in row.split("|")[1:3])
        for split in splits:
            found = Splitter.choose(split).split("HOW'S it 1234")
            assert [chunk.replace(" ", "·") for chunk in found] == chunks
