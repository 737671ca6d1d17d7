"""The tokenizer of Stanford CS336's first assignment."""

import io
import re
from collections.abc import Iterable, Iterator
from random import Random

from bpe.splitting.named import PATTERNS
from bpe.teaching.lab import answers, mistakes
from bpe.teaching.lab.answers import literal
from bpe.teaching.lab.cases import Case, with_useful_merges
from bpe.teaching.lab.exercise import Check, Lab, Script, Stage
from bpe.teaching.lab.exercises import samples
from bpe.teaching.lab.exercises.samples import END, listed
from bpe.teaching.lab.exercises.texts import STORIES
from bpe.teaching.lab.faulty_bpe import BYTES, Crash, FaultyBpe
from bpe.teaching.lab.protocol import Call

STARTER = f'''\
import regex as re

GPT2_PATTERN = r"""{PATTERNS["gpt2"]}"""


def train_bpe(input_path, vocab_size, special_tokens):
    """Train on a UTF-8 text file. Return the vocabulary and the merges.

    The vocabulary is {{id: bytes}}. The merges are [(bytes, bytes)], in the order of learning.
    """
    raise NotImplementedError


class Tokenizer:
    def __init__(self, vocab, merges, special_tokens=None):
        """`vocab` and `merges` are as `train_bpe` returns them."""
        raise NotImplementedError

    def encode(self, text):
        """Return the list of ids of a string."""
        raise NotImplementedError

    def encode_iterable(self, lines):
        """Yield the ids of all the lines joined, without reading them all first."""
        raise NotImplementedError

    def decode(self, ids):
        """Return the string that a list of ids stands for."""
        raise NotImplementedError
'''

TRAIN = ("train_bpe", "run_train_bpe", "train_bpe_tokenizer")
TOKENIZER = ("Tokenizer", "BPETokenizer", "BpeTokenizer")

_READ_AHEAD = 1_200_000  # characters. The course's test allows a megabyte of memory
_LIKE_GPT2, _REVERSED = 1, 2  # numberings of a vocabulary
_ODD = "accents, or unusual spaces, digits and marks"

_has_pairs = samples.has_pairs("gpt2", "greatest-bytes")


def _with_pairs(cases: Iterable[Case], specials: tuple[str, ...] = (END,)) -> Iterator[Case]:
    within = (
        samples.within_pairs(case._replace(specials=specials), "gpt2", "greatest-bytes")
        for case in cases
    )
    return (case for case in within if case.merge_count)


def _unmixed(text: str) -> str:
    """A word with characters beyond ASCII keeps only those."""
    return re.sub(r"\S+", lambda word: re.sub(r"[!-~]", "", word[0]) or word[0], text)


def _is_ordinary_training(case: Case) -> bool:
    is_plain = case.corpus == _unmixed(case.corpus) and not samples.has_run(case.corpus)
    return is_plain and case.specials[:1] == (END,) and _has_pairs(case)


def _training_cases(random: Random) -> Iterator[Case]:
    """As in the course's tests: real words, and its special token between the documents."""
    yield Case(corpus=f"low low lower{END}low lowest", merge_count=3, specials=(END,))
    corpora = [
        END.join(["to", "no", "to", "no", "to", "no go, no go"]),
        "é or é or 猫 or 猫 (in 1987), (in 1987).\nIt's so.\nIt's so.",
        *(samples.phrase(random, words) for words in (12, 16, 24, 32, 48)),
    ]
    yield from _with_pairs(Case(corpus=_unmixed(text), merge_count=20) for text in corpora)
    yield from _with_pairs([Case(corpus=corpora[0], merge_count=2)], (END, "<|pad|>"))
    corpus = _unmixed(f"\n{END}\n".join(STORIES))
    yield samples.REAL_TRAINING._replace(corpus=corpus, specials=(END,))


def _training_on_runs(random: Random) -> Iterator[Case]:
    """Fast trainers often miscount here by one or two, and the course's tests do not notice."""
    corpora = ("aaa aaa aaaa bb bb", "abab abab ba ba", "training in the rain, training again")
    drawn = (case for case in samples.small_training(random, 10) if case.corpus.isascii())
    return _with_pairs([*(Case(corpus=corpus, merge_count=6) for corpus in corpora), *drawn])


