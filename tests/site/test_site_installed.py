"""`bpe site` and `bpe serve` from a package installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from bpe.catalogue import cache
from bpe.site.wheels import unpack_zip
from bpe.site.workspace import open_workspace

# They fetch the npm packages and the wheels again, and compile the package.
pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def user_cache(tmp_path_factory, site_dir):
    """Starts with the costly results that the checkout's build has made of the same inputs."""
    folder = tmp_path_factory.mktemp("user-cache")
    shutil.copytree(cache.folder(), folder / "bpe-playground" / cache.folder().name)
    with open_workspace() as workspace:
        for pattern in ("library", "languages", "tokenizer-*"):
            for stage in workspace.cache.glob(pattern):
                shutil.copytree(stage, folder / "bpe-playground" / stage.name)
    return folder


def install(requirement, folder, user_cache):
    """The options under which Python finds this install, and not the checkout."""
    target = ["--no-deps", "--no-compile", "--target", folder / "lib"]
    run(sys.executable, "-m", "pip", "install", *target, requirement)
    env = {**os.environ, "PYTHONPATH": str(folder / "lib"), "XDG_CACHE_HOME": str(user_cache)}
    env.pop("BPE_CACHE", None)
    options = {"cwd": folder, "env": env}
    assert str(folder) in run(sys.executable, "-c", "import bpe; print(bpe.__file__)", **options)
    return options


def package_files(site):
    wheel = unpack_zip(next(site.glob("*.whl")).read_bytes())
    return {name: data for name, data in wheel.items() if name.startswith("bpe/")}


def test_the_sites_own_wheel_builds_the_site_again(site_dir, tmp_path, user_cache):
    options = install(next(site_dir.glob("*.whl")), tmp_path, user_cache)
    run(tmp_path / "lib/bin/bpe", "site", "public", **options)
    for name in ("index.html", "app.css", "embed.js", "manual/architecture.html"):
        assert (tmp_path / "public" / name).read_bytes() == (site_dir / name).read_bytes()
    assert package_files(tmp_path / "public") == package_files(site_dir)
    assert (user_cache / "bpe-playground/web/node_modules/pyodide").is_dir()
    assert not list((tmp_path / "lib").rglob("node_modules"))


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_an_install_from_git_serves_the_site(site_dir, tmp_path, user_cache):
    repository = tmp_path / "repository"
    for name in ("bpe", "docs", "web"):
        unwanted = shutil.ignore_patterns("node_modules", "__pycache__")
        shutil.copytree(ROOT / name, repository / name, ignore=unwanted)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *step)
    options = install(f"git+{repository.as_uri()}", tmp_path, user_cache)

    command = [tmp_path / "lib/bin/bpe", "serve", "public", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            # Not index.html: its build changes with the README in the package's metadata.
            for name in ("app.js", "manual/index.html"):
                with urllib.request.urlopen(url + name) as response:
                    assert response.read() == (site_dir / name).read_bytes()
        finally:
            server.terminate()
    assert package_files(tmp_path / "public") == package_files(site_dir)
