"""The classes of minbpe's exercise: basic, with a split, with special tokens, and GPT-4's."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import pairwise
from random import Random

from bpe.reference import Pair
from bpe.splitting.named import PATTERNS
from bpe.teaching.lab import answers, mistakes
from bpe.teaching.lab.answers import literal
from bpe.teaching.lab.cases import Case
from bpe.teaching.lab.exercise import Check, Lab, Script, Stage
from bpe.teaching.lab.exercises import samples
from bpe.teaching.lab.exercises.samples import END, listed
from bpe.teaching.lab.exercises.texts import NOTES, STORIES, UNSEEN
from bpe.teaching.lab.faulty_bpe import Crash, FaultyBpe, tokens_of
from bpe.teaching.lab.protocol import Call

STARTER = f'''\
import regex as re

GPT4_PATTERN = r"""{PATTERNS["gpt4"]}"""


class BasicTokenizer:
    def __init__(self):
        self.merges = {{}}  # {{(left, right): new_id}}, in the order of learning

    def train(self, text, vocab_size, verbose=False):
        """Learn merges until there are `vocab_size` tokens, the 256 bytes included."""
        raise NotImplementedError

    def encode(self, text):
        """Return the list of ids of a string."""
        raise NotImplementedError

    def decode(self, ids):
        """Return the string that a list of ids stands for."""
        raise NotImplementedError


class RegexTokenizer:
    def __init__(self):
        self.merges = {{}}

    def train(self, text, vocab_size, verbose=False):
        """Learn merges inside the chunks that GPT4_PATTERN finds."""
        raise NotImplementedError

    def register_special_tokens(self, special_tokens):
        """Remember special tokens, given as {{text: id}}."""
        raise NotImplementedError

    def encode(self, text, allowed_special="none"):
        """Return the list of ids. With allowed_special="all", special tokens get their own ids."""
        raise NotImplementedError

    def decode(self, ids):
        """Return the string that a list of ids stands for."""
        raise NotImplementedError


class GPT4Tokenizer:
    def __init__(self, ranks):
        """`ranks` is {{token's bytes: id}}, as in the file of cl100k."""
        raise NotImplementedError

    def encode(self, text):
        """Return the ids that GPT-4's tokenizer gives."""
        raise NotImplementedError

    def decode(self, ids):
        """Return the string that a list of ids stands for."""
        raise NotImplementedError
'''

_SPLITS = {"BasicTokenizer": "none", "RegexTokenizer": "gpt4"}
_REGISTER = ("register_special_tokens", "add_special_tokens")
_FIRST_SPECIAL_ID = 1000
_CL100K_SPECIALS = {
    END: 100257,
    "<|fim_prefix|>": 100258,
    "<|fim_middle|>": 100259,
    "<|fim_suffix|>": 100260,
    "<|endofprompt|>": 100276,
}
# In ASCII, so that its ids are whole characters under any tie rule.
_REAL_TRAINING = samples.REAL_TRAINING._replace(
    corpus=samples.REAL_TRAINING.corpus.encode("ascii", "replace").decode()
)
# What training can get wrong, in an object that does not show its merges.
_UNSEEN_TRAINING = (*mistakes.CHOOSING, "size-as-merges", "chunks-once")


def _specials(case: Case) -> dict[str, int]:
    return {text: id for id, text in enumerate(case.specials, _FIRST_SPECIAL_ID)}


def _after_training(name: str, case: Case, last: Call, code: str) -> Script:
    size = 256 + case.merge_count
    # The exercise says that RegexTokenizer "takes a regex pattern".
    make = Call((name,), (PATTERNS["gpt4"], "pat"), feed="if wanted")
    calls = [Call((name,), ()) if name == "BasicTokenizer" else make]
    calls.append(Call(("train",), (case.corpus, size)))
    lines = [f"tokenizer = {name}()", f"tokenizer.train({literal(case.corpus)}, {size})"]
    if case.specials:
        calls.append(Call(_REGISTER, (_specials(case),)))
        lines.append(f"tokenizer.{_REGISTER[0]}({_specials(case)})")
    return Script([*calls, last], "\n".join([*lines, f"tokenizer.{code}"]))


def _merges_script(name: str, case: Case) -> Script:
    return _after_training(name, case, Call(("merges",), is_optional=True), "merges")


def _train(name: str, case: Case, faulty: FaultyBpe) -> list[tuple[Pair, int]]:
    faulty.refuse_empty(case.corpus)
    count = case.merge_count + 256 * ("size-as-merges" in faulty)
    merges, _ = faulty.train(faulty.chunks(case.corpus, _SPLITS[name], "training"), count)
    return [(pair, id) for id, (pair, _) in enumerate(merges, 256)]


def _pairs(name: str, case: Case, faulty: FaultyBpe) -> list[Pair]:
    own = list(faulty.own_merges)
    return own or [pair for pair, _ in _train(name, case, faulty.only(*_UNSEEN_TRAINING))]


def _tokens(name: str, case: Case, faulty: FaultyBpe) -> dict[int, bytes]:
    tokens = tokens_of((pair, id) for id, pair in enumerate(_pairs(name, case, faulty), 256))
    return tokens | {id: text.encode() for text, id in _specials(case).items()}


def _encode(name: str, case: Case, faulty: FaultyBpe) -> list[int]:
    faulty.refuse_empty(case.text)
    pairs, ids = _pairs(name, case, faulty), []
    for segment, is_special in faulty.segments(case.text, case.specials):
        if is_special:
            ids.append(_specials(case)[segment])
        else:
            ids += faulty.encode(faulty.chunks(segment, _SPLITS[name], "encoding"), pairs)
    return ids


def _encode_script(name: str, case: Case, allowed: str = "") -> Script:
    options = {"allowed_special": allowed} if allowed else {}
    code = f"encode({literal(case.text)}{f', allowed_special={allowed!r}' * bool(allowed)})"
    call = Call(("encode",), (case.text,), options, "", allowed == "none", shows_merges=True)
    return _after_training(name, case, call, code)


def _decode_script(name: str, case: Case) -> Script:
    call = Call(("decode",), (list(case.ids),), shows_merges=True)
    return _after_training(name, case, call, f"decode({literal(list(case.ids))})")


def _decode(name: str, case: Case, faulty: FaultyBpe) -> str:
    tokens = _tokens(name, case, faulty)
    if set(case.ids) - tokens.keys():
        raise Crash
    return faulty.decode([tokens[id] for id in case.ids])


def _is_whole_text(name: str, case: Case) -> bool:
    """Whether the ids exist and make whole characters, under any tie rule."""
    tokens = _tokens(name, case, FaultyBpe())
    return (
        samples.has_pairs(_SPLITS[name])(case)
        and set(case.ids) <= tokens.keys()
        and (case.corpus.isascii() or max(case.ids, default=0) < 256)
        and samples.is_utf8(b"".join(tokens[id] for id in case.ids))
    )


def _with_pairs(name: str, cases: Iterable[Case]) -> Iterator[Case]:
    within = (samples.within_pairs(case, _SPLITS[name]) for case in cases)
    return (case for case in within if case.merge_count)


def _training_cases(name: str, random: Random) -> Iterator[Case]:
    if name == "RegexTokenizer":
        yield Case(corpus="a. a. a. ab ab", merge_count=2)
        yield from _with_pairs(name, [Case(corpus="(a2024.\n" * 2, merge_count=9)])
    yield Case(corpus=samples.WIKIPEDIA, merge_count=3)
    yield from _with_pairs(name, samples.small_training(random, 24))
    yield _REAL_TRAINING


def _encoding_cases(name: str, random: Random) -> Iterator[Case]:
    if name == "RegexTokenizer":
        yield Case(corpus="11 11", merge_count=1, text="111111")
        yield Case(corpus="a   b   c", merge_count=1, text="a  b")
    # minbpe's own tests encode the empty text and a single character.
    for text in ("aaabaa", samples.WIKIPEDIA, *samples.SHORT_TEXTS):
        yield Case(corpus=samples.WIKIPEDIA, merge_count=3, text=text)
    yield from _with_pairs(name, samples.letter_encoding(random, 24))
    for text in (UNSEEN, NOTES, STORIES[2]):
        yield _REAL_TRAINING._replace(text=text)


def _decoding_cases(name: str, random: Random) -> Iterator[Case]:
    for text in ("aaabé", "", "猫 🐳", samples.WIKIPEDIA):
        case = Case(corpus=samples.WIKIPEDIA, merge_count=1, text=text)
        yield case._replace(text="", ids=tuple(_encode(name, case, FaultyBpe())))
    for case in _with_pairs(name, samples.small_training(random, 12)):
        if case.corpus.isascii():
            yield case._replace(ids=tuple(range(256, 256 + case.merge_count)))
    ids = _encode(name, _REAL_TRAINING._replace(text=STORIES[0]), FaultyBpe())
    yield _REAL_TRAINING._replace(ids=tuple(ids))


def _odd_training(random: Random) -> Iterator[Case]:
    """Training until no pair is left twice shows where every chunk ends."""
    texts = (*samples.odd_texts(random, 10), "a\r\n\r\n b.\r\n\r \r")
    return _with_pairs("RegexTokenizer", (Case(corpus=f"{t}0{t}0", merge_count=40) for t in texts))


def _odd_encoding(random: Random) -> Iterator[Case]:
    for text in samples.odd_texts(random, 10):
        # Each pair of neighbours is a word of the corpus, so some merges would cross chunks.
        corpus = "\n".join(map("".join, pairwise(text[:16]))) + "\n   "
        yield from _with_pairs(
            "RegexTokenizer", [Case(corpus=corpus * 2, merge_count=12, text=text)]
        )


def _checks(name: str) -> tuple[Check, ...]:
    """The exercise names no tie rule and no attribute, so neither can fail a stage."""
    splitting = mistakes.SPLITTING if name == "RegexTokenizer" else ()
    has_pairs = samples.has_pairs(_SPLITS[name])
    train = Check(
        partial(_training_cases, name),
        partial(_merges_script, name),
        partial(_train, name),
        answers.KEPT_MERGES,
        (*mistakes.TRAINING, *splitting, "size-as-merges", "chunks-once", "pairs-run-out"),
        accepts=has_pairs,
        excused=("other tie rule",),
    )
    encode = Check(
        partial(_encoding_cases, name),
        partial(_encode_script, name),
        partial(_encode, name),
        answers.IDS,
        (*mistakes.ENCODING, *splitting, *_UNSEEN_TRAINING),
        partial(_tokens, name),
        has_pairs,
        excused=("other tie rule",),
    )
    decode = Check(
        partial(_decoding_cases, name),
        partial(_decode_script, name),
        partial(_decode, name),
        answers.TEXT,
        mistakes.DECODING,
        accepts=partial(_is_whole_text, name),
    )
    broken = (Case(corpus="abab", merge_count=1, ids=tuple(data)) for data in samples.BROKEN)
    odd = "unusual spaces, digits and marks"
    odd_checks = (
        train.at_edge(odd, _odd_training, *splitting, "ties", accepts=has_pairs),
        encode.at_edge(odd, _odd_encoding, *splitting, accepts=has_pairs),
    )
    return (
        *(train, encode, decode),
        train.at_edge(
            "more merges than pairs",
            samples.running_out,
            *mistakes.RUNNING_OUT,
            accepts=lambda case: bool(case.corpus and case.merge_count),
        ),
        train.at_edge(
            "an empty text",
            listed(Case(merge_count=1)),
            "empty-input",
            accepts=lambda case: False,  # code may refuse to learn no merge, whatever the text
        ),
        decode.at_edge(
            "bytes that are not whole characters",
            listed(*broken),
            *mistakes.DECODING,
            accepts=lambda case: has_pairs(case) and max(case.ids, default=0) < 256,
        ),
        *(odd_checks if splitting else ()),
    )


def _after_abab(cases: Iterable[Case]) -> Iterator[Case]:
    """The corpus has no tie, so special tokens do not depend on the tie rule."""
    return (case._replace(corpus="abab", merge_count=1) for case in cases)


def _special_cases(random: Random) -> Iterator[Case]:
    example = Case(specials=(END,), text=f"ab{END}a")
    more = samples.texts_with_specials(random, samples.SPECIALS)
    return _after_abab([example, example._replace(text=""), *more])


def _special_ids(random: Random) -> Iterator[Case]:
    for case in _special_cases(random):
        yield case._replace(text="", ids=tuple(_encode("RegexTokenizer", case, FaultyBpe())))


def _encode_as_text(case: Case, faulty: FaultyBpe) -> list[int]:
    plain = case if "allowed-ignored" in faulty else case._replace(specials=())
    return _encode("RegexTokenizer", plain, faulty)


def _special_checks() -> tuple[Check, ...]:
    def is_trained(case: Case) -> bool:
        return (case.corpus, case.merge_count) == ("abab", 1)

    encode = Check(
        _special_cases,
        partial(_encode_script, "RegexTokenizer", allowed="all"),
        partial(_encode, "RegexTokenizer"),
        answers.IDS,
        (*mistakes.SPECIALS, *mistakes.ENCODING, *mistakes.SPLITTING),
        partial(_tokens, "RegexTokenizer"),
        lambda case: is_trained(case) and bool(case.specials),
    )
    decode = Check(
        _special_ids,
        partial(_decode_script, "RegexTokenizer"),
        partial(_decode, "RegexTokenizer"),
        answers.TEXT,
        mistakes.DECODING,
        accepts=lambda case: is_trained(case) and _is_whole_text("RegexTokenizer", case),
    )
    refusing = encode._replace(
        script=partial(_encode_script, "RegexTokenizer", allowed="none"), answer=_encode_as_text
    )
    overlapping = (("<s>", "<s><s>"), ("<s><s>", "<s>"))
    return (
        encode,
        decode,
        refusing.at_edge(
            '`allowed_special="none"`',
            listed(*_after_abab([Case(specials=("<s>",), text="a<s>")])),
            "allowed-ignored",
            accepts=encode.accepts,
            costs="wrong answer",  # tiktoken raises an error here, so that is allowed
        ),
        encode.at_edge(
            "special tokens that overlap",
            lambda random: _after_abab(samples.texts_with_specials(random, overlapping)),
            "shorter-first",
            accepts=encode.accepts,
        ),
        encode.at_edge(
            "no special tokens",
            listed(*_after_abab([Case(text="abab")])),
            "no-specials",
            accepts=is_trained,
        ),
    )


@cache
def _ranks() -> dict[bytes, int]:
    """One table in cl100k's form for every call, as code may read it while it is imported."""
    tokens = [*samples.SHUFFLED_BYTES, *map(b"".join, samples.real_merges("gpt4"))]
    return {token: rank for rank, token in enumerate(tokens)}


def _tiktoken() -> dict[str, object]:
    return {
        "name": "cl100k_base",
        "n_vocab": max(_CL100K_SPECIALS.values()) + 1,
        "_mergeable_ranks": _ranks(),
        "_special_tokens": _CL100K_SPECIALS,
        "_pat_str": PATTERNS["gpt4"],
    }


def _gpt4_script(method: str, argument: object, data: bytes, **options: str) -> Script:
    make = Call(("GPT4Tokenizer",), (_ranks(), "rank"), feed="if wanted")
    used = {token: rank for token, rank in _ranks().items() if token in data}
    arguments = ", ".join([literal(argument), *(f"{k}={v!r}" for k, v in options.items())])
    code = f"# Among the ranks are {literal(used)}\nGPT4Tokenizer(ranks).{method}({arguments})"
    return Script([make, Call((method,), (argument,), options)], code)


def _gpt4_encode(case: Case, faulty: FaultyBpe) -> list[int]:
    vocab = _ranks() | {text.encode(): id for text, id in _CL100K_SPECIALS.items()}
    return samples.encode(case._replace(merges=samples.real_merges("gpt4")), faulty, "gpt4", vocab)


@cache
def _gpt4_tokens() -> dict[int, bytes]:
    specials = {id: text.encode() for text, id in _CL100K_SPECIALS.items()}
    return dict(enumerate(_ranks())) | specials


def _gpt4_bytes(case: Case) -> list[bytes]:
    return [_gpt4_tokens()[id] for id in case.ids]


def _gpt4_encoding(random: Random) -> Iterator[Case]:
    drawn = (make(random) for _ in range(8) for make in (samples.phrase, samples.compounds))
    texts = ("other!", *samples.SHORT_TEXTS, "912345", "a  b", UNSEEN, *drawn)
    return (Case(text=text) for text in texts)


def _gpt4_decoding(random: Random) -> Iterator[Case]:
    return (Case(ids=tuple(_gpt4_encode(case, FaultyBpe()))) for case in _gpt4_encoding(random))


_GPT4_ENCODE = Check(
    _gpt4_encoding,
    lambda case: _gpt4_script("encode", case.text, case.text.encode()),
    _gpt4_encode,
    answers.IDS,
    (*mistakes.ENCODING, *mistakes.SPLITTING, "byte-as-id"),
    lambda case, faulty: _gpt4_tokens(),
)
_GPT4_DECODE = Check(
    _gpt4_decoding,
    lambda case: _gpt4_script("decode", list(case.ids), b"".join(_gpt4_bytes(case))),
    lambda case, faulty: faulty.decode(_gpt4_bytes(case)),
    answers.TEXT,
    mistakes.DECODING,
    accepts=lambda case: samples.is_utf8(b"".join(_gpt4_bytes(case))),
)
# The exercise itself asks only for the special tokens of cl100k, as tiktoken encodes them.
_GPT4_SPECIALS = _GPT4_ENCODE._replace(
    cases=lambda random: samples.texts_with_specials(random, [(END,)]),
    script=lambda case: _gpt4_script("encode", case.text, b"", allowed_special="all"),
    mistakes=(),
    accepts=lambda case: False,
)

_BASIC = Stage(
    "basic",
    "BasicTokenizer",
    (
        "Write the class `BasicTokenizer`. `train(text, vocab_size)` starts from the UTF-8 bytes "
        "of the text, and merges the most frequent pair until there are `vocab_size` tokens. The "
        "256 bytes count as tokens, and the new ids are 256, 257 and so on.",
        "Of equally frequent pairs, minbpe takes the one that occurs first. If you keep the merges "
        "in `self.merges`, as `{pair: new_id}`, the lab can tell you more about your training.",
        "`encode(text)` applies the merges in the order in which they were learned. `decode(ids)` "
        "gives the text back, with U+FFFD for bytes that do not make a whole character.",
    ),
    (
        "Write two helpers first: one counts the pairs in a list, and one merges a pair in a list.",
        "How many merges does a vocabulary of 259 tokens have?",
        "While you train, also keep the bytes of each new id. Decoding then has little to do.",
    ),
    _checks("BasicTokenizer"),
)

_REGEX = Stage(
    "regex",
    "RegexTokenizer",
    (
        "Write the class `RegexTokenizer`, with the same methods. It first cuts the text into "
        "chunks with `GPT4_PATTERN`, both to train and to encode.",
        "Pairs are counted over all the chunks together, but no pair crosses the edge of a chunk.",
    ),
    (
        "`re.findall` gives the chunks. The pattern needs `import regex as re`.",
        "Where you had one list of ids, you now have one list for each chunk.",
    ),
    _checks("RegexTokenizer"),
)

_SPECIAL = Stage(
    "special",
    "Special tokens",
    (
        "Give `RegexTokenizer` the method `register_special_tokens({text: id})`.",
        '`encode(text, allowed_special="all")` gives each special token in the text its id, and '
        'encodes the text between them as before. With `"none"` it treats them as ordinary '
        "text. `decode` knows the special ids too.",
    ),
    (
        "Cut the text at the special tokens before you cut it into chunks.",
        "What does `|` mean in a pattern? And which of two alternatives does a pattern try first?",
        "`re.split` keeps the separators if the pattern is inside a group.",
    ),
    _special_checks(),
    alternative=(_GPT4_SPECIALS,),
)

_GPT4 = Stage(
    "gpt4",
    "GPT-4's ids",
    (
        "GPT-4's tokenizer, cl100k, is published without merges. Its file has only `ranks`, which "
        "maps each token's bytes to its id. A lower id was learned earlier. Even the single bytes "
        "have ids of their own: `!` is 0.",
        "Write `GPT4Tokenizer(ranks)`, with `encode` and `decode`. It cuts the text with "
        "`GPT4_PATTERN`. The checks use a small table in cl100k's form, and code that passes them "
        "also works on the whole file.",
    ),
    (
        "Two neighbours can merge if their joined bytes are in `ranks`. Which of them goes first?",
        "It is easier to work with bytes all the way, and to look up the ids only at the end.",
    ),
    (
        _GPT4_ENCODE,
        _GPT4_DECODE,
        _GPT4_DECODE.at_edge(
            "bytes that are not whole characters",
            lambda _: (
                Case(ids=tuple(_ranks()[byte] for byte in samples.single_bytes(data)))
                for data in samples.BROKEN
            ),
            *mistakes.DECODING,
        ),
    ),
)

LAB = Lab(
    "minbpe",
    "Build GPT-4's tokenizer",
    "The classes of the exercise in Andrej Karpathy's minbpe.",
    STARTER,
    (_BASIC, _REGEX, _SPECIAL, _GPT4),
    (("BasicTokenizer",), ("RegexTokenizer",), ("GPT4Tokenizer",)),
    _REGEX.checks[0],
    split="gpt4",
    tie_rule="first",
    tiktoken=_tiktoken,
)
