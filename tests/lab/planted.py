"""The correct solutions, and each known mistake planted in one of them by a small edit."""

from pathlib import Path
from typing import NamedTuple

SOLUTIONS = {
    path.stem: path.read_text("utf-8")
    for path in sorted(Path(__file__).with_name("solutions").glob("*.py"))
}


class Planted(NamedTuple):
    lab: str
    stage: str  # the first that shows them
    mistakes: str  # their names, with spaces between. ? has no name, and * leads only to advice
    edits: list[str]

    @property
    def source(self):
        return edited(self.lab, *self.edits)


def edited(lab, *edits):
    """The lab's plain solution, with the first of each text replaced by the one after it."""
    source = SOLUTIONS[f"{lab}_plain"]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new, 1)
    return source


def body(name, arguments, code):
    """An edit that puts `code` at the start of a function."""
    header = f"def {name}({arguments}):\n"
    indent = " " * (8 if arguments.startswith("self") else 4)
    return header, header + "".join(f"{indent}{line}\n" for line in code.split("\n"))


PAST_END = "i + 1 < len(ids) and ", ""
NO_STOP = "if not counts:", "if False:"
BEST = "max(counts, key=counts.get)"
SIGNED = "list(memoryview({}.encode()).cast('b'))"
ALONE = (
    'b"".join({0}[i] for i in ids).decode(errors="replace")',
    '"".join({0}[i].decode(errors="replace") for i in ids)',
)
OVERLAP = """\
starts = [i for i in range(len(ids) - 1) if (ids[i], ids[i + 1]) == pair]
kept = [i for i in range(len(ids)) if i in starts or i - 1 not in starts]
return [new_id if i in starts else ids[i] for i in kept]"""
ONE_PASS = """\
ids, i = list(text.encode()), 0
while i < len(ids) - 1:
    if (ids[i], ids[i + 1]) in merges:
        ids[i : i + 2] = [merges[ids[i], ids[i + 1]]]
    else:
        i += 1
return ids"""
LONGEST = """\
vocab = {byte: bytes([byte]) for byte in range(256)}
for (left, right), new_id in merges.items():
    vocab[new_id] = vocab[left] + vocab[right]
data, ids = text.encode(), []
while data:
    ids.append(max(vocab, key=lambda id: data.startswith(vocab[id]) * len(vocab[id])))
    data = data[len(vocab[ids[-1]]) :]
return ids"""
SHORTEST = """\
ids, length = list(text.encode()), {}
for pair, new_id in merges.items():
    length[new_id] = sum(length.get(id, 1) for id in pair)
for pair in sorted(merges, key=lambda pair: length[merges[pair]]):
    ids = merge(ids, pair, merges[pair])
return ids"""
BACKWARDS = """\
ids, i = list(ids), len(ids) - 1
while i > 0:
    if (ids[i - 1], ids[i]) == pair:
        ids[i - 1 : i + 1] = [new_id]
        i -= 1
    i -= 1
return ids"""
NO_OVERLAP = """\
text = "".join(map(chr, ids))
return {(a, b): text.count(chr(a) + chr(b)) for a, b in zip(ids, ids[1:])}"""

