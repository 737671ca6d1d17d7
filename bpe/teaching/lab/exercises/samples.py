"""The inputs that the labs share. Few letters make the repeats, overlaps and ties that matter."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from random import Random

import bpe
from bpe.reference import Pair
from bpe.teaching.lab.cases import BytePair, Case, with_useful_merges
from bpe.teaching.lab.exercise import Cases
from bpe.teaching.lab.exercises.texts import NOTES, STORIES, UNSEEN
from bpe.teaching.lab.faulty_bpe import BYTES, Crash, FaultyBpe, chunks_of

WIKIPEDIA = "aaabdaaabac"
END = "<|endoftext|>"
# More merges than there are bytes. Each of them still joins a pair that occurs twice.
REAL_TRAINING = Case(corpus="\n".join(STORIES), merge_count=260)

# GPT-2 and cl100k number the printable bytes first, so "!" is 0.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
SHUFFLED_BYTES = [BYTES[value] for value in _PRINTABLE + sorted(BYTES.keys() - _PRINTABLE)]

_ALPHABETS = ("ab", "abc", "aab ", "abcd", "aé", "éèa ", "a猫犬", "a🐳\n", "aA\0\x7f")
SHORT_TEXTS = (
    *("", "a", "?", "aa", "aaa", "aaaa", "ab", "aba"),
    *("é", "猫", "🐳", " a ", "a\n", "Aa", "e\u0301"),
)
# Between them, these reach every branch of GPT-2's and GPT-4's patterns.
_FRAGMENTS = (
    *("a", "b", "ab", "the", "The", "é", "猫", "e\u0301", "🐳", "_", "1", "12", "1212", "²"),
    *("'s", "'S", "'d", "'m", "'t", "'ll", "'LL", "'ve", "'re", "'", "!", "?!", ".", "("),
    *(" ", " ", " ", " ", "  ", "\n", "\n\n", "\t", "\u00a0"),
)
_SPLIT_EDGES = (
    "a'sa'da'ma'ta'lla'vea'rea",
    "A'SA'DA'MA'TA'LLA'VEA'REA",
    "a  b   c \n d\n\n\ne  ",
    "1212121 12 a12 ²²²²",
    "(a) a!! ?!\n\n_a \ta",
    " Xé猫 e\u0301e\u0301 🐳🐳 X!X\nX",
)
_WORDS = "\n".join(STORIES).split(" ")


def listed(*cases: Case) -> Cases:
    return lambda _: cases


def letters(random: Random, longest: int = 24) -> str:
    return "".join(random.choices(random.choice(_ALPHABETS), k=random.randint(2, longest)))


def phrase(random: Random, words: int = 8) -> str:
    start = random.randrange(len(_WORDS) - words)
    return " ".join(_WORDS[start : start + words])


def compounds(random: Random) -> str:
    """Words that no corpus holds. In them, merges compete for the same letters."""
    return " ".join("".join(random.sample(_WORDS, 2)) for _ in range(3))


def odd_texts(random: Random, count: int) -> Iterator[str]:
    """Text whose chunks matter. A few fragments are drawn again and again, so chunks repeat."""
    yield from _SPLIT_EDGES
    for _ in range(count):
        yield "".join(random.choices([*random.sample(_FRAGMENTS, 5), " "], k=random.randint(2, 14)))


def has_run(text: str) -> bool:
    """Whether a pair can overlap or follow itself, as in `aaa` and `abab`."""
    return bool(re.search(rb"(?s)(.)\1\1|(\S{2,12})\2|\s\s\s|\s | \s", text.encode()))


def within_pairs(case: Case, split: str, tie_rule: str = "first") -> Case:
    """With no more merges than there are pairs that occur twice, as in any real training."""
    pieces = re.split("|".join(map(re.escape, case.specials)) or "(?!)", case.corpus)
    chunks = [chunk for piece in pieces for chunk in chunks_of(piece, split)]
    merges, _ = FaultyBpe((("stops-at-one", ""),)).train(chunks, case.merge_count, tie_rule)
    return case._replace(merge_count=len(merges))


def has_pairs(split: str, tie_rule: str = "first") -> Callable[[Case], bool]:
    return lambda case: case.merge_count > 0 and within_pairs(case, split, tie_rule) == case


def learned(text: str, count: int) -> tuple[BytePair, ...]:
    """Merges learned without a split, so that some would cross the edge of a chunk."""
    merges, tokens = FaultyBpe().train([text], count)
    return tuple((tokens[left], tokens[right]) for (left, right), _ in merges)


@cache
def real_merges(split: str) -> tuple[BytePair, ...]:
    """Nearly as many as the texts give."""
    trained = bpe.train("\n".join([*STORIES, NOTES, NOTES]), merges=800, split=split)
    return tuple((trained.tokens[left], trained.tokens[right]) for left, right in trained.merges)


@cache
def english_merges() -> tuple[BytePair, ...]:
    """Without those that join an ASCII letter to another, which CS336's tests never need."""
    joined = ((pair, pair[0] + pair[1]) for pair in real_merges("gpt2"))
    return tuple(pair for pair, token in joined if token.isascii() or not re.search(rb"\w", token))


