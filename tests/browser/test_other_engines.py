"""Smoke tests in Firefox and WebKit."""

import json

import pytest
from changing_host import ChangingHost, files_of
from other_engines import firefox, run_in, webkit

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("engine", [firefox, webkit])]

IN_EACH_FRAME = """async () => {
  const outcomes = [];
  for (const sandbox of [null, "allow-scripts allow-same-origin", "allow-scripts"]) {
    const frame = document.createElement("iframe");
    frame.src = `${SITE}#embed=1&lesson=merges&parent=${origin}`;
    if (sandbox) frame.sandbox = sandbox;
    document.body.replaceChildren(frame);
    outcomes.push(await new Promise((resolve) => {
      onmessage = ({ data }) => data.type === "bpe:tokens" && resolve(data.ids);
    }));
  }
  return outcomes;
}"""

HANDLING = """
  const frame = Object.assign(document.createElement("iframe"), { width: 1200, height: 800 });
  const load = (address) => new Promise((resolve) => {
    frame.onload = resolve;
    frame.src = address;
    document.body.replaceChildren(frame);
  });
  const all = (selector) => [...frame.contentDocument.querySelectorAll(selector)];
  const byId = (name) => all(`[data-testid="${name}"]`)[0];
  const ids = () => all("[data-token-id]").map((token) => Number(token.dataset.tokenId));
  const settle = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 200));
    while (all("html")[0].dataset.state !== "ready");
  };
  const type = (text) => {
    byId("text").value = text;
    byId("text").dispatchEvent(new Event("input"));
  };
  const press = (name) => {
    all("button").find((button) => button.textContent === name).click();
    return settle();
  };
"""

WALK_THROUGH = """async () => { HANDLING
  const seen = { faults: [] };

  await load("site/#tokenizer=gpt2&text=hello+world&corpus=wikipedia");
  frame.contentWindow.onerror = (message) => seen.faults.push(message);
  await settle();
  seen.gpt2 = ids();
  type("aaabdaaabac");
  byId("train").click();
  await settle();
  seen.trained = ids();
  for (const group of all("nav button").reverse()) {
    group.click();
    await settle();
    for (const button of [group, ...all("[role=tab]")]) {
      button.click();
      await settle();
      seen.faults.push(...all("[role=alert], .busy").map((notice) => notice.textContent));
    }
  }
  await press("Share");
  const link = all("dialog textarea")[0].value;
  await load("about:blank");
  await load(link);
  await settle();
  return { ...seen, shared: ids() };
}""".replace("HANDLING", HANDLING)

SAVING = """async () => { HANDLING
  const reload = () => new Promise((resolve) => {
    frame.onload = () => resolve(settle());
    frame.contentWindow.location.reload();
  });
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const seen = {};

  await load("site/#corpus=wikipedia");
  await settle();
  await press("Train");
  await press("Keep on your shelf");
  await press("Keep");
  type("aaabdaaabac");
  await reload();
  seen.typedJustBeforeReload = ids();

  // As after closing the browser: only IndexedDB is left.
  sessionStorage.clear();
  localStorage.clear();
  await reload();
  seen.returned = ids();
  seen.shelf = texts("[label='Your shelf'] option");
  type("later");
  await settle();
  await press("Earlier work");
  seen.earlier = texts("dialog li b");
  await press("Restore");
  return { ...seen, restored: ids(), notices: texts("[role=alert], .unsaved") };
}""".replace("HANDLING", HANDLING)

# Runs in a page beside the site, and tells the page around it.
OFFLINE = """<!doctype html><body><script type="module"> HANDLING
  await load("./");
  await settle();
  await navigator.serviceWorker.ready;
  await fetch("switch-off").catch(() => {});
  await load("about:blank");
  await load("./?offline#corpus=wikipedia&text=aaabdaaabac");
  await settle();
  await press("Train");
  // The browser's own cache has no page at that address, so this shows that the worker answered.
  parent.postMessage(ids(), "*");
</script>""".replace("HANDLING", HANDLING)

IN_A_FRAME = """() => new Promise((resolve) => {
  onmessage = ({ data }) => resolve(data);
  const size = { width: 1200, height: 800 };
  document.body.append(Object.assign(document.createElement("iframe"), { src: PAGE }, size));
})"""

IDS = [258, 100, 258, 97, 99]


def test_frames_views_sharing_and_saving(engine, site_dir, site_url, tmp_path):
    """In one run, since these browsers are slow to start."""
    (tmp_path / "site").symlink_to(site_dir)
    scripts = [IN_EACH_FRAME.replace("SITE", json.dumps(site_url)), WALK_THROUGH, SAVING]
    calls = ", ".join(f"await ({script})()" for script in scripts)
    frames, walk, saving = run_in(engine, f"async () => [{calls}]", tmp_path)
    assert frames == [IDS] * 3
    assert walk == {"faults": [], "gpt2": [31373, 995], "trained": IDS, "shared": IDS}
    assert saving == {
        **dict.fromkeys(["typedJustBeforeReload", "returned", "restored"], IDS),
        "shelf": ["aaabdaaabac · 259"],
        "earlier": ["aaabdaaabac"],
        "notices": [],
    }


def test_it_trains_with_its_server_gone(engine, site_dir, tmp_path):
    with ChangingHost(files_of(site_dir) | {"test.html": OFFLINE.encode()}) as server:
        script = IN_A_FRAME.replace("PAGE", json.dumps(f"{server.url}test.html"))
        assert run_in(engine, script, tmp_path) == IDS
        assert server.is_gone
