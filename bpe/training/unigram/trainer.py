"""Unigram's trainer. A step is a round of pruning."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from math import ceil, log

from bpe.models import Model
from bpe.models.model import TokenKind
from bpe.models.scored import BYTE_TEXTS
from bpe.models.unigram.sentencepiece import SentencePieceUnigram, exact_score
from bpe.splitting import AddedToken
from bpe.training import sentencepiece_rule
from bpe.training.checks import OptionError
from bpe.training.numbering import Numbering, number
from bpe.training.trainer import Trainer, TrainerSettings, tokens_wanted
from bpe.training.unigram import course, em, seeds
from bpe.training.unigram.rounds import LONGEST_WORD, Pausing, Round, batches
from bpe.utf8 import as_text

# A piece is whole characters, and SentencePiece's file cannot hold NUL.
_WORD = re.compile(f"[^\0\udc80-\udcff]{{1,{LONGEST_WORD}}}")


class UnigramTrainer(Trainer[Round]):
    activity = "Pruning"
    unit = "rounds"

    def __init__(self, chunks: Mapping[bytes, int], settings: TrainerSettings) -> None:
        super().__init__(chunks, settings)
        self.total = 1  # until the seeds are known
        self.words = Counter[str]()
        self._line_end = "\n" * settings.keeps_line_ends
        self._reserved = {*BYTE_TEXTS, *settings.special_texts}
        letters = set(as_text(b"\0".join(chunks))) - {self._line_end}
        self.scores = dict.fromkeys(sorted(filter(_WORD.match, letters)), 0.0)
        self._size = len(self.scores) + tokens_wanted(settings, len(self.scores))

    @classmethod
    def check(cls, settings: TrainerSettings) -> None:
        if settings.alphabet == "bytes" or settings.word_marks not in ("none", "start-symbol"):
            raise OptionError(
                'Unigram needs the alphabet "byte-fallback" or "characters", and the word marks '
                '"none" or "start-symbol". Choose those, or the model "bpe".',
                "model",
            )
        if not settings.unknown_token:
            raise OptionError("Unigram needs an unknown token, such as <unk>.", "unknown_token")
        tokens_wanted(settings, 0)

    def train(self) -> Iterator[Round | None]:
        pruning, size, words = self.settings.pruning, self._size, self.words
        line_ends = yield from self._read_words()
        if is_course := pruning.startswith("hf-course"):
            most, is_strict = size * course.SEEDS_PER_PIECE, pruning == "hf-course"
            found = yield from seeds.commonest(words, self._allows, most, strict=is_strict)
        else:
            found = yield from seeds.repeated(words, self._allows, line_ends or None)
        way = course if is_course else em
        self.total = max(ceil(log((size + 1) / (len(found) + 1), way.KEPT_SHARE)), 1)
        self.scores = yield from way.prune(words, found, size)
        if len(found if is_course else self.scores) < size:
            self.stop_reason = (
                f"Training stopped after finding {len(self.scores):,} useful pieces, where the "
                f"size leaves room for {size:,}. More text would give more."
            )

    def model(self) -> Model:
        pieces, numbering = self._pieces(), self._numbering()
        texts = {id: token.decode() for id, token in numbering.first_tokens.items()}
        kinds: dict[int, TokenKind] = {id: "byte" for id in texts if texts[id] not in pieces}
        last = max(texts, default=0)
        for token in sorted(self.added_tokens(), key=lambda token: token.id):
            if token.id <= max(last, len(texts)):  # beyond a gap, it is only an added token
                texts[token.id], is_unknown = token.text, token.text == self.settings.unknown_token
                kinds[token.id] = "unknown" if is_unknown else "control"
        if "unknown" not in kinds.values():
            raise OptionError(
                f"Unigram's unknown token needs an id up to {len(texts):,}. Leave its id out.",
                "special_tokens",
            )
        ordered = tuple(texts[id] for id in range(len(texts)))
        return SentencePieceUnigram(ordered, tuple(pieces.get(t, 0.0) for t in ordered), kinds)

    def added_tokens(self) -> tuple[AddedToken, ...]:
        return self._numbering().added_tokens(self.settings.special_tokens, len(self.scores))

    def _read_words(self) -> Pausing[Counter[str]]:
        """Gives how often each ends a line, if that is known."""
        words, line_ends, end = self.words, Counter[str](), self._line_end
        for batch in batches(self.chunks.items()):
            for chunk, times in batch:
                for word in _WORD.findall(as_text(chunk)):
                    if end and word.endswith(end):
                        word = word.removesuffix(end)
                        line_ends[word] += times
                    words[word] += times
            yield
        del words[""]
        return line_ends

    def _allows(self, piece: str) -> bool:
        if piece in self._reserved:
            return False
        return self.settings.allowed_tokens == "any" or sentencepiece_rule.allows(piece.encode())

    def _pieces(self) -> dict[str, float]:
        """The most probable first, as in SentencePiece."""
        ranked = sorted(self.scores.items(), key=lambda item: -item[1])
        return {text: exact_score(score) for text, score in ranked if text not in self._reserved}

    def _numbering(self) -> Numbering:
        tokens = [*map(str.encode, self._pieces())]
        return number(self.settings.symbols, tokens, 0, self.settings.special_tokens)
