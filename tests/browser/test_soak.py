"""Hundreds of actions that overlap: no stale result, no error, and memory that levels off."""

import random

import pytest
from playground_page import GROUP_OF, Playground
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
# Each action waits until the one before is drawn, but never for Python. A box or a button that the
# view lacks is passed over.
ACT = """async (actions) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (selector, name) => all(selector).find((one) => one.textContent === name);
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const set = (control, value, event) => {
    control.value = value;
    control.dispatchEvent(new Event(event));
  };
  const ways = {
    fill: (id, text) => all(`[data-testid=${id}]`).forEach((box) => set(box, text, "input")),
    click: (selector) => all(selector)[0]?.click(),
    choose: (name, value) => set(named("label > span", name).parentNode.control, value, "change"),
    async view(group, name) {
      named("nav button", group).click();
      await drawn();
      if (all("#view > h2")[0].textContent !== name) named("[role=tab]", name).click();
    },
  };
  for (const [way, ...details] of actions) {
    await ways[way](...details);
    await drawn();
  }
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


def random_action(chance: random.Random) -> list[str]:
    """For ACT."""

    def to_view(name):
        return ["view", GROUP_OF[name], name]

    return chance.choice(
        [
            lambda: ["fill", "text", "".join(chance.choices(WORDS, k=chance.randrange(40)))],
            lambda: ["fill", "merges", str(chance.randrange(120))],
            lambda: ["fill", "step", str(chance.randrange(60))],
            lambda: ["fill", "vocab-size", str(chance.randrange(256, 400))],
            lambda: to_view(chance.choice(VIEWS)),
            lambda: ["click", "[data-testid=train]"],
            lambda: ["click", "[data-testid=cancel]"],
            lambda: ["click", "[data-token-id]"],
            lambda: ["choose", "Corpus", chance.choice(["harbour", "cs336", "code"])],
            lambda: ["choose", "Split", chance.choice(["gpt2", "o200k", "whitespace"])],
            lambda: ["choose", "Tokenizer", chance.choice(["moby-dick", "gpt2"])],
        ]
    )()


def whole_tokenizer(app: Playground, folder) -> bpe.Tokenizer:
    """With the slider at its end, Download saves at once."""
    app.view("Encode")["merges"].press("End")
    return app.settle().downloaded(folder)


def test_mixed_actions(app, tmp_path):
    chance, readings = random.Random(7), []
    # The caches fill first: memory is flat from their high-water mark on.
    app.open_options().choose("Corpus", "code").train().choose("Tokenizer", "gpt2").fill(
        "merges", "9"
    )
    for view in VIEWS:
        app.view(view)
    whole_tokenizer(app, tmp_path)
    for _ in range(12):
        app.page.evaluate(ACT, [random_action(chance) for _ in range(50)])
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