def _training_on_specials(_: Random) -> Iterator[Case]:
    for specials in (*samples.SPECIALS[1:], ("<s>", "<s>ab"), ("<s>ab", "<s>")):
        corpus = f"cd{specials[-1]}cd{specials[0]}cd<axb>" * 2
        yield from _with_pairs([Case(corpus=corpus, merge_count=8)], specials)


def _train_script(case: Case) -> Script:
    size, specials = 256 + len(case.specials) + case.merge_count, list(case.specials)
    code = f"# The file holds {literal(case.corpus)}\ntrain_bpe(path, {size}, {specials})"
    return Script([Call(TRAIN, (case.corpus, size, specials), feed="path")], code)


def _train(case: Case, faulty: FaultyBpe) -> answers.VocabAndMerges:
    count = case.merge_count + 256 * ("size-as-merges" in faulty)
    if "size-as-merges" in faulty or "specials-not-counted" in faulty:
        count += len(case.specials)
    faulty.refuse_empty(case.corpus)
    segments = faulty.segments(case.corpus, case.specials)
    if faulty.mistakes.get("unescaped") == "split":  # without a group, the matches are dropped
        segments = segments[::2]
    chunks = [
        chunk
        for segment, is_special in segments
        if not is_special
        for chunk in faulty.chunks(segment, "gpt2", "training")
    ]
    learned, tokens = faulty.train(chunks, count, "greatest-bytes")
    merges = [(tokens.get(left, b"?"), tokens.get(right, b"?")) for (left, right), _ in learned]
    specials = [] if "specials-not-in-vocab" in faulty else map(str.encode, case.specials)
    return answers.VocabAndMerges(merges, sorted([*specials, *map(b"".join, merges)]))


def _extra_tokens(case: Case) -> list[bytes]:
    """The course's tests always give a vocabulary that ends with its special token."""
    return [*map(b"".join, case.merges), *map(str.encode, dict.fromkeys((END, *case.specials)))]


def _vocab(case: Case, _: FaultyBpe | None = None) -> dict[int, bytes]:
    single = samples.SHUFFLED_BYTES if case.numbering == _LIKE_GPT2 else BYTES.values()
    tokens = [*single, *_extra_tokens(case)]
    return dict(enumerate(reversed(tokens) if case.numbering == _REVERSED else tokens))


def _tokenizer_script(case: Case, last: Call, code: str, new: tuple[str, ...] = ()) -> Script:
    specials = [*case.specials, *new]
    arguments = (_vocab(case), list(case.merges), *([specials] * bool(specials)))
    single = "[bytes([b]) for b in range(256)]"
    if case.numbering == _LIKE_GPT2:
        single = "[b'!', b'\"', ...]  # the 256 bytes, in GPT-2's order"
    lines = [
        f"tokens = {single}",
        f"tokens += {literal(_extra_tokens(case))}",
        f"vocab = dict(enumerate(tokens{'[::-1]' * (case.numbering == _REVERSED)}))",
        f"tokenizer = Tokenizer(vocab, {', '.join(map(literal, arguments[1:]))})",
    ]
    return Script([Call(TOKENIZER, arguments), last], "\n".join([*lines, code]))


def _numbered(cases: Iterable[Case]) -> Iterator[Case]:
    return (case._replace(numbering=_LIKE_GPT2 * (n % 2)) for n, case in enumerate(cases))


def _encoding_cases(random: Random) -> Iterator[Case]:
    yield Case(merges=((b"a", b" "), (b" ", b"a"), (b" a", b"t")), text="a cat at")
    yield from map(samples.with_merges, samples.letter_encoding(random, 0))
    yield from _numbered(samples.real_encoding(random))


def _odd_encoding(random: Random) -> Iterator[Case]:
    yield from map(samples.with_merges, samples.letter_encoding(random, 20))
    for text in (END, *samples.odd_texts(random, 12)):
        yield Case(merges=samples.learned(text, 10 if text == END else 30), text=text)


def _encode_script(case: Case, new: tuple[str, ...] = ()) -> Script:
    code = f"tokenizer.encode({literal(case.text)})"
    return _tokenizer_script(case, Call(("encode",), (case.text,)), code, new)


def _encode(case: Case, faulty: FaultyBpe) -> list[int]:
    return samples.encode(case, faulty, "gpt2", {token: id for id, token in _vocab(case).items()})


def _decoding_cases(random: Random) -> Iterator[Case]:
    yield Case(merges=((b"c", b"a"), (b"ca", b"f")), tokens=(b"caf", b"\xc3", b"\xa9"))
    yield from _numbered(samples.whole_tokens(samples.real_encoding(random)))


