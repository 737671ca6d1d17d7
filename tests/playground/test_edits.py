"""After any edits, the page holds what the whole text gives when it is encoded in one go."""

import random
from functools import cache, lru_cache
from itertools import chain, islice, pairwise
from pathlib import Path

import pytest
from format_helpers import read
from random_pipelines import FRAGMENTS, Composer
from sentencepiece_helpers import trained_file

import bpe
from bpe import display, limits
from bpe.analysis.curves import token_counts
from bpe.display.direction import block_directions
from bpe.models import merge_count_of
from bpe.playground.counted_texts import _TEXTS, count_by_merges, count_text
from bpe.playground.drawing import text_of
from bpe.playground.encoding import encode
from bpe.playground.held import Missing, OpenTokenizer
from bpe.playground.session import Session
from bpe.splitting.splitter import SPLIT_NAMES
from bpe.tokenizer import pipeline_of
from bpe.tokenizer.lineage import lineage_of
from bpe.tokenizer.pipeline import Pipeline
from bpe.training.conventions import CONVENTIONS
from bpe.training.held_corpus import ids_in_slices
from bpe.work import finish

FIXTURES = sorted(Path(__file__).parents[1].glob("fixtures/bpe/version-2/*.bpe.json"))
WORDS = [
    " the",
    " whale",
    " a",
    " a a a a a",
    " low",
    "est",
    "'s",
    ".\n",
    "\n\n",
    " 12 34",
    " שלום",
]
CORPUS = "".join(random.Random(0).choices(FRAGMENTS + WORDS * 3, k=3000))


@pytest.fixture
def small_blocks(monkeypatch):
    for name, value in {
        "playground.text_blocks._BLOCK_CHARACTERS": 6,
        "training.held_corpus._SLICE_CHARACTERS": 6,
        "playground.token_runs._RUN_TOKENS": 12,
        "playground.shown_text._FEW_CHARACTERS": 30,
        "playground.shown_text._FEW_TOKENS": 30,
        "display.clusters._SHORTEST_BLOCK": 3,
        "display.clusters._LONGEST_BLOCK": 9,
    }.items():
        monkeypatch.setattr(f"bpe.{name}", value)


class Page:
    """Sends edits and keeps the tokens, as web/src/state/edits.ts does."""

    def __init__(self, tokenizer, special="allow"):
        self.session, self.tokenizer, self.special = Session(), OpenTokenizer(tokenizer), special
        self.text, self.ids, self.colours, self.key = "", [], b"", None

    def start(self, start, end, inserted, **more):
        edit = self.key and {"base": self.key, "start": start, "end": end}
        key = object()
        more |= {"key": key, "edit": edit}
        return key, encode(self.session, self.tokenizer, inserted, self.special, **more)

    def edit(self, start=0, end=0, inserted="", **more):
        key, work = self.start(start, end, inserted, **more)
        reply, self.key = finish(work), key
        self.text = self.text[:start] + inserted + self.text[end:]
        first, stop = reply["kept"][0], len(self.ids) - reply["kept"][1]
        self.ids = [*self.ids[:first], *reply["ids"], *self.ids[stop:]]
        self.colours = self.colours[:first] + reply["colours"] + self.colours[stop:]
        return reply

    def blocks(self):
        return self.session.texts[self.key].text.blocks


own_lineage = lru_cache(maxsize=1)(lineage_of)  # not the page's


def plain_ids(tokenizer, text, special, merges, template):
    ids = tokenizer.encode(text, special)
    if merges is not None:
        lineage = own_lineage(tokenizer)
        lives = chain.from_iterable(map(lineage.lives, lineage.units(ids)))
        ids = [id for born, died, id in lives if born <= merges < died]
    return pipeline_of(tokenizer).wrap(ids) if template else ids


def check_reply(page, reply):
    tokenizer, edges = page.tokenizer.tokenizer, reply["edges"]
    assert (reply["characters"], reply["bytes"]) == (len(page.text), len(page.text.encode()))
    assert page.colours == display.colours(page.ids)
    assert (edges[0], edges[-1]) == (0, len(page.ids))
    blocks = [page.ids[start:stop] for start, stop in pairwise(edges)]
    assert all(blocks)
    texts = [text_of(tokenizer, ids) for ids in blocks]
    openings = list(block_directions(texts))
    if "".join(texts) == text_of(tokenizer, page.ids):  # else a tiny block ends in a character
        assert list(reply["rightToLeft"]) == [opening == "rtl" for opening in openings]
        for block, layout in reply["drawn"].items():
            assert layout == display.lay_out(tokenizer, blocks[block], openings[block])


