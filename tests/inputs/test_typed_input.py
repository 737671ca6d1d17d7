"""Ids, sizes, word counts, special tokens and merges, as people type and paste them."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe import BpeError
from bpe.inputs import (
    parse_ids,
    parse_merge_list,
    parse_size,
    parse_special_tokens,
    parse_word_counts,
)

PARSERS = [parse_ids, parse_merge_list, parse_size, parse_special_tokens, parse_word_counts]


@pytest.mark.parametrize(
    "text",
    [
        "[15339, 12]",
        "15339 12",
        "15339;12",
        "15339,12,",
        "\ufeff15339\r\n12\r\n",
        "15339\xa012",
        "(15339, 12)",
        '["15339", "12"]',
        "tensor([15339,    12])",
        "tensor([[15339, 12]], device='cuda:0', dtype=torch.int32)",
        "tensor([15339., 12.])",
        "array([15339 12], dtype=uint16)",
        "[np.int64(15339), np.int64(12)]",
        "<tf.Tensor: shape=(2,), dtype=int32, numpy=array([15339, 12], dtype=int32)>",
        "{'input_ids': tensor([[15339, 12]]), 'attention_mask': tensor([[1, 1]])}",
        "ids = [15339, 12]",
        "Token IDs: 15339 12",
        "id,\n15339,\n12,",
        "id,\n15339, 12",
        ",id\n0,15339\n1,12",
        'sep=;\nMy ids\nToken;Token ID\nhello;15339\n"-";12\n',
        "1.533900000000000000e+04\n1.200000000000000000e+01",
        "```json\n[15339, 12]\n```",
        '{"input_ids": [15339]}\n{"input_ids": [12], "attention_mask": [1]}\n',
        '[{"id": 1, "ids": [15339]}, {"id": 2, "ids": [12]}]',
        "{'input_ids': tensor([[15339],\n [12]]), 'attention_mask': tensor([[1],\n [1]])}",
        ",0\r\n0,15339\r\n1,12\r\n",
        ",0,1\n0,15339,12",
        ",tokens\n7,15339\n3,12",
        '"","x"\n"1",15339\n"2",12',
        "0    15339\n1       12\ndtype: int64",
        "5    15339\n6       12\nName: ids, dtype: int64\n",
        "       0\n0  15339\n1     12",
        "      id\n0  15339\n1     12",
        "id\n0  15339\n1     12",
        "   token     id\n0  hello  15339\n1      -     12",
        "[1] 15339\n[2]    12",
    ],
)
def test_ids(text):
    assert parse_ids(text) == [15339, 12]


def test_ids_at_the_edges():
    assert parse_ids(" ") == parse_ids("[]") == []
    assert parse_ids("104,101,108") == parse_ids("[[104,101],[108]]") == [104, 101, 108]
    assert parse_ids("0 1\n0 2") == parse_ids("0\n1 0\n2") == [0, 1, 0, 2]
    assert parse_ids("-1") == [-1]  # for the tokenizer to refuse by name


@pytest.mark.parametrize(
    "text", ["4096", " 4,096 ", "4 096", "4\u202f096", "4_096", "4'096", "4096.0", "４０９６"]
)
def test_sizes(text):
    assert parse_size(text) == 4096


@pytest.mark.parametrize(
    "text",
    [
        "low 5\nlower 2000",
        "low x5, lower x2000",
        "low × 5; lower × 2,000",
        "low: 5\r\nlower: 2_000\r\n\r\n",
        "word count\nlow   5\nlower 2000",
        "      5 low\n   2000 lower\n",
        "low\t5\nlower\t2,000\n",
        "low,5\nlower,2000",
        "low,5E+00\nlower,2.000e3",
        '// from class\n{"low": 5, "lower": 2000}',
        "5,low\n2000,lower",
        'word,count\nlow,5\nlower,"2,000"',
        "Wort;Anzahl\nlow;5\n;\nlower;2 000",
        "My corpus\n\n,Count,Word,note\n0,5,low,a\n1,2000,lower,b",
        "# Source: class\n# Week: two\nlow\t5\nlower\t2000",
        "low\t5\nlower\t2000\nTotal\t2005",
        "| word | count |\n|---|---|\n| low | 5 |\n| lower | 2000 |",
        "{low: 5, lower: 2000}",
        "{'low': 5, 'lower': 2000,}",
        '{\n  "low": 5,\n  "lower": 2000.0\n}',
        "{‘low’: 5, “lower”: 2000}",
        "counts = Counter({'low': 5, 'lower': 2000})",
        "defaultdict(<class 'int'>, {b'low': 5, b'lower': 2000})",
        '("low", 5), ("lower", 2000)',
        "[('low', 5), ('lower', 2000)]",
        "low 2\nlower 2000\nlow 3",
        "```csv\nlow,5\nlower,2000\n```",
    ],
)
def test_word_counts(text):
    assert list(parse_word_counts(text).items()) == [("low", 5), ("lower", 2000)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("box 5\nx 2\n2024 3", {"box": 5, "x": 2, "2024": 3}),
        ("new york\t4\n1999\t2", {"new york": 4, "1999": 2}),
        ("the 9\n, 5\n; 2\n: 1", {"the": 9, ",": 5, ";": 2, ":": 1}),
        ('a\t1\n"\t2\nb\t3\n"\t4', {"a": 1, '"': 6, "b": 3}),
        ("a\t1\nb\t2\ntotal\t7", {"a": 1, "b": 2, "total": 7}),
        ("' the' 4", {" the": 4}),
        ("3 2024\n2 cat", {"2024": 3, "cat": 2}),
        ("2 cat\n3 2024\n4 x5", {"cat": 2, "2024": 3, "x5": 4}),
        ("      3 2024\n     12 1999\n", {"2024": 3, "1999": 12}),
        ("   1 \n   3 2024\n12000 new york\n", {"2024": 3, "new york": 12000}),
        ("count word\n3 2024\n2 1999", {"2024": 3, "1999": 2}),
        ("3,2024\n2,cat", {"2024": 3, "cat": 2}),
        ("[CLS] 4", {"[CLS]": 4}),
    ],
)
def test_awkward_words(text, expected):
    assert parse_word_counts(text) == expected


@pytest.mark.parametrize("between", [" ", "\t", ","])
def test_two_columns_of_numbers_are_read_words_first_and_that_is_said(between):
    notes, text = [], "2024 3\n1999 2".replace(" ", between)
    assert parse_word_counts(text, notes.append) == {"2024": 3, "1999": 2}
    parse_word_counts(f"word{between}count\n{text}", notes.append)
    parse_word_counts(f"{text}\ncat{between}1", notes.append)
    assert ["taken for the words" in note for note in notes] == [True]


@given(st.dictionaries(st.text(), st.integers(0, 10**12), min_size=1))
def test_any_dict_of_counts_survives_printing(counts):
    for text in (repr(counts), repr(Counter(counts)), json.dumps(counts, indent=1)):
        assert parse_word_counts(text) == counts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", {}),
        ("<a b>\r\n\r\n [CLS] \n<|終|>", {"<a b>": None, "[CLS]": None, "<|終|>": None}),
        ("[CLS]\n[SEP]", {"[CLS]": None, "[SEP]": None}),
        ("<s> = 300\n<t>=1,000\n<u>\t5", {"<s>": 300, "<t>": 1000, "<u>": 5}),
        ("<x=1>\n==\n= = 300", {"<x=1>": None, "==": None, "=": 300}),
        ('"a=1"\n" " = 300', {"a=1": None, " ": 300}),
        ("['<s>', '</s>']", {"<s>": None, "</s>": None}),
        ('special_tokens = {\n "<s>": 300,\n "<t>": 310\n}', {"<s>": 300, "<t>": 310}),
    ],
)
def test_special_tokens(text, expected):
    assert parse_special_tokens(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "115 116\n101 256\n32 257",
        "left,right\r\n115,116\r\n101,256\r\n32,257\r\n",
        '"right","left","note"\n"116","115",a\n,,\n256,101,b\n257,32,c',
        "My merges\nleft_id;right_id;new_id\n115.0;116.0;300\n101.0;300.0;310\n32.0;310.0;320",
        "| left | right |\n|---|---|\n| s | t |\n| e | st |\n| · | est |",
        "115 116 300\n101 300 310\n32 310 320",
        "115 116 900\n101 256 800\n32 257 800",
        "115 + 116 -> 256\n101 + 256 -> 257\n32 + 257 -> 258",
        "[(115, 116), (101, 256), (32, 257)]",
        '[["115", "116"], ["101", "256"], ["32", "257"]]',
        "merges = {(115, 116): 256,\n (101, 256): 257,\n (32, 257): 258}",
        "{(101, 300): 301, (115, 116): 300, (32, 301): 302}",
        "{(115, 116): 0, (101, 256): 1, (32, 257): 2}",
        "{256: (115, 116), 257: (101, 256), 258: (32, 257)}",
        "[((115, 116), 256), ((101, 256), 257), ((32, 257), 258)]",
        "[(115, 116, 256), (101, 256, 257), (32, 257, 258)]",
        "merge 1/3: (115, 116) -> 256 (b'st') had 9 occurrences\n"
        "merge 2/3: (101, 256) -> 257 (b'est') had 9 occurrences\n"
        "merge 3/3: (32, 257) -> 258 (b' est') had 2 occurrences",
        "#version: 0.2\ns t\ne st\nĠ est\n",
        "s t\ne st\n· est",
        "s+t, e+st, ␣+est",
        "s+t 9\ne+st 9\n▁+est 2",
        "1. s + t -> st\n2. e + st -> est\n3. Ġ + est -> Ġest",
        "s+t->st\ne+st->est\nĠ+est->Ġest",
        "(b's', b't')\n(b'e', b'st')\n(b' ', b'est')",
        "[(b's', b't'), (b'e', b'st'), (b'\\x20', b'est')]",
        "{('s', 't'): 'st', ('e', 'st'): 'est', ('Ġ', 'est'): 'Ġest'}",
        "'s' + 't'\n'e' + 'st'\n' ' + 'est'",
        '["s t", "e st", "Ġ est"]',
    ],
)
def test_merge_lists(text):
    assert parse_merge_list(text) == [(b"s", b"t"), (b"e", b"st"), (b" ", b"est")]


def test_awkward_merges():
    pairs = parse_merge_list("Ã ©\n1 2\n+ +\n# #\n( )\n' '\n1. 5")
    assert b"|".join(left + b" " + right for left, right in pairs) == (
        b"\xc3 \xa9|1 2|+ +|# #|( )|' '|1. 5"
    )


@given(st.lists(st.tuples(st.binary(min_size=1), st.binary(min_size=1)), min_size=1))
def test_any_list_of_byte_pairs_survives_printing(pairs):
    assert parse_merge_list(repr(pairs)) == parse_merge_list("\n".join(map(repr, pairs))) == pairs


def test_a_real_merges_file_reads_as_its_tokenizer(moby_dick, tmp_path):
    tokenizer = bpe.train(moby_dick[:30_000], merges=400, split="gpt2")
    tokenizer.save(tmp_path, "gpt2")
    expected = [(tokenizer.tokens[a], tokenizer.tokens[b]) for a, b in tokenizer.merges]
    assert parse_merge_list((tmp_path / "merges.txt").read_text("utf-8")) == expected


DOUBLING = "97 97\n" + "\n".join(f"{id} {id}" for id in range(256, 300))


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (parse_ids, "1 two", "'two' is not a token id"),
        (parse_ids, "NaN\n1", "'NaN' is not a token id"),
        (parse_ids, "1.5", "'1.5' is not a token id"),
        (parse_ids, "1-2", "'1-2' is not a token id"),
        (parse_ids, "tensor([1, ..., 9])", "tolist"),
        (parse_ids, "1,024", "one id or several"),
        (parse_ids, "30,642\n1,634", "'30,642' could be one id or several"),
        (parse_ids, "0,15339\n1,12", "row numbers or ids"),
        (parse_ids, "n value\n1 15339\n2 12", "row numbers or ids"),
        (
            parse_ids,
            "0    15339\n     ...\n99      12\nLength: 100, dtype: int64",
            "Print them all",
        ),
        (parse_ids, '{"input_ids": [1]}\n{"tokens": [2]}', "tokens.*does not name its ids"),
        (parse_ids, "ids = [1, 2]\n[3, 4]", "does not name its ids"),
        (parse_word_counts, "3 cat\n2 dog\nlow 5", "Line 3, 'low 5', is not a count and its word"),
        (parse_word_counts, "low 5\nlower 2\n3 cat", "Line 3, '3 cat', is not a word and its"),
        (parse_size, "4.096", "If you mean 4096"),
        (parse_size, "4k", "4000 or 4096"),
        (parse_size, "40,96", "not a whole number"),
        (parse_size, "1,000 000", "not a whole number"),
        (parse_size, "-5", "not a whole number"),
        (parse_size, "", "not a whole number"),
        (parse_word_counts, " \n", "no word counts"),
        (parse_word_counts, "low 5\nlower", "Line 2, 'lower'"),
        (parse_word_counts, "Call me Ishmael, he said.", "Line 1"),
        (parse_word_counts, "low -5", "count of 'low'"),
        (parse_word_counts, "low;3.000", "If you mean 3000"),
        (parse_word_counts, "low\tNaN\nlower\t2", "count of 'low'"),
        (parse_word_counts, "low\tn/a\nlower\t2", "count of 'low'"),
        (parse_word_counts, "low\t\nlower\t2", "Line 1.*lacks"),
        (parse_word_counts, "low\t1.2E+11", "count of 'low'"),
        (parse_word_counts, "low\t5\t7\nlower\t2\t1", "3 columns"),
        (parse_word_counts, "{'low': None}", "from \"'low': None\" on"),
        (parse_word_counts, r"{b'\xff': 1}", "not UTF-8"),
        (parse_word_counts, r"{'\N{nothing}': 1}", "Cannot read the string"),
        (parse_special_tokens, "<s>\n<s> = 300", "given twice"),
        (parse_special_tokens, "<s> = -1", "id of the special token '<s>'"),
        (parse_merge_list, "NaN,116\n101,256", "Merge 1 has 'NaN' among ids"),
        (parse_merge_list, "left,right\n,116", "Line 2.*lacks its left part"),
        (parse_ids, "1.5e+00", "not a token id"),
        (parse_word_counts, "word,count\nlow,1,200", "Line 2.*more cells"),
        (parse_merge_list, "[]", "no merges"),
        (parse_merge_list, "s t\ne st\nabc", "Line 3, 'abc'"),
        (parse_merge_list, "97 300", "id 300, which no earlier merge makes"),
        (parse_merge_list, "97 97 256\n98 98 257\n99 99 257", "Duplicate id"),
        (parse_merge_list, "('', 'a')", "empty part"),
        (parse_merge_list, "(97, 97), (256, 97), (oops)", "Line 1"),
        pytest.param(parse_merge_list, DOUBLING, "keep doubling", id="doubling"),
    ],
)
def test_refusals_name_the_cause(parse, text, message):
    with pytest.raises(BpeError, match=message):
        parse(text)


@pytest.mark.parametrize("parse", PARSERS)
@given(text=st.text("ab12 ,;:=+'\"\\()[]{}\n\t\0\x1b²٣Ġ\ud800") | st.just("9" * 5000))
def test_any_text_is_read_or_refused_in_plain_characters(parse, text):
    try:
        message = repr(parse(text))
    except BpeError as error:
        message = str(error)
    assert message.isprintable()
