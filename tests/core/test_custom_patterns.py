"""Custom patterns: by `regex` in CPython, and by `re` through `translate` where it is absent."""

import subprocess
import sys

import pytest
import regex
from seeded import chances

import bpe
from bpe import limits
from bpe.splitting import NeedsRegex, Splitter
from bpe.splitting.engines import RegexEngine, standard_engine

STANDARD = [
    r"\w+|\s+",
    r"\W\S|\D\d",
    r"\b\w|\B.",
    r"\p{L}+|\pN|\P{L}",
    r"\p{Lu}\p{Ll}*|\p{^L}{2}",
    r"\p{Letter}\p{gc=Mn}|\p{Decimal_Number}+|\p{ p }",
    r"[^\s\p{L}\p{N}]+|[\P{L}a]",
    r"[^\W\d_]+",
    r"[\w-]+|[-\s]|[+--]",
    r"[\d-a]+",
    r"[]a[]+|[^]^]",
    r"[a&&b||~~]+",
    r"[\b\]\\-]+",
    r"(?i)[a-k\p{M}]+|s",
    r"(?i:'s|k)|(?-i:A)\w",
    r"(?s).{2}",
    r"(?m)^\w|\S$",
    r"\A.|.\Z|\s\z",
    r"a++b?+|(?>\s+)\S",
    r"(?<=\p{L})\d|(?<!\s)\s(?=\w)",
    r"(?<letter>\p{L})(?P=letter)|(\d)\2",
    r"(a)?(?(1)b|\s)",
    "(?x) \\p{L}+  # a [ letter \\K\n | [ #]",
    r"(?#\K[)\w{,2}",
    r"\N{LATIN SMALL LETTER A}+|\x41|\u732b|[\U0001F600-\U0001F64F]",
    r"\\p|\\\w",
    r"a*|\s*?",
    r"(?x) a{1, 2} | \w(?#\)){2}",
]
ALPHABET = "aabAkKsſ  \n\r\t\x1c\x85'-+[]^&|~#\\p_1٣²Ⅷ\u0301\u0345\u200d猫🙂𝐀ǅⓐ\b"


def texts(pattern):
    return (chance.text(ALPHABET, 40) for chance in chances(30, pattern))


@pytest.mark.parametrize("pattern", STANDARD)
def test_the_standard_engine_matches_as_regex_does(pattern):
    theirs = regex.compile(pattern)
    for text in texts(pattern):
        for sample in (text, ALPHABET + text, text.encode("ascii", "ignore").decode()):
            expected = [match.span() for match in theirs.finditer(sample)]
            assert list(standard_engine(pattern).spans(sample)) == expected, sample


@pytest.mark.parametrize(
    "pattern", [r"(?i)[^a\p{L}]+", r"(?i)[a\p{M}]+", r"(?i)\p{L}|\p{N}", r"(?i:[1\P{L}])+"]
)
def test_both_engines_ignore_case_alike(pattern):
    """`regex` alone is no judge of iota and U+0345: its answer depends on how a set is spelled."""
    spans, regex_spans = standard_engine(pattern).spans, RegexEngine(pattern).spans
    for text in texts(pattern):
        plain = (ALPHABET + text).replace("\u0345", "")
        assert list(spans(plain)) == [match.span() for match in regex.finditer(pattern, plain)]
        for sample in (ALPHABET + text, f"1ι{plain}Ι\u1fbe"):
            assert list(spans(sample)) == list(regex_spans(sample))


@pytest.mark.parametrize(
    ("pattern", "construct"),
    [
        (r"\p{Han}+", r"\p{Han}"),
        (r"[\p{Script=Greek}a]", r"\p{Script=Greek}"),
        (r"\X", r"\X"),
        (r"a\Kb", r"\K"),
        (r"\Ga", r"\G"),
        (r"\R", r"\R"),
        (r"[\h]", r"\h"),
        (r"\mword\M", r"\m"),
        (r"[[:alpha:]]+", "[:alpha:]"),
        (r"(?V1)[\w--\d]", "(?V1)"),
        (r"(?r)\w+", "(?r)"),
        (r"(?|(a)|(b))", "(?|"),
        (r"\((?:a|(?R))*\)", "(?R)"),
        (r"(a)(?1)", "(?1)"),
        (r"a(*SKIP)b", "(*SKIP)"),
        (r"(?:cat){e<=1}", "{e<=1}"),
        (r"(?<=a+)b", "look-behind of varying length"),
        (r"a(?i)b", "(?i)"),
        (r"(?i)\p{Lu}", r"\p{Lu} while ignoring case"),
    ],
)
def test_what_only_regex_has_is_named(pattern, construct):
    with pytest.raises(NeedsRegex) as caught:
        standard_engine(pattern)
    assert construct in str(caught.value)
    text = "cat (a) ab 猫 αβ\r\n"
    assert "".join(Splitter.choose(pattern=pattern).split(text)) == text


