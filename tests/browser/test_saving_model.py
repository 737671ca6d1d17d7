"""Users do things in a random order, and a model says what must never be lost."""

import itertools
import random
from dataclasses import dataclass, field

import pytest
from playground_page import Playground
from playwright.sync_api import expect
from saving_helpers import (
    busy_storage,
    duplicate,
    earlier_rows,
    earlier_titles,
    full_storage,
    keep,
    new_tab,
    on_screen,
    options,
    reloaded,
    restore,
    start_over,
    train_on_file,
)

import bpe

MOST_TABS = 3


@dataclass(eq=False)
class Tab:
    app: Playground
    typed: set[str] = field(default_factory=set)


class User:
    """Each thing has a name of its own, and stays in `made` unless its own tab types over it."""

    def __init__(self, context, site_url, folder, seed):
        self.context, self.site_url, self.folder = context, site_url, folder
        self.random, self.numbers = random.Random(seed), itertools.count()
        self.tabs = [Tab(new_tab(context, site_url))]
        self.made: set[str] = set()

    def make(self, kind: str, suffix: str = "") -> str:
        name = f"{kind} {next(self.numbers)}{suffix}"
        self.made.add(name)
        return name

    def type(self, tab):
        old, new = tab.app["text"].input_value(), self.make("text")
        if old in tab.typed:
            self.made.discard(old)
        tab.typed.add(new)
        tab.app.fill("text", new)

    def train(self, tab):
        corpus = self.make("corpus", ".txt")
        self.made.add(train_on_file(tab.app, corpus, corpus * 3))

    def open(self, tab):
        name = self.make("tokenizer", ".json")
        bpe.train(name * 3, 259).save(self.folder / name)
        tab.app.open_files("tokenizer-file", self.folder / name)

    def shelve(self, tab):
        keep(tab.app, self.make("shelved")).press("Close")

    def choose(self, tab):
        names = [*options(tab.app, "Tokenizer", "Recent"), "Moby-Dick 4,096"]
        names += options(tab.app, "Tokenizer", "Your shelf")
        tab.app.menu("Tokenizer").select_option(label=self.random.choice(names))
        tab.app.settle()

    def look(self, tab):
        tab.app.view("Trace").view("Encode")

    def follow_link(self, tab):
        tab.app.page.goto("about:blank")
        tab.app.page.goto(self.site_url + self.random.choice(["", "#text=one", "#text=two"]))
        tab.app.settle()

    def start_over(self, tab):
        start_over(tab.app)

    def restore(self, tab):
        if count := len(earlier_titles(tab.app)):
            restore(tab.app, earlier_rows(tab.app).nth(self.random.randrange(count)))

    def reload(self, tab):
        before = on_screen(tab.app)
        after = on_screen(reloaded(tab.app))
        # A tab that has only looked may find the latest of another tab.
        assert after == before or before[0] not in tab.typed

    def add(self, app):
        self.tabs.append(Tab(app))
        if len(self.tabs) > MOST_TABS:
            self.tabs.pop(self.random.randrange(MOST_TABS)).app.page.close()

    def second_tab(self, tab):
        self.add(new_tab(self.context, self.site_url))

    def duplicate(self, tab):
        self.add(duplicate(tab.app))

    def slow_storage(self, tab):
        with busy_storage(tab.app):
            for action in self.random.choice(["t", "tr", "rt", "r"]):
                self.type(tab) if action == "t" else reloaded(tab.app)
        expect(tab.app.page.get_by_text("still loading")).to_have_count(0)
        tab.app.settle()

    def full_storage(self, tab):
        with full_storage(tab.app):
            for action in self.random.sample([self.type, self.train, self.shelve, self.reload], 2):
                action(tab)

    def everything_within_one_press(self) -> set[str]:
        """After the browser is closed and opened again."""
        for tab in self.tabs:
            tab.app.page.goto("about:blank")
            tab.app.page.close()
        app = new_tab(self.context, self.site_url)

        def shown():
            return {app["text"].input_value(), *options(app, "Tokenizer"), *options(app, "Corpus")}

        found = shown()
        # A restore makes the oldest the latest, so this many visit each, and the first one again.
        for _ in range(len(earlier_titles(app)) + 1):
            if app.button("Earlier work").count():
                restore(app, earlier_rows(app).last)
                found |= shown()
        return found


ACTIONS = [User.type] * 4 + [
    *[User.train, User.open, User.shelve, User.choose, User.look, User.follow_link],
    *[User.start_over, User.restore, User.reload, User.second_tab, User.duplicate],
    *[User.slow_storage, User.full_storage],
]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_all_work_is_on_the_screen_or_one_press_away(context, site_url, tmp_path, seed):
    user = User(context, site_url, tmp_path, seed)
    for action in user.random.sample(ACTIONS * 2, 2 * len(ACTIONS)):
        tab = user.random.choice(user.tabs)
        print(action.__name__, "in tab", user.tabs.index(tab))
        others = {other: on_screen(other.app) for other in user.tabs if other is not tab}
        action(user, tab)
        for other in others.keys() & user.tabs:
            assert on_screen(other.app) == others[other]
    assert user.made - user.everything_within_one_press() == set()
