"""Work is never replaced without a way back."""

import pytest
from playground_page import Playground, upload
from playwright.sync_api import expect
from saving_helpers import (
    busy_storage,
    chosen,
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

FORBIDDEN = """for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FULL = """IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
  throw new DOMException("", "QuotaExceededError");
};"""
ATTACHMENT_SIZES = """() => new Promise((resolve) => {
  indexedDB.open("bpe-playground").onsuccess = ({ target }) => {
    const store = target.result.transaction("saved").objectStore("saved");
    const reading = store.getAll(IDBKeyRange.bound("v2:attachment:", "v2:attachment;"));
    reading.onsuccess = () => resolve(reading.result.map(({ length }) => length));
  };
})"""
# The page is gone before any request to IndexedDB can be answered.
TYPE_AND_RELOAD = """(box, text) => {
  box.value = text;
  box.dispatchEvent(new Event("input"));
  location.reload();
}"""
FIRST_TOKENIZER = "Moby-Dick 4,096"


@pytest.fixture
def tab(context, site_url):
    return lambda address="": new_tab(context, site_url + address)


def test_work_survives_a_reload_and_other_peoples_links(visit):
    app = visit().open_files("corpus-file", upload("mine.txt", "aaabdaaabac"))
    assert app.choose("Split", "none").train("259").encode("aaabc") == [258, 99]
    assert reloaded(app).ids() == [258, 99]
    expect(chosen(app, "Corpus")).to_have_text("mine.txt")
    expect(app["vocab-size"]).to_have_value("259")

    visit(text="a link's text").fill("text", "edited")
    expect(reloaded(app)["text"]).to_have_value("edited")
    assert visit().ids() == [258, 99]
    assert earlier_titles(app) == ["edited"]


def test_a_look_at_another_view_is_not_an_edit(tab):
    first, second = tab(), tab()
    name = train_on_file(first, "a.txt")
    reloaded(second.view("Trace"))
    expect(second.page.get_by_role("tab", selected=True)).to_have_text("Trace")
    first.page.close()
    second.page.close()
    returned = tab("index.html")
    assert (returned.tokenizer_name(), earlier_titles(returned)) == (name, [])


def test_other_tabs_never_take_a_tabs_work(tab):
    first = tab().fill("text", "first")
    for text in ("one", "two", "three"):
        tab().fill("text", text).page.close()
    expect(reloaded(first)["text"]).to_have_value("first")
    assert earlier_titles(first) == ["three", "two", "one"]
    expect(tab()["text"]).to_have_value("three")


def test_work_that_is_open_in_another_tab_cannot_be_deleted(tab):
    first = tab().fill("text", "first")
    second = tab().fill("text", "second")
    row = earlier_rows(second).element_handle()
    second.press("Delete").press("Delete for good?")
    row.wait_for_element_state("hidden")
    expect(second.page.get_by_role("dialog").locator("b")).to_have_text(["first"])
    expect(reloaded(first)["text"]).to_have_value("first")


def test_a_duplicated_tab_goes_its_own_way(tab):
    first = tab().fill("text", "first")
    copy = duplicate(first)
    name = train_on_file(copy, "copy.txt")
    first.fill("text", "first again")
    assert on_screen(reloaded(first)) == ("first again", FIRST_TOKENIZER, "Moby-Dick")
    assert on_screen(reloaded(copy)) == ("first", name, "copy.txt")


def test_a_link_followed_again_shows_as_meant_and_keeps_the_earlier_work(visit, page):
    def follow():
        page.goto("about:blank")
        return visit(corpus="wikipedia", text="the question")

    follow().view("Trace")
    app = follow()
    expect(app.button("Resume my work")).to_have_count(0)
    app.fill("text", "my answer")
    expect(follow()["text"]).to_have_value("the question")
    reloaded(app.view("Steps").press("Forward"))
    expect(app["decision"]).to_contain_text("Merge 2")
    expect(app.press("Resume my work")["text"]).to_have_value("my answer")

    follow().fill("text", "another answer")
    expect(restore(app, earlier_rows(app))["text"]).to_have_value("my answer")
    assert earlier_titles(reloaded(app)) == ["another answer"]


def test_work_and_recent_tokenizers_outlast_lessons_reloads_and_the_back_button(visit, page):
    app = visit(corpus="wikipedia").train().choose("Tokenizer", "gpt2").fill("text", "aaab")
    app.view("Lessons").page.get_by_role("button", name="Why split first").click()
    reloaded(app.settle().fill("text", "in the lesson")).press("Back to my work")
    assert app.view("Encode").choose("Tokenizer", "recent:aaabdaaabac · 259").ids() == [258]
    page.go_back()
    expect(app["text"]).to_have_value("in the lesson")


def test_own_corpora_keep_their_settings_beside_presets(visit):
    def settings():
        return app["vocab-size"].input_value(), app.menu("Split").input_value()

    app = visit().paste_corpus("my own words").fill("vocab-size", "300").choose("Split", "gpt2")
    reloaded(app.choose("Corpus", "wikipedia"))
    assert settings() == ("259", "none")
    expect(app.choose("Corpus", ":text").box("Text to train on")).to_have_value("my own words")
    assert settings() == ("300", "gpt2")

    app.choose("Corpus", "wikipedia").open_files("corpus-file", upload("a.txt", "aaa"))
    assert settings() == ("4096", "gpt4-marks")
    app.open_files("corpus-file", upload("b.txt", "bbb"))
    assert {"a.txt", "b.txt"} < set(options(reloaded(app), "Corpus"))
    assert "b.txt" not in options(app.press("Close this corpus"), "Corpus")
    expect(chosen(restore(app, earlier_rows(app)), "Corpus")).to_have_text("b.txt")


def test_a_second_file_joins_the_corpus_and_a_dropped_tokenizer_does_not(visit, tmp_path):
    app = visit(text="aab ccd").open_files("corpus-file", upload("a.txt", "aab aab"))
    app.open_files("corpus-more-files", upload("b.txt", "ccd ccd ccd"))
    both = bpe.train(["aab aab", "ccd ccd ccd"], 260)
    assert app.train("260").downloaded(tmp_path).merges == both.merges
    app.open_files("corpus-more-files", upload("copy of a.txt", "aab aab"))
    expect(app["error"]).to_contain_text("already has")

    def drop(name, text):
        files = app.page.evaluate_handle(
            """([name, text]) => {
              const transfer = new DataTransfer();
              transfer.items.add(new File([text], name));
              return transfer;
            }""",
            [name, text],
        )
        app.region("Train your own").dispatch_event("drop", {"dataTransfer": files})
        return on_screen(app.settle())[1:]

    for name in ("week1.json", "week1.model"):
        both.save(tmp_path / name)
        assert drop(name, (tmp_path / name).read_text("utf-8")) == (name, "2 files")
    assert drop("notes.json", '{"note": "no tokenizer"}') == ("week1.model", "notes.json")
    expect(app["error"]).to_be_hidden()


@pytest.mark.parametrize("megabytes", [3, pytest.param(94, marks=pytest.mark.slow)])
def test_typing_and_reloading_at_once_beside_a_large_corpus(tab, tmp_path, megabytes):
    first = tab()
    name = train_on_file(first, "small.txt")
    (tmp_path / "large.txt").write_text("some words\n" * (megabytes * 10**6 // 11))
    first.open_files("corpus-file", tmp_path / "large.txt")
    second = tab()
    with second.page.expect_navigation():
        second["text"].evaluate(TYPE_AND_RELOAD, "typed")
    assert on_screen(second.settle()) == ("typed", name, "large.txt")

    def large_files():
        return [size for size in second.page.evaluate(ATTACHMENT_SIZES) if size > 10**6]

    assert len(large_files()) == 1
    first.page.close()
    start_over(second).press("Earlier work").press("Delete all").press("Delete all 2 for good?")
    assert large_files() == []


def test_slow_storage_is_not_taken_for_empty_storage(tab):
    app = tab().fill("text", "mine")
    name = train_on_file(app, "a.txt")
    still_loading = app.page.get_by_text("Your saved work is still loading")
    with busy_storage(app):
        reloaded(app).view("Trace")
        expect(still_loading).to_be_visible()
    expect(app["text"]).to_have_value("mine")
    expect(app.page.get_by_role("tab", selected=True)).to_have_text("Trace")

    with busy_storage(app.settle()):
        app.page.reload()
        app["text"].fill("typed meanwhile")
        app.page.reload()
        expect(still_loading).to_be_visible()
    expect(app["text"]).to_have_value("typed meanwhile")
    assert on_screen(restore(app, earlier_rows(app))) == ("mine", name, "a.txt")


def test_a_failed_save_is_said_in_view_and_tried_again(tab):
    app = tab().fill("text", "saved")
    app.page.set_viewport_size({"width": 360, "height": 640})
    warning = app.page.get_by_text("a reload will not keep your work")
    with full_storage(app):
        app.paste_corpus("far down the page")
        expect(app["text"]).not_to_be_in_viewport()
        expect(warning).to_be_in_viewport()
        assert on_screen(tab()) == ("saved", FIRST_TOKENIZER, "Moby-Dick")
    app.press("Save again")
    expect(warning).to_have_count(0)
    expect(tab().box("Text to train on")).to_have_value("far down the page")


@pytest.mark.cold_start
def test_work_that_passes_the_browsers_quota_is_not_half_written(page, site_url):
    origin = "/".join(site_url.split("/")[:3])
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 10**6})
    page.goto(site_url)
    app = Playground(page).settle().fill("text", "fits")
    numbers = " ".join(str(number * 7919 % 10**7) for number in range(10**6))
    app.open_files("corpus-file", upload("large.txt", numbers)).fill("text", "does not fit")
    expect(page.get_by_text("storage is full")).to_be_visible()
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    assert (asked, on_screen(app)) == (["beforeunload"], ("fits", FIRST_TOKENIZER, "Moby-Dick"))


@pytest.mark.parametrize("storage", [FORBIDDEN, FULL], ids=["forbidden", "full"])
def test_all_works_without_storage(visit, page, storage):
    page.add_init_script(storage)
    app = visit()
    expect(app["error"]).to_be_hidden()
    app.choose("Corpus", "wikipedia").train().press("Switch between light and dark")
    assert app.encode("aaab") == [258]
    expect(page.get_by_text("a reload will not keep your work")).to_be_visible()
    for name in ("one", "two"):
        expect(keep(app, name)["error"]).to_contain_text("Download the tokenizer to keep it")
        app.press("Close")
    assert options(app, "Tokenizer", "Your shelf") == ["one", "two"]
    assert app.choose("Tokenizer", "gpt2").choose("Tokenizer", "shelf:one").ids() == [258]

    assert start_over(app).press("Resume my work").ids() == [258]
    app.view("Lessons").page.get_by_role("button", name="Why split first").click()
    assert app.settle().press("Back to my work").view("Encode").ids() == [258]


def test_only_cancel_ends_a_training_and_a_reload_says_so(visit, page):
    held = []
    page.route("**/corpora/harbour.txt", lambda route: held.append(route))

    def start_training():
        with page.expect_request("**/corpora/harbour.txt"):
            app["train"].click()

    app = visit(corpus="harbour")
    start_training()
    page.reload()
    expect(page.get_by_text("The training on The harbour cat was interrupted")).to_be_visible()
    app.press("Leave it")

    start_training()
    app["tokenizer-file"].set_input_files(upload("essay.txt", "My essay"))
    expect(app["error"]).to_contain_text("essay.txt")
    app.menu("Tokenizer").select_option("gpt2")
    expect(chosen(app, "Tokenizer")).to_have_text("GPT-2")
    expect(app["cancel"]).to_be_visible()
    held[-1].continue_()
    expect(app.settle()["training-report"]).to_contain_text("Learned 100 merges")
    assert app.tokenizer_name() == "GPT-2"
    assert app.press("Use The harbour cat · 356").tokenizer_name() == "The harbour cat · 356"
    expect(reloaded(app).button("Train again")).to_have_count(0)


def test_an_interrupted_training_starts_again_with_one_press(visit, page):
    page.route("**/corpora/harbour.txt", lambda route: None, times=1)
    app = visit(corpus="harbour")
    with page.expect_request("**/corpora/harbour.txt"):
        app["train"].click()
    reloaded(app).choose("Corpus", "wikipedia").press("Train again")
    assert app.tokenizer_name() == "The harbour cat · 356"


def test_start_over_asks_and_can_be_undone(tab):
    app = tab().fill("text", "mine")
    mine = ("mine", train_on_file(app, "a.txt"), "a.txt")
    app.button("Start over").dblclick()
    assert on_screen(app) == mine
    app.press("Discard your text and settings?")
    for fresh in (reloaded(app), tab()):
        assert on_screen(fresh)[1:] == (FIRST_TOKENIZER, "Moby-Dick")
    assert on_screen(app.press("Resume my work")) == mine
    assert (on_screen(tab()), earlier_titles(app)) == (mine, [])


def test_the_homework_file_stays_the_one_that_is_checked(visit):
    app = visit(corpus="wikipedia", view="homework")
    app.box("Your merges").fill("97 97\n256 97\n257 98")
    app.open_files("homework-file", upload("wrong.txt", "97 97\n100 256\n256 97"))
    for look_away in (lambda: app.view("Steps").view("Homework"), lambda: reloaded(app)):
        expect(look_away()["verdict"]).to_contain_text("first that differs")
        expect(app.page.get_by_text("Checking wrong.txt")).to_be_visible()
    expect(app.press("Close the file")["verdict"]).to_contain_text("All 3 merges agree")


def test_decode_ids_follows_the_text_until_ids_are_typed(visit):
    def decoded():
        return app.press("Decode ids").box("Decoded text")

    app, long = visit().fill("text", "earlier"), "word " * 2500
    expect(decoded()).to_have_value("earlier")
    reloaded(app.press("Encode text")).fill("text", long)
    expect(decoded()).to_have_value(long)
    reloaded(app.fill("ids", "104 105").press("Encode text").fill("text", "later"))
    expect(decoded()).to_have_value("hi")
    expect(app.press("Use the ids of my text").box("Decoded text")).to_have_value("later")
