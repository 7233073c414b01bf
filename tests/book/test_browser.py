"""Every page is sound and accessible in a browser, and the buttons work."""

import io
import re
from itertools import groupby

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import MISFITS, settle, unfold
from built import NOTEBOOKS, PAGES, RAW_MARKUP
from matplotlib.image import imread
from playwright.sync_api import expect

# Left to itself, axe fetches the imported styles again, from a wrong address.
AXE = {"resultTypes": ["violations"], "preload": False}
# A chapter's markup is the same on both screens. These are the rules that read how it looks.
OF_THE_LOOK = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
RUN_AXE = "options => axe.run(options).then(({ violations }) => violations)"
SCREENS = (1280, "light"), (360, "dark")
# The insides of the formulas are most of a page, and MathJax's work. Axe reads them on one page.
WHOLE = "chapters/lemma.html"
HOLLOW_FORMULAS = """() => {
    const formulas = [...document.querySelectorAll("mjx-math")];
    const sizes = formulas.map(formula => formula.getBoundingClientRect());
    formulas.forEach((formula, i) => {
        formula.replaceChildren();
        formula.style.width = `${sizes[i].width}px`;
    });
    document.querySelectorAll("mjx-assistive-mml math").forEach(math => math.replaceWith("x"));
}"""
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, mjx-container, style, script").forEach(e => e.remove());
    return article.textContent;
}"""


def show(page, width, theme):
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    settle(page)


@pytest.mark.parametrize("path", [*(f"{name}.html" for name in PAGES), "search.html?q=swap"])
def test_page(visit, faults, path):
    page = visit(path)
    unfold(page)
    assert page.locator("mjx-merror, mjx-mtext[style*='red'], .problematic").count() == 0
    assert page.locator(".math:not(:has(mjx-container))").count() == 0
    if not path.startswith("search"):  # Its excerpts quote code.
        assert not re.findall(RAW_MARKUP + r"|\$|\\[a-z(\[]|\*\*|`|\]\(", page.evaluate(PROSE))

    findings = []
    for width, theme in SCREENS:
        show(page, width, theme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if not path.startswith("search"):
            findings += [(width, misfit) for misfit in page.evaluate(MISFITS)]

    page.evaluate(Axe().axe_script)
    if path != WHOLE:
        page.evaluate(HOLLOW_FORMULAS)
    for width, theme in reversed(SCREENS):
        show(page, width, theme)
        options = AXE if path == WHOLE or theme == "light" else AXE | {"runOnly": OF_THE_LOOK}
        violations = page.evaluate(RUN_AXE, options)
        findings += [
            (theme, violation["id"], node["target"], node["failureSummary"])
            for violation in violations
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert not findings
    assert not faults


def test_the_guide_is_marked_as_french(visit):
    page = visit("chapters/guide.html")
    assert page.locator("article h1:lang(fr)").count() == 1
    assert page.locator("article p:not(:lang(fr))").count() == 0


def test_the_root_leads_to_the_front_page(browser, address):
    with browser.new_page() as page:
        page.goto(address)
        expect(page.locator("article h1")).to_contain_text("Random guesses")


def test_the_button_downloads_the_notebook(visit, site):
    page = visit(f"chapters/{NOTEBOOKS[1]}.html")
    page.get_by_role("button", name="Download").press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="This notebook").click()
    expected = site / f"notebooks/{NOTEBOOKS[1]}.ipynb"
    assert download.value.path().read_bytes() == expected.read_bytes()


def test_the_menu_opens_on_a_phone(visit):
    page = visit("chapters/lemma.html", width=390)
    page.locator(".primary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Errata").click()
    expect(page.locator("article h1")).to_contain_text("Errata")


def test_the_drawer_of_a_phone_closes_on_the_section_that_is_chosen(visit):
    page = visit("chapters/lemma.html", width=390)
    page.locator(".secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Exercises").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#exercises > h2")).to_be_in_viewport()


def test_an_underline_leaves_the_underscore_of_a_name_in_sight(visit):
    page = visit("chapters/statements.html", device_scale_factor=3)
    names = page.locator("article a code", has_text=re.compile("^chance_test$"))
    name = names.first.element_handle()
    name.evaluate("code => code.textContent = '_____'")
    name.scroll_into_view_if_needed()
    box = name.bounding_box()
    picture = imread(io.BytesIO(page.screenshot(clip=box | {"height": box["height"] + 3})))
    middle = picture[:, picture.shape[1] // 2, :3]
    inked = middle.min(axis=1) < 0.6
    strokes = sum(bool(ink) for ink, _ in groupby(inked))
    assert strokes == 2
