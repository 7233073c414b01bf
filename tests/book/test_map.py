"""The graphs of the statements: their layout, and how they look on a phone."""

import random

import pytest
from playwright.sync_api import expect

from machinery.statements.layers import BOX, lay_out


def reachable(edges):
    paths = set(edges)
    while longer := {(a, d) for a, b in paths for c, d in paths if b == c} - paths:
        paths |= longer
    return paths


@pytest.mark.parametrize("seed", range(3))
def test_a_layout_shows_every_dependency_and_hides_nothing(seed):
    rng, names = random.Random(seed), "abcdefghijkl"
    uses = {name: rng.sample(names[:n], min(n, rng.randrange(3))) for n, name in enumerate(names)}
    layout = lay_out(uses)
    assert reachable(layout.lines) == reachable((a, b) for b in uses for a in uses[b])
    assert all(edge not in reachable(layout.lines.keys() - {edge}) for edge in layout.lines)
    centres, passes = list(layout.centres.values()), []
    for (used, user), points in layout.lines.items():
        assert (points[0], points[-1]) == (layout.centres[used], layout.centres[user])
        assert [row for _, row in points] == list(range(points[0][1], points[-1][1] + 1))
        passes += points[1:-1]
    for n, (x, row) in enumerate(centres):
        assert BOX / 2 <= x <= 1 - BOX / 2
        assert all(abs(x - other) > BOX for other, same in centres[:n] if same == row)
        assert all(abs(x - other) > BOX / 2 for other, same in passes if same == row)


SPILT = """links => links.filter(link => {
    const words = document.createRange();
    words.selectNodeContents(link);
    const inner = words.getBoundingClientRect(), box = link.closest("div").getBoundingClientRect();
    return inner.left < box.left || inner.right > box.right || inner.height > box.height;
}).map(link => link.textContent)"""


@pytest.mark.parametrize("width", [360, 600, 1280])
def test_each_title_fits_its_box(visit, width):
    links = visit("chapters/statements.html", width).locator(".statement-map a")
    assert links.count()
    assert links.evaluate_all(SPILT) == []


def test_clicks_lead_from_the_map_to_the_code_even_on_disk(browser, site):
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        page.goto((site / "chapters/statements.html").as_uri())
        page.locator(".statement-map a[href$='#definition-cca']").first.click()
        for link, code in ("is_cca", "def is_cca"), ("test", "definition-cca"):
            page.locator("#definition-cca .statement-links a", has_text=link).first.click()
            expect(page.locator(":target")).to_contain_text(code)
            expect(page.locator(":target")).to_be_in_viewport()
            page.go_back()
