"""Other people's Python that the page uses."""

from pathlib import Path
from typing import NamedTuple

from bpe.isolation.modules import LAB_WHEELS
from bpe.playground.needs import Package
from bpe.site.downloads import pinned_wheels
from bpe.site.workspace import Files, Workspace


class Library(NamedTuple):
    package: Package | None  # the one that it is or serves; None is in the first download
    requirement: str
    sha256: str  # of its pure wheel, or if it has none, of that for manylinux2014_x86_64
    about: str  # for the credits: its use here, its authors and its licence


# A library's own requirements are listed too.
LIBRARIES = (
    Library(
        "chardet",
        "chardet==7.8.0",
        "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
        "Orders the encodings that are offered for a file. By Dan Blanchard. 0BSD.",
    ),
    Library(
        "jinja2",
        "jinja2==3.1.6",
        "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67",
        "Runs chat templates. By the Pallets team. BSD-3-Clause.",
    ),
    Library(
        "markdown_it",
        "markdown-it-py==4.4.0",
        "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad",
        "Reads lessons. By Chris Sewell, after markdown-it by Vitaly Puzrin and Alex Kocharin. "
        "MIT.",
    ),
    Library(
        "markdown_it",
        "mdurl==0.1.2",
        "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8",
        "Used by markdown-it-py. By Taneli Hukkinen. MIT.",
    ),
    Library(
        "jinja2",
        "markupsafe==3.0.4",
        "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
        "Used by Jinja. By the Pallets team. BSD-3-Clause.",
    ),
    Library(
        None,
        "python-bidi==0.4.2",
        "50eef6f6a0bbdd685f9e8c207f3c9050f5b578d0a46e37c76a9c4baea2cc2e13",
        "Orders right-to-left text, by Meir Kriheli and Yaacov Zamir. LGPL-3.0 or later. The site "
        "holds its source unchanged, as a wheel of its own.",
    ),
    Library(
        None,
        "six==1.17.0",
        "4721f391ed90541fddacab5acf947aa0d3dc7d27b2e1e8eda2be8970586c3274",
        "Used by python-bidi. By Benjamin Peterson. MIT.",
    ),
)

_LAB_CREDITS = {
    "tqdm": "Progress bars in students' code. By Casper da Costa-Luis and others. MPL-2.0 and MIT. "
    "The site holds its source unchanged, in harness.zip.",
    "pqdict": "Priority queues in students' code. By Nezar Abdennur. MIT.",
    "sortedcollections": "Sorted collections in students' code. By Grant Jenks. Apache-2.0.",
    "sortedcontainers": "Sorted containers in students' code. By Grant Jenks. Apache-2.0.",
}
# They travel with the lab's harness, and only students' code imports them.
LAB_LIBRARIES = tuple(
    Library(None, f"{name}=={version}", sha256, _LAB_CREDITS[name])
    for (name, version), sha256 in LAB_WHEELS.items()
)


def downloaded(workspace: Workspace, library: Library) -> Path:
    hashes = {each.requirement: each.sha256 for each in (*LIBRARIES, *LAB_LIBRARIES)}
    name = library.requirement.replace("-", "_").replace("==", "-")
    return next(pinned_wheels(workspace, hashes).glob(f"{name}-*.whl"))


def library_wheels(workspace: Workspace, package: Package | None) -> Files:
    paths = (downloaded(workspace, library) for library in LIBRARIES if library.package == package)
    return {path.name: path.read_bytes() for path in paths}
