"""Requests that extend or prune a tokenizer, and show what that gained."""

from pathlib import Path
from typing import Literal, TypedDict

from bpe.extending import resize_embeddings
from bpe.extending.id_maps import id_map
from bpe.extending.pruning import Pruner
from bpe.extending.trainer import ExtensionSettings, extension_settings
from bpe.inputs import parse_size
from bpe.playground.form import field
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.opening import Trained, check_has_text, hold_trained
from bpe.playground.session import Session
from bpe.playground.steps import ShownStep, shown_step
from bpe.playground.wire import NamedBytes
from bpe.training.holding_back import USUAL_SHARE
from bpe.work import Work

_TIE_RULE = "the pair whose spelling comes first"


class ChangeForm(TypedDict):
    action: Literal["extend", "prune"]
    size: str  # as typed: the number of new tokens, or the size to prune to
    split: str  # for extending; empty keeps the old one


def change_tokenizer(
    session: Session, key: str, tokenizer: OpenTokenizer, corpus: OpenCorpus, change: ChangeForm
) -> Work[Trained]:
    check_has_text(corpus)
    held = (yield from corpus.divided(USUAL_SHARE)).training.held
    with field("size"):
        if change["action"] == "prune":
            pruner = Pruner(tokenizer.tokenizer, parse_size(change["size"]))
            return hold_trained(session, key, (yield from pruner.run(held.documents, held.length)))
        settings = _settings(tokenizer, change)
    extender = settings.extender((yield from held.count(settings)))
    return hold_trained(session, key, (yield from extender.run()))


def extension_step(
    tokenizer: OpenTokenizer, corpus: OpenCorpus, change: ChangeForm, merges: int
) -> Work[ShownStep]:
    """After `merges` of the new merges."""
    training = (yield from corpus.divided(USUAL_SHARE)).training
    return (yield from shown_step(training, _settings(tokenizer, change), _TIE_RULE, merges))


def _settings(base: OpenTokenizer, change: ChangeForm) -> ExtensionSettings:
    return extension_settings(base.tokenizer, parse_size(change["size"]), change["split"] or None)


def id_map_file(tokenizers: list[OpenTokenizer]) -> NamedBytes:
    """From the first tokenizer to the second."""
    old, new = (each.tokenizer for each in tokenizers)
    return NamedBytes(name="id_map.json", data=id_map(old, new).as_json())


def resizing_script() -> str:
    return Path(resize_embeddings.__file__).read_text("utf-8")
