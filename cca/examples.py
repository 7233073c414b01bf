"""The book's examples. Each law comes with its classifier, as a pair ``(law, f)``."""

import pandas as pd

from .counting.counts import read_classes
from .laws import JointLaw
from .vocabulary import ClassCounts, Input, Label

Example = tuple[JointLaw, dict[Input, Label]]


def constant() -> Example:
    """Call every squash good, although its skin says much about it.

    Returns
    -------
    A law and a classifier

    Examples
    --------
    >>> import cca
    >>> cca.is_cca(*cca.examples.constant())
    True
    """
    table = pd.DataFrame([[8, 1], [1, 2]], index=["firm", "soft"], columns=["good", "poor"])
    law = JointLaw.from_table(table)
    return law, dict.fromkeys(law.inputs, "good")


def coin() -> Example:
    """Call a squash good when a fair coin shows heads.

    Returns
    -------
    A law and a classifier

    Examples
    --------
    >>> import cca
    >>> cca.balanced_accuracy(*cca.examples.coin())
    Fraction(1, 2)
    """
    law = JointLaw.product({"heads": 1, "tails": 1}, {"good": 3, "poor": 1})
    return law, {"heads": "good", "tails": "poor"}


def socks() -> Example:
    """Judge a squash by the colour of the socks worn on the day it was picked.

    Returns
    -------
    A law and a classifier

    Examples
    --------
    >>> import cca
    >>> cca.examples.socks()[0].is_independent()
    True
    """
    law = JointLaw.product({"black": 5, "green": 2, "red": 3}, {"good": 3, "poor": 1})
    return law, {"black": "good", "green": "good", "red": "poor"}


def nine_points() -> Example:
    """Give :prf:ref:`example-nine-points`, which scores 1/3 and is no CCA.

    Returns
    -------
    A law and a classifier

    Examples
    --------
    >>> import cca
    >>> cca.is_cca(*cca.examples.nine_points())
    False
    """
    law = JointLaw({(e, e % 3): 1 for e in range(9)})
    predictions = [0, 1, 2, 1, 2, 0, 2, 0, 0]
    return law, dict(enumerate(predictions))


def three_cycle() -> Example:
    """Give a classifier that scores 1/3, and that only a cycle of its three answers exposes.

    Returns
    -------
    A law and a classifier

    Examples
    --------
    >>> import cca
    >>> cca.best_relabelling(*cca.examples.three_cycle())
    {0: 1, 1: 2, 2: 0}
    """
    law = JointLaw({(0, 0): 1, (0, 1): 2, (1, 1): 1, (1, 2): 2, (2, 2): 1, (2, 0): 2})
    return law, {x: x for x in law.inputs}


def guessers(class_counts: ClassCounts) -> dict[str, Example]:
    """Give five random guessers for classes in these proportions.

    ``constant`` answers the first label. ``uniform`` rolls a fair die. ``biased`` doubles the odds
    from each label to the next. ``prior-matching`` copies the proportions. ``irrelevant feature``
    sees a day of the week, which is independent of the label, and counts it off on the labels.

    Parameters
    ----------
    class_counts
        A dict or a Series, by label; or a list, for the labels 0, 1, ...

    Returns
    -------
    dict
        A law and a classifier, under each name.

    Examples
    --------
    >>> import cca
    >>> cca.balanced_accuracy(*cca.examples.guessers([90, 7, 3])["biased"])
    Fraction(1, 3)
    """
    prior = read_classes(class_counts, "class_counts")
    labels = list(prior)
    n_labels = len(labels)
    dice = {
        "constant": {0: 1},
        "uniform": dict.fromkeys(range(n_labels), 1),
        "biased": {face: 2**face for face in range(n_labels)},
        "prior-matching": dict(enumerate(prior.values())),
        "irrelevant feature": dict.fromkeys(range(7), 1),
    }
    examples: dict[str, Example] = {}
    for name, die in dice.items():
        law = JointLaw.product(die, prior)
        f: dict[Input, Label] = {face: labels[face % n_labels] for face in die}
        examples[name] = law, f
    return examples


def compas() -> pd.DataFrame:
    """Give ProPublica's COMPAS tables as grouped counts, with one row per cell.

    The figures are published in ``propublica/compas-analysis``.

    Returns
    -------
    DataFrame
        The columns are ``group``, ``reoffended``, ``high_risk`` and ``count``. The group ``All``
        includes the other two.

    Examples
    --------
    >>> import cca
    >>> cca.examples.compas().group.unique().tolist()
    ['All', 'Black', 'White']
    """
    tables = {
        "All": (2681, 1282, 1216, 2035),
        "Black": (990, 805, 532, 1369),
        "White": (1139, 349, 461, 505),
    }
    cells = pd.MultiIndex.from_product(
        [list(tables), [False, True], [False, True]], names=["group", "reoffended", "high_risk"]
    )
    counts = [count for table in tables.values() for count in table]
    return cells.to_frame(index=False).assign(count=counts)
