"""The two figures that the reader can handle must agree with the package."""

import re
from fractions import Fraction

import numpy as np
from playwright.sync_api import expect

import cca


def test_the_table_agrees_with_cca(visit, faults):
    figure = visit("chapters/counterexample.html").locator("#handle-table")
    rng = np.random.default_rng(0)
    for trial in range(24):
        k = 2 + trial % 4
        counts = rng.integers(1, 5, (k, k)) * (rng.random((k, k)) < 0.8) + np.eye(k, dtype=int)
        if trial % 3 == 0:  # A CCA, or one count away from it among counts too large for floats.
            counts = np.outer(rng.integers(1, 5, k), rng.integers(1, 5, k)) * 10**17
            counts[0, 1] += trial % 2
        figure.get_by_label("Classes").select_option(str(k))
        for (i, j), count in np.ndenumerate(counts):
            figure.get_by_label(f"Prediction {i}, label {j}").fill(str(count))
        text = figure.get_by_role("status").inner_text()

        law, f = cca.JointLaw(dict(np.ndenumerate(counts))), {y: y for y in range(k)}
        assert f"Balanced accuracy: {cca.balanced_accuracy(law, f)}." in text
        assert ("A CCA:" in text) == cca.is_cca(law, f)
        if not cca.is_cca(law, f):
            cell = re.search(r"Ŷ = (\d), Y = (\d)\) is (\S+), where .* give (\S+)\.", text).groups()
            assert tuple(map(Fraction, cell)) in law.witnesses()
            label = "Prediction {}, label {}".format(*cell)
            expect(figure.locator(".witness")).to_have_attribute("aria-label", label)
        best = cca.best_relabelling(law, f)
        shown = f | {int(i): int(j) for i, j in re.findall(r"(\d) as (\d)", text)}
        assert cca.balanced_accuracy(law, shown) == cca.balanced_accuracy(law, best)
        score = f"score of {cca.balanced_accuracy(law, best)}."
        assert ("No relabelling" if best == f else score) in text
    assert not faults


def test_the_table_by_keyboard(visit):
    page = visit("chapters/counterexample.html")
    status = page.locator("#handle-table").get_by_role("status")
    expect(status).to_contain_text("P(Ŷ = 1, Y = 2) is 0, where independence would give 2/27")
    page.get_by_label("Prediction 0, label 2").press("ArrowDown")
    for key in "Tab", "Tab", "Tab", "ArrowUp":
        page.keyboard.press(key)
    expect(status).to_contain_text("A CCA:")
    page.get_by_label("Prediction 0, label 0").fill("-1")
    expect(status).to_contain_text("whole number")
    page.get_by_role("button", name="Nine points").press("Enter")
    expect(status).to_contain_text("for a score of 4/9")
    for i in range(3):
        page.get_by_label(f"Prediction {i}, label 1").fill("0")
    expect(status).to_contain_text("Label 1 has no count")


def test_the_swaps_agree_with_cca(visit, faults):
    page = visit("chapters/permutations.html")
    figure, rng = page.locator("#handle-swaps"), np.random.default_rng(0)
    status = figure.get_by_role("status")
    for trial in range(21):
        phi = rng.permutation(2 + trial % 7).tolist()
        swaps = {"Repaired": cca.transpositions(phi), "Printed": cca.printed_transpositions(phi)}
        rows = {name: list(range(len(phi))) for name in swaps}
        figure.get_by_label("Permutation").fill(str(phi))
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
        for step in range(len(phi)):
            page.keyboard.press("Enter")
            for name, order in rows.items():
                i, j = swaps[name][step]
                order[i], order[j] = order[j], order[i]
                assert f"{name}: ψ({i}) = {j}." in status.inner_text()
                shown = figure.locator("table", has_text=name).locator("th").all_inner_texts()
                assert shown == [f"place {place}: row {row}" for place, row in enumerate(order)]
        realised = sum([phi[row] for row in order] == sorted(phi) for order in rows.values())
        assert status.inner_text().count("realises") == realised
    figure.get_by_role("button", name="Back").press("Enter")
    expect(status).to_contain_text("Swap 7 of 8")
    figure.get_by_label("Permutation").fill("0 0 1")
    expect(status).to_contain_text("once")
    assert not faults
