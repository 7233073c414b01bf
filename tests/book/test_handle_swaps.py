"""The strands that the reader untangles must agree with the package."""

import re

import numpy as np
import pytest
from browsing import settle
from handling import corners, listed, press, readdress
from playwright.sync_api import expect

import cca

# What each of the two constructions shows, at the start and after each swap.
STEPS = """figure => {
    const next = figure.querySelector(".main");
    const view = () => [...figure.querySelectorAll(".construction")].map(panel => {
        const all = selector => [...panel.querySelectorAll(selector)];
        return {
            places: all(".grid").map(rule => rule.y1.baseVal.value),
            strands: all(".strand").map(strand => strand.getAttribute("d")),
            signs: all(".verdict").map(sign => sign.textContent),
            frames: all(".frame").map(frame => frame.textContent),
            backwards: all(".frame").map(frame => frame.matches(".backwards")),
            label: panel.querySelector(".strands > svg").ariaLabel,
            status: panel.querySelector("[role=status]").textContent,
        };
    });
    const views = [view()];
    while (next.ariaDisabled === "false") {
        next.click();
        views.push(view());
    }
    return views;
}"""


def check_strands(view, phi, order, is_last):
    """`order` lists the rows from the top."""
    assert view["label"].endswith(f"rows {', '.join(map(str, order))}")
    for row, goal in enumerate(phi):
        place = order.index(row)
        ends = corners(view["strands"][row])[[0, -1], 1]
        assert ends == pytest.approx([view["places"][place], view["places"][goal]])
        failure = "✗" if is_last else ""
        assert view["signs"][row] == ("✓" if place == goal else failure)


def check_construction(views, phi, swaps):
    order = list(range(len(phi)))
    assert views[0]["frames"] == [f"{i}↔{j}" for i, j in swaps]
    assert views[0]["backwards"] == [j < i for i, j in swaps]
    check_strands(views[0], phi, order, is_last=False)
    for view, (i, j) in zip(views[1:], swaps, strict=True):
        order[i], order[j] = order[j], order[i]
        is_last = i == len(phi) - 1
        check_strands(view, phi, order, is_last)
        assert f"ψ({i}) = {j}." in view["status"]
        if not is_last:
            assert ("fills" in view["status"]) == (j > i and phi[order[i]] == i)
            assert ("disturbs" in view["status"]) == (j < i)
    wrong = sum(phi[row] != place for place, row in enumerate(order))
    assert (f"{wrong} rows are misplaced" if wrong else "has arrived") in views[-1]["status"]


def test_the_strands_agree_with_cca(lecture):
    rng = np.random.default_rng(0)
    drawn = [rng.permutation(2 + trial % 7).tolist() for trial in range(21)]
    said = ""
    for phi in drawn:
        readdress(lecture, f"swaps.phi={listed(phi)}")
        printed, repaired = zip(*lecture.locator("#handle-swaps").evaluate(STEPS), strict=True)
        check_construction(printed, phi, cca.printed_transpositions(phi))
        check_construction(repaired, phi, cca.transpositions(phi))
        said += "".join(view["status"] for view in printed)
    assert "misplaced" in said


def test_it_opens_on_a_failure_that_the_keyboard_reaches(lecture):
    figure = lecture.locator("#handle-swaps")
    statuses = figure.get_by_role("status")
    figure.get_by_label("Permutation").focus()
    press(lecture, "Tab Tab Enter Enter Space Enter Enter")
    expect(statuses).to_contain_text(["4 rows are misplaced", "Every row has arrived"])
    press(lecture, "Shift+Tab Enter")
    expect(statuses).to_contain_text(["disturbs place 0", "fills place 2"])
    press(lecture, "Tab Tab Enter")
    expect(statuses).to_contain_text(["First it swaps"] * 2)
    figure.locator(".frame").nth(1).click()
    expect(statuses).to_contain_text(["ψ(1) = 3"] * 2)

    # The strands slide, unless the reader has asked for less motion.
    swap = """figure => {
        const strands = () => [...figure.querySelectorAll(".strand")].map(s => s.outerHTML).join();
        figure.querySelector(".main").click();
        window.atOnce = strands();
        window.haveMoved = () => strands() !== atOnce;
    }"""
    figure.evaluate(swap)
    settle(lecture)
    assert not lecture.evaluate("haveMoved()")
    lecture.emulate_media(reduced_motion="no-preference")
    figure.evaluate(swap)
    lecture.wait_for_function("haveMoved()")
    expect(figure.locator(".verdict")).to_have_text(["✗"] * 4 + ["✓"] * 4)


def test_the_field_shows_how_it_was_read(lecture):
    figure = lecture.locator("#handle-swaps")
    field = figure.get_by_label("Permutation")
    reading = figure.locator(".goals")
    for entry, cause in [
        ("(0 1", "lacks its partner"),
        ("(0 2)(1 3", "lacks its partner"),
        ("[1, 0)", "lacks its partner"),
        ("0 0 1", "0 appears twice"),
        ("(0 1)(1 2)", "1 appears twice"),
        ("(0, 2)", "1 is missing. For a cycle, leave out the commas."),
        ("(0 99999999999)", "0 to 7"),
        ("0", "two places"),
        *((entry, "not a permutation") for entry in ["1 -0", "1.0", "a b", ""]),
    ]:
        field.fill(entry)
        assert cause in reading.inner_text()
        assert field.get_attribute("aria-invalid") == "true"
    expect(figure.locator(".pair")).to_have_attribute("inert", "")

    for entry, how, images in [
        ("(0 2)(1 3)", "cycles", [2, 3, 0, 1]),
        ("(0, 2) (1, 3)", "cycles", [2, 3, 0, 1]),
        ("(0 1),(2 3)", "cycles", [1, 0, 3, 2]),
        ("(0 1 2)", "cycles", [1, 2, 0]),
        ("(1 3)", "cycles", [0, 3, 2, 1]),
        ("0 2 1 3", "a list", [0, 2, 1, 3]),
        ("[2, 0, 1]", "a list", [2, 0, 1]),
        ("φ = (1, 2, 0)", "a list", [1, 2, 0]),
        ("(0, 1, 2)", "a list", [0, 1, 2]),
    ]:
        field.fill(entry)
        text = reading.inner_text()
        assert text.startswith(f"Read as {how}")
        assert [int(j) for j in re.findall(r"↦\s(\d)", text)] == images
        frames = figure.locator(".frames").last.locator(".frame").all_inner_texts()
        assert frames == [f"{i}↔{j}" for i, j in cca.transpositions(images)]
    expect(reading).to_contain_text("For a cycle, leave out the commas.")
    expect(figure.locator("[inert], [aria-invalid=true]")).to_have_count(0)
