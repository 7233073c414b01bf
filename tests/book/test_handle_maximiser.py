"""The threshold that the reader can drag must score what SciPy's normal law and the package say."""

import numpy as np
import pytest
from handling import decimals, press, readdress, swipe
from playwright.sync_api import expect
from scipy.stats import norm

import cca

ROUNDING = 0.00051


def drawn_at(figure, selector):
    share = float(figure.locator(selector).first.get_attribute("x1").rstrip("%")) / 100
    return -3 + 8 * share


def test_the_scores_agree_with_the_formulas_and_with_cca(lecture):
    figure = lecture.locator("#handle-maximiser")
    grid = np.linspace(-3, 5, 80_001)
    # For the package, a reading is named by the lower end of its bin of width 0.01.
    edges = np.array([-np.inf, *np.arange(-300, 501) / 100, np.inf])
    bins = np.diff(norm.cdf(edges[:, None], loc=[0, 2]), axis=0)
    for t, share in (0, 0.2), (1, 0.5), (-3, 0.01), (5, 0.99), (1.69, 0.2), (2.37, 0.83):
        readdress(lecture, f"maximiser.threshold={t}&maximiser.share={share}")
        assert drawn_at(figure, "line.threshold") == pytest.approx(t)
        lines = figure.get_by_role("status").locator("p").all_inner_texts()
        for line, weight, style in zip(lines, [share, 0.5], ["accuracy", "balanced"], strict=True):
            scores = (1 - weight) * norm.cdf(grid) + weight * norm.sf(grid, loc=2)
            score, best, cut = decimals(line)
            assert score == pytest.approx(np.interp(t, grid, scores), abs=ROUNDING)
            assert best == pytest.approx(scores.max(), abs=ROUNDING)
            assert cut == pytest.approx(grid[scores.argmax()], abs=10 * ROUNDING)
            assert drawn_at(figure, f"line.{style}") == pytest.approx(cut, abs=10 * ROUNDING)

        score, best, cut = decimals(lines[1])
        law = cca.JointLaw.from_table(np.rint(1e12 * bins * [1 - share, share]).astype(np.int64))
        beyond = {x: int(edges[x] >= t) for x in law.inputs}
        maximiser = cca.maximiser(law)
        assert score == pytest.approx(float(cca.balanced_accuracy(law, beyond)), abs=ROUNDING)
        assert best == pytest.approx(float(cca.balanced_accuracy(law, maximiser)), abs=ROUNDING)
        assert cut == min(edges[x] for x in law.inputs if maximiser[x] == 1)


def test_the_threshold_follows_keys_a_mouse_and_a_finger(lecture):
    lecture.set_viewport_size({"width": 360, "height": 800})
    threshold = lecture.get_by_role("slider", name="Threshold")
    threshold.focus()
    for keys, value in [
        ("ArrowLeft", "-0.01"),
        ("Tab Tab Enter", "1.69"),
        ("Shift+Tab End Tab Enter", "-1.3"),
        ("Tab Enter", "1"),
    ]:
        press(lecture, keys)
        expect(threshold).to_have_value(value)

    plot = lecture.locator(".draggable")
    plot.evaluate("plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = plot.bounding_box()

    def at(t, y=190):
        return {"x": box["x"] + box["width"] * (t + 3) / 8, "y": box["y"] + y}

    lecture.mouse.move(**at(0))
    lecture.mouse.down()
    lecture.mouse.move(**at(-2))
    lecture.mouse.up()
    lecture.mouse.move(**at(0))
    assert float(threshold.input_value()) == pytest.approx(-2, abs=0.03)

    swipe(lecture, at(0), at(1), at(3))
    assert float(threshold.input_value()) == pytest.approx(3, abs=0.03)

    # A finger that goes up the plot scrolls the page, and moves nothing.
    before = lecture.evaluate("scrollY")
    swipe(lecture, at(-1, 300), at(-1, 200), at(-1, 100))
    assert float(threshold.input_value()) == pytest.approx(3, abs=0.03)
    assert lecture.evaluate("scrollY") > before
