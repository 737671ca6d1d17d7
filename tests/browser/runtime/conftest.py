"""A probe page with the real site's Python, start-up code and policy, but none of its views."""

import json
from pathlib import Path

import pytest

from bpe.site.output import write_site
from bpe.site.page import index_page
from bpe.site.runtime import build_runtime
from bpe.site.workspace import open_workspace, run

PROBE = Path(__file__).with_name("probe")
PAGE = '<!doctype html><!--CSP--><!--SITE--><script type="module" src="page.js"></script>'


@pytest.fixture(scope="session")
def build_probe(tmp_path_factory):
    def build(regex: Path | None) -> Path:
        folder = tmp_path_factory.mktemp("probe")
        with open_workspace() as workspace:
            runtime = build_runtime(workspace, regex)
        write_site(folder, runtime.files | {"index.html": index_page(PAGE, {})})
        esbuild = [str(workspace.node_modules / ".bin/esbuild"), "page.js", "worker.js", "--bundle"]
        esbuild += ["--format=esm", "--external:node:*", "--external:ws", f"--outdir={folder}"]
        esbuild += [f"--define:PYTHON_RUNTIME={json.dumps(runtime.manifest)}"]
        run(esbuild, PROBE, failure="The probe could not be bundled")
        return folder

    return build


@pytest.fixture(scope="session")
def probe_dir(build_probe):
    return build_probe(None)


@pytest.fixture(scope="session")
def probe_url(probe_dir, serve_folder):
    return serve_folder(probe_dir, under="/some/path/")