@lru_cache(maxsize=256)
def numbered(merges: tuple[BytePair, ...]) -> tuple[list[Pair], dict[int, bytes]]:
    """The merges as pairs of ids from 256 up, and the bytes of every id."""
    tokens = BYTES | {id: left + right for id, (left, right) in enumerate(merges, 256)}
    ids = {token: id for id, token in tokens.items()}
    return [(ids[left], ids[right]) for left, right in merges], tokens


def encode(case: Case, faulty: FaultyBpe, split: str, vocab: dict[bytes, int]) -> list[int]:
    """With the ids of a vocabulary, which also has the special tokens."""
    faulty.refuse_empty(case.text)
    pairs, tokens = numbered(case.merges)
    ids = []
    for segment, is_special in faulty.segments(case.text, case.specials):
        if is_special:
            ids.append(vocab[segment.encode()])
            continue
        encoded = faulty.encode(faulty.chunks(segment, split, "encoding"), pairs)
        if not tokens.keys() >= set(encoded):
            raise Crash
        ids += (id if id < 256 and "byte-as-id" in faulty else vocab[tokens[id]] for id in encoded)
    return ids


def ids_of(case: Case, tokens: dict[int, bytes]) -> list[int]:
    ids = {token: id for id, token in tokens.items()}
    return [ids[token] for token in case.tokens]


def small_training(random: Random, count: int) -> Iterator[Case]:
    for _ in range(count):
        yield Case(corpus=letters(random), merge_count=random.randint(1, 8))
    for words in (6, 12, 24, 48):
        yield Case(corpus=phrase(random, words), merge_count=words // 2)


def running_out(_: Random) -> Iterator[Case]:
    yield from (Case(corpus=text, merge_count=3) for text in ("ab", "a", "aaa", "é", "abc abd"))
    yield Case(corpus="abcdef", merge_count=258)


def letter_encoding(random: Random, count: int) -> Iterator[Case]:
    """The merges come from another text than the one to encode, or their order would not show."""
    yield Case(corpus="bc1bc2bc3ab4ab", merge_count=2, text="ababc")
    yield Case(corpus="abc1abc2abc3cd4cd", merge_count=3, text="abcd")
    for _ in range(count):
        alphabet = random.choice(_ALPHABETS)
        corpus, text = ("".join(random.choices(alphabet, k=k)) for k in (24, random.randint(2, 16)))
        yield Case(corpus=corpus, merge_count=random.randint(1, 8), text=text)


def with_merges(case: Case) -> Case:
    """For a task that is given its merges, in place of a corpus to learn them from."""
    return case._replace(corpus="", merge_count=0, merges=learned(case.corpus, case.merge_count))


def real_encoding(random: Random) -> Iterator[Case]:
    """Real text with a real vocabulary. The short texts get only the merges that they can use."""
    merges = english_merges()
    texts = (make(random) for _ in range(8) for make in (phrase, compounds))
    for text in (*SHORT_TEXTS, "the", "a\n\nb   c", "Wait... 1000", *texts):
        yield with_useful_merges(Case(merges=merges, text=text))
    yield Case(merges=merges, text=UNSEEN)
    # Real ranks are higher than any number that looks like infinity.
    filler = [(BYTES[left], BYTES[right]) for left in range(128, 228) for right in range(128, 228)]
    english = with_useful_merges(Case(merges=merges, text="the weathered lighthouse"))
    yield english._replace(merges=(*filler, *english.merges))


def whole_tokens(cases: Iterable[Case]) -> Iterator[Case]:
    """To decode: the tokens that each text is encoded to."""
    for case in cases:
        pairs, tokens = numbered(case.merges)
        ids = FaultyBpe().encode(chunks_of(case.text, "gpt2"), pairs)
        yield case._replace(text="", tokens=tuple(tokens[id] for id in ids))


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


BROKEN = (b"\xc3", b"a\x80\xff\0\xe7\x8c", b"\xf0\x9fa")


def single_bytes(data: bytes) -> tuple[bytes, ...]:
    return tuple(BYTES[value] for value in data)


SPECIALS = ((END,), (END, "<|pad|>"), ("<s>", "</s>"), ("[SEP]", "<a.b>", "<é>"))


def texts_with_specials(random: Random, sets: Iterable[Sequence[str]]) -> Iterator[Case]:
    for specials in map(tuple, sets):
        first, last = specials[0], specials[-1]
        texts = ["ab", first, f"a{last}b", first * 3, f"ab {first}\n\nab.{last}", "a|b<axb>"]
        for _ in range(3):
            parts = [*specials, first, "ab", " ", "é", "\n", "!", phrase(random, 2)]
            texts.append("".join(random.choices(parts, k=6)))
        yield from (Case(specials=specials, text=text) for text in texts)
