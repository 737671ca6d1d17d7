"""Every view and dialog, in both themes, on a projector and on a small phone."""

import pytest
from playground_page import IN_MENU, MORE, upload
from playwright.sync_api import expect

from bpe import views

# Every rule runs, and with --slow those about colour run again in the other theme.
# `resultTypes` only spares axe from describing each element that passed.
AUDIT = """async (given) => {
  const [part, isSlow] = given ?? [];
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
  const violations = [];
  for (const rules of isSlow ? [{}, colours] : [{}]) {
    if (rules === colours) dataset.theme = theme === "dark" ? "light" : "dark";
    const options = { iframes: false, resultTypes: ["violations"], ...rules };
    const found = (await axe.run(part ?? document, options)).violations;
    violations.push(...found.map((each) => ({ ...each, id: `${each.id} (${dataset.theme})` })));
    dataset.theme = theme;
  }
  return violations.map(({ id, nodes }) =>
    `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# In the order of the tabs, after Encode.
VIEWS = [v.name for group in views.GROUPS for v in views.VIEWS.values() if v.group == group][1:]


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 320)])
def test_axe_finds_nothing_and_nothing_overflows(visit, page, node_modules, theme, width, request):
    page.set_viewport_size({"width": width, "height": 800})
    app = visit(corpus="harbour", theme=theme, text="The cat, 猫 and aaaa\tقطة\n").train()
    page.evaluate((node_modules / "axe-core/axe.min.js").read_text("utf-8"))
    faults, is_slow = [], request.config.getoption("--slow")

    def audit(name, part):
        app.settle()
        page.mouse.move(0, 0)
        faults.extend(f"{name}: {fault}" for fault in page.evaluate(AUDIT, [part, is_slow]))
        if page.evaluate(OVERFLOW):
            faults.append(f"{name}: the page scrolls sideways")

    page.locator("[data-token-id]").nth(1).click()
    app.open_files("corpus-file", upload("old.txt", b"caf\xe9 au lait"))
    page.locator("details").evaluate_all("all => all.forEach((one) => { one.open = true; })")
    audit("Encode", None)
    for view in VIEWS:
        app.view(view)
        if view == "Steps":
            page.get_by_label("Show the code").check()
        if view == "Homework":
            app.box("Your merges").fill("c a\nca t")
        app.settle()
        page.locator("details").evaluate_all("all => all.forEach((one) => { one.open = true; })")
        audit(view, "#view")
    app.view("Steps").page.get_by_label("Let me predict").check()
    audit("Predict", "#view")
    app.view("Encode")
    for dialog in ("Share", "Embed", "Other formats", "Shelf", "Copy for slides"):
        app.press(dialog)
        audit(dialog, "dialog")
        page.keyboard.press("Escape")
        expect(app.button(MORE if dialog in IN_MENU else dialog)).to_be_focused()
    app.choose("Tokenizer", "search:")
    audit("Catalogue", "dialog")
    assert faults == []


def test_the_tabs_work_by_keyboard_and_load_when_opened(visit, page):
    app, scripts = visit(), []
    page.on("request", lambda request: scripts.append(request.url))
    app.button("Try").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    first, *others = (view.name for view in views.VIEWS.values() if view.group == views.INSPECT)
    page.get_by_role("tab", name=first, selected=True).focus()
    for view in [*others, first]:
        page.keyboard.press("ArrowRight")
        expect(page.get_by_role("tab", name=view, selected=True)).to_be_focused()
        expect(page.get_by_role("tabpanel", name=view)).to_be_visible()
    app.settle()
    assert any("/Vocabulary-" in url for url in scripts)


def test_the_theme_follows_the_system_until_it_is_switched(visit, page):
    page.emulate_media(color_scheme="dark")
    app, body = visit(), page.locator("body")
    expect(body).to_have_css("background-color", "rgb(17, 19, 23)")
    app.press("Light or dark").page.reload()
    expect(body).to_have_css("background-color", "rgb(244, 243, 239)")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
    app.press("Light or dark")
    expect(body).to_have_css("background-color", "rgb(17, 19, 23)")
