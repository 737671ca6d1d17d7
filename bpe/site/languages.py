"""The data of the Languages view: what each translation costs in each catalogue tokenizer.

web/src/views/languages/data.ts describes the files.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from bpe import formats
from bpe.catalogue import cache
from bpe.measuring.losses import LossCounter
from bpe.memo import collector_paused
from bpe.playground.languages import PassageCost, cost_of
from bpe.site.presets import Preset
from bpe.site.udhr import Translation, translation
from bpe.site.workspace import PACKAGE, Files, Workspace, fingerprint, read_tree

_IN_A_FILE = 8  # a visit needs only one, but each file lengthens the list for use offline
# The encoders are not among them, since a catalogue tokenizer's ids never change.
_MEASURING = (
    "measuring/losses.py",
    "display/*.py",
    "playground/languages.py",
    "playground/drawing.py",
)


def language_files(workspace: Workspace, presets: Iterable[Preset]) -> Files:
    catalogue = {preset.id: preset.data for preset in presets if preset.credit}
    listed = workspace.run_tool_once("languages.js", {}, {})

    def make(folder: Path) -> None:
        everything = json.loads(listed)
        found = {each["code"]: translation(workspace, each["code"]) for each in everything}
        texts = {code: text for code, text in found.items() if text}
        costs = {id: _costs(data, texts) for id, data in catalogue.items()}
        records = {
            code: {**text._asdict(), "costs": {id: costs[id][code] for id in costs}}
            for code, text in texts.items()
        }
        languages = [each for each in everything if each["code"] in texts]
        for start in range(0, len(languages), _IN_A_FILE):
            group, name = languages[start : start + _IN_A_FILE], f"{start // _IN_A_FILE}.json"
            (folder / name).write_bytes(_json({one["code"]: records[one["code"]] for one in group}))
            for each in group:
                each["file"] = name
        tokens = {id: [cost["tokens"] for cost in costs[id].values()] for id in costs}
        index = {"languages": languages, "tokens": tokens, "english": records["eng"]}
        (folder / "index.json").write_bytes(_json(index))

    sources = _sources(*_MEASURING, "site/udhr.py", "site/languages.py")
    key = fingerprint(catalogue | sources | {"listed": listed.encode()})
    made = read_tree(workspace.cached("languages", key, make))
    return {f"languages/{name}": data for name, data in made.items()}


@collector_paused()
def _costs(data: bytes, texts: Mapping[str, Translation]) -> dict[str, PassageCost]:
    """They take seconds, so they are kept beside the downloads, where every build finds them."""
    key = fingerprint(_sources(*_MEASURING) | {"tokenizer": data, "texts": _json(texts)})
    name = f"languages-{key}.json"
    with suppress(OSError, ValueError):
        return dict(json.loads((cache.folder() / name).read_bytes()))
    tokenizer = formats.read([("tokenizer", data)]).tokenizer
    losses = LossCounter(tokenizer, "text")
    # One large batch is far faster, and leaves its chunks in the tokenizer's cache.
    tokenizer.encode("\n".join(text.passage for text in texts.values()), "text")
    costs = {code: cost_of(tokenizer, losses, *text[:2]) for code, text in texts.items()}
    cache.keep(_json(costs), name)
    return costs


def _sources(*patterns: str) -> Files:
    paths = (path for pattern in patterns for path in PACKAGE.glob(pattern))
    return {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
