"""Which other projects' packages a request needs. The worker installs them before it runs."""

import codecs
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from bpe.formats import sentencepiece
from bpe.formats.file_text import FileText
from bpe.inputs.text import blocks_of

Package = Literal["chardet", "jinja2", "markdown_it"]
Request = Callable[..., Any]
Function = TypeVar("Function", bound=Request)

_DECLARED: dict[Request, tuple[Package, ...]] = {}


def needs(*packages: Package) -> Callable[[Function], Function]:
    def declare(request: Function) -> Function:
        _DECLARED[request] = packages
        return request

    return declare


def packages_for(request: Request, files: Sequence[bytes]) -> list[Package]:
    """Those that it declares, and chardet if it carries a file whose encoding must be found."""
    declared = _DECLARED.get(request, ())
    texts = (data for data in files if not sentencepiece.FORMAT.recognize(FileText("", data)))
    return [*declared] if all(map(_is_plain_utf8, texts)) else [*declared, "chardet"]


def _is_plain_utf8(data: bytes) -> bool:
    # By blocks, since the text of a whole corpus may take four times its size.
    try:
        return not any("\0" in text for text in codecs.iterdecode(blocks_of(data), "utf-8"))
    except UnicodeDecodeError:
        return False
