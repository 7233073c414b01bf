import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from built import NOTEBOOKS, PAGES, RAW_MARKUP
from playwright.sync_api import expect

UNFOLD = """() => {
    document.querySelectorAll("article details").forEach(fold => fold.open = true);
    document.querySelectorAll("article .toggle-hidden .admonition-title").forEach(t => t.click());
}"""
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, mjx-container, style, script").forEach(e => e.remove());
    return article.textContent;
}"""


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (390, "dark")])
@pytest.mark.parametrize("name", [*PAGES, "search"])
def test_page(visit, faults, name, width, theme):
    page = visit(f"{name}.html", width, theme)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.evaluate(UNFOLD)
    page.wait_for_timeout(600)  # The folds slide open.
    assert not faults
    assert page.locator("mjx-merror, mjx-mtext[style*='red'], .problematic").count() == 0
    assert page.locator(".math:not(:has(mjx-container))").count() == 0
    if name != "search":
        assert not re.findall(RAW_MARKUP + r"|\$|\\[a-z(\[]|\*\*|`|\]\(", page.evaluate(PROSE))
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    findings = []
    for shown in "light", "dark":
        page.evaluate(f"document.documentElement.dataset.theme = '{shown}'")
        page.wait_for_timeout(400)  # Colours fade from one theme to the other.
        findings += [
            (shown, violation["id"], node["target"], node["failureSummary"])
            for violation in Axe().run(page).response["violations"]
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert not findings


@pytest.mark.parametrize("words", ["balanced accuracy", "exactitude équilibrée"])
def test_search(visit, faults, words):
    page = visit(f"search.html?q={words}")
    expect(page.locator("#search-results a[href*='definition.html']").first).to_be_visible()
    assert not faults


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
