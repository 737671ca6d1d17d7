"""The public face of a tokenizer."""

import codecs
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bpe.errors import BpeError, BpeWarning
from bpe.memo import collector_paused
from bpe.models import merges_of
from bpe.tokenizer import chat
from bpe.tokenizer.definition import Definition, SpecialTokens, special_tokens_from
from bpe.tokenizer.pipeline import Pipeline, Token
from bpe.tokenizer.post_processor import Piece
from bpe.tokenizer.roles import usual_roles
from bpe.tokenizer.segments import Special
from bpe.tokenizer.streams import Boundaries, admitted_stream
from bpe.utf8 import as_text

if TYPE_CHECKING:
    from bpe.display.tokenized import TokenizedText


class Tokenizer:
    """A tokenizer. It never changes; get one from `bpe.train` or `bpe.load`.

    >>> import bpe
    >>> tokenizer = bpe.train("aaabdaaabac", merges=3, split="none")
    >>> tokenizer.encode("aaabdaaabac")
    [258, 100, 258, 97, 99]
    >>> tokenizer.decode([258, 100])
    'aaabd'
    """

    def __init__(self, definition: Definition, notes: Iterable[str] = ()) -> None:
        """Internal. `notes` say what was assumed or left out in reading a file."""
        self._definition = definition
        self._pipeline = Pipeline(definition)
        self._notes = tuple(notes)

    def encode(
        self,
        text: str | bytes,
        special: Special = "raise",
        *,
        template: bool = False,
        pair: str | bytes | None = None,
    ) -> list[int]:
        """The ids of `text`, and then those of a second text if `pair` gives one.

        `special` says what a special token in the text does: "raise" an error, get its id
        ("allow"), or count as ordinary "text". A set allows those it names, and the rest are text.
        `template` adds the ids that a model expects around the text, or around the pair.
        """
        if template or pair is not None:
            return [id for _, ids in self._filled(text, special, template, pair) for id in ids]
        with collector_paused():
            return self._pipeline.encode_whole(as_text(text), special)

    def type_ids(
        self,
        text: str | bytes,
        special: Special = "raise",
        *,
        template: bool = False,
        pair: str | bytes | None = None,
    ) -> list[int]:
        """For each id of `encode`, the number by which a model such as BERT tells a pair apart."""
        filled = self._filled(text, special, template, pair)
        return [piece.type_id for piece, ids in filled for _ in ids]

    def encode_batch(
        self, texts: Iterable[str | bytes], special: Special = "raise", *, template: bool = False
    ) -> list[list[int]]:
        """The ids of each of `texts`. On many short texts, this is faster than `encode`."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise BpeError("Give a list of texts. For one text, use encode.")
        with collector_paused():
            lists = self._pipeline.encode_each([*map(as_text, texts)], special)
            return [*map(self._pipeline.wrap, lists)] if template else lists

    def encode_iterable(
        self, parts: Iterable[str | bytes], special: Special = "raise"
    ) -> Iterator[int]:
        """The ids of `parts` joined, lazily. An open file will do, and any cuts give the same ids.

        Text is held only up to the next place where the split is sure to cut.
        """
        pipeline = self._pipeline
        boundaries = Boundaries(pipeline.segmenter, self._definition.splitter, special)
        blocks = boundaries.blocks(admitted_stream(parts))
        return chain.from_iterable(ids for text in blocks for ids in pipeline.encode(text, special))

    def encode_with_offsets(
        self,
        text: str,
        special: Special = "raise",
        *,
        template: bool = False,
        pair: str | None = None,
    ) -> list[Token]:
        """Each token's id, start and end. Offsets count code points, so they slice its text.

        A token of the template has the offsets 0 and 0.
        """
        pipeline, tokens = self._pipeline, list[Token]()
        with collector_paused():
            for piece, source in self._pieces(text, template, pair):
                if piece.id is None:
                    tokens += pipeline.trimmed(source, pipeline.locate(source, special))
                else:
                    tokens.append(Token(piece.id, 0, 0))
        return tokens

    def decode(self, ids: Iterable[int], skip_special: bool = False) -> str:
        """The text of `ids`, with U+FFFD for bytes that are not whole characters."""
        return self.decode_bytes(ids, skip_special).decode("utf-8", "replace")

    def decode_bytes(self, ids: Iterable[int], skip_special: bool = False) -> bytes:
        return b"".join(self._pipeline.decode(ids, skip_special=skip_special))

    def decode_batch(self, lists: Iterable[Iterable[int]], skip_special: bool = False) -> list[str]:
        """The text of each list of ids."""
        if not isinstance(lists, Iterable):
            raise BpeError("Give a list of lists of ids. For one list, use decode.")
        return [self.decode(ids, skip_special) for ids in lists]

    def decode_iterable(self, ids: Iterable[int], skip_special: bool = False) -> Iterator[str]:
        """The text of `ids`, lazily, and never half a character."""
        parts = self._pipeline.decode(ids, skip_special=skip_special)
        return codecs.iterdecode(parts, "utf-8", "replace")

    def render_chat(
        self,
        messages: Iterable[Mapping[str, Any]],
        add_generation_prompt: bool = False,
        *,
        continue_final_message: bool | str = False,
        chat_template: str | None = None,
        format: str | None = None,
        **variables: Any,
    ) -> str:
        """The text that a model gets for `messages`, such as [{"role": "user", "content": "Hi"}].

        `add_generation_prompt` opens the model's reply, and `continue_final_message` leaves the
        last message open. `chat_template` is a template, or the name of one of the model's.
        `format` is "template", "harmony" or "chatml". `variables`, such as `tools`, go to the
        template.
        """
        options = chat.ChatOptions(
            add_generation_prompt, format, "allow", continue_final_message, chat_template, variables
        )
        return chat.render(self._pipeline, messages, options).text

    def encode_chat(
        self,
        messages: Iterable[Mapping[str, Any]],
        add_generation_prompt: bool = False,
        *,
        special: Special = "raise",
        continue_final_message: bool | str = False,
        chat_template: str | None = None,
        format: str | None = None,
        **variables: Any,
    ) -> list[int]:
        """The ids of `render_chat`. `special` is as in `encode`, for the text of the messages."""
        options = chat.ChatOptions(
            add_generation_prompt, format, special, continue_final_message, chat_template, variables
        )
        rendered = chat.render(self._pipeline, messages, options)
        if rendered.stand_ins:
            warnings.warn(
                f"This tokenizer has no {' or '.join(rendered.stand_ins)}, so unused ids stand in. "
                "Their count is an estimate, and no model can read them.",
                BpeWarning,
                stacklevel=2,
            )
        return rendered.ids()

    def id_to_token(self, id: int) -> str:
        """The token as a vocabulary file spells it: "Ġthe", "est</w>", "##ing", "▁the"."""
        (token,) = self._pipeline.look_up([id])
        is_added = self._added_ids.get(token.decode("utf-8", "replace")) == id
        return token.decode() if is_added else self._definition.model.spell(id)

    def token_to_id(self, text: str) -> int | None:
        """The id of the token that `id_to_token` spells as `text`, or None if there is none."""
        if not isinstance(text, str):
            raise BpeError(f"Give a token as text, not as {type(text).__name__}.")
        model = self._definition.model
        return self._added_ids.get(text, model.ids.get(model.unspell(as_text(text))))

    def show(self, text: str, special: Special = "allow") -> "TokenizedText":
        """The tokens of `text`, highlighted: shown as such in Jupyter, or as HTML or SVG."""
        from bpe.display.tokenized import TokenizedText  # a layer above this one

        return TokenizedText(self, self.encode(text, special))

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the tokenizer, whole or not at all. A format that would change ids is refused."""
        from bpe.formats import save  # a layer above this one

        save(self, path, format)

    def with_special_tokens(self, special_tokens: SpecialTokens) -> "Tokenizer":
        """A copy with more special tokens: a list takes the next ids, a mapping chooses them."""
        more = special_tokens_from(special_tokens, self._pipeline.id_limit)
        old = self._definition
        roles = {**usual_roles(more), **(old.roles or usual_roles(old.added))}
        return Tokenizer(replace(old, added=old.added + more, roles=roles), self._notes)

    @cached_property
    def merges(self) -> Sequence[tuple[int, int]]:
        """The pairs of ids that merge, highest priority first. Empty for a model without merges."""
        return _FrozenList(merge[:2] for merge in merges_of(self._definition.model))

    @property
    def merge_counts(self) -> Sequence[int] | None:
        """How often each merge's pair occurred when training chose it, if that is known."""
        training = self._definition.training
        return _FrozenList(training.counts) if training else None

    @property
    def tokens(self) -> Mapping[int, bytes]:
        """The bytes of every id, special tokens included."""
        return MappingProxyType(self._pipeline.tokens)

    @property
    def special_tokens(self) -> Mapping[str, int]:
        added = self._definition.added
        return MappingProxyType({token.text: token.id for token in added if token.special})

    @property
    def roles(self) -> Mapping[str, str]:
        """The special token that has each role, such as {"bos": "<s>", "pad": "<pad>"}."""
        return MappingProxyType(self._definition.roles)

    @property
    def vocab_size(self) -> int:
        """The number of tokens that are not special."""
        return len(self._pipeline.tokens) - len(self.special_tokens)

    @property
    def split(self) -> str:
        """The split's name, or "custom"."""
        return self._definition.splitter.name or "custom"

    @property
    def pattern(self) -> str | None:
        """A regular expression whose matches are the chunks; None if the split is not one."""
        return self._definition.splitter.gapless_pattern

    @property
    def notes(self) -> tuple[str, ...]:
        """What a user should know: an early stop, an assumption, or a way that text is changed."""
        training = self._definition.training
        stop = [training.stop_reason] if training and training.stop_reason else []
        return (*stop, *self._notes, *self._definition.notes())

    def __repr__(self) -> str:
        return f"<bpe.Tokenizer: {self.vocab_size:,} tokens, split {self.split}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from bpe.pickles.writing import reduce_tokenizer  # a layer above this one

        return reduce_tokenizer(self, self._notes)

    def _pieces(
        self, text: str | bytes, template: bool, pair: str | bytes | None
    ) -> Iterator[tuple[Piece, str]]:
        """The template's pieces, each with its text. Without `template`, only those with one."""
        texts = {None: "", "A": as_text(text), "B": "" if pair is None else as_text(pair)}
        pieces = self._definition.post_processor.template_for(is_pair=pair is not None)
        return ((piece, texts[piece.text]) for piece in pieces if template or piece.text)

    def _filled(
        self, text: str | bytes, special: Special, template: bool, pair: str | bytes | None
    ) -> Iterator[tuple[Piece, list[int]]]:
        for piece, source in self._pieces(text, template, pair):
            yield piece, self.encode(source, special) if piece.id is None else [piece.id]

    @cached_property
    def _added_ids(self) -> dict[str, int]:
        return {token.text: token.id for token in self._definition.added}


def definition_of(tokenizer: Tokenizer) -> Definition:
    """For the rest of the package. It is no attribute, so that it stays out of the public names."""
    return tokenizer._definition


def pipeline_of(tokenizer: Tokenizer) -> Pipeline:
    return tokenizer._pipeline


class _FrozenList(tuple[Any, ...]):
    """A tuple that equals a list of the same items too, since people compare with either."""

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __getitem__(self, index: Any) -> Any:
        found = tuple.__getitem__(self, index)
        return _FrozenList(found) if isinstance(index, slice) else found

    __hash__ = tuple.__hash__
