"""BPE with mistakes made on purpose. With none, its answers are those of `bpe.reference`.

A mistake is named only when the code that makes it gives the student's output on every input.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, groupby, islice, pairwise

from bpe import reference
from bpe.reference import Pair
from bpe.splitting import Splitter
from bpe.teaching.lab.cases import BytePair
from bpe.teaching.lab.mistakes import COUNTING, MERGING

BYTES = {value: bytes([value]) for value in range(256)}

_LONGEST_TOKEN = 1_000


class Crash(Exception):
    """The mistaken code would raise here: one of the named exceptions, or with no name, any."""


@lru_cache(maxsize=4096)
def chunks_of(text: str, split: str) -> Sequence[str]:
    return text.split() if split == "words" else Splitter.choose(split).split(text)


@dataclass(frozen=True)
class FaultyBpe:
    made: tuple[tuple[str, str], ...] = ()  # each mistake with its variant
    followed: tuple[BytePair, ...] = ()  # the student's merges, for the tie rule "other"
    own_merges: tuple[Pair, ...] = ()  # what the student's object learned, if it shows that

    @cached_property
    def mistakes(self) -> Mapping[str, str]:
        return dict(self.made)

    def __contains__(self, mistake: str) -> bool:
        return mistake in self.mistakes

    def only(self, *names: str) -> "FaultyBpe":
        return FaultyBpe(tuple(mistake for mistake in self.made if mistake[0] in names))

    def refuse_empty(self, given: Sequence[object]) -> None:
        if "empty-input" in self and not given:
            raise Crash

    def symbols(self, chunk: str) -> list[int]:
        if self.mistakes.get("characters") == "whole":
            return [ord(c) if c.isascii() else -ord(c) for c in chunk]
        if "characters" in self:
            return list(map(ord, chunk))
        if "signed-bytes" in self:
            return list(memoryview(chunk.encode()).cast("b"))
        return list(chunk.encode())

    def count_pairs(self, ids: Sequence[int]) -> Counter[Pair]:
        pairs = list(pairwise(ids))
        if ids and "count-past-end" in self:
            raise Crash("IndexError")
        if ids and "count-wraps" in self:
            pairs.insert(0, (ids[-1], ids[0]))
        if "count-misses-last" in self:
            del pairs[-1:]
        if "count-steps-by-two" in self:
            del pairs[1::2]
        if "count-no-overlap" in self:
            apart = Counter(pair for _, run in groupby(pairwise(ids)) for pair in [*run][::2])
            return Counter({pair: apart[pair] for pair in pairs})
        return Counter(dict.fromkeys(pairs, 1) if "count-once" in self else pairs)

    def merge(self, ids: Sequence[int], pair: Pair, new_id: int) -> list[int]:
        if self.mistakes.keys().isdisjoint(MERGING):
            return reference.merge(list(ids), pair, new_id)
        if "right-to-left" in self:
            return reference.merge(list(ids)[::-1], pair[::-1], new_id)[::-1]
        starts = [at for at, found in enumerate(pairwise(ids)) if found == pair]
        if "misses-last" in self and starts[-1:] == [len(ids) - 2]:
            starts.pop()
        if "first-only" in self:
            del starts[1:]
        if "overlap" not in self and "keeps-second" not in self:
            for at in starts:
                if at + 1 in starts:
                    starts.remove(at + 1)
        merged = list(ids)
        for at in starts:
            merged[at] = new_id
        if "keeps-second" not in self:
            for at in sorted({at + 1 for at in starts}.difference(starts), reverse=True):
                del merged[at]
        if ids and len(ids) - 2 not in starts:  # the last id stands alone
            past_end = self.mistakes.get("past-end")
            if past_end == "always" or (past_end and ids[-1] == pair[0]):
                raise Crash("IndexError")
            if "drops-last" in self:
                merged.pop()
        return merged

    def chunks(self, text: str, split: str, work: str) -> Sequence[str]:
        if split == "none" or self.mistakes.get("across-chunks") in ("everywhere", f"in {work}"):
            return [text]
        if "split-on-bytes" in self:
            characters = iter(text)
            masked = chunks_of(re.sub(r"[^\0-\x7f]", "!", text), split)
            return ["".join(islice(characters, len(chunk))) for chunk in masked]
        return chunks_of(text, self.mistakes.get("other-split", split))

    def segments(self, text: str, specials: Sequence[str]) -> list[tuple[str, bool]]:
        """The text cut at special tokens. True marks a special token."""
        if "no-specials" in self and not specials:
            return [(character, False) for character in text]
        if "specials-as-text" in self or not specials:
            return [(text, False)]
        order = self.mistakes.get("shorter-first")
        ordered = specials if order == "as given" else sorted(specials, key=len, reverse=not order)
        pattern = "|".join(ordered if "unescaped" in self else map(re.escape, ordered))
        parts = re.split(f"({pattern})", text)
        if self.mistakes.get("unescaped") == "looked up" and set(parts[1::2]) - set(specials):
            raise Crash("KeyError")
        if "specials-dropped" in self:
            is_joined = self.mistakes["specials-dropped"] == "joined"
            return [(part, False) for part in (["".join(parts[::2])] if is_joined else parts[::2])]
        return [(part, part in specials) for part in parts]

    def train(
        self, chunks: Sequence[str], count: int, tie_rule: str = "first"
    ) -> tuple[list[tuple[Pair, int]], dict[int, bytes]]:
        """Each merge with its id, and the bytes of every id."""
        return _remembered(self, tuple(chunks), count, tie_rule)

    def _train(
        self, chunks: Sequence[str], count: int, tie_rule: str
    ) -> tuple[list[tuple[Pair, int]], dict[int, bytes]]:
        tokens = dict(BYTES)
        corpus = list(map(self.symbols, dict.fromkeys(chunks) if "chunks-once" in self else chunks))
        if self.mistakes.get("characters") == "whole":
            tokens |= {id: chr(-id).encode() for ids in corpus for id in ids if id < 0}
        first_id = int(self.mistakes.get("first-id", 256))
        merges: dict[Pair, int] = {}
        counts: Counter[Pair] = Counter()
        miscounts, mismerges = (not self.mistakes.keys().isdisjoint(g) for g in (COUNTING, MERGING))
        for number in range(count + ("one-merge-more" in self) - ("one-merge-less" in self)):
            if not number or "stale-counts" not in self:
                count_in = (lambda ids: self.count_pairs(ids).elements()) if miscounts else pairwise
                counts = Counter(chain.from_iterable(map(count_in, corpus)))
            if not counts and "pairs-run-out" in self:
                raise Crash
            if not counts or ("stops-at-one" in self and max(counts.values()) < 2):
                break
            best = (min if "rarest-pair" in self else max)(counts.values())
            tied = [pair for pair in counts if counts[pair] == best]
            rule = self.mistakes.get("ties", tie_rule)
            pair = (
                max(counts)
                if "ignores-counts" in self
                else self._settle(tied, tokens, rule, number, corpus)
            )
            self._look_up(pair, tokens)
            del counts[pair]
            merges[pair] = id = first_id + number
            tokens[id] = tokens.get(pair[0], b"?") + tokens.get(pair[1], b"?")
            corpus = [
                self.merge(ids, pair, id)
                if mismerges or (pair[0] in ids and pair[1] in ids)
                else ids
                for ids in corpus
                if len(ids) > 1 or miscounts or mismerges  # only a mistake finds more in one id
            ]
        return list(merges.items()), tokens

    def _settle(
        self,
        tied: list[Pair],
        tokens: dict[int, bytes],
        rule: str,
        number: int,
        corpus: list[list[int]],
    ) -> Pair:
        def spelled(pair: Pair) -> BytePair:
            return tokens.get(pair[0], b"?"), tokens.get(pair[1], b"?")

        def first_to_the_top() -> Pair:
            ends = {pair: at for at, pair in enumerate(chain.from_iterable(map(pairwise, corpus)))}
            return min(tied, key=lambda pair: ends.get(pair, 0))

        rules: dict[str, Callable[[], Pair]] = {
            "first": lambda: tied[0],
            "last": lambda: tied[-1],
            "lowest-ids": lambda: min(tied),
            "highest-ids": lambda: max(tied),
            "greatest-bytes": lambda: max(tied, key=spelled),
            "least-bytes": lambda: min(tied, key=spelled),
            "greatest-joined": lambda: max(tied, key=lambda pair: b"".join(spelled(pair))),
            "first-to-the-top": first_to_the_top,
            "other": lambda: max(tied, key=lambda p: spelled(p) in self.followed[number:][:1]),
        }
        return rules[rule]()

    def _look_up(self, ids: Iterable[int], tokens: Mapping[int, bytes]) -> None:
        """Code that keeps a vocabulary crashes on a symbol that is not a byte."""
        variants = (self.mistakes.get(name, "") for name in ("characters", "signed-bytes"))
        if any("looked up" in variant for variant in variants) and set(ids) - tokens.keys():
            raise Crash

    def encode(self, chunks: Iterable[str], pairs: Sequence[Pair]) -> list[int]:
        """Pair k makes the id 256 + k."""
        merges = {pair: id for id, pair in enumerate(pairs, 256)}
        if self.mistakes.get("by-position") == "any parts" and "longest-match" not in self:
            merges = _from_any_parts(tuple(merges.items()))
        return [id for chunk in chunks for id in self._encode(chunk, merges)]

    def _encode(self, chunk: str, merges: dict[Pair, int]) -> list[int]:
        ids = self.symbols(chunk)
        if self.mistakes.get("characters") == "whole" and not chunk.isascii():
            raise Crash("KeyError")
        self._look_up(ids, BYTES)
        position = self.mistakes.get("by-position")
        if "longest-match" in self:
            return _longest_matches(chunk.encode(), list(tokens_of(merges.items()).values()))
        if position and position != "everywhere":
            return _merge_from_the_left(ids, merges, position)
        if self.mistakes.get("latest-first") == "one pass" or "shortest-first" in self:
            tokens = tokens_of(merges.items())
            by_length = sorted(merges, key=lambda pair: len(tokens.get(merges[pair], b"")))
            for pair in by_length if "shortest-first" in self else reversed(merges):
                ids = self.merge(ids, pair, merges[pair])
            return ids
        for _ in range(len(ids) + 2):
            if len(ids) < 2 and "short-input" in self:
                raise Crash
            counts = Counter(filter(merges.__contains__, pairwise(ids)))
            if not counts:
                return ids
            if "by-frequency" in self:
                pair = max(counts, key=counts.__getitem__)
            elif position:
                pair = next(iter(counts))
            else:
                pair = (max if "latest-first" in self else min)(counts, key=merges.__getitem__)
            ids = self.merge(ids, pair, merges[pair])
            if "one-merge-only" in self:
                return ids
        raise Crash("EndlessLoop")

    def decode(self, tokens: Sequence[bytes]) -> str:
        self.refuse_empty(tokens)
        if "byte-as-character" in self:
            return b"".join(tokens).decode("latin-1")
        errors = self.mistakes.get("token-by-token", "replace")
        if "strict-decoding" in self or "drops-broken" in self:
            errors = "strict" if "strict-decoding" in self else "ignore"
        parts = tokens if "token-by-token" in self else [b"".join(tokens)]
        try:
            return "".join(part.decode("utf-8", errors) for part in parts)
        except UnicodeDecodeError:
            raise Crash("UnicodeDecodeError") from None


_remembered = lru_cache(maxsize=2048)(FaultyBpe._train)


def tokens_of(merges: Iterable[tuple[Pair, int]]) -> dict[int, bytes]:
    """A student's merges may name ids that do not exist, or double a token without end."""
    tokens = dict(BYTES)
    for (left, right), id in merges:
        if left in tokens and right in tokens and id not in tokens:
            tokens[id] = (tokens[left] + tokens[right])[:_LONGEST_TOKEN]
    return tokens


