"""Requests of the deeper views: `bpe.analysis`, made ready to draw."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bpe import analysis, display, reference
from bpe.analysis.curves import lengths_by_merges
from bpe.analysis.homework import check
from bpe.analysis.steps import record
from bpe.analysis.submission import read_submission
from bpe.analysis.tracing import ChunkTrace
from bpe.playground.encoding import admitted, chip, drawing, full_encoding
from bpe.playground.form import Form, read_settings
from bpe.playground.opening import File
from bpe.playground.session import OpenCorpus, OpenTokenizer, Reply
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.stretches import Special
from bpe.training.ties import TIE_RULES
from bpe.utf8 import as_bytes
from bpe.work import Progress, Work

_TRACED_CHARACTERS = 240
_COMPARED_CHARACTERS = 2000


def step(corpus: OpenCorpus, form: Form, merges: int) -> Work[Reply]:
    settings = read_settings(form)
    history = yield from corpus.last_history.work_out(
        settings, lambda: record(corpus.held, settings)
    )
    now, tokenizer = history.step(min(merges, len(history))), history.tokenizer
    return {
        "merges": now.merges,
        "total": len(history),
        "leaders": [
            {"pair": [chip(tokenizer, id) for id in pair], "count": count}
            for pair, count in now.leaders
        ],
        "tied": now.tied,
        "moreTied": now.more_tied,
        "tieRule": TIE_RULES[settings.tie_break],
        "made": None if now.new_id is None else chip(tokenizer, now.new_id),
        "corpusTokens": now.corpus_tokens,
        "passages": [
            drawing(tokenizer, passage.ids) | {"marks": passage.marks, "weight": passage.weight}
            for passage in now.passages
        ],
        "isWholeCorpus": now.is_whole_corpus,
        "isWordCounts": corpus.held.is_word_counts,
        "notes": tokenizer.notes,
    }


def reference_source() -> Reply:
    return {"source": Path(reference.__file__).read_text("utf-8")}


def trace(tokenizer: OpenTokenizer, text: str, special: Special) -> Reply:
    core = tokenizer.tokenizer
    traced = analysis.trace(core, text[:_TRACED_CHARACTERS], special)
    return {
        "isCut": len(text) > _TRACED_CHARACTERS,
        "characters": [
            {"parts": display.visible(letter), "codePoint": code, "utf8": list(utf8)}
            for letter, code, utf8 in traced.characters
        ],
        "chunks": [_chunk(core, chunk) for chunk in traced.chunks],
        "ids": traced.ids,
    }


def curves(
    tokenizer: OpenTokenizer, text: str, special: Special, corpus: OpenCorpus
) -> Work[Reply]:
    lineage, merge_count = tokenizer.lineage, tokenizer.vocabulary.merge_count
    frequencies = yield from tokenizer.frequencies_in(corpus)
    in_corpus = yield from tokenizer.last_corpus_curve.work_out(
        corpus.key, lambda: lengths_by_merges(lineage, frequencies, merge_count)
    )
    text = admitted(text)
    ids = yield from full_encoding(tokenizer, text, special)
    in_text = yield from lengths_by_merges(lineage, Counter(ids), merge_count)
    return {
        "corpus": {"bytes": corpus.size, "tokens": in_corpus},
        "text": {"bytes": len(as_bytes(text)), "tokens": in_text},
    }


def compare(tokenizers: Sequence[OpenTokenizer], text: str, special: Special) -> Reply:
    cores = [tokenizer.tokenizer for tokenizer in tokenizers]
    compared = analysis.compare(cores, text[:_COMPARED_CHARACTERS], special)
    return {
        "isCut": len(text) > _COMPARED_CHARACTERS,
        "rows": [
            drawing(core, ids) | {"disputed": disputed}
            for core, (ids, disputed) in zip(cores, compared, strict=True)
        ],
    }


def costs(tokenizers: Sequence[OpenTokenizer], texts: Sequence[str]) -> Work[Reply]:
    """The length in tokens of each text under each tokenizer."""
    rows = []
    for done, text in enumerate(texts):
        yield Progress("Encoding", done / len(texts))
        rows.append([len(tokenizer.tokenizer.encode(text, "text")) for tokenizer in tokenizers])
    return {"tokens": rows}


def homework(corpus: OpenCorpus, form: Form, files: Sequence[File]) -> Work[Reply]:
    theirs = read_submission([(file["name"], file["data"]) for file in files])
    settings = read_settings(form)
    verdict = yield from check(corpus.held, theirs, settings)
    reply: Reply = {"total": verdict.total, "wanted": settings.merges}
    reply |= {"difference": None, "explanation": None}
    if difference := verdict.difference:
        reply["difference"] = {
            "number": difference.number,
            "ours": difference.ours and list(map(display.token_parts, difference.ours)),
            "ourCount": difference.our_count,
            "theirs": list(map(display.token_parts, difference.theirs)),
            "theirCount": difference.their_count,
        }
    if found := verdict.explanation:
        reply["explanation"] = {
            "split": found.split,
            "tieBreak": found.tie_break,
            "matched": found.matched,
        }
    return reply


def _chunk(tokenizer: Tokenizer, chunk: ChunkTrace) -> Reply:
    return {
        "parts": display.visible(chunk.text),
        "isAdded": chunk.is_added,
        "bytes": [chip(tokenizer, id) for id in chunk.byte_ids],
        "firings": [
            {"number": number, "position": position, "made": chip(tokenizer, ids[position])}
            for number, _, position, ids in chunk.firings
        ],
        "tokens": [chip(tokenizer, id) for id in chunk.ids],
    }
