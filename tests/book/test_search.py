"""The search, tried from disk, where a page can fetch nothing."""

import re

import pytest
from browsing import settle
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from machinery.site.search import read_passages


@pytest.fixture
def search(visit, faults):
    page = visit("search.html", disk=True)

    def links(words):
        field = page.locator(".bd-search-container input")
        field.fill(words)
        with page.expect_navigation():
            field.press("Enter")
        page.locator(".search-summary").wait_for()
        settle(page)
        assert not faults
        return page.locator("#search-results li > a")

    return links


def addresses(links):
    return links.evaluate_all("links => links.map(link => link.getAttribute('href'))")


def test_accents_are_ignored(search):
    found = addresses(search("exactitude équilibrée"))
    assert any(address.startswith("chapters/definition.html#french") for address in found)
    assert addresses(search("Exactitude equilibree")) == found


def test_a_hit_in_a_french_fold_opens_it(search):
    links = search("exactitude equilibree")
    links.and_(links.page.locator("[href*='definition.html#french']")).first.click()
    expect(links.page.locator(".french[open]")).to_contain_text("équilibrée")


def test_excerpts_show_formulas_and_no_tex(search):
    results = search("measurable").page.locator("#search-results")
    assert results.locator("mjx-container").count() > 5
    assert results.locator("mjx-merror").count() == 0
    assert "measurable" in results.locator("mark").all_inner_texts()
    assert not re.findall(r"\\.*|\$.*", results.inner_text())


@pytest.mark.parametrize("name", ["theorem", "definition"])
def test_a_number_leads_to_its_statement(search, site, name):
    soup = BeautifulSoup((site / f"chapters/{name}.html").read_text("utf-8"), "html.parser")
    statement, exercise = soup.select_one(".proof[id]"), soup.select_one(".exercise")
    kind, number = statement.select_one(".caption-number").text.split()
    for words, box in [
        (number, statement),
        (f"{kind} {number}", statement),
        (f"théorème {number}", statement),
        (exercise.select_one(".caption-number").text, exercise),
    ]:
        assert addresses(search(words))[0] == f"chapters/{name}.html#{box['id']}"


def test_a_name_leads_to_its_function(search):
    assert addresses(search("is_cca"))[0] == "chapters/api.html#cca.is_cca"


def test_what_readers_type_leads_to_its_place(search):
    places = {
        "equalized odds": "audit",
        "maximizer": "maximiser",
        "intervalle de confiance": "guide",
        "chi-square": "better-than-chance",
        "bibtex": "citing",
        "its two bars are equal": "lemma",  # A caption.
    }
    for words, name in places.items():
        found = addresses(search(words))[:3]
        assert any(address.startswith(f"chapters/{name}.html") for address in found), words


def test_a_hit_in_a_solution_opens_it(search):
    links = search("whatever one bit is")
    links.and_(links.page.locator("[href$='#solution-xor']")).click()
    expect(links.page.locator("#solution-xor:not(.toggle-hidden).toggle")).to_be_in_viewport()
    expect(links.page.locator("#solution-one-row.toggle-hidden")).to_have_count(1)


def test_a_search_can_find_nothing(search):
    for words in "measurable zzyzx", "99.9", "(*":
        links = search(words)
        assert not addresses(links)
        expect(links.page.locator(".search-summary")).to_contain_text("No passage")


def test_each_word_belongs_to_one_passage():
    html = r"""<html lang="en"><article><section id="top"><h1>Top</h1> Before
        <div class="proof" id="lemma-a"><p class="admonition-title">Lemma 1.1</p> If \(x\),
        <div class="math">\[y\]</div></div> after. </section></article></html>"""
    passages = [(p["url"], p["title"], p["text"]) for p in read_passages(html, "a.html")]
    assert passages == [
        ("a.html#top", "Top", "Before after."),
        ("a.html#lemma-a", "Lemma 1.1", r"If \(x\), …"),
    ]
