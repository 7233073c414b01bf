"""Each recipe of "Your own data", on a reader's file."""

import re
from pathlib import Path

import numpy as np
import pytest
from built import SOURCES
from following import cell_with, cells, follow
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import LeaveOneOut

CELLS = cells("your-data")
FILE = re.compile(r'(?m)^file = demo\("(\w+)"\)  # Yours$')
RECIPES = [cell for cell in CELLS if FILE.search(cell)]
ESTIMATOR = cell_with("your-data", "cv=5")

# In each of the reader's files the recalls are 9/10 and 24/30, whose mean is 0.85.
FILES = {
    "rows": "species,net\n" + 9 * "a,a\n" + "a,b\n" + 6 * "b,a\n" + 24 * "b,b\n",
    "french": "état;p\n" + 9 * "raté;0,9\n" + "raté;0,1\n" + 6 * "bon;0,9\n" + 24 * "bon;0,1\n",
    "matrix": ",a,b\na,9,6\nb,1,24\n",
    "counts": "species,net,size\na,a,9\na,b,1\nb,a,6\nb,b,24\n",
    "scores": "sex,risk\n" + 9 * "a,1\n" + "a,0\n" + 6 * "b,1\n" + 24 * "b,0\n",
}
LINES = {
    "rows": {"truth": ("species", "net")},
    "french": {"truth": ("état", "p"), "below": ("bon", "raté")},
    "matrix": {"truth": "columns"},
    "counts": {"truth": ("species", "net", "size")},
    "scores": {"group": ("sex", "risk", [0, 0.2, 0.5, 1])},
}


@pytest.fixture
def names(tmp_path, monkeypatch):
    """Run every cell above the first section, as the page asks, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    opening, *_ = SOURCES["your-data"].split("\n## ")
    return follow([cell for cell in CELLS if cell in opening])


def kind(cell):
    return FILE.search(cell)[1]


def run(cell, names, **yours):
    """Run a cell, and give the result that it names, or else the value that it shows."""
    follow([cell], names, **yours)
    return names["result" if "result = " in cell else "shown"]


def run_on(content, cell, names):
    Path("results.csv").write_text(content, "cp1252")
    lines = {"group": ("sex", ["risk"])} if "cross_val" in cell else LINES[kind(cell)]
    return run(cell, names, file="results.csv", **lines)


def score(shown):
    if isinstance(shown, float):
        return shown
    return shown.in_sample if hasattr(shown, "in_sample") else shown.balanced_accuracy


def test_every_file_is_read_through_a_line_to_change():
    kinds = FILE.findall("\n".join(CELLS))
    assert len(kinds) == "".join(CELLS).count("read_csv")
    assert set(kinds) == set(FILES)


@pytest.mark.parametrize("cell", RECIPES, ids=kind)
def test_a_reader_who_changes_the_marked_lines_gets_their_own_verdict(cell, names):
    content = FILES[kind(cell)]
    assert score(run(cell, names)) != pytest.approx(0.85, abs=0.005)
    assert score(run_on(content, cell, names)) == pytest.approx(0.85, abs=0.001)
    left = {path.name: path.read_text("cp1252") for path in Path().iterdir()}
    assert left == {"results.csv": content}


@pytest.mark.parametrize("cell", [cell for cell in RECIPES if kind(cell) != "matrix"], ids=kind)
def test_rows_that_end_in_a_separator_keep_their_columns(cell, names):
    header, rows = FILES[kind(cell)].split("\n", 1)
    ending = ";\n" if ";" in header else ",\n"
    content = header + "\n" + rows.replace("\n", ending)
    assert score(run_on(content, cell, names)) == pytest.approx(0.85, abs=0.001)


def test_each_cell_runs_twice_alike_and_writes_nothing(names, capsys):
    for cell in CELLS:
        first = repr(run(cell, names)), capsys.readouterr()
        assert (repr(run(cell, names)), capsys.readouterr()) == first
    assert not list(Path().iterdir())


def test_the_same_points_give_one_result_as_rows_counts_or_a_matrix(names):
    shown = {kind(cell): run(cell, names) for cell in RECIPES}
    assert shown["rows"] == shown["counts"] == shown["matrix"]


@pytest.mark.parametrize("text", ["rename_categories", "predictability("])
def test_percentages_are_refused_as_probabilities(text, names):
    cell = cell_with("your-data", text)
    # One group of scores still lies below 1, so that no warning of a constant can help.
    content = re.sub(r"0,9$|1$", "90", FILES[kind(cell)].replace("0,1", "0"), flags=re.M)
    with pytest.raises(ValueError, match="missing"):
        run_on(content, cell, names)


def test_a_score_that_is_no_number_is_named(names):
    with pytest.raises(ValueError, match="#DIV/0!"):
        run_on(FILES["scores"] + "b,#DIV/0!\n", cell_with("your-data", "predictability("), names)


@pytest.mark.parametrize(
    ("counts", "folds", "expected"),
    [([16, 4], LeaveOneOut(), 1 / 2), ([12] * 3, LeaveOneOut(), 0), ([12] * 3, 3, 1 / 3)],
)
def test_what_a_majority_guesser_scores_on_pooled_folds(counts, folds, expected, names):
    content = "sex,risk\n" + "".join(np.repeat(["a,0\n", "b,1\n", "c,1\n"][: len(counts)], counts))
    names |= {"make_pipeline": lambda *steps: DummyClassifier(), "folds": folds}
    assert run_on(content, ESTIMATOR.replace("cv=5", "cv=folds"), names) == pytest.approx(expected)
