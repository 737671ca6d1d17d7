"""Builds, serves and tests the playground. Needs Python 3.11+ and Node.js 20+; fetches the rest.

    python build.py [OPTIONS]          build the site into dist/site
    python build.py serve [OPTIONS]    build it and serve it on this machine
    python build.py test [ARGUMENTS]   run lint, types and the tests; ARGUMENTS go to pytest
    python build.py test --no-site     run only the Python tests that need no site and no browser

OPTIONS: --tokenizer FILE, --corpus FILE, --with-regex [WHEEL], and for serve --port N.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SITE = ROOT / "dist" / "site"
WEB = ROOT / "web"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
HEADLESS_SHELL = "chromium-headless-shell"
OTHER_BROWSERS = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
}
MOST_TEST_PROCESSES = 8
SECOND_TOKENIZERS = "1.0.0"


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This needs Python 3.11 or later, but it is {sys.version.split()[0]}.")
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("This needs Node.js 20 or later, with npm. Install it from https://nodejs.org.")
    # Containers often set this, and every process would then compile what it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments[:1] == ["test"]:
        test(arguments[1:])
    elif arguments[:1] == ["serve"]:
        site_command("serve", arguments[1:])
    else:
        site_command("site", arguments)


def site_command(name: str, options: list[str]) -> None:
    install(".")
    arguments = ["-m", "bpe.site", name, str(SITE), *options]
    if name == "serve" and os.name == "posix":
        os.execv(PYTHON, [str(PYTHON), *arguments])  # so that whatever stops this stops the server
    run(PYTHON, *arguments, folder=Path.cwd())  # the user's paths are relative to it


def test(pytest_arguments: list[str]) -> None:
    processes = os.cpu_count() or 1
    if "--no-site" in pytest_arguments:
        install_test_tools()
    else:
        together(install_and_check, partial(install_browsers, "--slow" in pytest_arguments))
        if not any(map(shutil.which, (HEADLESS_SHELL, *CHROMIUM_NAMES))):
            run(PYTHON, "-m", "playwright", "install", "chromium")
        os.environ["BPE_SITE"] = str(SITE)
        processes += 1  # a browser test spends part of its time waiting
    processes = min(processes, MOST_TEST_PROCESSES)
    run(PYTHON, "-m", "pytest", f"-n{processes}", "--dist=worksteal", *pytest_arguments)


def install_and_check() -> None:
    install_test_tools()
    together(check_python, build_and_check_page)


def check_python() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")


def build_and_check_page() -> None:
    site_command("site", [])  # which also fetches these tools
    tools = (["biome", "check", "--error-on-warnings", ".."], ["tsc"], ["vitest", "run"])
    together(*(partial(run, "npm", "exec", "--no", "--", *tool, folder=WEB) for tool in tools))


def install(requirement: str) -> None:
    """Installs the project into .venv, unless that was done since pyproject.toml last changed."""
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        run(sys.executable, "-m", "venv", VENV)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    record = VENV / "installed.txt"
    done = record.read_text().split() if record.exists() else []
    if done[:1] == [wanted] and (requirement == "." or requirement in done):
        return
    print(f"Installing {requirement} into {VENV}", file=sys.stderr)
    pip_install("-e", requirement)
    record.write_text(f"{wanted} {requirement}\n")


def install_test_tools() -> None:
    install(".[test]")
    # Exports are tested in two releases of tokenizers, and an environment can hold only one.
    folder, second = VENV / "tokenizers-1", f"tokenizers=={SECOND_TOKENIZERS}"
    if not (folder / f"tokenizers-{SECOND_TOKENIZERS}.dist-info").exists():
        pip_install("--no-deps", "--upgrade", "--target", folder, second)


def pip_install(*arguments: str | Path) -> None:
    """Python compiles the few modules that we import. pip would compile them all."""
    options = ("-q", "--disable-pip-version-check", "--no-compile")
    run(PYTHON, "-m", "pip", "install", *options, *arguments)


def install_browsers(slow: bool) -> None:
    """Only as root on Debian. Chromium's headless shell opens a page in far less time."""
    wanted = {HEADLESS_SHELL: HEADLESS_SHELL, **(OTHER_BROWSERS if slow else {})}
    missing = [package for program, package in wanted.items() if not shutil.which(program)]
    if missing and Path("/etc/debian_version").exists() and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        subprocess.run(["apt-get", "update", "-qq"])
        command = ["apt-get", "install", "-qq", "--no-install-recommends", *missing]
        # Ubuntu has no headless shell, but Playwright's will do. The others have no stand-in.
        subprocess.run(command, stdout=subprocess.DEVNULL, check=slow)


def together(*jobs: Callable[[], None]) -> None:
    with ThreadPoolExecutor() as pool:
        for running in [pool.submit(job) for job in jobs]:
            running.result()


def run(program: str | Path, *arguments: str | Path, folder: Path = ROOT) -> None:
    """Runs a command, and ends this script with its status if it fails."""
    status = subprocess.run([shutil.which(program) or program, *arguments], cwd=folder).returncode
    if status:
        sys.exit(status)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