@lru_cache(maxsize=16)
def _from_any_parts(merges: tuple[tuple[Pair, int], ...]) -> dict[Pair, int]:
    """Any two tokens join if they spell a third, as where only ranks are given."""
    id_of = {token: id for id, token in tokens_of(merges).items()}
    cuts = ((token[:at], token[at:]) for token in id_of for at in range(1, len(token)))
    return {(id_of[a], id_of[b]): id_of[a + b] for a, b in cuts if {a, b} <= id_of.keys()}


def _merge_from_the_left(ids: list[int], merges: Mapping[Pair, int], variant: str) -> list[int]:
    """The variants differ in where the scan goes on after a merge."""
    before, at = len(ids), 0
    while at < len(ids) - 1:
        if (new_id := merges.get((ids[at], ids[at + 1]))) is None:
            at += 1
        else:
            ids[at : at + 2] = [new_id]
            at = {"restart": 0, "any parts": 0, "stay": at}.get(variant, at + 1)
    goes_on = variant == "passes" and len(ids) < before
    return _merge_from_the_left(ids, merges, variant) if goes_on else ids


def _longest_matches(data: bytes, tokens: list[bytes]) -> list[int]:
    ids = []
    while data:
        longest = max(filter(data.startswith, tokens), key=len)
        ids.append(tokens.index(longest))
        data = data[len(longest) :]
    return ids
