"""Files from the Hugging Face hub, through its own client, which draws the progress bar."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from bpe import formats, limits
from bpe.catalogue import cache
from bpe.catalogue.sources import HubModel, Unreachable
from bpe.errors import BpeError, quoted

_MODEL = r"\w[\w.-]{0,95}(?:/\w[\w.-]{0,95})?"
_REVISION = r"\w[\w./%-]{0,199}"
_LINK = r"https://(?:huggingface\.co|hf\.co)/"
_ANSWER_SECONDS = 15
_NO_SUCH_MODEL = "there is no such model, or it is private. Check its name, or run `hf auth login`."


def parse(name: str) -> HubModel | None:
    """The model that "hf:OWNER/NAME", "hf:OWNER/NAME@REVISION" or a link to its page names."""
    if not re.match(f"hf:|{_LINK}", name):
        return None
    found = re.fullmatch(rf"hf:({_MODEL})(?:@({_REVISION}))?", name, re.ASCII) or re.fullmatch(
        rf"{_LINK}({_MODEL})(?:/(?:tree|blob|resolve)/([\w.%-]+)\S*|[/?#]\S*)?", name, re.ASCII
    )
    if not found:
        raise BpeError(
            f"{quoted(name)} does not name a model. Write hf:OWNER/NAME, as in "
            "hf:google-bert/bert-base-uncased."
        )
    return HubModel(found[1], unquote(found[2] or "main"))


def tokenizer_files(model: HubModel) -> list[tuple[str, bytes]]:
    """The model's files as they are today, or as they were last seen if the hub is out of reach."""
    record = f"hub-{cache.digest(repr(model).encode())}.json"
    seen_commit, seen = _last_seen(record)
    if seen and seen_commit == model.revision:
        return seen
    try:
        commit, names = _listing(model)
    except Unreachable:
        if seen:
            return seen
        raise
    if seen and seen_commit == commit:
        return seen
    if not (wanted := formats.choose_model_files(names)):
        raise BpeError(
            f"There is no tokenizer file in {model}. Open the model that it was made from, "
            "which its page names."
        )
    files = [(name, download(model._replace(revision=commit), name)) for name in wanted]
    digests = {name: cache.keep(data) for name, data in files}
    cache.keep(json.dumps([commit, digests]).encode(), record)
    return files


def download(model: HubModel, name: str) -> bytes:
    from huggingface_hub import HfApi, hf_hub_url

    api = HfApi()
    with _explaining(model), TemporaryDirectory() as folder:
        address = hf_hub_url(model.name, name, revision=model.revision)
        size = api.get_hf_file_metadata(url=address, timeout=_ANSWER_SECONDS).size or 0
        formats.check_size(name, size)
        path = api.hf_hub_download(model.name, name, revision=model.revision, cache_dir=folder)
        with Path(path).open("rb") as file:
            return file.read(limits.TOKENIZER_FILE_BYTES + 1)


def _last_seen(record: str) -> tuple[str, list[tuple[str, bytes]]]:
    with suppress(OSError, ValueError):
        commit, digests = json.loads((cache.folder() / record).read_bytes())
        files = [(name, data) for name in digests if (data := cache.get(digests[name])) is not None]
        if len(files) == len(digests):
            return commit, files
    return "", []


def _listing(model: HubModel) -> tuple[str, list[str]]:
    from huggingface_hub import HfApi

    with _explaining(model):
        info = HfApi().model_info(model.name, revision=model.revision, timeout=_ANSWER_SECONDS)
    return info.sha or model.revision, [file.rfilename for file in info.siblings or ()]


@contextmanager
def _explaining(model: HubModel) -> Iterator[None]:
    from huggingface_hub import errors

    failed = f"Cannot download {model}"
    try:
        yield
    except errors.GatedRepoError:
        raise BpeError(
            f"{failed}: it is gated. Accept its terms on its page, then run `hf auth login` or "
            "set HF_TOKEN."
        ) from None
    except errors.RevisionNotFoundError:
        raise BpeError(
            f"{failed}: it has no revision {quoted(model.revision)}. Check that, or leave it out."
        ) from None
    except errors.HFValidationError:
        raise BpeError(f"{failed}: {_NO_SUCH_MODEL}") from None
    except errors.HfHubHTTPError as error:
        # To a caller without a token, the hub gives 401 for a missing model and a private one.
        if (status := error.response.status_code) in (401, 404):
            raise BpeError(f"{failed}: {_NO_SUCH_MODEL}") from None
        if status == 429:
            raise Unreachable(
                f"{failed}: this address has made too many requests. Try again in five minutes."
            ) from None
        kind = Unreachable if status >= 500 else BpeError
        raise kind(
            f"{failed}: the hub answered with status {status}. Check the name, or try again later."
        ) from None
    except BpeError:
        raise
    except Exception as error:  # each release of the client has another library's errors
        raise Unreachable(
            f"{failed}: the hub did not answer ({type(error).__name__}). Check the connection, "
            "and try again."
        ) from error