SCRATCH = [
    ("pairs", "count-past-end", "range(len(ids) - 1)", "range(len(ids))"),
    ("pairs", "count-misses-last", "range(len(ids) - 1)", "range(len(ids) - 2)"),
    ("pairs", "count-steps-by-two", "range(len(ids) - 1)", "range(0, len(ids) - 1, 2)"),
    ("pairs", "count-wraps", "(len(ids) - 1)", "(len(ids))", "[i], ids[i + 1]", "[i - 1], ids[i]"),
    ("pairs", "count-once", "counts.get(pair, 0) + 1", "1"),
    ("pairs", "count-no-overlap", *body("get_pairs", "ids", NO_OVERLAP)),
    ("pairs", "unsteady", "(ids):\n    counts = {}", "(ids, counts={}):"),
    ("merge", "past-end", *PAST_END),
    ("merge", "past-end", "i + 1 < len(ids) and ids[i] ==", "ids[i + 1] >= 0 and ids[i] =="),
    ("merge", "drops-last", "while i < len(ids):", "while i < len(ids) - 1:"),
    ("merge", "misses-last", "i + 1 < len(ids)", "i + 2 < len(ids)"),
    ("merge", "overlap", *body("merge", "ids, pair, new_id", OVERLAP)),
    ("merge", "keeps-second", "i += 2", "i += 1"),
    ("merge", "first-only", "i += 2", "return merged + ids[i + 2 :]"),
    ("merge", "right-to-left", *body("merge", "ids, pair, new_id", BACKWARDS)),
    ("train", "pairs-run-out", *NO_STOP),
    ("train", "empty-input", *body("train", "text, n_merges", "first = text[0]")),
    ("train", "characters", "list(text.encode())", "list(map(ord, text))"),
    ("train", "characters", "list(text.encode())", "list(text)"),
    ("train", "signed-bytes", "list(text.encode())", SIGNED.format("text")),
    ("train", "merges-as-size", "range(n_merges)", "range(n_merges - 256)"),
    ("train", "one-merge-more", "range(n_merges)", "range(n_merges + 1)"),
    ("train", "one-merge-less", "range(n_merges)", "range(n_merges - 1)"),
    ("train", "stops-at-one", "if not counts:", "if max(counts.values(), default=0) < 2:"),
    ("train", "first-id", "256 + number", "257 + number"),
    ("train", "ignores-counts", BEST, "max(counts)"),
    ("train", "rarest-pair", BEST, "min(counts, key=counts.get)"),
    (
        *("train", "stale-counts", "counts = get_pairs(ids)"),
        "counts = {p: n for p, n in get_pairs(text.encode()).items() if p not in merges}",
    ),
    ("train", "ties", BEST, "max(counts, key=lambda pair: (counts[pair], pair))"),
    ("train", "ties", BEST, "max(counts, key=lambda pair: (counts[pair], pair[1], -pair[0]))"),
    ("train", "pairs-run-out ties", *NO_STOP, BEST, "max(sorted(counts), key=counts.get)"),
    ("encode", "by-frequency", "min(found, key=merges.get)", "max(found, key=get_pairs(ids).get)"),
    ("encode", "by-position", "min(found, key=merges.get)", "found[0]"),
    ("encode", "by-position", *body("encode", "text, merges", ONE_PASS)),
    ("encode", "shortest-first", *body("encode", "text, merges", SHORTEST)),
    ("encode", "latest-first", "min(found,", "max(found,"),
    ("encode", "longest-match", *body("encode", "text, merges", LONGEST)),
    ("encode", "one-merge-only", "merges.get)\n        ids =", "merges.get)\n        return"),
    ("encode", "short-input", "if not found:", "if min(get_pairs(ids)) and not found:"),
    ("encode", "empty-input", *body("encode", "text, merges", "first = text[0]")),
    ("encode", "characters", "list(text.encode())\n    while", "list(map(ord, text))\n    while"),
    ("decode", "token-by-token", *(text.format("vocab") for text in ALONE)),
    ("decode", "strict-decoding", 'errors="replace"', ""),
    ("decode", "drops-broken", '"replace"', '"ignore"'),
    ("decode", "byte-as-character", 'errors="replace"', '"latin-1"'),
]

MINBPE = [
    ("basic", "past-end", *PAST_END),
    ("basic", "overlap", *body("merge", "ids, pair, new_id", OVERLAP)),
    ("basic", "pairs-run-out*", *NO_STOP),
    ("basic", "empty-input", *body("encode", "self, text", "first = text[0]")),
    ("basic", "? characters", "list(chunk.encode())", "list(map(ord, chunk))"),
    ("basic", "signed-bytes", "list(chunk.encode())", SIGNED.format("chunk")),
    ("basic", "size-as-merges", "range(256, vocab_size)", "range(256, 256 + vocab_size)"),
    ("basic", "pairs-run-out size-as-merges", *NO_STOP, "256, vocab_size", "256, 256 + vocab_size"),
    ("basic", "ties*", BEST, "max(sorted(counts), key=counts.get)"),
    ("basic", "short-input", "if not found:", "if min(count_pairs([ids])) and not found:"),
    ("basic", "strict-decoding*", 'errors="replace"', ""),
    (
        "basic",
        "shortest-first",
        *body("encode", "self, text", "merges = self.merges\n" + SHORTEST),
    ),
    ("basic", "by-position", "min(found, key=self.merges.get)", "found[0]"),
    (
        *("basic", "by-frequency", "min(found, key=self.merges.get)"),
        "max(found, key=count_pairs([ids]).get)",
    ),
    ("basic", "token-by-token", *(text.format("self.vocab") for text in ALONE)),
    (
        "basic",
        "unsteady",
        "    def __init__(self):\n        self.",
        "    merges = {}\n\n    def __init__(self):\n        ",
    ),
    ("regex", "across-chunks", "return re.findall(PATTERN, text)", "return [text]"),
    ("regex", "across-chunks", "self.split(text) for id", "[text] for id"),
    ("regex", "other-split", "findall(PATTERN, text)", r"findall(r'\s+|\S+', text)"),
    ("regex", "chunks-once", "in self.split(text)]", "in dict.fromkeys(self.split(text))]"),
    ("special", "unescaped", "map(re.escape, ordered)", "ordered"),
    ("special", "shorter-first*", "sorted(self.specials, key=len, reverse=True)", "self.specials"),
    ("special", "allowed-ignored", 'allowed_special != "all" or ', ""),
    ("special", "specials-as-text", 'allowed_special != "all"', "True"),
    (
        "gpt4",
        "byte-as-id",
        "[self.ranks[part] for",
        "[self.ranks[part] if part[1:] else part[0] for",
    ),
    ("gpt4", "by-position", "min(known, key=self.ranks.get)", "known[0]"),
]

