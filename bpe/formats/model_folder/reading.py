"""Reads a tokenizer together with its companions, so that it gives the model's ids.

A tokenizer.json decides the steps. Without one, the class that the config names does. In both cases
the config adds tokens, roles and chat templates.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.format import Format, Reading
from bpe.formats.huggingface import batching
from bpe.formats.model_folder.added_tokens import AddedTokens
from bpe.formats.model_folder.classes import CLASSES, TokenizerClass, bos_and_eos
from bpe.formats.model_folder.config import Config
from bpe.splitting import PrefixSpace
from bpe.tokenizer.definition import Definition

_NEED_A_CLASS = {each.format for each in CLASSES.values()}
_MOST_CONTRADICTIONS = 3


def read_model(format: Format, files: Sequence[FileText]) -> Reading:
    """`files` are the tokenizer's own. Each has the others in `companions`, which may be empty."""
    reading = format.read(*files)
    try:
        return _with_config(reading, format, files[0]) if files[0].companions else reading
    except BpeError as error:  # which refuses the files, unless the page has stored them
        return reading._replace(contradiction=str(error))


def _with_config(reading: Reading, format: Format, file: FileText) -> Reading:
    config = Config(file)
    followed = _class_to_follow(format, config)
    definition, notes, settings = reading.definition, reading.notes, config.settings
    if followed:
        own = definition.splitter
        definition = followed.with_steps(definition, settings)
        if reading.split == "known":  # the file itself names it
            definition = replace(definition, splitter=own)
        if format.name == "sentencepiece":
            notes += (
                f"The config names {config.class_name}, so the ids are the model's. They can "
                "differ from those that SentencePiece gives with this file alone.",
            )
    elif format.name == "huggingface" and _class_splits_otherwise(definition, config):
        notes += (
            f"The config names {config.class_name}, which splits text in another way than "
            "tokenizer.json. tokenizer.json is followed, so transformers may give other ids.",
        )
    is_whole = format.name in ("huggingface", "bpe")
    tokens = AddedTokens(definition, config, has_own_flags=is_whole)
    usual = {role: text for role, text in config.usual_roles.items() if text in tokens.by_text}
    roles = usual | dict(definition.roles) | config.roles

    def id_of(name: str) -> int:
        if (id := tokens.id_of(roles.get(name, name))) is None:
            raise BpeError(f"Its config needs the token {quoted(name)}, and names none. Add it.")
        return id

    post_processor = definition.post_processor
    if followed:
        post_processor = followed.post_processor(id_of, settings)
    elif not is_whole and settings.keys() & {"add_bos_token", "add_eos_token"}:
        post_processor = bos_and_eos(id_of, settings)
    try:
        templates = config.chat_templates() or definition.chat_templates
    except BpeError as error:  # the tokenizer works without one, and a chat is then refused
        templates, notes = {}, (*notes, f"No chat template was read. {error}")
    definition = replace(
        definition,
        added=tuple(sorted(tokens.by_text.values(), key=lambda token: token.id)),
        post_processor=post_processor,
        roles=roles,
        chat_templates=templates,
        batching=batching.with_config(definition.batching, settings),
    )
    said = [
        *(_contradicted(definition, config, tokens) if is_whole else ()),
        *tokens.contradictions,
    ]
    return reading._replace(
        definition=definition,
        split="known" if followed and reading.split == "assumed" else reading.split,
        notes=notes,
        warnings=(*reading.warnings, *said[:_MOST_CONTRADICTIONS]),
    )


def _class_to_follow(format: Format, config: Config) -> TokenizerClass | None:
    if format.name not in _NEED_A_CLASS or not config.class_name:
        return None
    if not (found := config.tokenizer_class) or found.format != format.name:
        raise BpeError(
            f"The config beside it is for {quoted(config.class_name)}, whose steps for this kind "
            "of file are only in that class's code, so the ids could be wrong. Open the model's "
            "tokenizer.json, which transformers' save_pretrained writes for most classes. For the "
            "file's own ids, open it without the config files."
        )
    return found


def _class_splits_otherwise(definition: Definition, config: Config) -> bool:
    if not (named := config.tokenizer_class) or named.format != "gpt2":
        return False
    own, theirs = definition.splitter, named.with_steps(definition, config.settings).splitter
    return (own.name or own) != (theirs.name or theirs)


def _contradicted(definition: Definition, config: Config, tokens: AddedTokens) -> Iterator[str]:
    """The settings with which some releases of transformers would change tokenizer.json."""
    normalizer, wrap, roles = definition.normalizer, definition.post_processor, definition.roles
    has = {
        "add_bos_token": tokens.id_of(roles.get("bos", "")) in wrap.prefix,
        "add_eos_token": tokens.id_of(roles.get("eos", "")) in wrap.suffix,
    }
    kind = config.tokenizer_class and config.tokenizer_class.format
    if kind == "gpt2":
        has["add_prefix_space"] = PrefixSpace() in definition.splitter.pre_tokenizers
    elif kind:
        apply = normalizer.apply if normalizer else str
        has["do_lower_case"] = "a" in apply("A")
        has["tokenize_chinese_chars"] = " 中 " in apply("a中a")
        has["strip_accents"] = "e" in apply("é") and "\u0301" not in apply("é")
    for key, value in has.items():
        if config.settings.get(key) is (not value):
            yield (
                f'The config sets "{key}" to {str(not value).lower()}, but tokenizer.json does the '
                "opposite. tokenizer.json is followed, so transformers may give other ids."
            )
