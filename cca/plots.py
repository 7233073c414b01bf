"""The book's drawings. Each takes an ``Axes``, or makes one, and returns it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.rcsetup import cycler

from .counting import TableLike, columns

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"


def use_style() -> None:
    """Give all later Matplotlib figures the book's size and colour-blind-safe palette.

    Examples
    --------
    >>> from cca import plots
    >>> plots.use_style()
    """
    plt.rc("figure", figsize=(6, 3.4), dpi=150, **{"constrained_layout.use": True})
    plt.rc("axes", prop_cycle=cycler(color=COLOURS), titlesize="medium")
    plt.rc("axes.spines", top=False, right=False)
    plt.rc("legend", frameon=False)
    plt.rc("font", size=11)


def _text(label: Hashable) -> str:
    return str(label).replace("$", r"\$")


def matrix(
    table: TableLike, ax: Axes | None = None, *, marked: Iterable[tuple[Hashable, Hashable]] = ()
) -> Axes:
    """Shade a table, and print its entries.

    Parameters
    ----------
    table
        A DataFrame, an array or nested lists.
    ax
        Where to draw.
    marked
        The cells to frame, by the names of their row and column.

    Returns
    -------
    Axes

    Examples
    --------
    >>> from cca import plots
    >>> ax = plots.matrix([[45, 5], [10, 40]], marked=[(0, 1)])
    """
    table = pd.DataFrame(columns.as_pandas(table))
    ax = ax or plt.subplots(figsize=(3.6, 3))[1]
    shade = table.to_numpy(float)
    # The scale stops short of the darkest blues, so that black text stays legible.
    ax.imshow(shade, cmap="Blues", vmin=0, vmax=1.7 * max(1, shade.max()), aspect="auto")
    for i, row in enumerate(table.to_numpy()):
        for j, entry in enumerate(row):
            text = f"{entry:.2f}" if isinstance(entry, float) else str(entry)
            ax.text(j, i, text, ha="center", va="center", color="black")
    for row_name, column_name in marked:
        corner = table.columns.get_loc(column_name) - 0.46, table.index.get_loc(row_name) - 0.46
        ax.add_patch(Rectangle(corner, 0.92, 0.92, fill=False, color=COLOURS[1], linewidth=2.5))
    ax.set_xticks(range(table.shape[1]), map(_text, table.columns))
    ax.set_yticks(range(table.shape[0]), map(_text, table.index))
    ax.set(xlabel=_text(table.columns.name or "column"), ylabel=_text(table.index.name or "row"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def swaps(pairs: Sequence[tuple[int, int]], phi: Sequence[int], ax: Axes | None = None) -> Axes:
    """Follow each row through the swaps, and tick those that end where ``phi`` sends them.

    Parameters
    ----------
    pairs
        The swaps, in order.
    phi
        The permutation that they should realise.
    ax
        Where to draw.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import cca
    >>> from cca import plots
    >>> ax = plots.swaps(cca.transpositions([1, 2, 0]), [1, 2, 0])
    """
    ax = ax or plt.subplots()[1]
    for row, target in enumerate(phi):
        path = [row]
        for i, j in pairs:
            path.append({i: j, j: i}.get(path[-1], path[-1]))
        ax.plot(path, "o-", color=COLOURS[row % len(COLOURS)], linewidth=2)
        verdict = "✓" if path[-1] == target else "✗"
        ax.text(len(pairs) + 0.15, path[-1], f"row {row} {verdict}", va="center")
    ax.set_xticks([step + 0.5 for step in range(len(pairs))], [f"{i}↔{j}" for i, j in pairs])
    ax.set(xlabel="swap", ylabel="place", yticks=range(len(phi)))
    ax.set(xlim=(-0.2, 1.4 * len(pairs)), ylim=(len(phi) - 0.6, -0.4))
    return ax


def interval(
    ends: tuple[float, float],
    scores: Mapping[str, float | None],
    chance: float,
    label: str,
    ax: Axes | None = None,
) -> Axes:
    """Add a row that shows a result's interval and scores; this serves its ``plot`` method."""
    ax = ax or plt.subplots(figsize=(6, 1.8))[1]
    rows = [line.get_label() for line in ax.collections if line.get_gid() == "interval"]
    row = len(rows)
    ax.hlines(row, *ends, color=COLOURS[5], linewidth=7, gid="interval", label=f"_{_text(label)}")
    handles = ax.plot([chance] * 2, [row - 0.5, row + 0.5], ":", color="black", label="chance")
    for attribute, marker, colour in zip(scores, "ox^", COLOURS, strict=False):
        name = "noise alone" if attribute == "null_mean" else attribute.replace("_", " ")
        point = [] if (score := scores[attribute]) is None else [score]
        handles += ax.plot(point, [row] * len(point), marker, color=colour, label=name)
    ax.set_yticks(range(row + 1), [str(name)[1:] for name in rows] + [_text(label)])
    ax.set(xlabel="balanced accuracy", ylim=(row + 0.5, -0.5))
    tight = {"columnspacing": 0.8, "handletextpad": 0.2, "fontsize": "small"}
    ax.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, **tight)
    return ax
