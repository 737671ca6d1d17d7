"""Python starts under the page's policy in every kind of frame, in Firefox and WebKit too.

No driver is needed: the page that holds the frames posts their outcomes back to the test.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from functools import partial
from pathlib import Path

import pytest

from bpe.site.server import SiteHandler, SiteServer

HOST_PAGE = """<!doctype html><body><script type="module">
const outcomes = [];
for (const sandbox of [null, "allow-scripts allow-same-origin", "allow-scripts"]) {
  const frame = Object.assign(document.createElement("iframe"), { src: PROBE_URL });
  if (sandbox) frame.sandbox = sandbox;
  document.body.replaceChildren(frame);
  outcomes.push(await new Promise((resolve) => { onmessage = ({ data }) => resolve(data); }));
}
fetch("outcomes", { method: "POST", body: JSON.stringify(outcomes) });
</script>"""


def firefox(folder):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("firefox-esr is not installed")
    # Without DNS, it cannot call its maker.
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
    return [program, "--headless", "--no-remote", "--profile", folder]


def webkit(folder):
    programs = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    if not (programs and shutil.which("xvfb-run")):
        pytest.skip("webkit2gtk-driver and xvfb are not installed")
    return ["xvfb-run", "--auto-servernum", programs[-1]]


@pytest.mark.parametrize("browser_command", [firefox, webkit])
def test_it_starts_in_every_kind_of_frame(browser_command, probe_url, tmp_path):
    command = browser_command(tmp_path)
    reports = queue.Queue()

    class Handler(SiteHandler):
        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.close_connection = True

    (tmp_path / "index.html").write_text(HOST_PAGE.replace("PROBE_URL", json.dumps(probe_url)))
    with SiteServer(tmp_path, 0) as host:
        host.RequestHandlerClass = partial(Handler, directory=tmp_path)
        threading.Thread(target=host.serve_forever, daemon=True).start()
        env = {**os.environ, "HOME": str(tmp_path)}
        with subprocess.Popen([*command, host.url], env=env, start_new_session=True) as browser:
            try:
                assert reports.get(timeout=180) == ["ready"] * 3
            finally:
                os.killpg(browser.pid, signal.SIGTERM)
                host.shutdown()
