"""The requests that say what to ask the model hub for. The page itself fetches it."""

from collections.abc import Sequence
from typing import TypedDict

from bpe.catalogue import hub_names
from bpe.catalogue.sources import HubModel
from bpe.errors import BpeError, quoted


class HubAddress(TypedDict):
    model: str
    revision: str
    path: str  # of a folder or a file in the model, or empty


def hub_address(name: str) -> HubAddress:
    """`name` is OWNER/NAME, hf:OWNER/NAME or a link to one of the model's pages."""
    model = _parsed(name)
    return {"model": model.name, "revision": model.revision, "path": model.path}


def hub_files(name: str, paths: Sequence[str]) -> list[tuple[str, str]]:
    """Those of the model's `paths` that its tokenizer needs, each after the name that it gets."""
    return list(hub_names.files_to_download(_parsed(name), paths).items())


def _parsed(name: str) -> HubModel:
    name = name.strip()
    if model := hub_names.parse(name) or (":" not in name and hub_names.parse(f"hf:{name}")):
        return model
    raise BpeError(
        f"{quoted(name)} is not on the hub. Give a name such as google-bert/bert-base-uncased, "
        "or a link to a model's page at huggingface.co."
    )
