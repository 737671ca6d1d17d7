"""The service worker: going offline, updates, and downloads that fail."""

import json
from collections import Counter

import pytest
from changing_host import ChangingHost, files_of, rebuilt
from host_page import framed, iframe
from playground_page import PATIENCE_MS, Playground
from playwright.sync_api import expect

pytestmark = pytest.mark.allow_console("Failed to load resource", "when fetching the script")

GPT2, CL100K = "tokenizers/gpt2.txt", "tokenizers/cl100k.txt"
HELLO = "#tokenizer=gpt2&text=hello+world"
TRAINED = [258, 100, 258, 97, 99]
STORED_KEYS = """async () => {
  const keys = [];
  for (const name of await caches.keys()) keys.push(...(await (await caches.open(name)).keys()));
  return keys.map(({ url }) => url.split("/").pop());
}"""


@pytest.fixture(scope="module")
def built(site_dir):
    """Without the many files that no test here opens, since each test stores the site."""
    files = files_of(site_dir)
    wanted = ("tokenizers/moby-dick.txt", GPT2, CL100K)
    many = ("tokenizers/", "languages/", "manual/bpe-", "manual/web-")
    unwanted = {name for name in files if name.startswith(many) and name not in wanted}
    return rebuilt({name: data for name, data in files.items() if name not in unwanted}, {})


@pytest.fixture
def server(built, context, profile):
    """An origin that is new to the profile, and may have a service worker."""
    forget_http_cache(profile.lender)  # an earlier server may have had the same port
    with profile.allowing_service_workers(), ChangingHost(dict(built)) as server:
        yield server


def opened(page, address: str) -> Playground:
    page.goto("about:blank")
    page.goto(address)
    return Playground(page).settle()


def expect_kept(playground: Playground, state: str) -> None:
    """Leaves the dialog open."""
    if not playground["offline-state"].count():
        playground.window.get_by_role("button", name=" offline").click()
    expect(playground["offline-state"]).to_have_attribute("data-value", state, timeout=PATIENCE_MS)


def download_rest(playground: Playground) -> None:
    playground.window.get_by_role("button", name="Download the rest").click()


def forget_http_cache(page) -> None:
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def stop_service_workers(page) -> None:
    """As the browser does with an idle one."""
    tools = page.context.new_cdp_session(page)
    tools.send("ServiceWorker.enable")
    tools.send("ServiceWorker.stopAllWorkers")


def fetched(page, path: str) -> list:
    return page.evaluate("url => fetch(url).then(async (r) => [r.status, await r.text()])", path)


def hash_of(files, path: str) -> str:
    listed = json.loads(files["offline.json"])["files"]
    return next(each["sha256"] for each in listed if each["path"] == path)


def test_after_one_visit_it_trains_and_encodes_with_its_server_gone(page, server):
    server.files["week-1.txt"] = b"an earlier draft"
    link = f"{server.url}#tokenizer=gpt2&corpus=week-1.txt&text=hello+world"
    playground = opened(page, link)
    expect_kept(playground, "essentials")
    twice = [path for path, times in Counter(server.sent).items() if times > 1]
    assert (twice, CL100K in server.sent) == ([], False)
    assert server.sent.index("service-worker.js") > server.sent.index(GPT2)
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], server.url)

    # The instructor edits the file that the link names.
    server.files["week-1.txt"] = b"aaabdaaabac"
    playground = opened(page, f"{server.url}#corpus=week-1.txt&text=aaabdaaabac")
    assert playground.train("259").ids() == TRAINED

    server.is_gone = True
    forget_http_cache(page)
    stop_service_workers(page)
    playground = opened(page, f"{server.url}index.html?from=mail{HELLO}")
    assert playground.ids() == [31373, 995]
    assert len(playground.choose("Corpus", "moby-dick").train("260").encode("the whale")) < 9
    page.goto(f"{server.url}#corpus=week-1.txt&text=aaabdaaabac")
    assert playground.settle().train("259").ids() == TRAINED
    for view in ("Steps", "Vocabulary", "Trace"):
        playground.view(view)
        expect(page.get_by_role("alert")).to_have_count(0)
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Manual").click()
    popup.value.get_by_role("navigation").get_by_role("link", name="Hosting").click()
    expect(popup.value.get_by_role("heading", level=1)).to_have_text("Hosting")
    expect(popup.value.locator("header")).to_have_css("position", "sticky")

    # A server that fails, or says nothing, is as good as gone.
    server.is_gone, server.status = False, 503
    assert page.goto(server.url).ok
    server.answering.clear()
    assert page.reload().ok


def test_it_is_not_ready_while_a_lessons_file_is_missing(page, server):
    server.files["a.md"] = b"# Cats\n## One\n## Two\n~~~page\ncorpus: later.txt\n~~~\n"
    playground = opened(page, f"{server.url}#lesson=a.md")
    expect_kept(playground, "essentials")
    download_rest(playground)
    expect_kept(playground, "lacking")
    expect(page.get_by_role("dialog")).to_contain_text("later.txt")
    expect(page.get_by_text("Ready offline")).to_have_count(0)
    server.files["later.txt"] = b"abab"
    playground.button("Download the lessons' files").click()
    expect_kept(playground, "everything")


