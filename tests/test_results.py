import dataclasses

import pytest

import cca

Y, P = ["<b>", "&"] * 30, ["&", "<b>"] * 30


def words(result):
    return " ".join(str(result).split())


def test_results_are_frozen():
    for result in cca.chance_test(Y, P), cca.predictability(P, Y):
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.chance = 1


def test_labels_are_escaped():
    table = cca.chance_test(Y, P)._repr_html_()
    assert "&lt;b&gt;" in table
    assert "<b>" not in table


def test_each_verdict_is_worded():
    assert "beats chance" in words(cca.chance_test(Y, Y))
    assert "Reading '&' as '<b>', '<b>' as '&' would do better" in words(cca.chance_test(Y, P))
    for result in cca.chance_test(Y, sorted(P)), cca.predictability(sorted(P), Y):
        assert "not rejected, which does not prove it" in words(result)
        assert "Reading" not in words(result)


def test_a_pvalue_equal_to_the_level_rejects():
    y = [0, 1, 2] * 20
    assert cca.chance_test(y, y, confidence=0.9, n_resamples=9, rng=0).dependent


def test_a_narrow_interval_shows_distinct_ends():
    result = cca.chance_test([0, 0, 1, 1], [0, 1, 0, 1], counts=[10**8] * 4)
    assert "0.499951 to 0.500049" in words(result)


def test_the_two_verdicts_never_read_as_a_contradiction():
    result = cca.chance_test_from_confusion(
        [[14, 8, 8], [8, 14, 8], [8, 8, 14]], truth="rows", rng=0
    )
    assert (result.beats_chance, result.dependent) == (True, False)
    assert "at odds with beating chance" in words(result)
