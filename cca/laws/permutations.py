"""Relabel a classifier: the swaps of the theorem's proof, and the best permutation."""

import itertools
import math
from array import array
from collections.abc import Iterator, Mapping, MutableSequence, Sequence
from numbers import Integral

from ..assignment import exactly_best_permutation
from ..counting import Label
from .answers import Classifier
from .classifiers import MAX_ENUMERATED, prediction_matrix
from .law import JointLaw, check_law


def _inverse(phi: Sequence[int]) -> MutableSequence[int]:
    if isinstance(phi, Mapping | set | frozenset) or not hasattr(phi, "__len__"):
        raise TypeError(f"phi must be the sequence phi[0], phi[1], ..., not {type(phi).__name__}.")
    size = len(phi)
    inverse = array("i", [-1]) * size  # Compact, so that random access stays in the cache.
    for i, image in enumerate(phi):
        if not isinstance(image, (int, Integral)) or not 0 <= image < size or inverse[image] >= 0:
            cause = f"phi[{i}] = {image!r} is repeated, out of range or not an integer"
            raise ValueError(f"phi is not a permutation of 0 to {size - 1}: {cause}.")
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
    psi = _inverse(phi)
    for i, j in enumerate(psi):
        # Swap j sent the row on to ψ(j). Each swap sends on one row, so there are under K jumps.
        while j < i:
            j = psi[j]
        psi[i] = j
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
    return [(i, j if j >= i else inverse[j]) for i, j in enumerate(inverse)]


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
    if math.factorial(min(k := len(check_law(law).labels), 20)) > MAX_ENUMERATED:
        cure = "best_relabelling(law, f) finds the best one without listing them."
        raise ValueError(f"{k}! relabellings are past the limit of {MAX_ENUMERATED:,}. {cure}")
    images = itertools.permutations(law.labels)
    return (dict(zip(law.labels, image, strict=True)) for image in images)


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
    phi = exactly_best_permutation(prediction_matrix(law, f).to_numpy())
    return {y: law.labels[j] for y, j in zip(law.labels, phi, strict=True)}
