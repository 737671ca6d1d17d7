"""A SCORM 1.2 package: a small page that frames the playground and talks to the course site."""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from bpe import limits
from bpe.errors import BpeError
from bpe.site.workspace import Files
from bpe.teaching.lessons.tree import Prose

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: .875rem/1.4 system-ui, sans-serif }}
body {{ display: flex; flex-direction: column; height: 100vh; margin: 0 }}
header {{ max-height: 35vh; overflow: auto; margin: 0 .75rem }}
p, nav {{ margin: .4rem 0 }}
button {{ font: inherit; margin: 0 .3rem .3rem 0; padding: .3rem .6rem }}
[aria-pressed=true] {{ font-weight: 700 }}
nav:has(:only-child) {{ display: none }}
iframe {{ flex: 1; border: 0 }}
</style>
<header>{words}<nav>{buttons}</nav><p role="status"></p></header>
<iframe title="{title}" allow="clipboard-write"></iframe>
<script type="module" src="scorm.js"></script>
"""
_MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="bpe-{id}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="item" identifierref="playground">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="playground" type="webcontent" adlcp:scormtype="sco" href="index.html">
{files}
    </resource>
  </resources>
</manifest>
"""
_TITLE_CHARACTERS = 200  # the schema's limit


class Sco(NamedTuple):
    title: str
    source: str  # of a lesson or an assignment
    points: float = 1


def _link_state(source: str) -> str:
    """That of a share link which holds the whole lesson. A course site shows no file to others."""
    work = {"lesson": "file", "lessonSource": source, "lessonStep": None}
    packed = zlib.compress(json.dumps(work, ensure_ascii=False).encode(), 9)
    state = base64.urlsafe_b64encode(packed).rstrip(b"=").decode()
    if len(state) > limits.LINK_CHARACTERS:
        raise BpeError("This lesson is too long for a link, and so for a package. Split it.")
    return state


def _html(prose: Prose) -> Iterator[str]:
    for part in prose:
        if isinstance(part, str):
            yield escape(part)
        else:
            link = f' target="_blank" href="{escape(part["href"])}"' if "href" in part else ""
            inside = "".join(_html(part["children"]))
            yield f"<{part['tag']}{link}>{inside}" + f"</{part['tag']}>" * bool(inside)


def scorm_files(title: str, words: Prose, parts: Sequence[Sco], site: str | Files) -> Files:
    """`site` is the address of a hosted copy, or the files of one to carry."""
    address, carried = (site, {}) if isinstance(site, str) else ("site/index.html", site)
    title = escape("".join(filter(str.isprintable, title))[:_TITLE_CHARACTERS])
    buttons = (
        f'<button data-points="{points}" data-address="{escape(address)}#embed=1&amp;v=2&amp;'
        f'state={_link_state(source)}">{escape(name)} ({points:g})</button>'
        for name, source, points in parts
    )
    page = _PAGE.format(title=title, words="".join(_html(words)), buttons="".join(buttons))
    files = {
        "index.html": page.encode(),
        "scorm.js": Path(__file__).with_name("scorm.js").read_bytes(),
        **{f"site/{name}": data for name, data in carried.items()},
    }
    manifest = _MANIFEST.format(
        id=sha256(title.encode()).hexdigest()[:12],
        title=title,
        files="\n".join(f'      <file href="{quote(name)}"/>' for name in files),
    )
    return {"imsmanifest.xml": manifest.encode(), **files}
