"""What the tests return, and how it reads: as sentences, as a table and as a plot."""

import html
import textwrap
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False)
class _Result(ABC):
    chance: float
    confidence: float
    interval: tuple[float, float]
    interval_method: str
    independence_pvalue: float

    @property
    def beats_chance(self) -> bool:
        return self.interval[0] > self.chance

    @property
    def dependent(self) -> bool:
        # The margin keeps p = 0.1 at confidence 0.9, where 1 - 0.9 rounds below 0.1.
        return self.independence_pvalue <= (1 - self.confidence) * (1 + 1e-12)

    @abstractmethod
    def _scores(self) -> dict[str, float | None]: ...

    @abstractmethod
    def _rows(self) -> dict[str, str]: ...

    @abstractmethod
    def _sentences(self) -> str: ...

    def _number(self, value: float | None) -> str:
        """Show three decimals, or more if the interval is too narrow for three."""
        width = self.interval[1] - self.interval[0]
        digits = 3 + sum(width < 10.0**-power for power in range(2, 6))
        return "none" if value is None else f"{value:.{digits}f}"

    def _range(self) -> str:
        return " to ".join(map(self._number, self.interval))

    def _level(self) -> str:
        return f"{100 * self.confidence:.12g}%"

    def _independence(self) -> str:
        p = _p(self.independence_pvalue)
        if self.dependent:
            return f"rejected ({p})"
        if self.beats_chance:
            return f"at odds with beating chance, though the whole table's test misses that ({p})"
        return f"not rejected, which does not prove it ({p})"

    def __repr__(self) -> str:
        # The filler keeps "p = 0.05" on one line.
        return textwrap.fill(self._sentences().replace(" = ", "\0=\0"), 72).replace("\0", " ")

    def _repr_html_(self) -> str:
        scores = {name: self._number(score) for name, score in self._scores().items()}
        body = "".join(
            f'<tr><th scope="row">{name[0].upper()}{name[1:]}</th><td>{html.escape(text)}</td></tr>'
            for name, text in (scores | self._rows()).items()
        )
        return f'<table class="dataframe result tex2jax_ignore mathjax_ignore">{body}</table>'

    def plot(self, ax: "Axes | None" = None, *, label: str = "") -> "Axes":
        """Draw the interval and the scores beside chance. Each call on ``ax`` adds a row."""
        from . import plots

        return plots.interval(self.interval, self._scores(), self.chance, label, ax)


def _p(pvalue: float) -> str:
    return f"p = {pvalue:.3g}" if pvalue > 1e-300 else "p < 1e-300"


@dataclass(frozen=True, repr=False)
class ChanceTestResult(_Result):
    """The two verdicts of :func:`chance_test`.

    Attributes
    ----------
    balanced_accuracy
        The score on the sample.
    chance
        1/K, for K true classes.
    interval
        The confidence interval ``(low, high)`` for the classifier's true score.
    interval_method
        ``"proved"``, or ``"melded"``, whose coverage is only checked by enumeration.
    confidence
        The coverage that was asked for.
    beats_chance
        The first verdict: whether ``low > chance``.
    score_pvalue
        How often a CCA would score so high. It does not test that the true score is 1/K.
    independence_pvalue
        How often a CCA would give a table so far from independence.
    dependent
        The second verdict: whether ``independence_pvalue <= 1 - confidence``.
    relabelling
        The permutation of the predictions that scores best on this sample, as a dict,
        or None if none improves the score.
    """

    balanced_accuracy: float
    score_pvalue: float
    relabelling: dict[Any, Any] | None

    def _scores(self) -> dict[str, float | None]:
        return {"balanced accuracy": self.balanced_accuracy}

    def _advice(self) -> str:
        if not self.dependent or self.beats_chance:
            return ""
        if self.relabelling is None:
            return "No relabelling would do better on this sample."
        moves = [f"{old!r} as {new!r}" for old, new in self.relabelling.items() if old != new]
        more = ", and so on (see .relabelling)" if len(moves) > 12 else ""
        return f"Reading {', '.join(moves[:12])}{more} would do better on this sample."

    def _rows(self) -> dict[str, str]:
        rows = {
            f"{self._level()} interval": f"{self._range()} ({self.interval_method})",
            "chance": self._number(self.chance),
            "beats chance": "yes" if self.beats_chance else "not established",
            "score, against a CCA's": _p(self.score_pvalue),
            "independence": self._independence(),
        }
        return rows | ({"relabelling": self._advice()} if self._advice() else {})

    def _sentences(self) -> str:
        verdict = "beats chance" if self.beats_chance else "is not shown to beat chance"
        return (
            f"The balanced accuracy is {self._number(self.balanced_accuracy)} ({self._level()} "
            f"interval {self._range()}). The classifier {verdict}, which is "
            f"{self._number(self.chance)}. Independence from the label is {self._independence()}. "
            f"{self._advice()}"
        )


@dataclass(frozen=True, repr=False)
class PredictabilityResult(_Result):
    """The estimates and bounds of :func:`predictability`.

    Attributes
    ----------
    in_sample
        The highest balanced accuracy of any rule on this sample. It is biased upward.
    null_mean
        The mean of ``in_sample`` when the labels are shuffled: what noise alone would give.
    held_out
        The score of a rule fitted on half of each class, on the other half. It is None
        when a class has one member.
    interval
        The confidence interval ``(low, high)`` for the best true score of any classifier.
    rule
        The rule that reaches ``in_sample``, as a dict from the values of X to labels.

    Notes
    -----
    It also has ``chance``, ``confidence``, ``beats_chance``, ``independence_pvalue`` and
    ``dependent``, as in :class:`ChanceTestResult`, with X in the place of the prediction.
    ``interval_method`` is that of the lower end; the upper end is always the proved one.
    """

    in_sample: float
    null_mean: float
    held_out: float | None
    rule: dict[Any, Any]

    def _scores(self) -> dict[str, float | None]:
        return {
            "in sample": self.in_sample,
            "noise alone": self.null_mean,
            "held out": self.held_out,
        }

    def _rows(self) -> dict[str, str]:
        return {
            f"best possible, {self._level()} interval": f"{self._range()} ({self.interval_method})",
            "chance": self._number(self.chance),
            "independence": self._independence(),
        }

    def _sentences(self) -> str:
        return (
            f"The best balanced accuracy from X lies in the range {self._range()} ({self._level()} "
            f"interval), and chance is {self._number(self.chance)}. The best rule on this sample "
            f"scores {self._number(self.in_sample)}, where noise alone would give "
            f"{self._number(self.null_mean)}. Held-out score: {self._number(self.held_out)}. "
            f"Independence from the label is {self._independence()}."
        )
