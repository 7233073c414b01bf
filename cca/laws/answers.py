"""Ask a classifier for its answers. Each is a label, or weights on the labels."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from ..counting import columns
from ..counting.messages import named
from ..vocabulary import Input, Label
from .dice import Die
from .weights import Scale, Weights

Answer = Label | Weights
Function = Callable[[Any], Answer]  # Users' functions take their own kind of input.
Classifier = Mapping[Any, Answer] | Function

# A function is asked this often at each input, to see whether it is random. An answer that it
# gives one time in twenty is then missed less than once in a million.
ASKED = 300
ASKED_IN_ALL = 30_000  # On a large law it is asked less, but twice at least.


def as_function(f: Classifier, inputs: Sequence[Input]) -> Function:
    """Make a classifier callable. A mapping must hold every input."""
    if isinstance(f, Mapping):
        undefined = [x for x in inputs if x not in f]
        if undefined:
            raise ValueError(f"f is not defined at the input {named(undefined)}.")
        return f.__getitem__
    if not callable(f):
        raise TypeError(f"f must be a mapping or a callable, not {type(f).__name__}.")
    return f


class Answers:
    """The answers met so far, as numbered dice whose faces are the places of labels.

    The first K dice have one face each: they are the labels.
    """

    def __init__(self, labels: Sequence[Label], scale: Scale) -> None:
        self.places = {y: place for place, y in enumerate(labels)}
        self.dice: list[Die] = [{place: 1} for place in range(len(labels))]
        self._scale = scale
        self._known_weights: dict[Hashable, int] = {}

    def die_number(self, answer: Any, x: Input) -> int:
        """Give the number of the die that f answered at x."""
        # Checking an answer takes far longer than a quick guesser does, so a known answer is only
        # looked up: see the benchmarks of simulate_rows against a bare loop.
        try:
            if type(answer) is dict:
                pairs = tuple(answer.items())
                return self._known_weights[pairs]
            return self.places[answer]
        except (KeyError, TypeError):  # The answer is new, or cannot be hashed.
            pass
        if isinstance(answer, Mapping | pd.Series):
            return self._add_die(answer, x)
        return self.place(answer, f"f({x!r}) is")

    def place(self, answer: Any, subject: str) -> int:
        """Give the place of a label. Refuse anything else, in a sentence about ``subject``."""
        with suppress(KeyError, TypeError, ValueError):
            return self.places[columns.plain(answer)]
        message = f"{subject} {answer!r}, which is not a label: {named(list(self.places))}."
        if isinstance(answer, list | np.ndarray):
            message += " Weights must name their labels, as in dict(zip(model.classes_, row))."
        raise ValueError(message)

    def _add_die(self, weights: Weights, x: Input) -> int:
        die = {}
        for label, weight in self._scale(weights).items():
            face = self.place(label, f"f({x!r}) weighs")
            die[face] = weight
        if not any(die.values()):
            raise ValueError(f"The weights of f({x!r}) are all zero.")
        number = len(self.dice)
        self.dice.append(die)
        pairs = tuple(weights.items())
        self._known_weights[pairs] = number
        return number


def steady_answers(
    f: Classifier, inputs: Sequence[Input], labels: Sequence[Label], scale: Scale
) -> list[Die]:
    """Give f's answer at each input, and refuse a function that changes its mind."""
    function = as_function(f, inputs)
    times = 1 if isinstance(f, Mapping) else _times_to_ask(len(inputs))
    answers = Answers(labels, scale)
    return [_steady_answer(function, x, times, answers) for x in inputs]


def _times_to_ask(n_inputs: int) -> int:
    affordable = max(2, ASKED_IN_ALL // n_inputs)
    return min(ASKED, affordable)


def _steady_answer(f: Function, x: Input, times: int, answers: Answers) -> Die:
    try:
        answer = f(x)
    except LookupError as error:
        raise ValueError(f"f is not defined at the input {x!r}: {error!r}.") from error
    except StopIteration as error:  # Only a function with state can run out.
        raise _changes_its_answer(x, answers) from error
    first = answers.die_number(answer, x)

    for _ in range(times - 1):
        try:
            again = answers.die_number(f(x), x)
        except Exception as error:  # To fail where it has just answered is a change too.
            raise _changes_its_answer(x, answers) from error
        # Two numbers may stand for one die, as when its weights come in another order.
        if again != first and answers.dice[again] != answers.dice[first]:
            raise _changes_its_answer(x, answers)
    return answers.dice[first]


def _changes_its_answer(x: Input, answers: Answers) -> ValueError:
    labels = list(answers.places)
    coin = {labels[0]: 1, labels[1]: 1}
    return ValueError(
        f"f changes its answer at the input {x!r}, so it has no exact score. "
        f"Run it with simulate_rows, or let it answer weights: lambda x: {coin}"
    )
