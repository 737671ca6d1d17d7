"""Hundreds of actions that overlap: no stale result, no error, and memory that levels off."""

import random

import pytest
from playground_page import Playground
from playwright.sync_api import expect

import bpe
from bpe.analysis import encode_with_merges

pytestmark = [pytest.mark.slow, pytest.mark.cold_start]

# Notes the worker's WebAssembly memory, which only ever grows.
WATCH_MEMORY = """{
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiateStreaming(source, imports);
    const all = [...Object.values(made.instance.exports), ...Object.values(imports.env)];
    self.pythonMemory ??= all.find((one) => one instanceof WebAssembly.Memory);
    return made;
  };
}"""
WORDS = ["the", " cat", " harbour", "\n", " 猫", "🐳", "aaab", " 1234", " café"]
VIEWS = ["Encode", "Steps", "Trace", "Vocabulary", "Size & cost", "Compare", "Homework"]


@pytest.fixture
def app(page, visit, site_dir) -> Playground:
    script = WATCH_MEMORY + (site_dir / "worker.js").read_text("utf-8")
    page.route(
        "**/worker.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    return visit(corpus="harbour")


def megabytes(app: Playground) -> dict[str, float]:
    tools = app.page.context.new_cdp_session(app.page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")
    (worker,) = app.page.workers
    return {
        "page": (heap["usedSize"] + heap["backingStorageSize"]) / 1e6,
        "python": worker.evaluate("pythonMemory.buffer.byteLength") / 1e6,
    }


def assert_flat(before, after):
    assert after["page"] < before["page"] + 3
    assert after["python"] <= before["python"] * 1.21  # it grows in steps of a fifth


def act_without_waiting(app: Playground, chance: random.Random) -> None:
    def fill(test_id, text):
        app[test_id].evaluate_all(
            "(all, text) => all.forEach((one) => { one.value = text; "
            "one.dispatchEvent(new Event('input')); })",
            text,
        )

    def click(locator):
        locator.evaluate_all("(all) => all[0]?.click()")

    chance.choice(
        [
            lambda: fill("text", "".join(chance.choices(WORDS, k=chance.randrange(40)))),
            lambda: fill("merges", str(chance.randrange(120))),
            lambda: fill("step", str(chance.randrange(60))),
            lambda: fill("vocab-size", str(chance.randrange(256, 400))),
            lambda: app.open_view(chance.choice(VIEWS)),
            lambda: click(app["train"]),
            lambda: click(app["cancel"]),
            lambda: click(app.page.locator("[data-token-id]")),
            lambda: app.menu("Corpus").select_option(chance.choice(["harbour", "cs336", "code"])),
            lambda: app.menu("Split").select_option(chance.choice(["gpt2", "o200k", "whitespace"])),
            lambda: app.menu("Tokenizer").select_option(chance.choice(["moby-dick", "gpt2"])),
        ]
    )()


def whole_tokenizer(app: Playground, folder) -> bpe.Tokenizer:
    """With the slider at its end, Download saves at once."""
    app.view("Encode")["merges"].press("End")
    return app.settle().downloaded(folder)


def test_mixed_actions(app, tmp_path):
    chance, readings = random.Random(7), []
    # The caches fill first: memory is flat from their high-water mark on.
    app.choose("Corpus", "code").train().choose("Tokenizer", "gpt2").fill("merges", "9")
    for view in VIEWS:
        app.view(view)
    whole_tokenizer(app, tmp_path)
    for _ in range(12):
        for _ in range(50):
            act_without_waiting(app, chance)
        expect(app.settle().page.get_by_role("alert")).to_have_count(0)
        app.view("Encode")
        text, merges = app["text"].input_value(), int(app["merges"].input_value())
        assert app.ids() == encode_with_merges(whole_tokenizer(app, tmp_path), text, merges)
        expect(app["counted-by"].or_(app.page.locator(".empty"))).to_contain_text(
            app.tokenizer_name() if text else "Type something"
        )
        readings.append(megabytes(app))
    assert_flat(readings[5], readings[-1])


def test_two_hundred_vocabularies_one_after_another(app, tmp_path, moby_dick):
    bpe.train(moby_dick, 8000).save(tmp_path / "large.json")
    readings = []
    for number in range(100):
        app.open_files("tokenizer-file", tmp_path / "large.json")
        app.choose("Tokenizer", ["gpt2", "moby-dick"][number % 2])
        if number in (19, 99):
            readings.append(megabytes(app))
    assert_flat(*readings)
