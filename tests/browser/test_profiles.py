"""A profile that is used again keeps its Python, and nothing else."""

from collections import defaultdict

from playground_page import Playground
from playwright.sync_api import expect
from profiles import lending

STORED = "async () => localStorage.length + (await indexedDB.databases()).length"
STORE = """() => new Promise((resolve) => {
  localStorage.left = "behind";
  indexedDB.open("left behind").onsuccess = resolve;
})"""


def test_python_stays_and_knows_nothing_of_the_page_before(browser, site_url):
    idle, workers = defaultdict(list), []
    for fragment, ids in [("tokenizer=gpt2&text=a", [64]), ("text=a", [97])]:
        with lending(idle, browser, site_url) as borrow:
            page = borrow().new_page()
            page.goto(f"{site_url}#{fragment}")
            assert Playground(page).settle().ids() == ids
            assert page.context.pages == [page]
        (profile,) = idle["[]"]
        workers += profile.lender.workers
    assert len(workers) == 2
    assert workers[0] == workers[1]
    profile.context.close()


def test_storage_is_emptied_and_a_changed_profile_is_dropped(
    browser, site_url, serve_folder, tmp_path
):
    (tmp_path / "frame.html").write_text("<p>A frame")
    address = serve_folder(tmp_path)
    (tmp_path / "index.html").write_text(f'<iframe src="{address}frame.html"></iframe>')
    idle = defaultdict(list)
    for _ in range(2):
        with lending(idle, browser, site_url) as borrow:
            page = borrow().new_page()
            page.goto(address.replace("127.0.0.1", "localhost"))
            expect(page.frames[1].locator("p")).to_be_visible()
            for frame in page.frames:
                assert frame.evaluate(STORED) == 0
                frame.evaluate(STORE)
                assert frame.evaluate(STORED) == 2
    with lending(idle, browser, site_url) as borrow:
        assert borrow() == page.context
        page.context.add_init_script("self.changed = true")
    assert idle["[]"] == []
