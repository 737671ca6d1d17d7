"""From a tokenizer to files' contents, with the reason where a format cannot hold it."""

from collections.abc import Sequence
from pathlib import Path

from bpe.errors import BpeError, quoted
from bpe.formats import capabilities
from bpe.formats.format import CannotHold, Files, Writer
from bpe.formats.table import FORMATS
from bpe.memo import collector_paused
from bpe.splitting.patterns.dialects import Untranslatable
from bpe.tokenizer import Tokenizer, definition_of
from bpe.tokenizer.post_processor import PostProcessor


@collector_paused()
def refusal(tokenizer: Tokenizer, format: str) -> str | None:
    """Why `format` cannot hold the tokenizer with the same ids, or None if it can."""
    writer, definition = writer_of(format), definition_of(tokenizer)
    try:
        capabilities.check_components(definition, writer.holds)
        writer.check(definition)
    except (CannotHold, Untranslatable) as reason:
        clause = f"its {reason.clause}" if isinstance(reason, Untranslatable) else reason
        return f"The {FORMATS[format].title} format cannot hold this tokenizer: {clause}."
    return None


def notes(tokenizer: Tokenizer, format: str, paths: Sequence[Path] = ()) -> list[str]:
    """What the reader of the files must be told. `paths` are those saved, if not all downloaded."""
    writer, definition = writer_of(format), definition_of(tokenizer)
    found = writer.notes(definition)
    # One that was trained here only adds its bos and eos, which other tools leave to the caller.
    has_template = definition.post_processor.adds_ids and not definition.training
    if has_template and PostProcessor not in writer.holds:
        found.append(
            "The format stores no template: add the ids that go around each text yourself."
        )
    if writer.folder_notes and len(paths) != 1:
        return [*found, *writer.folder_notes(definition, paths[0].parent if paths else None)]
    if definition.chat_templates and format != "bpe":
        found.append('No chat template was saved. To keep it, save a folder as "huggingface".')
    return found


@collector_paused()
def write(tokenizer: Tokenizer, format: str) -> dict[str, bytes]:
    """Each file's usual name and its content, the main file first."""
    if reason := refusal(tokenizer, format):
        advice = "" if refusal(tokenizer, "bpe") else ' The "bpe" format holds it.'
        raise BpeError(reason + advice)
    return encoded(writer_of(format).write(definition_of(tokenizer)))


def encoded(files: Files) -> dict[str, bytes]:
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}


def snippet(tokenizer: Tokenizer, format: str) -> str:
    """The few lines of Python that use the files of `write`. The format must hold the tokenizer."""
    return writer_of(format).snippet(definition_of(tokenizer))


def writer_of(format: str) -> Writer:
    if isinstance(format, str) and format in FORMATS and (writer := FORMATS[format].writer):
        return writer
    raise BpeError(f"Unknown format {quoted(format)}. Use one of: {', '.join(FORMATS)}.")
