"""Python's start in the worker, in Chromium."""

import pytest

from bpe.site.wheels import browser_sources

pytestmark = pytest.mark.cold_start

FAILED_LOAD = "Failed to load resource|Failed to load module script"


def outcome(frame):
    return frame.wait_for_function(
        "() => document.documentElement.dataset.outcome", timeout=90_000
    ).json_value()


def python(frame, code):
    return frame.evaluate("code => python(code)", code)


def test_all_of_the_package_runs_on_the_trimmed_library(page, probe_url):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(probe_url)
    assert outcome(page) == "ready"
    fractions = [fraction for _, fraction in page.evaluate("progress")]
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)

    assert python(page, "from bidi.algorithm import get_display; get_display('אב')") == "בא"
    assert "No module named 'bpe.teaching'" in python(page, "import bpe.teaching")
    for package in ("chardet", "jinja2", "markdown_it"):
        assert f"No module named '{package}'" in python(page, f"import {package}")
        assert python(page, f"install {package}") is None
    for name in browser_sources():
        if name.endswith(".py"):
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            assert python(page, f"import {module}; 'imported'") == "imported"
    trained = "import bpe; str(bpe.train('aaabdaaabac', merges=3).encode('aaabdaaabac'))"
    assert python(page, trained) == "[258, 100, 258, 97, 99]"
    for codec in ("utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp1252", "latin-1"):
        assert python(page, f"'é'.encode('{codec}').decode('{codec}')") == "é"
    legacy = "bpe.inputs.read_text('猫が好きです'.encode('cp932'), name='old.txt')"
    assert "does not say what it is" in python(page, legacy)
    source = "open(bpe.reference.__file__, encoding='utf-8').read()"
    assert python(page, source) == browser_sources()["bpe/reference.py"].decode()
    assert python(page, "import gc; gc.isenabled()") is True
    assert "No module named 'regex'" in python(page, "import regex")
    assert not any(url.endswith("python_stdlib.zip") for url in requests)
    wheels = [url for url in requests if url.endswith(".whl")]
    assert len(wheels) == len(set(wheels))


@pytest.mark.allow_console(FAILED_LOAD)
def test_a_left_out_module_is_fetched_or_the_error_says_why_not(page, probe_url):
    page.goto(probe_url)
    assert outcome(page) == "ready"
    page.context.route("**/python_stdlib.zip", lambda route: route.fulfill(status=404))
    assert "Could not download python_stdlib.zip" in python(page, "import wave")
    page.context.unroute("**/python_stdlib.zip")
    assert python(page, "import wave; wave.WAVE_FORMAT_PCM") == 1
    assert python(page, "bytes([0xE6]).decode('cp1251')") == "ж"
    assert (
        python(page, "import xml.dom.minidom as x; x.parseString('<a/>').firstChild.tagName") == "a"
    )


def test_it_starts_in_a_frame_without_an_origin(page, probe_url, serve_folder, tmp_path):
    attribute = 'sandbox="allow-scripts"'  # test_embedding.py trains in every kind of frame
    (tmp_path / "index.html").write_text(f'<iframe src="{probe_url}" {attribute}></iframe>')
    page.goto(serve_folder(tmp_path))
    assert outcome(page.frames[1]) == "ready"
    assert python(page.frames[1], "import colorsys; colorsys.rgb_to_hsv(1, 1, 1)[2]") == 1


@pytest.mark.allow_console(FAILED_LOAD)
@pytest.mark.parametrize(
    ("file", "response", "message"),
    [
        ("*.wasm", {"status": 404}, "pyodide.asm.wasm is missing (HTTP 404)"),
        ("*.wasm", {"body": "<h1>Log in</h1>"}, "pyodide.asm.wasm is damaged"),
        ("*.wasm", None, "Could not download pyodide.asm.wasm"),
        ("*.asm.js", {"content_type": "text/plain"}, "Could not download pyodide.asm.js"),
        ("library.bin", {"status": 500}, "library.bin is missing (HTTP 500)"),
        ("*.whl", {"body": "PK"}, ".whl is damaged"),
    ],
)
def test_a_bad_file_gives_a_message(page, probe_url, file, response, message):
    page.context.route(
        f"**/{file}", lambda route: route.fulfill(**response) if response else route.abort()
    )
    page.goto(probe_url)
    assert message in outcome(page)


def test_a_stalled_download_gives_a_message(page, probe_url):
    held = []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    with page.expect_worker() as started:
        page.goto(probe_url)
    page.wait_for_function("() => progress.length > 1")
    # Moves the worker's clock on, rather than waiting.
    started.value.evaluate("() => { let now = 0; performance.now = () => (now += 60_000); }")
    assert "made no progress" in outcome(page)
    held[0].abort()


def test_it_starts_where_the_server_knows_no_wasm_type(page, probe_dir, serve_folder):
    with page.context.expect_event("response", lambda sent: sent.url.endswith(".wasm")) as wasm:
        page.goto(serve_folder(probe_dir, wasm_type="text/plain"))
    assert wasm.value.headers["content-type"] == "text/plain"
    assert outcome(page) == "ready"


def test_regex_is_installed_when_first_asked_for(page, regex_wheel, serve_folder, build_probe):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(serve_folder(build_probe(regex_wheel)))
    assert outcome(page) == "ready"
    assert "No module named 'regex'" in python(page, "import regex")
    assert not any(regex_wheel.name in url for url in requests)

    assert [python(page, "install regex") for _ in range(2)] == [None, None]
    assert python(page, r"import regex; regex.search(r'\p{Han}+', 'a 猫犬 b')[0]") == "猫犬"
    assert sum(regex_wheel.name in url for url in requests) == 1
    assert not any(url.endswith("python_stdlib.zip") for url in requests)


@pytest.mark.allow_console("Content Security Policy")
def test_the_policy_lets_data_in_but_no_foreign_code(page, probe_url, serve_folder, tmp_path):
    (tmp_path / "other.js").write_text("window.ran = true")
    other = serve_folder(tmp_path) + "other.js"
    page.goto(probe_url)
    refused = """(properties) => new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.head.append(Object.assign(document.createElement("script"), properties));
    })"""
    for script in ({"src": other}, {"text": "window.ran = true"}):
        assert page.evaluate(refused, script) == "script-src-elem"
    assert page.evaluate("window.ran") is None
    assert page.evaluate("url => fetch(url).then((response) => response.ok)", other)
