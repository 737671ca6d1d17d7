"""The functions of a lesson's formulas that ask a tokenizer. They count as the views do."""

from bisect import bisect_left
from typing import Any

from bpe.display.labels import SYMBOLS
from bpe.errors import BpeError, quoted
from bpe.measuring.losses import LossCounter
from bpe.models import merge_count_of
from bpe.playground.chat import ChatTokens, chat
from bpe.playground.drawing import chip
from bpe.playground.held import OpenTokenizer
from bpe.teaching.lessons.evaluation import Id
from bpe.teaching.lessons.mistakes import one_of
from bpe.teaching.lessons.tree import Setup
from bpe.tokenizer import pipeline_of
from bpe.tokenizer.lineage import checked_merges


class TokenizerFunctions:
    """The slider and the template apply only to the tokenizer in use."""

    def __init__(self, held: OpenTokenizer, setup: Setup, is_in_use: bool) -> None:
        self._held = held
        self._tokenizer = held.tokenizer
        self._settings = setup["settings"]
        self._chat = setup["chat"]
        own = self._settings if is_in_use else {}
        self._has_template = own.get("template") == "yes"
        self._all_merges = merge_count_of(held.model)
        self.merges_in_use = min(int(own.get("merges", self._all_merges)), self._all_merges)
        self._slider = self.merges_in_use if self.merges_in_use < self._all_merges else None
        self.most_lost = 0.0  # of the texts that were encoded since this was last reset

    def token_ids(self, text: str, merges: int | None = None, special: str = "") -> list[Id]:
        ids = self._held.rewind(
            self._encode(text, special), self._slider if merges is None else checked_merges(merges)
        )
        self.most_lost = max(self.most_lost, self.lost(text, special) / 100)
        return list(map(Id, pipeline_of(self._tokenizer).wrap(ids) if self._has_template else ids))

    def tokens(self, **encoding: Any) -> int:
        return len(self.token_ids(**encoding))

    def token_texts(self, **encoding: Any) -> list[str]:
        return list(map(self.token, self.token_ids(**encoding)))

    def chunks(self, text: str) -> list[str]:
        explained = pipeline_of(self._tokenizer).explain(text, self._special())
        return [chunk.text for chunk in explained]

    def round_trip(self, text: str) -> str:
        return self._tokenizer.decode(self._encode(text))

    def lost(self, text: str, special: str = "") -> float:
        return 100 * LossCounter(self._tokenizer, self._special(special)).of(text).share

    def vocab_size(self) -> int:
        return self._tokenizer.vocab_size - (self._all_merges - self.merges_in_use)

    def merge_count(self) -> int:
        return self._all_merges

    def next_merge(self) -> str:
        """Of Steps, in the words of its button."""
        for pair in self._tokenizer.merges[int(self._settings.get("step", 0)) :][:1]:
            runs = (enumerate(chip(self._tokenizer, id)["text"]) for id in pair)
            return " + ".join(
                "".join(SYMBOLS.get(run, run) if at % 2 else run for at, run in own) for own in runs
            )
        raise BpeError("Training is over at this step.")

    def merges_for(self, tokens: float, text: str) -> int:
        ids, places = self._encode(text), range(self._all_merges + 1)
        if len(ids) > tokens:
            raise BpeError(f"With every merge, the text still has {len(ids):,} tokens.")
        return bisect_left(places, True, key=lambda k: len(self._held.rewind(ids, k)) <= tokens)

    def id(self, text: str) -> Id:
        ids = self._tokenizer.encode(text, "allow")
        found = ids[0] if len(ids) == 1 else self._tokenizer.token_to_id(text)
        if found is None:
            raise BpeError(f"{quoted(text)} is not one token, but {len(ids)}.")
        return Id(found)

    def token(self, id: int) -> str:
        (data,) = pipeline_of(self._tokenizer).look_up([id])
        return data.decode("utf-8", "backslashreplace")

    def chat_tokens(self) -> int:
        return len(self._sent()["ids"])

    def message_tokens(self) -> int:
        return sum(self._sent()["contentCounts"])

    def _sent(self) -> ChatTokens:
        messages: Any = [{"role": role, "content": content} for role, content in self._chat]
        format: Any = self._settings.get("chat-format")
        prompt = self._settings.get("generation-prompt") != "no"
        return chat(self._held, messages, prompt, format, self._slider)

    def _encode(self, text: str, special: str = "") -> list[int]:
        return self._tokenizer.encode(text, self._special(special))

    def _special(self, given: str = "") -> Any:
        mode = given or self._settings.get("special", "allow")
        return one_of(mode, ("allow", "text", "raise"), "special setting")
