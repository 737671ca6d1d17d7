"""The lab's sandbox holds, and whatever a student's code does costs only that run."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from other_engines import firefox, run_in, webkit
from planted import SOLUTIONS, body, edited
from playwright.sync_api import expect
from test_lab import RIGHT, run, statuses

# Python is given no `js` module, so this reaches the worker's own objects by a side door.
REACH = """
import js, pyodide_js
print("js:", hasattr(js, "fetch"))
try:
    pyodide_js.runPython.constructor("return 1")
except Exception:
    print("eval: refused")
def BasicTokenizer(*_):
    pyodide_js.FS.createLazyFile("/", "remote", "ADDRESS", True, False)
    open("/remote").read()  # which asks the browser for that address
get_pairs = BasicTokenizer
"""
# What a worker of the sandbox could do if the student's code did get hold of everything in it.
TRY_EVERYTHING = """async (address) => {
  const outcome = (attempt) => Promise.try(attempt).then(() => "allowed", () => "refused");
  const { fetch } = WorkerGlobalScope.prototype; // not the stand-in that Pyodide starts with
  return {
    origin,
    fetch: await outcome(() => fetch.call(self, address, { mode: "no-cors" })),
    import: await outcome(() => import(address)),
    storage: await outcome(() => indexedDB.databases()),
  };
}"""


@pytest.fixture
def listener():
    """A loopback server of the test's own, which notes every request."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def log_request(self, *_):
            heard.append(self.path)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", heard
        server.shutdown()


def in_decode(code):
    return edited("scratch", *body("decode", "ids, merges", code))


def test_runaway_code_costs_only_its_run(visit, page):
    app = visit(view="lab")
    source = "\n".join(
        [
            "import builtins",
            "def get_pairs(ids):\n    while True:\n        print('again ' * 99)",
            "def merge(*_):\n    return [bytearray(10**7) for _ in range(100)]",
            "def train(*args):\n    return train(*args)",
            "def encode(*_):\n    import numpy",
            "def decode(*_):\n    builtins.max = None\n    input()",
            "raise SystemExit",
        ]
    )
    assert (run(app, source), statuses(app)) == ("fail", ["fail"] * 5)
    findings = app.region("Findings")
    expect(findings).to_contain_text("Only the first 2,000 characters show")
    for stage, words in {
        "pairs": "This loop does not end",
        "merge": "too much memory",
        "train": "calls itself without end",
        "encode": "lacks a package",
        "decode": "nobody can type",
    }.items():
        page.locator(f"[data-stage={stage}]").click()
        expect(app["lab-finding"]).to_contain_text(words)

    app.write_code(in_decode("sum(iter(int, 1))"))
    app["lab-run"].click()
    expect(page.get_by_text("Checking stage 5")).to_be_visible()
    app.press("Stop")
    expect(page.get_by_text("The run did not finish")).to_be_visible()
    assert run(app, RIGHT) == "pass"


@pytest.mark.allow_console("Content Security Policy", "Failed to load")
def test_the_sandbox_has_no_network_no_storage_and_no_reach(visit, page, listener):
    address, heard = listener
    app = visit(view="lab")
    run(app, REACH.replace("ADDRESS", address))
    expect(app.region("Findings")).to_contain_text("js: False\neval: refused")
    assert statuses(app)[0] == "fail"
    run(app, RIGHT)
    worker = [worker for worker in page.workers if worker.url.startswith("data:")][-1]
    refused = dict.fromkeys(("fetch", "import", "storage"), "refused")
    assert worker.evaluate(TRY_EVERYTHING, address) == {"origin": "null", **refused}
    assert page.frames[-1].evaluate("() => { try { return top.name } catch { return 0 } }") == 0
    assert heard == []
    page.request.get(f"{address}proof")
    assert heard == ["/proof"]


@pytest.mark.cold_start
@pytest.mark.allow_console("404", "ERR_FAILED")
def test_without_a_sandbox_nothing_runs_and_a_retry_works(visit, context, site_dir):
    page_text = (site_dir / "runner.html").read_text("utf-8")
    context.route("**/harness.zip", lambda route: route.abort())
    app = visit(view="lab")
    expect(app.press("Run")["error"]).to_contain_text("Could not download harness.zip")

    # As if the browser did not apply the policy.
    unguarded = page_text.replace("Content-Security-Policy", "Ignored")
    context.unroute("**/harness.zip")
    context.route("**/runner.html", lambda r: r.fulfill(body=unguarded, content_type="text/html"))
    app.write_code("print('it ran')")
    expect(app.press("Run")["error"]).to_contain_text("could not be set up, so no code was run")
    expect(app.region("Findings")).to_be_empty()
    context.unroute("**/runner.html")
    assert run(app, RIGHT) == "pass"


IN_ANOTHER_ENGINE = """async () => {
  const frame = Object.assign(document.createElement("iframe"), { width: 1200, height: 800 });
  frame.src = "site/#embed=1&view=lab&lab=minbpe";
  document.body.append(frame);
  const find = (selector) => frame.contentDocument?.querySelector(selector);
  const until = async (found) => {
    while (!found()) await new Promise((resolve) => setTimeout(resolve, 100));
    return found();
  };
  const start = async (source) => {
    const [input, files] = [await until(() => find("[data-testid=lab-file]")), new DataTransfer()];
    files.items.add(new File([source], "mine.py"));
    input.files = files.files;
    input.dispatchEvent(new Event("change"));
    find("[data-testid=lab-run]").click();
    await until(() => find(".lab-status").textContent.startsWith("Checking"));
  };
  const run = async (source) => {
    await start(source);
    await until(() => find("[data-testid=lab-result], [role=alert]"));
    return find(".lab").textContent;
  };
  const seen = [await run(SOURCES[0])];
  find("[data-stage=gpt4]").click();
  await until(() => find(".lab").textContent !== seen[0]);
  seen.push(find(".lab").textContent);
  await start(SOURCES[1]);
  await until(() => find(".lab-status").textContent.includes("stage 2"));
  find("[data-testid=lab-run] + button").click();
  await until(() => find(".lab-status").textContent.includes("did not finish"));
  return [...seen, await run(SOURCES[2])];
}"""


@pytest.mark.slow
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_it_holds_in_firefox_and_webkit(engine, site_dir, tmp_path, listener):
    address, heard = listener
    hoard = "GPT4Tokenizer = lambda: [bytearray(10**7) for _ in range(100)]"
    sources = [
        REACH.replace("ADDRESS", address) + hoard,
        "RegexTokenizer = lambda: sum(iter(int, 1))",
        SOLUTIONS["minbpe_plain"],
    ]
    (tmp_path / "site").symlink_to(site_dir)
    script = f"(SOURCES => {IN_ANOTHER_ENGINE})({json.dumps(sources)})"
    reach, memory, last = run_in(engine, script, tmp_path)
    assert "eval: refused" in reach
    assert "0 of 4 stages pass" in reach
    assert "too much memory" in memory
    assert "All 4 stages pass." in last
    assert heard == []
