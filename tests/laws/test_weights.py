from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import cca


@pytest.mark.parametrize("kind", [float, np.float64, np.float32, Decimal, Fraction])
def test_decimals_are_read_as_typed(kind):
    table = np.array([[kind("0.03"), kind("0.07")], [kind("0.27"), kind("0.63")]])
    for law in cca.JointLaw(dict(np.ndenumerate(table))), cca.JointLaw.from_table(table):
        assert law.is_independent()
        assert law.probability(0, 0) == Fraction(3, 100)


@pytest.mark.parametrize("text", ["0.1234567891", "1e-30", "3e20", "1234567891000.0"])
def test_ten_digits_are_accepted(text):
    law = cca.JointLaw({(0, 0): float(text), (0, 1): 1})
    assert law.probability(0, 0) / law.probability(0, 1) == Fraction(text)


def test_a_decimal_may_be_longer():
    law = cca.JointLaw({(0, 0): Decimal("0.123456789012345"), (0, 1): 1})
    assert law.probability(0, 0) / law.probability(0, 1) == Fraction("0.123456789012345")


@pytest.mark.parametrize(
    "weight",
    [
        1 / 3,
        np.float32(1 / 12),
        0.1 + 0.2,
        0.12345678912,
        np.nan,
        np.inf,
        Decimal("NaN"),
        "0.5",
        None,
    ],
)
def test_any_other_weight_is_refused_with_safe_advice(weight):
    with pytest.raises(TypeError, match=r'\(0, 0\) is .*Fraction\(1, 3\), Fraction\("0.03"\)'):
        cca.JointLaw({(0, 0): weight, (1, 1): 1})


def test_a_series_is_read_by_its_index():
    prior = pd.Series({"poor": 0.25, "good": 0.75})
    assert cca.JointLaw.product({0: 1}, prior).probability(0, "poor") == Fraction(1, 4)
    with pytest.raises(ValueError, match="twice"):
        cca.JointLaw.product({0: 1}, pd.concat([prior, prior]))


@pytest.mark.parametrize("weight", [12345678901.0, 2.0**53 - 1, np.float32(2**24 - 1)])
def test_a_whole_number_is_read_with_all_its_digits(weight):
    law = cca.JointLaw({(0, 0): weight, (0, 1): 1})
    assert law.probability(0, 1) == Fraction(1, int(weight) + 1)


@pytest.mark.parametrize("weight", [2.0**53 + 2, np.float32(2**24 + 2)])
def test_a_whole_number_that_its_type_may_have_rounded_is_refused(weight):
    with pytest.raises(TypeError, match="not exact"):
        cca.JointLaw({(0, 0): weight, (0, 1): 1})


@pytest.mark.parametrize("dtype", ["float16", "float32", "Float32"])
def test_short_floats_in_pandas_are_read_as_typed(dtype):
    prior = pd.Series({"poor": 0.3, "good": 0.7}, dtype=dtype)
    assert cca.JointLaw.product({0: 1}, prior).probability(0, "poor") == Fraction(3, 10)
    table = pd.DataFrame({"a": prior, "b": [0.5, 0.5]})
    assert cca.JointLaw.from_table(table).likelihood("poor", "a") == Fraction(3, 10)