def _decode_script(case: Case) -> Script:
    ids = samples.ids_of(case, _vocab(case))
    return _tokenizer_script(case, Call(("decode",), (ids,)), f"tokenizer.decode({literal(ids)})")


def _with_merges(cases: Iterable[Case]) -> Iterator[Case]:
    """Some of these merges would reach into a special token."""
    merges = ((b"a", b"b"), (b"\n", b"\n"), (b" ", b"<"), (b"<", b"|"))
    return _numbered(case._replace(merges=merges) for case in cases)


def _special_cases(random: Random) -> Iterator[Case]:
    yield Case(merges=((b"a", b"b"),), specials=(END,), text=f"ab{END}a")
    # The course tests the first pair. The others are for code that keeps them in a set.
    doubled = [(token, token * 2) for token in (END, "<|a|>", "<|b|>", "<|c|>", "<|d|>", "<|e|>")]
    yield from _with_merges(samples.texts_with_specials(random, samples.SPECIALS[:2]))
    yield from (Case(specials=pair, text=f"a{pair[1]}b{pair[0]}") for pair in doubled)


def _special_tokens(random: Random) -> Iterator[Case]:
    for case in _special_cases(random):
        tokens = tuple(map(_vocab(case).__getitem__, _encode(case, FaultyBpe())))
        yield case._replace(text="", tokens=tokens)


def _round_trip_script(case: Case) -> Script:
    code = f"tokenizer.decode(tokenizer.encode({case.text!r}))"
    return _tokenizer_script(case, Call(("decode",), (case.text,), feed="encoded"), code, _NEW)


def _round_trip(case: Case, faulty: FaultyBpe) -> str:
    return case.text.replace(_NEW[0], "") if "new-special-lost" in faulty else case.text


def _stream_cases(random: Random) -> Iterator[Case]:
    """As in the course's tests, no chunk runs from one line into the next."""
    merges = samples.english_merges()
    yield Case(merges=((b"a", b"b"), (b" ", b"ab")), text="ab ab\nab\n")
    for number in range(8):
        specials = (END,) * (number % 2)
        lines = [samples.phrase(random, 4).replace("\n", ""), *specials, samples.compounds(random)]
        text = "\n".join(line.replace("\n", "") for line in lines) + "\n" * (number != 1)
        yield with_useful_merges(Case(merges=merges, specials=specials, text=text))
    # Code that reads blocks of a fixed size would cut a word here.
    text = f"\n{END}\n".join(STORIES * 3).replace("\n\n", "\n")
    yield Case(merges=merges[:40], specials=(END,), text=text, numbering=_LIKE_GPT2)


def _whitespace_streams(random: Random) -> Iterator[Case]:
    yield Case(merges=((b"\n", b"\n"),), text="b\n\n\nc")
    merges = ((b"\n", b"\n"), (b"\n", b" "), (b" ", b"a"), (b"a", b"b"), (b" ", b"\n"))
    yield from (Case(merges=merges, text=text) for text in ("", "ab", "\n", "ab\n\n", " a\n ab "))
    for number in range(20):
        specials = (END,) * (number % 2)
        parts = random.choices(["ab", "a", "é", " ", " ", "\n", "\n", "\n", *specials], k=12)
        yield Case(merges=merges, specials=specials, text="".join(parts))


def _lines(case: Case) -> list[str]:
    return io.StringIO(case.text).readlines()


def _file_script(case: Case) -> Script:
    code = f"list(tokenizer.encode_iterable(io.StringIO({literal(case.text)})))"
    return _tokenizer_script(case, Call(("encode_iterable",), (case.text,), feed="file"), code)


def _lines_script(case: Case) -> Script:
    code = f"list(tokenizer.encode_iterable(iter({_lines(case)})))"
    return _tokenizer_script(case, Call(("encode_iterable",), (_lines(case),), feed="lines"), code)


def _stream(case: Case, faulty: FaultyBpe) -> list[int]:
    texts = _lines(case) if "line-by-line" in faulty else [case.text]
    return [id for text in texts for id in _encode(case._replace(text=text), faulty)]


def _first_id_script(case: Case) -> Script:
    call = Call(("encode_iterable",), (case.text, _READ_AHEAD), feed="long file")
    file = f"file = io.StringIO({case.text!r} * {_READ_AHEAD // len(case.text) + 1})"
    return _tokenizer_script(case, call, f"{file}\n[next(tokenizer.encode_iterable(file))]")


