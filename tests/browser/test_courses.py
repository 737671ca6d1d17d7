"""Following a course on the page: web/tests/courses.test.ts has each handout."""

from playwright.sync_api import expect

TOY_SCRIPT = (
    "e+s es+t</w> l+o n+e ne+w new+est</w> lo+w</w> w+i wi+d wid+est</w> lo+w low+e lowe+r</w>"
)


def own_merges(app):
    rows = app.table("The merges side by side")
    return " ".join(own.replace(" + ", "+").replace(" ", "·") for _, own, _ in rows)


def test_a_course_brings_its_example_and_says_when_options_differ(visit):
    app = visit(corpus="wikipedia", view="steps").choose("Beside another course", "minbpe")
    app.choose("Follow a course", "subword-nmt").press("Use its example corpus")
    assert own_merges(app).startswith("s+t</w> e+st</w> l+o w+est</w> ")
    assert own_merges(app.choose("Corpus", "example-subword-nmt-script")) == TOY_SCRIPT
    expect(app["course"]).to_contain_text("Some options differ")


def test_steps_has_the_word_table_and_where_two_courses_part(visit):
    app = visit(like="sennrich", view="steps", step="2")
    expect(app["trained-on"]).to_contain_text("following Sennrich")
    expect(app.menu("Follow a course")).to_have_value("sennrich")
    assert app.table("The word table")[2:] == [["6", "newest</w>"], ["3", "widest</w>"]]
    newest = app.region("The word table").locator("tbody tr").nth(2).locator(".token")
    assert newest.all_text_contents() == ["n", "e", "w", "est", "</w>"]
    expect(app["vocabulary-so-far"]).to_have_text("Vocabulary: d e i l n o r s t w </w> es est")
    app.choose("Beside another course", "jurafsky-martin-classic")
    expect(app["parting"]).to_have_text("They agree on all 10 merges.")
    app.choose("Beside another course", "hf-course")
    expect(app["parting"]).to_have_text("They part at merge 3.")
    app.page.reload()
    expect(app.settle()["parting"]).to_have_text("They part at merge 3.")
    app.window.get_by_label("Show the code").check()
    expect(app.region("The code")).to_contain_text("BPE over characters")


def test_wordpiece_shows_its_scores_as_fractions(visit):
    app = visit(like="wordpiece", view="steps")
    expect(app["decision"]).to_contain_text("scores 5 / (20 × 5) = 1/20")
    expect(app.page.get_by_text("its own formula scores that pair 2/45")).to_be_visible()
    assert app.table("The pairs with the highest scores")[1][1] == "1/36"


def test_every_view_works_for_every_kind(visit):
    app = visit(corpus="harbour", text="the cat é\n")
    for course in ("hf-course", "subword-nmt", "jurafsky-martin", "sentencepiece", "wordpiece"):
        app.view("Encode").choose("Follow a course", course).train()
        whole = len(app.ids())
        assert len(app.fill("merges", "0").ids()) > whole, course
        app.fill("merges", "20")
        for view in ("Steps", "Trace", "Vocabulary", "Size & cost", "Compare", "Homework"):
            assert app.view(view).window.get_by_role("alert").all_text_contents() == [], view


def test_unigram_from_its_rounds_to_a_download(visit, tmp_path):
    app = visit(like="hf-course-unigram", view="steps", text="hugs")
    expect(app["decision"]).to_contain_text("Round 1 drops 1 of 15 pieces: ug")
    expect(app["decision"]).to_contain_text("its loss is 169.8")
    assert ["hug", "23.5", "10", "0.0714"] in app.table("The pieces")
    app.fill("step", "5").page.reload()
    expect(app.settle()["decision"]).to_contain_text("done after 5 rounds, with 10 pieces")

    app.choose("Follow a course", "").choose("Corpus", "harbour").choose("Model", "unigram")
    expect(app.train("320")["training-report"]).to_contain_text("Learned 320 tokens")
    app.window.get_by_label("Show the code").check()
    expect(app.region("The code")).to_contain_text("One step of EM")
    for view in ("Trace", "Vocabulary", "Size & cost", "Compare", "Homework", "Encode"):
        assert app.view(view).window.get_by_role("alert").all_text_contents() == [], view
    assert app.downloaded(tmp_path).encode("hugs") == app.ids()
