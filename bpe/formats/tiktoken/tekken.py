"""Mistral's tekken.json. Special tokens take the first ids, and the ranks follow them."""

from typing import Any

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.format import Format, Reading
from bpe.formats.json_text import field, from_base64, items
from bpe.formats.tiktoken.ranks import ranks_model, splitter_of
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.post_processor import PostProcessor

# Files up to v7 may list no special tokens, and then have these.
_VERSIONS_WITH_DEFAULTS = ("v1", "v2", "v3", "v7")
_DEFAULT_SPECIALS = (
    "<unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS] "
    "[/TOOL_RESULTS] [TOOL_CALLS] [IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX] "
    "[SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]"
)


def _recognize(file: FileText) -> bool:
    return file.has_object("config") and isinstance(file.fields.get("vocab"), list)


def read(file: FileText) -> Reading:
    config = field(file.fields, "config", dict)
    added = _special_tokens(file.fields, config)
    # The file lists more ranks than the model uses.
    size, listed = field(config, "default_vocab_size", int), items(file.fields, "vocab", dict)
    if not 0 <= size - len(added) <= len(listed):
        raise BpeError(
            f"The file announces {quoted(size)} tokens, but lists {len(added) + len(listed):,}. "
            "Check that it is whole."
        )
    tokens = _in_rank_order(listed[: size - len(added)], "token_bytes")
    return Reading(
        Definition(
            ranks_model(map(from_base64, tokens), range(len(added), size)),
            splitter_of(field(config, "pattern", str)),
            added,
            post_processor=PostProcessor.around(each.id for each in added if each.text == "<s>"),
        )
    )


def _special_tokens(fields: dict[str, Any], config: dict[str, Any]) -> tuple[AddedToken, ...]:
    if fields.get("special_tokens") is not None:
        texts = _in_rank_order(items(fields, "special_tokens", dict), "token_str")
    elif (version := field(config, "version", str)) in _VERSIONS_WITH_DEFAULTS:
        texts = _DEFAULT_SPECIALS.split()
    else:
        raise BpeError(
            f"A file of version {quoted(version)} must list its special tokens, and this one does "
            "not. Download it again."
        )
    count = field(config, "default_num_special_tokens", int)
    if not len(texts) <= count <= limits.ADDED_TOKENS:
        raise BpeError(
            f"The file has room for {quoted(count)} special tokens. It needs at least "
            f"{len(texts):,}, and the limit is {limits.ADDED_TOKENS:,}. Correct it."
        )
    texts += (f"<SPECIAL_{id}>" for id in range(len(texts), count))
    return tuple(map(AddedToken, texts, range(count)))


def _in_rank_order(entries: list[dict[str, Any]], key: str) -> list[str]:
    for place, entry in enumerate(entries):
        if (rank := field(entry, "rank", int)) != place:
            raise BpeError(
                f"The entry {quoted(entry.get(key))} has the rank {quoted(rank)}, where {place:,} "
                "should come. Download the file again."
            )
    return [field(entry, key, str) for entry in entries]


FORMAT = Format("tekken", "Tekken", _recognize, read, ("tekken.json",))