def edit_at_random(tokenizer, seed, edits=25, edits_if_uncut=25):
    """Gives the most blocks that the text had. One that stays a single block has less to show."""
    chance = random.Random(seed)
    added = [token.text for token in pipeline_of(tokenizer).definition.added]
    special = chance.choice(["allow", "allow", "text", "raise"])
    fragments = FRAGMENTS + WORDS * 4 + [text[:-1] for text in added] + added
    page, most, merges, template = Page(tokenizer, special), 0, None, False
    page.edit()
    for done in range(edits):
        if done >= edits_if_uncut and len(page.blocks()) == 1 and len(page.text) > 200:
            break
        starts = page.session.texts[page.key].text.starts
        # Mostly beside a boundary, where a mistake would show.
        start = min(max(chance.choice(starts) + chance.randint(-9, 9), 0), len(page.text))
        end = min(start + chance.choice([0, 0, 1, 1, 3, 40]), len(page.text))
        count = chance.choice([0, 1, 1, 1, 3]) if len(page.text) > 200 else 60
        inserted = "".join(chance.choices(fragments, k=count))
        if chance.random() < 0.3 and (merge_count := merge_count_of(page.tokenizer.model)):
            merges = chance.choice([None, 0, chance.randrange(merge_count)])
        template ^= chance.random() < 0.2
        asked = {"merges": merges, "template": template, "near": chance.random()}
        text = page.text[:start] + inserted + page.text[end:]
        try:
            expected = plain_ids(tokenizer, text, special, merges, template)
        except bpe.BpeError as error:
            with pytest.raises(type(error)):
                page.edit(start, end, inserted, **asked)
            continue
        if chance.random() < 0.2:  # a request that is cancelled on its way
            _, work = page.start(start, end, inserted, merges=None if merges else 0)
            if merge_count_of(page.tokenizer.model):
                list(zip(range(chance.randrange(20)), work, strict=False))
        reply = page.edit(start, end, inserted, hurry=chance.random() < 0.7, **asked)
        check_reply(page, reply)
        if not reply["isFinal"]:
            if chance.random() < 0.5:
                continue
            reply = page.edit(**asked)
            check_reply(page, reply)
        assert (reply["isFinal"], page.ids) == (True, expected), (seed, text)
        most = max(most, len(page.blocks()))
    sliced = chain.from_iterable(ids_in_slices(tokenizer, page.text, special))
    assert list(sliced) == tokenizer.encode(page.text, special)
    return most


@cache
def trained_like(course):
    return bpe.train(CORPUS, merges=150, like=course)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("split", SPLIT_NAMES)
def test_edits_under_each_split(small_blocks, split, seed):
    tokenizer = bpe.train(CORPUS, merges=150, split=split, special_tokens=["<s>", "<s>a b"])
    assert edit_at_random(tokenizer, seed) > 8


@pytest.mark.parametrize("course", CONVENTIONS)
@pytest.mark.filterwarnings("ignore:Training stopped after finding:bpe.BpeWarning")
def test_edits_under_each_convention(small_blocks, course):
    assert edit_at_random(trained_like(course), course)


@pytest.mark.parametrize("file", FIXTURES, ids=lambda file: file.name)
def test_edits_under_each_family_of_model(small_blocks, file):
    assert edit_at_random(bpe.load(file), file.name)


def test_edits_beside_a_space_that_sentencepiece_puts_back(small_blocks):
    file = trained_file(
        model_type="bpe", normalization_rule_name="identity", user_defined_symbols=["[X]"]
    )
    assert min(edit_at_random(read(file), seed) for seed in range(3)) > 8


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 300), marks=pytest.mark.slow)], ids=["some", "more"]
)
def test_edits_under_random_pipelines(small_blocks, seeds):
    were_cut = 0
    for seed in seeds:
        try:
            tokenizer = read(Composer(seed).file())
        except bpe.BpeError:
            continue
        were_cut += edit_at_random(tokenizer, seed, edits=15, edits_if_uncut=4) > 4
    assert were_cut > len(seeds) / 10


def count_at_random(tokenizer, seed):
    """Two texts are edited in turn, and some requests are cancelled on their way."""
    chance, opened = random.Random(seed), OpenTokenizer(tokenizer)
    merge_count = merge_count_of(opened.model)
    fragments = (
        FRAGMENTS + WORDS * 4 + [token.text for token in pipeline_of(tokenizer).definition.added]
    )
    texts, special, merges = ["", ""], "allow", None
    for _ in range(20):
        which = chance.random() < 0.25
        old = texts[which]
        start = chance.randint(0, len(old))
        inserted = chance.choices(fragments, k=chance.choice([0, 1, 3]) if len(old) > 200 else 60)
        text = texts[which] = (
            old[:start] + "".join(inserted) + old[start + chance.choice([0, 1, 40]) :]
        )
        if chance.random() < 0.1:
            special = chance.choice(["allow", "text", "raise"])
        if merge_count and chance.random() < 0.3:
            merges = chance.choice([None, 0, chance.randrange(merge_count)])
        try:
            expected = len(plain_ids(tokenizer, text, special, merges, False))
        except bpe.BpeError as error:
            with pytest.raises(type(error)):
                finish(count_text(opened, text, special, merges))
            continue
        if merge_count and chance.random() < 0.3:
            list(islice(count_by_merges(opened, text, special), chance.randrange(20)))
        assert finish(count_text(opened, text, special, merges)).tokens == expected
        if merge_count and chance.random() < 0.7:
            curve = finish(count_by_merges(opened, text, special))
            assert curve == token_counts(tokenizer, text, special)