def test_a_python_without_regex_trains_alike():
    script = (
        "import sys; sys.modules['regex'] = None; import bpe; "
        r"print(list(bpe.train('\xe9t\xe9 12 \xe9t\xe9', merges=4, pattern=r'\p{L}+').merges))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert printed.strip() == str(list(bpe.train("été 12 été", merges=4, pattern=r"\p{L}+").merges))


@pytest.mark.parametrize(
    "pattern",
    [
        "a",
        "(a)(b)?",
        "(?:(a)|(k))+",
        "x*",
        r"\b",
        "(?=a)",
        "$",
        "(?!)",
        r"a\K",
        r"(?<=\Ka)b",
        r"(?r)\w\w",
    ],
)
@pytest.mark.filterwarnings("ignore:Training stopped after:bpe.BpeWarning")
def test_gaps_groups_and_empty_matches_lose_no_text(pattern):
    splitter = Splitter.choose(pattern=pattern)
    for text in texts(pattern):
        chunks = splitter.split(text)
        assert "".join(chunks) == text
        assert all(chunks)
        tokenizer = bpe.train(text, merges=5, pattern=pattern)
        assert tokenizer.decode(tokenizer.encode(text)) == text


def test_what_a_pattern_skips_is_one_chunk():
    assert Splitter.choose(pattern=r"(\d)(\d)").split("ab 123 c") == ["ab ", "12", "3 c"]


def test_a_runaway_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.1)
    tokenizer = bpe.train("ab", merges=1, pattern=r"(a|aa)+$")
    with pytest.raises(bpe.BpeError, match="backtracks without end"):
        tokenizer.encode("a" * 80 + "!")
    assert tokenizer.encode("ab") == [256]


@pytest.mark.parametrize("separator", [None, "<s>"])
def test_the_time_limit_does_not_start_again_with_each_text(monkeypatch, separator):
    """Each text takes about a millisecond, far under the limit. Together they are far over it."""
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.1)
    texts = ["a" * 20 + "!"] * 20_000
    corpus = separator.join(texts) if separator else texts
    with pytest.raises(bpe.BpeError, match="backtracks without end"):
        bpe.train(corpus, merges=1, pattern=r"(a|aa)+$", special_tokens=["<s>"])


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("(", "not a valid regular expression"),
        (r"\p{Nonsense}", "not a valid regular expression"),
        ("[z-a]", "not a valid regular expression"),
        pytest.param("(" * 4000 + ")" * 4000, "not a valid regular expression", id="deep"),
        pytest.param("a" * 10_001, "the limit is 10,000", id="long"),
        ("(a{9999}){9999}", "repeats"),
        ("(?x)(a{9999}) {9999}", "repeats"),
        ("(a{400})(?#c){400}", "repeats"),
        ("(a{400})(?i){400}", "repeats"),
        ("(a{400}(?#[)){400}]", "repeats"),
        ("(?x)(a{400}) # c\n {400}", "repeats"),
        ("(?x)(a{4 00})(? i){ 400 }", "repeats"),
        ("(a{400}[[a])]){400}(?V1)", "repeats"),
        (r"(\p{400,}){400}", "repeats"),
        ("(a{0000000000000400}){400}", "repeats"),
        pytest.param("(" * 20 + "a" + ")+" * 20, "repeats", id="nested plus"),
        (b"a", "A pattern is a string"),
    ],
)
def test_a_bad_pattern_is_explained(pattern, message):
    with pytest.raises(bpe.BpeError, match=message):
        bpe.train("text", merges=1, pattern=pattern)


@pytest.mark.filterwarnings("ignore:Possible nested set")
def test_the_engines_never_silently_disagree():
    items = [*r"a-^[]()|*+?{},1\ ", r"\w", r"\p{L}", r"\b", "(?i:", "(?<="]
    text, valid = "aA1 -^[]{},ǅ猫 a{1} a{,} a|b \\", 0
    for pattern in dict.fromkeys(chance.text(items, 9) for chance in chances(1400)):
        try:
            theirs, ours = regex.compile(pattern), standard_engine(pattern)
        except (bpe.BpeError, regex.error):
            continue
        assert list(ours.spans(text)) == [match.span() for match in theirs.finditer(text)], pattern
        valid += 1
    assert valid >= 300
