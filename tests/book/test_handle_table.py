"""The table of counts that the reader can edit must agree with the package."""

import re
from fractions import Fraction

import numpy as np
import pytest
from handling import listed, press, readdress
from playwright.sync_api import expect

import cca

VIEW = """figure => ({
    text: figure.querySelector("[role=status]").innerText,
    framed: [...figure.querySelectorAll(".witness")].map(field => field.ariaLabel),
    bars: [...figure.querySelectorAll(".stack i")].map(bar => parseFloat(bar.style.height) / 100),
})"""


def without_decimals(text):
    """Check the decimal that follows each long fraction, then take it out."""
    for fraction, sign, decimal in re.findall(r"(\d+/\d+)\s([=≈])\s(\d\.\d+)", text):
        error = abs(Fraction(fraction) - Fraction(decimal))
        assert error <= Fraction(1, 2000)
        assert (sign == "=") == (error == 0)
    return re.sub(r"\s[=≈]\s\d\.\d+", "", text)


def test_the_table_agrees_with_cca(lecture):
    rng = np.random.default_rng(0)
    said = ""
    for trial in range(24):
        k = 2 + trial % 4
        counts = rng.integers(1, 5, (k, k)) * (rng.random((k, k)) < 0.8) + np.eye(k, dtype=int)
        if trial % 3 == 0:  # A CCA, or one count away from it among counts too large for floats.
            counts = np.outer(rng.integers(1, 5, k), rng.integers(1, 5, k)) * 10**17
            counts[0, 1] += trial % 2
        readdress(lecture, f"table.counts={listed(counts)}")
        view = lecture.locator("#handle-table").evaluate(VIEW)
        said += view["text"]
        text = without_decimals(view["text"])
        shares = counts / counts.sum(axis=0, dtype=float)
        assert view["bars"] == pytest.approx(shares.T.ravel(), abs=1e-5)

        law = cca.JointLaw(dict(np.ndenumerate(counts)))
        f = {y: y for y in range(k)}
        assert f"Balanced accuracy: {cca.balanced_accuracy(law, f)}. Chance is 1/{k}." in text
        assert ("A CCA:" in text) == cca.is_cca(law, f)
        if cca.is_cca(law, f):
            assert not view["framed"]
        else:
            cell = re.search(r"Ŷ = (\d), Y = (\d)\) is (\S+), where .* give (\S+)\.", text).groups()
            assert tuple(map(Fraction, cell)) in law.witnesses()
            assert view["framed"] == ["Answer {}, class {}".format(*cell)]
        best = cca.best_relabelling(law, f)
        shown = f | {int(i): int(j) for i, j in re.findall(r"(\d) as (\d)", text)}
        assert cca.balanced_accuracy(law, shown) == cca.balanced_accuracy(law, best)
        score = f"best score, {cca.balanced_accuracy(law, best)}."
        assert ("No renaming" if best == f else score) in text
    assert all(words in said for words in ["A CCA:", "Not a CCA:", "No renaming", "≈"])


def test_editing_the_table(lecture):
    figure = lecture.locator("#handle-table")
    status = figure.get_by_role("status")
    expect(status).to_contain_text("P(Ŷ = 1, Y = 2) is 0, where independence would give 2/27")
    figure.get_by_label("Answer 0, class 2").focus()
    press(lecture, "ArrowDown Tab Tab Tab ArrowUp")
    expect(status).to_contain_text("A CCA:")

    for entry in "-1", "1.5", "", "1" * 21:
        figure.get_by_label("Answer 0, class 0").fill(entry)
        expect(status).to_contain_text("whole number")
    expect(figure.locator(".stacks")).to_have_attribute("inert", "")
    figure.get_by_role("button", name="Nine points").press("Enter")
    expect(status).to_contain_text("best score, 4/9")
    expect(figure.locator("[inert]")).to_have_count(0)

    # A smaller table loses no count.
    figure.get_by_label("Answer 2, class 2").fill("41")
    verdict = status.inner_text()
    figure.get_by_label("Classes").select_option("2")
    expect(figure.locator("input")).to_have_count(4)
    figure.get_by_label("Classes").select_option("3")
    expect(figure.get_by_label("Answer 2, class 2")).to_have_value("41")
    assert status.inner_text() == verdict

    for i in range(3):
        figure.get_by_label(f"Answer {i}, class 1").fill("0")
    expect(status).to_contain_text("Class 1 has no count")


def test_every_digit_shows(lecture):
    field = lecture.get_by_label("Answer 0, class 0")
    for width in 1280, 1000, 360:
        lecture.set_viewport_size({"width": width, "height": 900})
        for entry in "999", "10000", "9" * 20:
            field.fill(entry)
            assert field.evaluate("field => field.scrollWidth <= field.clientWidth")
            assert lecture.evaluate("document.documentElement.scrollWidth") <= width