@pytest.mark.parametrize("course", CONVENTIONS)
@pytest.mark.filterwarnings("ignore:Training stopped after finding:bpe.BpeWarning")
def test_counts_by_block_under_each_convention(small_blocks, course):
    count_at_random(trained_like(course), course)


@pytest.mark.parametrize("file", FIXTURES, ids=lambda file: file.name)
def test_counts_by_block_under_each_family_of_model(small_blocks, file):
    count_at_random(bpe.load(file), file.name)


def test_an_edit_counts_only_the_blocks_near_it(moby_dick):
    opened, text = OpenTokenizer(bpe.train(CORPUS, merges=150)), moby_dick[:60_000]
    finish(count_text(opened, text, "allow", None))
    before = _TEXTS[opened][0].blocks
    for other in "abcd":
        finish(count_text(opened, other, "allow", None))
    finish(count_text(opened, f"{text[:30_000]}x{text[30_000:]}", "allow", None))
    (after,) = _TEXTS[opened]
    assert len(before) > 30
    assert len(set(after.blocks) - set(before)) <= 2


def test_a_paragraph_whose_first_letter_lies_in_a_later_block(small_blocks, monkeypatch):
    monkeypatch.setattr("bpe.playground.text_blocks._BLOCK_CHARACTERS", 40)
    page, chance = Page(bpe.train("", merges=0)), random.Random(0)
    for _ in range(60):
        at = chance.randint(0, len(page.text))
        inserted = chance.choice([".\n\n ", " 1 2 3 4 5 6 7 8 9", " 1 2 3 4 5 6 7", " ש", " a"])
        check_reply(page, page.edit(at, at, inserted))


@pytest.fixture(scope="module")
def book(moby_dick):
    return moby_dick[30_000:130_000]


@pytest.fixture(scope="module")
def trained(book):
    return bpe.train(book[:20_000], merges=200, special_tokens=["<s>"])


def test_a_keystroke_encodes_and_sends_only_its_surroundings(trained, book, monkeypatch):
    page, encoded, really_encode = Page(trained), [], Pipeline.encode
    page.edit(inserted=book)
    with monkeypatch.context() as patched:
        patched.setattr(
            Pipeline, "encode", lambda *given: encoded.append(given[1]) or really_encode(*given)
        )
        reply = page.edit(50_000, 50_000, "x", hurry=True)
    assert reply["isFinal"]
    assert 0 < len("".join(encoded)) < 5000
    assert 0 < len(reply["ids"]) < 5000
    assert page.ids == trained.encode(page.text)


def test_a_hurried_reply_has_the_view_right_and_keeps_its_place(trained, book):
    def text_in_view(reply):
        start, stop = reply["edges"][reply["near"]], reply["edges"][reply["near"] + 2]
        return page.ids[start:stop], start / len(page.ids)

    page = Page(trained)
    reply = page.edit(inserted=book, hurry=True)
    assert not reply["isFinal"]
    assert page.ids == trained.encode(book)[: len(page.ids)] != []
    page.edit()
    ids, near = text_in_view(page.edit(near=0.5))
    place = book.index(trained.decode(ids))

    reply = page.edit(near=near, merges=0, hurry=True)
    ids, near = text_in_view(reply)
    assert not reply["isFinal"]
    assert abs(book.encode().index(bytes(ids)) - len(book[:place].encode())) < 400
    assert text_in_view(page.edit(near=near, merges=0))[0] == ids
    assert page.ids == list(book.encode())


def test_a_refusal_far_from_the_view_comes_at_once_and_loses_nothing(trained, book, monkeypatch):
    page = Page(trained, "raise")
    page.edit(inserted=book[:100])
    with pytest.raises(bpe.BpeError, match="'<s>'"):
        page.edit(100, 100, book + "<s>", hurry=True)
    monkeypatch.setattr(limits, "PAGE_TEXT_CHARACTERS", 101)
    with pytest.raises(bpe.BpeError, match="has 102 characters"):
        page.edit(0, 1, "abc")
    page.edit(0, 1, "ab")
    assert page.ids == trained.encode("ab" + book[1:100])


def test_a_forgotten_base_is_asked_for(trained):
    page = Page(trained)
    page.edit(inserted="whale")
    page.session = Session()
    with pytest.raises(Missing):
        page.edit(inserted="a ")
