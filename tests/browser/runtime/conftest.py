"""A probe page with the real site's Python, start-up code and policy, but none of its views."""

import shutil
from pathlib import Path

import pytest

from bpe.site.output import write_site
from bpe.site.page import bundle_scripts, index_page
from bpe.site.runtime import build_runtime
from bpe.site.workspace import Workspace, open_workspace

PROBE = Path(__file__).with_name("probe")
PAGE = '<!doctype html><!--CSP--><!--SITE--><script type="module" src="app.js"></script>'


@pytest.fixture(scope="session")
def build_probe(tmp_path_factory):
    def build(regex: Path | None) -> Path:
        folder = tmp_path_factory.mktemp("probe")
        web = folder / "web"
        with open_workspace() as workspace:
            shutil.copytree(workspace.web, web, ignore=shutil.ignore_patterns("node_modules"))
            runtime = build_runtime(workspace, regex)
        (web / "node_modules").symlink_to(workspace.node_modules)
        shutil.copy(PROBE / "page.js", web / "src/main.tsx")
        shutil.copy(PROBE / "worker.js", web / "src/worker/main.ts")
        for unused in ("element.ts", "guard.ts"):
            (web / "src" / unused).write_text("")
        bundle = bundle_scripts(Workspace(web, workspace.cache), runtime.manifest)
        files = runtime.files | bundle.files | {"index.html": index_page(PAGE, {})}
        write_site(folder / "site", files)
        return folder / "site"

    return build


@pytest.fixture(scope="session")
def probe_dir(build_probe):
    return build_probe(None)


@pytest.fixture(scope="session")
def probe_url(probe_dir, serve_folder):
    return serve_folder(probe_dir, under="/some/path/")