CS336_OVERLAP = "ids, new_id = symbols, pair[0] + pair[1]\n" + OVERLAP
ON_BYTES = "map(bytes.decode, re.findall(PATTERN.encode(), {}.encode()))"
IN_ENCODE = "cut_at_specials(text, self.specials)"
CS336 = [
    ("train", "past-end", "i + 1 < len(symbols) and ", ""),
    ("train", "overlap*", *body("merge", "symbols, pair", CS336_OVERLAP)),
    ("train", "pairs-run-out*", *NO_STOP),
    ("train", "empty-input*", "read_bytes().decode()", "read_bytes().decode() or 1 / 0"),
    (
        "train",
        "characters",
        "bytes([byte]) for byte in chunk.encode()",
        "c.encode() for c in chunk",
    ),
    ("train", "size-as-merges", "vocab_size - len(tokens)", "vocab_size"),
    ("train", "specials-not-counted", "vocab_size - len(tokens)", "vocab_size - 256"),
    (
        *("train", "specials-not-in-vocab", "tokens += [special.encode() for special in"),
        "vocab_size -= len(special_tokens)  #",
    ),
    ("train", "ties", "key=lambda pair: (counts[pair], pair)", "key=counts.get"),
    ("train", "ties", "(counts[pair], pair)", "(counts[pair], pair[0] + pair[1])"),
    ("train", "across-chunks", "in re.findall(PATTERN, text)", "in [text]"),
    ("train", "split-on-bytes*", "re.findall(PATTERN, text)", ON_BYTES.format("text")),
    ("encode", "split-on-bytes*", "re.findall(PATTERN, part)", ON_BYTES.format("part")),
    ("train", "unescaped*", "map(re.escape, ordered)", "ordered"),
    ("train", "no-specials*", "if not specials:", "if False:"),
    ("train", "specials-as-text", ".decode(), special_tokens)", ".decode(), [])"),
    ("train", "specials-dropped", "for text in segments", "for text in [''.join(segments)]"),
    ("encode", "across-chunks", "in re.findall(PATTERN, part)", "in [part]"),
    ("encode", "by-position", "min(found, key=self.ranks.get)", "found[0]"),
    (
        *("encode", "by-frequency", "min(found, key=self.ranks.get)"),
        "max(found, key=count_pairs([symbols]).get)",
    ),
    (
        "encode",
        "byte-as-id",
        "[self.ids[symbol] for",
        "[self.ids[symbol] if symbol[1:] else symbol[0] for",
    ),
    (
        *("encode", "shortest-first", "min(found, key=self.ranks.get)"),
        "min(found, key=lambda pair: (len(pair[0] + pair[1]), self.ranks[pair]))",
    ),
    ("decode", "token-by-token", *(text.format("self.vocab") for text in ALONE)),
    ("decode", "strict-decoding", 'errors="replace"', ""),
    ("decode", "drops-broken*", '"replace"', '"ignore"'),
    (
        *("special", "new-special-lost", "ids.append(self.ids[part.encode()])"),
        "ids += [id for id, token in self.vocab.items() if token == part.encode()]",
        *("= add_missing(vocab, special_tokens or [])", "= vocab"),
    ),
    ("special", "shorter-first", "sorted(specials, key=len, reverse=True)", "specials"),
    (
        *("special", "unescaped", IN_ENCODE),
        "re.split(f\"({'|'.join(sorted(self.specials, key=len)[::-1]) or '(?!)'})\", text)",
    ),
    ("stream", "line-by-line*", "ready = text.rstrip()", "ready = text"),
    ("stream", "not-lazy", "ready = text.rstrip()", "ready = ''"),
]

PLANTED = [
    Planted(lab, stage, mistakes, edits)
    for lab, rows in (("scratch", SCRATCH), ("minbpe", MINBPE), ("cs336", CS336))
    for stage, mistakes, *edits in rows
]
