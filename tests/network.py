"""What a test of a real model does when its files cannot be downloaded."""

import os
from contextlib import contextmanager

import pytest

from bpe.catalogue.sources import Unreachable

IN_CI = os.environ.get("CI", "").lower() not in ("", "0", "false")


def out_of_reach(reason):
    """A developer may be offline. CI never is, so there a skip would hide a fault."""
    if IN_CI:
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@contextmanager
def downloading():
    try:
        yield
    except Unreachable as error:
        out_of_reach(str(error))


def needs_on_site(site_dir, tokenizer):
    if f'"id":"{tokenizer}"' not in (site_dir / "index.html").read_text("utf-8"):
        out_of_reach(f"The site's build could not download {tokenizer}.")
