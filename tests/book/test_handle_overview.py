"""The front page's guessers must score what the package says."""

import re

import numpy as np
import pytest
from handling import decimals, press
from playwright.sync_api import expect

import cca

ROUNDING = 0.0051

# What the figure shows at each notch of the slider, with the guessers picked in turn.
SWEEP = """figure => {
    const all = selector => [...figure.querySelectorAll(selector)];
    const slider = figure.querySelector("[type=range]");
    const radios = all("[type=radio]");
    const views = [];
    for (let skew = Number(slider.min); skew <= Number(slider.max); skew++) {
        const radio = radios[skew % radios.length];
        radio.click();
        slider.value = skew;
        slider.dispatchEvent(new Event("input"));
        views.push({
            picked: radio.value,
            legend: figure.querySelector(".legend").innerText,
            status: figure.querySelector("[role=status]").textContent,
            rows: radios.map(radio => [radio.value, radio.closest("label").textContent]),
            bars: all(".track i").map(bar => parseFloat(bar.style.width) / 100),
            dots: all(".dots i").map(i => [i.className, i.style.getPropertyValue("--right")]),
        });
    }
    return views;
}"""


def exact_scores(guesser, sizes):
    """The accuracy, the balanced accuracy and the recalls."""
    dice = {"always-0": [1, 0, 0], "loaded": sizes, "fair": [1, 1, 1], "always-2": [0, 0, 1]}
    law = cca.JointLaw.product(dict(enumerate(dice[guesser])), dict(enumerate(sizes)))
    f = {face: face for face in law.inputs}
    hits = np.array([law.probability(y, y) if y in f else 0 for y in range(3)], float)
    return hits.sum(), float(cca.balanced_accuracy(law, f)), hits * sum(sizes) / sizes


def test_every_skew_agrees_with_cca(lecture):
    views = lecture.locator("#handle-overview").evaluate(SWEEP)
    splits = [[int(size) for size in re.findall(r": (\d+)", view["legend"])] for view in views]
    assert splits[0] == [40, 40, 40]
    assert [sizes[0] for sizes in splits] == list(range(40, 115))

    for view, sizes in zip(views, splits, strict=True):
        exact = {guesser: exact_scores(guesser, sizes) for guesser, _ in view["rows"]}
        scores = [score for both in exact.values() for score in both[:2]]
        shown = [number for _, text in view["rows"] for number in decimals(text)]
        assert shown == pytest.approx(scores, abs=ROUNDING)
        assert view["bars"] == pytest.approx(scores, abs=1e-5)

        recalls = exact[view["picked"]][2]
        rates = [int(rate) / 100 for rate in re.findall(r"(\d+)%", view["status"])]
        assert rates == pytest.approx(recalls, abs=ROUNDING)
        for y, size in enumerate(sizes):
            filled = [float(right) for name, right in view["dots"] if name == f"class-{y}"]
            assert len(filled) == size
            assert np.mean(filled) == pytest.approx(recalls[y])


def test_by_keyboard(lecture):
    figure = lecture.locator("#handle-overview")
    scores = figure.locator(".guesser:has(:checked) .number")
    figure.get_by_label("Skew the classes").focus()
    for keys, accuracy in ("End", "0.90"), ("Tab ArrowUp", "0.95"), ("Shift+Tab Home", "0.33"):
        press(lecture, keys)
        expect(scores).to_have_text([accuracy, "0.33"])
    expect(figure.get_by_role("status")).to_contain_text("always answers 0")
