"""The other tools that our files are compared with, and the texts that they are compared on."""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import regex
from format_helpers import PROBES, generated_texts, without_repeats
from huggingface_hub import hf_hub_download
from network import out_of_reach

import bpe

pytest.register_assert_rewrite("hugging_face_helpers", "other_tools", "sentencepiece_helpers")


class Peer:
    """One release of tokenizers, in a process of its own, since two cannot share one."""

    def __init__(self, release, folder=""):
        self.environment = os.environ | {"PYTHONPATH": str(folder), "RAYON_NUM_THREADS": "1"}
        self._process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("tokenizers_peer.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.environment,
            text=True,
        )
        assert json.loads(self._process.stdout.readline()).startswith(release)

    def encode(self, file, texts, template=False):
        return self._ask("encode", file, texts, template)

    def resave(self, file):
        return self._ask("resave", file)

    def close(self):
        self._process.communicate()

    def _ask(self, name, file, *arguments):
        text = file if isinstance(file, str) else json.dumps(file)
        print(json.dumps([name, [text, *arguments]]), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply["result"]


@pytest.fixture(scope="session")
def tokenizers_0():
    peer = Peer("0.23.")
    yield peer
    peer.close()


@pytest.fixture(scope="session")
def tokenizers_1():
    folder = Path(sys.prefix, "tokenizers-1")
    if not folder.is_dir():
        pytest.skip("tokenizers 1.0 is not installed; `python build.py test` installs it")
    peer = Peer("1.0.", folder)
    yield peer
    peer.close()


@pytest.fixture(params=["tokenizers_0", "tokenizers_1"])
def peer(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def published(rank_file):
    """`published("cl100k")` is that tokenizer of OpenAI's."""
    return functools.cache(lambda name: bpe.load(rank_file(f"{name}_base")))


@pytest.fixture(scope="session")
def hub_file():
    """`hub_file(model, name)` is the path of a model's file."""

    @functools.cache
    def download(model, name):
        try:
            return Path(hf_hub_download(model, name))
        except OSError as error:
            return f"the model hub did not give {name} of {model} ({type(error).__name__})"

    def find(model, name="tokenizer.json"):
        # Each failure waits through the client's retries, so one settles that we are offline.
        for wanted in [("openai-community/gpt2", "tokenizer.json"), (model, name)]:
            if isinstance(found := download(*wanted), str):
                out_of_reach(found)
        return found

    return find


@pytest.fixture(scope="session")
def code_texts():
    return [Path(module.__file__).read_text("utf-8") for module in (functools, json, subprocess)]


@pytest.fixture(scope="session")
def long_texts(udhr_texts, code_texts):
    """Every distinct word of every translation, code, and generated Unicode."""
    assert len(udhr_texts) == 532
    return [*without_repeats(udhr_texts.values()), *code_texts, *PROBES, *generated_texts(3000)]


@pytest.fixture(scope="session")
def varied_texts(udhr_texts, long_texts):
    """A quarter of those, for a vocabulary that is also compared token by token.

    Of the translations it keeps each start, and every two characters that meet, with any marks.
    """
    meeting = regex.compile(r"(?s).\p{M}*.?")
    words = without_repeats(long_texts[:532], lambda w: meeting.findall(w + " ", overlapped=True))
    return [*(text[:100] for text in udhr_texts.values()), *words, *long_texts[532:]]


@pytest.fixture(scope="session")
def short_texts(udhr_texts, code_texts):
    """The same kinds, with only the start of each translation."""
    starts = (text[:200] for text in udhr_texts.values())
    return [*starts, code_texts[0], *PROBES, *generated_texts(1000)]
