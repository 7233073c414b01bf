"""Relabel a classifier: the swaps of the theorem's proof, and the best permutation."""

import itertools
import math
from array import array
from collections.abc import Iterator, Mapping, MutableSequence, Sequence
from numbers import Integral

import numpy as np

from ..assignment import exactly_best_permutation
from ..vocabulary import Label
from .answers import Classifier
from .classifiers import MAX_ENUMERATED
from .law import JointLaw, check_law

UNSET = -1


def _inverse(phi: Sequence[int]) -> MutableSequence[int]:
    """Invert a permutation, and refuse anything else."""
    if isinstance(phi, Mapping | set | frozenset) or not hasattr(phi, "__len__"):
        raise TypeError(f"phi must be the sequence phi[0], phi[1], ..., not {type(phi).__name__}.")
    size = len(phi)
    # An array fits the processor's cache better than a list: see the benchmark of transpositions.
    inverse = array("i", [UNSET]) * size
    for i, image in enumerate(phi):
        # Integral includes int, but is far slower to check, so int comes first.
        in_range = isinstance(image, (int, Integral)) and 0 <= image < size
        if not in_range or inverse[image] != UNSET:
            raise ValueError(
                f"phi is not a permutation of 0 to {size - 1}: "
                f"phi[{i}] = {image!r} is repeated, out of range or not an integer."
            )
        inverse[image] = i
    return inverse


def transpositions(phi: Sequence[int]) -> list[tuple[int, int]]:
    """List the K swaps (i, ψ(i)) that, made in order, take each row i to ``phi[i]``.

    This is the repaired ψ of :prf:ref:`proposition-psi`, in time proportional to K.
    It supplies the swaps of :prf:ref:`lemma-swap` and :prf:ref:`lemma-selection`.

    Parameters
    ----------
    phi
        A permutation of 0, ..., K - 1, as the list of its values.

    Returns
    -------
    list
        The K pairs (i, ψ(i)).

    Examples
    --------
    >>> import cca
    >>> cca.transpositions([1, 2, 0])
    [(0, 2), (1, 2), (2, 2)]
    """
    inverse = _inverse(phi)
    psi: MutableSequence[int] = array("i")
    for i, place in enumerate(inverse):
        # The row meant for i started at this place. If that is j < i, swap j sent it on to ψ(j).
        # Each swap sends on one row, so there are fewer than K jumps in all.
        while place < i:
            place = psi[place]
        psi.append(place)
    return list(enumerate(psi))


def printed_transpositions(phi: Sequence[int]) -> list[tuple[int, int]]:
    """List the swaps given by the thesis's printed ψ, which need **not** realise ``phi``.

    They do so only for an involution, by :prf:ref:`proposition-printed-psi`.

    Parameters
    ----------
    phi
        A permutation of 0, ..., K - 1, as the list of its values.

    Returns
    -------
    list
        The K pairs (i, ψ(i)).

    Examples
    --------
    >>> import cca
    >>> cca.printed_transpositions([1, 2, 0])
    [(0, 2), (1, 2), (2, 0)]
    """
    inverse = _inverse(phi)
    swaps = []
    for i, place in enumerate(inverse):
        if place < i:  # The repaired ψ has "while" here, and follows the row to the end.
            place = inverse[place]
        swaps.append((i, place))
    return swaps


def relabellings(law: JointLaw) -> Iterator[dict[Label, Label]]:
    """Enumerate the permutations of the labels.

    :prf:ref:`lemma-dagger` and :prf:ref:`proposition-two-swaps` are about their scores.

    Parameters
    ----------
    law
        A law whose labels have at most a million permutations.

    Returns
    -------
    Iterator of dicts

    Examples
    --------
    >>> import cca
    >>> list(cca.relabellings(cca.JointLaw.from_table([[1, 2]])))
    [{0: 0, 1: 1}, {0: 1, 1: 0}]
    """
    check_law(law)
    n_labels = len(law.labels)
    if math.factorial(n_labels) > MAX_ENUMERATED:
        raise ValueError(
            f"{n_labels}! relabellings are past the limit of {MAX_ENUMERATED:,}. "
            "best_relabelling(law, f) finds the best one without listing them."
        )
    every_order = itertools.permutations(law.labels)
    return (dict(zip(law.labels, images, strict=True)) for images in every_order)


def best_relabelling(law: JointLaw, f: Classifier) -> dict[Label, Label]:
    """Find the permutation h of the labels that gives h∘f the highest balanced accuracy.

    By :prf:ref:`proposition-relabellings`, it beats chance unless f is a CCA.

    Parameters
    ----------
    law, f
        A law, and a classifier of its inputs.

    Returns
    -------
    dict
        The permutation. It is exactly optimal, and the identity whenever the identity ties.

    Examples
    --------
    >>> import cca
    >>> law = cca.JointLaw({(0, "a"): 1, (1, "b"): 1})
    >>> cca.best_relabelling(law, {0: "b", 1: "a"})
    {'a': 'b', 'b': 'a'}
    """
    check_law(law)
    predicted = law.through(f)
    rows = [predicted._rows[prediction] for prediction in law.labels]
    weights = [[row.get(y, 0) for y in law.labels] for row in rows]
    phi = exactly_best_permutation(np.array(weights, object))
    images = [law.labels[place] for place in phi]
    return dict(zip(law.labels, images, strict=True))
