"""A formula breaks only where the screen needs it, and what scrolls says so."""

import pytest
from browsing import MISFITS, settle, unfold

ADD_FORMULAS = """tex => {
    const heading = document.querySelector("article h1");
    heading.insertAdjacentHTML("afterend", `<div id="added" tabindex="-1">
        <p><span class="math">\\\\(x\\\\)</span> and <span class="math">\\\\(${tex}\\\\)</span></p>
        <div class="math">\\\\[x\\\\]</div><div class="math">\\\\[${tex}\\\\]</div></div>`);
    MathJax.typeset([heading.nextElementSibling]);
}"""
LONG = " + ".join(["P(Y = y)"] * 6)


@pytest.fixture
def long_formulas(visit):
    page = visit("chapters/lemma.html", width=360)
    page.evaluate(ADD_FORMULAS, LONG)
    settle(page)
    return page


def test_the_check_sees_a_cut_formula(long_formulas):
    def fates():
        return [
            misfit["fate"] for misfit in long_formulas.evaluate(MISFITS) if misfit["tex"] == LONG
        ]

    assert fates() == ["scrolls", "scrolls"]
    long_formulas.add_style_tag(content="span.math { overflow: hidden !important }")  # The theme's.
    assert fates() == ["cut", "scrolls"]
    long_formulas.add_style_tag(content="::after { content: none !important }")
    assert fates() == ["cut", "cut"]


def test_a_formula_is_a_tab_stop_only_while_it_scrolls(long_formulas):
    page = long_formulas
    page.locator("#added").focus()
    for _ in "inline", "display":
        page.keyboard.press("Tab")
        assert page.locator("#added .scrolls:focus").count() == 1
        page.keyboard.press("ArrowRight")
        page.locator(".more-left:focus").wait_for()
    page.set_viewport_size({"width": 1280, "height": 900})
    settle(page)
    page.locator("#added").focus()
    page.keyboard.press("Tab")
    assert page.locator("#added .scrolls, .math:focus-within").count() == 0


@pytest.mark.parametrize("name", ["errata", "counterexample"])
def test_tables_and_code_say_when_they_scroll(visit, name):
    page = visit(f"chapters/{name}.html", width=280)
    unfold(page)
    boxes = page.evaluate("""() => [...document.querySelectorAll("article *")]
        .filter(box => ["auto", "scroll"].includes(getComputedStyle(box).overflowX))
        .map(box => [box.scrollWidth > box.clientWidth + 1,
                     getComputedStyle(box, "::after").content.includes("→")])""")
    assert any(scrolls for scrolls, _ in boxes)
    assert all(scrolls == signed for scrolls, signed in boxes)


def test_code_that_ends_in_its_padding_does_not_flicker(visit):
    heights = visit("chapters/lemma.html", width=360).evaluate("""async () => {
        const [code, heights] = [document.querySelector("article pre"), new Set()];
        code.textContent = "x".repeat(20);
        code.style.width = "calc(20ch + 0.75rem)";
        for (let frame = 0; frame < 12; frame++) {
            await new Promise(requestAnimationFrame);
            heights.add(code.offsetHeight);
        }
        return [...heights];
    }""")
    assert len(heights) == 1


def test_a_formula_breaks_only_where_the_screen_needs_it(visit):
    page = visit("chapters/lemma.html")
    lines = """pieces => new Set(pieces.map(piece => {
        const { top, bottom } = piece.getBoundingClientRect();
        return Math.round((top + bottom) / 20);
    })).size"""
    pieces = page.locator("div.math.pieces").first.locator("span.math")
    assert pieces.count() > 1
    assert pieces.evaluate_all(lines) == 1
    page.set_viewport_size({"width": 280, "height": 900})
    settle(page)
    assert pieces.evaluate_all(lines) > 1