def test_one_button_fetches_the_rest_and_keeps_no_bad_download(page, server, built):
    playground = opened(page, server.url)
    expect_kept(playground, "essentials")
    alert = page.get_by_role("alert")
    server.cut = {GPT2}
    download_rest(playground)
    expect(alert).to_contain_text("The download failed", timeout=PATIENCE_MS)
    expect(playground.button("Download the rest (836 kB)")).to_be_visible()
    server.cut, server.files[GPT2] = set(), b"<h1>Please log in</h1>"
    download_rest(playground)
    expect(alert).to_contain_text("gpt2.txt is missing or damaged")
    # Nor is it kept when the page itself asks for it.
    assert fetched(page, GPT2) == [200, "<h1>Please log in</h1>"]
    expect(playground.button("Download the rest (836 kB)")).to_be_visible()

    server.files[GPT2] = built[GPT2]
    tools = page.context.new_cdp_session(page)
    origin = {"origin": server.url[:-1]}
    usage = tools.send("Storage.getUsageAndQuota", origin)["usage"]
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": usage + 100_000})
    download_rest(playground)
    expect(alert).to_contain_text("no room")
    tools.send("Storage.overrideQuotaForOrigin", origin)
    download_rest(playground)
    expect_kept(playground, "everything")
    assert server.sent.count(CL100K) == 1

    # After an update, everything is still there.
    server.files = rebuilt(built, {"corpora/code.txt": b"changed" * 10_000})
    page.reload()
    expect(playground.button("Ready offline")).to_be_visible(timeout=PATIENCE_MS)

    server.is_gone = True
    forget_http_cache(page)
    playground = opened(page, f"{server.url}{HELLO}")
    assert playground.ids() == [31373, 995]
    expect(playground.button("Ready offline")).to_be_visible()
    assert fetched(page, "corpora/code.txt") == [200, "changed" * 10_000]
    page.goto(f"{server.url}#lesson=merges")
    expect(
        playground.settle().window.get_by_role("heading", name="The first merges")
    ).to_be_visible()
    page.goto(f"{server.url}#view=lab")
    playground.settle()["lab-file"].set_input_files("tests/lab/solutions/scratch_plain.py")
    playground.settle()["lab-run"].click()
    expect(playground["lab-result"]).to_have_attribute("data-value", "pass", timeout=PATIENCE_MS)
    expect_kept(playground, "everything")
    playground.button("Remove the download").click()
    expect_kept(playground, "essentials")
    assert hash_of(built, GPT2) not in page.evaluate(STORED_KEYS)


def test_a_new_build_comes_with_the_next_load_and_an_open_tab_keeps_its_own(context, server, built):
    old = opened(context.new_page(), server.url)
    expect_kept(old, "essentials")
    old.press("Close").fill("text", "work in hand")
    chunk = next(name for name in built if name.startswith("Steps-"))
    marked = {
        name: built[name] + b";globalThis.isNew = true" for name in ("app.js", "worker.js", chunk)
    }
    newer = rebuilt(built, marked | {GPT2: built[CL100K], "lab.css": b"/* new */"})
    server.files, server.sent = newer, []

    # The new build's download breaks off, so the old one still opens offline.
    server.cut = {"lab.css"}
    new = opened(context.new_page(), server.url)
    assert new.page.evaluate("globalThis.isNew")
    assert new.page.workers[0].evaluate("globalThis.isNew")
    expect_kept(new, "nothing")
    server.is_gone = True
    third = context.new_page()
    third.goto(server.url)
    assert third.evaluate("globalThis.isNew") is None
    third.close()
    server.is_gone, server.cut = False, set()
    expect_kept(opened(new.page, server.url), "essentials")
    assert set(server.sent) == {*marked, "index.html", "offline.json", "lab.css"}

    stop_service_workers(old.page)
    assert fetched(old.page, "lab.css") == [200, built["lab.css"].decode()]
    assert fetched(new.page, "lab.css") == [200, "/* new */"]
    expect(old.choose("Corpus", "wikipedia").view("Steps").page.get_by_role("alert")).to_have_count(
        0
    )
    assert old.page.evaluate("globalThis.isNew") is None
    # The old tab never had this file, and must not get the new build's.
    old.view("Encode").choose("Tokenizer", "gpt2")
    notice = old.page.get_by_role("status").filter(has_text="newer version")
    expect(notice).to_be_visible()
    expect(new.page.get_by_text("newer version")).to_have_count(0)
    with old.page.expect_navigation():
        notice.get_by_role("button", name="Reload").click()
    expect(old.settle()["text"]).to_have_value("work in hand")
    expect_kept(old, "essentials")
    stored = old.page.evaluate(STORED_KEYS)
    assert hash_of(newer, "app.js") in stored
    assert hash_of(built, "app.js") not in stored

    server.is_gone = True
    forget_http_cache(new.page)
    new.page.reload()
    assert new.page.evaluate("globalThis.isNew")

    # Another program now answers on this port.
    server.files = {"index.html": b"<script src=app.js></script>", "app.js": b"isOther = true"}
    server.is_gone = False
    new.page.reload()
    assert new.page.evaluate("globalThis.isOther")


@pytest.mark.slow
def test_a_copy_inside_another_and_a_copy_in_a_frame_keep_apart(page, server, built, host):
    inner = rebuilt(built, {"app.js": built["app.js"] + b";globalThis.isInner = true"})
    server.files |= {f"week-2/{name}": data for name, data in inner.items()}
    for path in ("", "week-2/"):
        expect_kept(opened(page, server.url + path), "essentials")
    embed = iframe(f"{server.url}week-2/#embed=1&corpus=wikipedia&text=aaabdaaabac")
    host.head = "<!doctype html>"
    host.open(embed)
    framed(page).window.evaluate("navigator.serviceWorker.ready.then(() => {})")

    server.is_gone = True
    forget_http_cache(page)
    host.open(embed)
    assert framed(page).train().ids() == TRAINED
    for path, is_inner in (("", None), ("week-2/", True)):
        page.goto(server.url + path)
        expect(page.get_by_test_id("text")).to_be_visible()
        assert page.evaluate("globalThis.isInner") is is_inner