def _first_id(case: Case, faulty: FaultyBpe) -> list[int]:
    if "not-lazy" in faulty:
        raise Crash("ReadTooFar")
    return _encode(case, faulty)[:1]


_NEW = ("<|new|>",)
_ENCODING = (*mistakes.ENCODING, *mistakes.SPLITTING, "byte-as-id", "no-specials")

_TRAINS = Check(
    _training_cases,
    _train_script,
    _train,
    answers.TRAINED,
    (
        *(*mistakes.TRAINING, *mistakes.SPLITTING, "unescaped", "specials-as-text"),
        *("specials-dropped", "specials-not-counted", "specials-not-in-vocab"),
        *("size-as-merges", "chunks-once", "pairs-run-out"),
    ),
    accepts=_is_ordinary_training,
    excused=("changed argument",),
)
_ENCODES = Check(_encoding_cases, _encode_script, _encode, answers.IDS, _ENCODING, _vocab)
_DECODES = Check(
    _decoding_cases,
    _decode_script,
    lambda case, faulty: faulty.decode(case.tokens),
    answers.TEXT,
    mistakes.DECODING,
    accepts=lambda case: samples.is_utf8(b"".join(case.tokens)),
)
_KEEPS_SPECIALS = _ENCODES._replace(
    cases=_special_cases,
    mistakes=(*mistakes.SPECIALS, *_ENCODING),
    accepts=lambda case: bool(case.specials),
)
_STREAMS = _ENCODES._replace(
    cases=_stream_cases,
    script=_file_script,
    answer=_stream,
    mistakes=_KEEPS_SPECIALS.mistakes,
    accepts=lambda case: not re.search(r"\s\n|\n\s", case.text),
)

_TRAIN = Stage(
    "train",
    "Train",
    (
        "Write `train_bpe(input_path, vocab_size, special_tokens)`. Read the file, and cut it at "
        "the special tokens, which take no part in training. Cut the rest into "
        "chunks with `GPT2_PATTERN`.",
        "Start from UTF-8 bytes, and merge the most frequent pair inside the chunks, again and "
        "again. Of equally frequent pairs, take the greatest, as Python compares two tuples of "
        "bytes. Stop when the vocabulary is full.",
        "`vocab_size` counts the 256 bytes, the special tokens and the merged tokens. Return the "
        "vocabulary and the merges. The ids run from 0, in an order that you choose.",
    ),
    (
        "Count each distinct chunk once, and keep how often it occurs. That is much faster.",
        "What does `|` mean in a pattern? And what does an empty pattern match?",
        "`max` can compare by a tuple: first by the count, and then by the pair.",
    ),
    (
        _TRAINS,
        _TRAINS.at_edge(
            "letters that repeat, as in `aaa` or `abab`",
            _training_on_runs,
            *(*mistakes.COUNTING, *mistakes.MERGING, "ties"),
            accepts=lambda case: case.specials == (END,) and _has_pairs(case),
            costs="exception",
        ),
        _TRAINS.at_edge(
            "more merges than pairs",
            lambda random: (c._replace(specials=(END,)) for c in samples.running_out(random)),
            *mistakes.RUNNING_OUT,
            accepts=lambda case: bool(case.specials and case.corpus and case.merge_count),
        ),
        _TRAINS.at_edge(
            "an empty file",
            listed(Case(merge_count=1, specials=(END,))),
            "empty-input",
            accepts=lambda case: False,
        ),
        _TRAINS.at_edge(
            "no special tokens",
            listed(Case(corpus="ab ab", merge_count=1), Case(corpus="é é é", merge_count=2)),
            "no-specials",
            accepts=_has_pairs,
        ),
        _TRAINS.at_edge(
            "other special tokens",
            _training_on_specials,
            *("unescaped", "shorter-first"),
            accepts=lambda case: bool(case.specials) and _has_pairs(case),
        ),
        _TRAINS.at_edge(
            _ODD,
            lambda random: _with_pairs(
                Case(corpus=f"{text}{END}{text}", merge_count=40)
                for text in ("café", *samples.odd_texts(random, 0))
            ),
            *(*mistakes.SPLITTING, "split-on-bytes"),
            accepts=lambda case: case.specials == (END,) and _has_pairs(case),
        ),
    ),
)

