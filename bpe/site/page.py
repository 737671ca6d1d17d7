"""The page: its bundled scripts, and index.html with the site's data and policy."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from bpe.errors import BpeError
from bpe.site.workspace import Files, Workspace, read_tree

_POLICY = {
    "default-src": "'none'",
    "script-src": "'self' 'wasm-unsafe-eval'",
    # A frame without an origin can start its worker only from a data: URL.
    "worker-src": "'self' data:",
    "style-src": "'self'",
    "img-src": "'self' data:",
    # A link may name a tokenizer or a corpus on the course's own host.
    "connect-src": "https: http:",
    # The Embed dialog previews the page itself.
    "frame-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
}


@dataclass(frozen=True)
class Bundle:
    files: Files
    packages: list[str]
    """The npm packages whose code is in the files."""


def bundle_scripts(workspace: Workspace, runtime: Mapping[str, object]) -> Bundle:
    result = json.loads(workspace.run_tool("bundle.js", {"runtime": runtime}))
    scripts = {name: text.encode() for name, text in result["files"].items()}
    return Bundle(read_tree(workspace.web / "static") | scripts, result["packages"])


def index_page(template: str, site: Mapping[str, object]) -> bytes:
    policy = "; ".join(f"{directive} {sources}" for directive, sources in _POLICY.items())
    # Without "<", nothing in a name or a token can end the element.
    data = json.dumps(site, separators=(",", ":")).replace("<", "\\u003c")
    for marker, markup in {
        "<!--CSP-->": f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        "<!--SITE-->": f'<script type="application/json" id="site">{data}</script>',
    }.items():
        if marker not in template:
            raise BpeError(f"web/index.html has lost its {marker} marker. Put it back.")
        template = template.replace(marker, markup, 1)
    return template.encode()
