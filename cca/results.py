"""What the tests return, and how it reads: as sentences, as a table and as a plot."""

import html
import textwrap
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

import pandas as pd

from .counting import Input, Label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A row of the table, as a heading and a text, and the sentence that holds this text at its {}.
Fact = tuple[str, str, str]


@dataclass(frozen=True, repr=False)
class Result(ABC):
    chance: float
    confidence: float
    interval: tuple[float, float]
    interval_method: str
    independence_pvalue: float
    # A result pickled by version 0.1 lacks these two, and reads their defaults.
    class_counts: dict[Label, int] | None = field(default=None, kw_only=True, compare=False)
    _shuffles: int = field(default=0, kw_only=True, compare=False)

    # The attributes that hold the scores.
    _SCORES: ClassVar[tuple[str, ...]]

    @property
    def beats_chance(self) -> bool:
        return self.interval[0] > self.chance

    @property
    def dependent(self) -> bool:
        return self._rejects(self.independence_pvalue)

    def _rejects(self, pvalue: float) -> bool:
        # The margin keeps p = 0.1 at confidence 0.9, where 1 - 0.9 rounds below 0.1.
        return pvalue <= (1 - self.confidence) * (1 + 1e-12)

    @abstractmethod
    def _facts(self) -> list[Fact]: ...

    def _number(self, value: float | None) -> str:
        """Show three decimals, or more to tell the ends from each other and from chance."""
        low, high = self.interval
        digits = 3 + sum(high - low < 10.0**-power for power in range(2, 6))
        while self.beats_chance and round(low, digits) == round(self.chance, digits):
            digits += 1
        return "none" if value is None else f"{value:.{digits}f}"

    def _p(self, pvalue: float) -> str:
        """Show three digits, or more to put the p-value on its own side of the level."""
        digits = 3
        while self._rejects(float(f"{pvalue:.{digits}g}")) != self._rejects(pvalue):
            digits += 1
        text = f"p = {pvalue:.{digits}g}" if pvalue > 1e-300 else "p < 1e-300"
        if self._shuffles and pvalue == 1 / (self._shuffles + 1):
            return f"{text}, the smallest that {self._shuffles:,} shuffles can give"
        return text

    def _range(self) -> tuple[str, str]:
        level = f"{100 * self.confidence:.12g}% interval"
        return level, " to ".join(map(self._number, self.interval))

    def _independence(self) -> Fact:
        p = self._p(self.independence_pvalue)
        if self.dependent:
            text = f"rejected ({p})"
        elif self.beats_chance:
            text = f"not rejected by the whole table ({p}), but beating chance argues against it"
        else:
            text = f"not rejected, which does not prove it ({p})"
        return ("independence", text, "Independence from the label is {}.")

    def _sample(self) -> list[Fact]:
        if not (counts := self.class_counts):
            return []
        shown = [f"{label!r} ({n:,})" for label, n in counts.items()]
        if len(shown) > 6:  # A stray class is usually the smallest.
            smallest = min(counts, key=counts.__getitem__)
            shown[3:] = [f"and so on; the smallest is {smallest!r} ({counts[smallest]:,})"]
        text = f"{sum(counts.values()):,} points in {len(counts):,} classes: {', '.join(shown)}"
        return [("sample", text, "The sample has {}.")]

    def __repr__(self) -> str:
        text = " ".join(sentence.format(text) for _, text, sentence in self._facts())
        # The filler keeps "p = 0.05" on one line.
        lines = textwrap.fill(text.replace(" = ", "\0=\0"), 72, break_on_hyphens=False)
        return lines.replace("\0", " ")

    def _repr_html_(self) -> str:
        body = "".join(
            f'<tr><th scope="row">{name[0].upper()}{name[1:]}</th><td>{html.escape(text)}</td></tr>'
            for name, text, _ in self._facts()
        )
        return f'<table class="dataframe result tex2jax_ignore mathjax_ignore">{body}</table>'

    def to_frame(self) -> pd.DataFrame:
        """Give the result as one row of plain values, so that ``pd.concat`` makes a table.

        Returns
        -------
        DataFrame
            The size ``n``, the number of ``classes``, ``chance``, ``confidence``, the ends ``low``
            and ``high``, ``beats_chance`` and ``dependent``. Then come the scores and the
            p-values, under the names of their attributes.

        Examples
        --------
        >>> import cca
        >>> result = cca.chance_test([0, 0, 1], [0, 1, 1], counts=[40, 10, 50])
        >>> result.to_frame()[["n", "classes", "balanced_accuracy"]]
             n  classes  balanced_accuracy
        0  100        2                0.9
        """
        n = sum(self.class_counts.values()) if self.class_counts else None
        row = {"n": n, "classes": round(1 / self.chance), "chance": self.chance}
        row |= {"confidence": self.confidence, "low": self.interval[0], "high": self.interval[1]}
        pvalues = [name for name in ("score_pvalue", "independence_pvalue") if hasattr(self, name)]
        row |= {a: getattr(self, a) for a in ("beats_chance", "dependent", *self._SCORES, *pvalues)}
        return pd.DataFrame([{name: float("nan") if v is None else v for name, v in row.items()}])

    def plot(self, ax: "Axes | None" = None, *, label: str = "") -> "Axes":
        """Draw the interval and the scores beside chance.

        Parameters
        ----------
        ax
            Where to draw. Each call on the same ``Axes`` adds a row.
        label
            The name of the row.

        Returns
        -------
        Axes

        Examples
        --------
        >>> import cca
        >>> result = cca.chance_test([0, 0, 1], [0, 1, 1], counts=[40, 10, 50])
        >>> ax = result.plot(label="my model")
        """
        from . import plots

        scores = {name: getattr(self, name) for name in self._SCORES}
        return plots.interval(
            self.interval,
            scores,
            ax,
            label=label,
            quantity="balanced accuracy",
            reference=self.chance,
            reference_name="chance",
        )


