"""Firefox and WebKit, with no driver: a page runs the test's script and posts back its outcome."""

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

HOST_PAGE = """<!doctype html><meta charset="utf-8"><body><script type="module">
const outcome = await (SCRIPT)().catch((error) => `${error}`);
fetch("outcome", { method: "POST", body: JSON.stringify(outcome) });
</script>"""


def firefox(folder):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("firefox-esr is not installed")
    preferences = {
        "network.dns.disabled": True,  # so that it cannot call its maker
        # Optimizing Pyodide takes longer than a test runs.
        "javascript.options.wasm_optimizingjit": False,
        # It draws without a graphics card, for nobody.
        "layout.frame_rate": 10,
        # What a new profile would get ready for its user.
        "browser.aboutwelcome.enabled": False,
        "browser.newtab.preload": False,
        "browser.newtabpage.enabled": False,
        "browser.preonboarding.enabled": False,
        "browser.safebrowsing.malware.enabled": False,
        "browser.safebrowsing.phishing.enabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "dom.ipc.processPrelaunch.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    return [program, "--headless", "--no-remote", "--profile", folder]


def webkit(folder):
    programs = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    if not (programs and shutil.which("xvfb-run")):
        pytest.skip("webkit2gtk-driver and xvfb are not installed")
    cheap = ["JSC_useOMGJIT=false", "WEBKIT_DISABLE_COMPOSITING_MODE=1"]
    return ["env", *cheap, "xvfb-run", "--auto-servernum", programs[-1]]


def run_in(engine, script: str, folder: Path):
    """The result of `script`, an async function, in a page that is served from `folder`."""
    command, outcomes = engine(folder), queue.Queue()

    class Handler(SiteHandler):
        def do_POST(self):
            outcomes.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.close_connection = True

    (folder / "index.html").write_text(HOST_PAGE.replace("SCRIPT", script), "utf-8")
    with SiteServer(folder, 0) as host:
        host.RequestHandlerClass = partial(Handler, directory=folder)
        threading.Thread(target=host.serve_forever, daemon=True).start()
        env = {**os.environ, "HOME": str(folder)}
        with subprocess.Popen([*command, host.url], env=env, start_new_session=True) as browser:
            try:
                return outcomes.get(timeout=300)
            finally:
                os.killpg(browser.pid, signal.SIGTERM)
                host.shutdown()
