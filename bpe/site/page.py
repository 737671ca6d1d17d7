"""The page: its bundled scripts, and index.html with the site's data and policy."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.site.policy import inline_json, policy_markup
from bpe.site.sandbox import runner_page
from bpe.site.typescript import write_typescript
from bpe.site.workspace import Files, Workspace, read_tree
from bpe.views import VIEWS

_PICTURE = "card.png"


@dataclass(frozen=True)
class Bundle:
    files: Files
    packages: list[str]
    """The npm packages whose code is in the files."""


def bundle_scripts(workspace: Workspace, runtime: Mapping[str, object]) -> Bundle:
    write_typescript(workspace.web)
    styled = [id for id, view in VIEWS.items() if view.has_styles]
    request = {"runtime": runtime, "styledViews": styled}
    result = json.loads(workspace.run_tool("bundle.js", request))
    scripts = {name: text.encode() for name, text in result["files"].items()}
    template = (workspace.web / "runner.html").read_text("utf-8")
    scripts["runner.html"] = runner_page(
        template, scripts.pop("frame.js"), scripts.pop("python.js")
    )
    return Bundle(read_tree(workspace.web / "static") | scripts, result["packages"])


def earlier_site(directory: Path) -> Any:
    """The data that `index_page` gave the site in `directory`, or {} if there is none."""
    try:
        page = (directory / "index.html").read_text("utf-8")
        return json.loads(re.findall(r'id="site">([^<]*)', page)[0])
    except (OSError, ValueError, IndexError):
        return {}


def picture_address(site_address: str) -> str:
    """Of the picture for a pasted link. Some chat programs show it only if this is absolute."""
    if site_address and not re.match(r"https?://[^/\s]", site_address):
        raise BpeError(
            f"{quoted(site_address)} is not an address such as https://example.edu/bpe/."
        )
    folder = re.sub(r"/?(index\.html)?([?#].*)?$", "/", site_address, count=1)
    return folder + _PICTURE if site_address else _PICTURE


def index_page(template: str, site: Mapping[str, object], picture: str = _PICTURE) -> bytes:
    template = template.replace(f'content="{_PICTURE}"', f'content="{escape(picture)}"')
    for marker, markup in {
        "<!--CSP-->": policy_markup(),
        "<!--SITE-->": f'<script type="application/json" id="site">{inline_json(site)}</script>',
    }.items():
        if marker not in template:
            raise BpeError(f"web/index.html has lost its {marker} marker. Put it back.")
        template = template.replace(marker, markup, 1)
    return template.encode()