_ENCODE = Stage(
    "encode",
    "Encode",
    (
        "Write the class `Tokenizer` and its method `encode(text)`. Cut the text into chunks with "
        "`GPT2_PATTERN`. In each chunk, apply the merges in the order of the list.",
        "The ids come from `vocab`, where a byte's id may differ from its value.",
    ),
    (
        "Work with bytes all the way, and look up the ids only at the end.",
        "A dictionary from each pair to its place in the list tells you which merge comes first.",
    ),
    (
        _ENCODES,
        _ENCODES.at_edge(_ODD, _odd_encoding, *_ENCODING, "split-on-bytes"),
        _ENCODES.at_edge(
            "ids that do not follow the order of the merges",
            lambda random: (
                samples.with_merges(case)._replace(numbering=_REVERSED)
                for case in samples.letter_encoding(random, 6)
            ),
        ),
    ),
    clears=_ENCODING,
)

_DECODE = Stage(
    "decode",
    "Decode",
    (
        "Write the method `decode(ids)`. A character can be cut across tokens. Bytes that do not "
        "make a whole character become the replacement character U+FFFD.",
    ),
    ("Read about the `errors` argument of `bytes.decode`.",),
    (
        _DECODES,
        _DECODES.at_edge(
            "bytes that are not whole characters",
            listed(*(Case(tokens=samples.single_bytes(data)) for data in samples.BROKEN)),
            *mistakes.DECODING,
            costs="exception",  # the handout only recommends U+FFFD, but its tests cut characters
        ),
    ),
    clears=mistakes.DECODING,
)

_SPECIAL = Stage(
    "special",
    "Special tokens",
    (
        "Make `encode` keep each of `special_tokens` as one token. They are strings. If `vocab` "
        "lacks the UTF-8 bytes of one, add them with the next id.",
        "Where two special tokens start at the same place, the longer one wins.",
    ),
    (
        "Cut the text at the special tokens before you cut it into chunks.",
        "Which of two alternatives does a pattern try first?",
        "`re.split` keeps the separators if the pattern is inside a group.",
    ),
    (
        _KEEPS_SPECIALS,
        _DECODES._replace(cases=_special_tokens),
        Check(listed(), _round_trip_script, _round_trip, answers.TEXT, ()).at_edge(
            "a special token that the vocabulary lacks",
            listed(Case(text=f"a{_NEW[0]}b"), Case(text=f"\0{_NEW[0]}{END}")),
            "new-special-lost",
            costs="wrong answer",  # the course's tests allow an error, but no course allows a loss
        ),
        _KEEPS_SPECIALS.at_edge(
            "other special tokens",
            lambda random: _with_merges(
                samples.texts_with_specials(random, [*samples.SPECIALS[2:], ("<s><s>", "<s>")])
            ),
            *("unescaped", "shorter-first"),
            accepts=_KEEPS_SPECIALS.accepts,
        ),
    ),
    clears=mistakes.SPECIALS,
)

_STREAM = Stage(
    "stream",
    "Encode a stream",
    (
        "Write the generator `encode_iterable(lines)`, for a file that is too large for memory. It "
        "gets an open file, or other lines with their line ends, and yields the ids that "
        "`encode` gives for the whole text.",
        f"It must yield its first id before it has read {_READ_AHEAD:,} characters.",
    ),
    (
        "`yield from` passes on all the ids of one line.",
        "A chunk of whitespace can go on in the next line. To be exact, hold that part back.",
    ),
    (
        _STREAMS,
        Check(listed(), _first_id_script, _first_id, answers.IDS, ()).at_edge(
            "a very long file",
            listed(Case(text=f"{'one line of a long file, ' * 8}\n{END}\n", specials=(END,))),
            "not-lazy",
            accepts=lambda case: False,
            costs="exception",
        ),
        _STREAMS._replace(script=_lines_script).at_edge(
            "unusual line ends", _whitespace_streams, "line-by-line"
        ),
    ),
)

LAB = Lab(
    "cs336",
    "Stanford CS336's tokenizer",
    "A trainer and a tokenizer with the interface of the course's first assignment.",
    STARTER,
    (_TRAIN, _ENCODE, _DECODE, _SPECIAL, _STREAM),
    (TRAIN, TOKENIZER),
    _TRAINS,
    split="gpt2",
    tie_rule="greatest-bytes",
    adapters={TRAIN[0]: "run_train_bpe", TOKENIZER[0]: "get_tokenizer"},
)
