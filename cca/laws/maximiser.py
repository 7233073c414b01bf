"""The best classifier of a law, and the distance between classes that sets its score."""

from fractions import Fraction

from ..vocabulary import Input, Label
from .law import JointLaw, check_law


def maximiser(law: JointLaw) -> dict[Input, Label]:
    """Build the classifier of highest balanced accuracy, by :prf:ref:`theorem-maximiser`.

    On a fine grid, it comes close to the threshold of :prf:ref:`example-bell-curves`.

    Parameters
    ----------
    law
        The law of the input and the label.

    Returns
    -------
    dict
        For each input, the label under which it is likeliest. A tie goes to the first label.

    Examples
    --------
    >>> import cca
    >>> cca.maximiser(cca.JointLaw({(0, "well"): 90, (1, "well"): 9, (1, "ill"): 1}))
    {0: 'well', 1: 'ill'}
    """
    check_law(law)
    return {x: _likeliest(law, x) for x in law.inputs}


def _likeliest(law: JointLaw, x: Input) -> Label:
    """Give the first label y of highest likelihood, ``row[y] / totals[y]``."""
    row = law._rows[x]
    totals = law._classes
    best = law.labels[0]
    for y in law.labels:
        # Cross-multiplying is exact, and quicker than fractions: see the benchmark of maximiser.
        if row.get(y, 0) * totals[best] > row.get(best, 0) * totals[y]:
            best = y
    return best


def total_variation(law: JointLaw, y: Label, z: Label) -> Fraction:
    """Give the total variation distance between the laws of X in two classes.

    It appears in :prf:ref:`corollary-total-variation` and :prf:ref:`theorem-robust`.

    Parameters
    ----------
    law, y, z
        A law, and two of its labels.

    Returns
    -------
    Fraction

    Examples
    --------
    >>> import cca
    >>> cca.total_variation(cca.JointLaw.from_table([[3, 1], [1, 3]]), 0, 1)
    Fraction(1, 2)
    """
    check_law(law)
    gaps = (abs(law.likelihood(x, y) - law.likelihood(x, z)) for x in law.inputs)
    return sum(gaps, Fraction(0)) / 2