@dataclass(frozen=True, repr=False)
class ChanceTestResult(Result):
    """The two verdicts of :func:`chance_test`.

    Attributes
    ----------
    balanced_accuracy
        The score on the sample.
    class_counts
        The size of each true class, as a dict. It is None in a result pickled by version 0.1.
    chance
        1/K, for K true classes.
    interval
        The confidence interval ``(low, high)`` for the classifier's true score.
    interval_method
        ``"melded"``, or ``"proved"`` for the two intervals that come from Hoeffding's theorems.
        The coverage of all three is proved.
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
    relabelling: dict[Label, Label] | None

    _SCORES = ("balanced_accuracy",)

    def _advice(self) -> list[Fact]:
        if not self.dependent or self.beats_chance:
            return []
        pairs = (self.relabelling or {}).items()
        moves = [f"{old!r} as {new!r}" for old, new in pairs if old != new]
        more = ", and so on (see .relabelling)" if len(moves) > 12 else ""
        subject = f"Reading {', '.join(moves[:12])}{more}" if moves else "No relabelling"
        return [("relabelling", f"{subject} would do better on this sample.", "{}")]

    def _facts(self) -> list[Fact]:
        score, (level, ends) = self._number(self.balanced_accuracy), self._range()
        verdict = "beats chance" if self.beats_chance else "is not shown to beat chance"
        return [
            ("balanced accuracy", score, "The balanced accuracy is {}"),
            (level, ends, f"({level} {{}})."),
            ("the classifier", verdict, "The classifier {},"),
            ("chance", self._number(self.chance), "which is {}."),
            ("score, against a CCA's", self._p(self.score_pvalue), "Against a CCA's score, {}."),
            self._independence(),
            *self._advice(),
            *self._sample(),
        ]


@dataclass(frozen=True, repr=False)
class PredictabilityResult(Result):
    """The verdict, estimates and bounds of :func:`predictability`.

    Attributes
    ----------
    dependent
        The verdict: whether X is shown to depend on the label. Then some classifier beats chance.
    interval
        The confidence interval ``(low, high)`` for the best true score of any classifier. Its
        lower end, and so ``beats_chance``, depends on one random split.
    in_sample
        The highest balanced accuracy of any rule on this sample. It is biased upward.
    null_mean
        The mean of ``in_sample`` when the labels are shuffled: what noise alone would give.
    held_out
        The score of a rule fitted on half of each class, on the other half. It is None
        when a class has one member.
    rule
        The rule that reaches ``in_sample``, as a dict from the values of X to labels.

    Notes
    -----
    It also has ``class_counts``, ``chance``, ``confidence``, ``beats_chance`` and
    ``independence_pvalue``, as in :class:`ChanceTestResult`, with X in the place of the prediction.
    ``interval_method`` is that of the lower end; the upper end is always Hoeffding's.
    """

    in_sample: float
    null_mean: float
    held_out: float | None
    rule: dict[Input, Label]

    _SCORES = ("in_sample", "null_mean", "held_out")

    def _facts(self) -> list[Fact]:
        number, (level, ends) = self._number, self._range()
        best = f"The best balanced accuracy from X lies in the range {{}} ({level}),"
        return [
            self._independence(),
            (f"best possible, {level}", ends, best),
            ("chance", number(self.chance), "and chance is {}."),
            ("in sample", number(self.in_sample), "The best rule on this sample scores {},"),
            ("noise alone", number(self.null_mean), "where noise alone would give {}."),
            ("held out", number(self.held_out), "Held-out score: {}."),
            *self._sample(),
        ]
