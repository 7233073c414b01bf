"""The recipes as a reader uses them: on other files, and on designs that they do not show."""

import ast
import io
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from built import SOURCES
from myst_nb.core.read import read_myst_markdown_notebook
from scipy import stats
from sklearn.dummy import DummyClassifier
from sklearn.metrics import recall_score
from sklearn.model_selection import LeaveOneOut

import cca


def cells(page):
    notebook = read_myst_markdown_notebook(SOURCES[page])
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def cell_with(page, text):
    (cell,) = (cell for cell in cells(page) if text in cell)
    return cell


def definitions(page):
    """Give a chapter's imports and functions, without running its examples."""
    kept = ast.Import | ast.ImportFrom | ast.FunctionDef
    statements = ast.parse("\n".join(cells(page))).body
    names = {}
    exec(ast.unparse([line for line in statements if isinstance(line, kept)]), names)
    return names


CELLS = cells("your-data")
YOURS = re.compile(r'(?m)^file = demo\("(\w+)"\)  # Yours$')
RECIPES = [cell for cell in CELLS if YOURS.search(cell)]

# In each of the reader's files the recalls are 9/10 and 24/30, whose mean is 0.85.
FILES = {
    "rows": "truth,prediction\n" + 9 * "a,a\n" + "a,b\n" + 6 * "b,a\n" + 24 * "b,b\n",
    "french": "vérité;probabilité\n"
    + (9 * "malade;0,9\n" + "malade;0,1\n" + 6 * "sain;0,9\n" + 24 * "sain;0,1\n"),
    "matrix": ",a,b\na,9,1\nb,6,24\n",
    "counts": "truth,prediction,n\na,a,9\na,b,1\nb,a,6\nb,b,24\n",
    "scores": "group,score\n" + 9 * "a,1\n" + "a,0\n" + 6 * "b,1\n" + 24 * "b,0\n",
}


def run(cell, names):
    """Run a cell, and give the result that it names, or else the value that it shows."""
    *body, last = ast.parse(cell).body
    exec(ast.unparse(body), names)
    shown = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
    return names["result"] if "result = " in cell else shown


@pytest.fixture
def names(tmp_path, monkeypatch):
    """Give the names that the first two cells define, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    with plt.rc_context():
        names = {}
        for opening in CELLS[:2]:
            run(opening, names)
        yield names
    plt.close("all")


def kind(cell):
    return YOURS.search(cell)[1]


def score(shown):
    if isinstance(shown, float):
        return shown
    return shown.in_sample if hasattr(shown, "in_sample") else shown.balanced_accuracy


def test_every_file_is_read_through_a_line_to_change():
    kinds = YOURS.findall("\n".join(CELLS))
    assert len(kinds) == "".join(CELLS).count("read_csv")
    assert set(kinds) == set(FILES)


@pytest.mark.parametrize("cell", RECIPES, ids=kind)
def test_a_reader_who_changes_the_line_gets_their_own_verdict(cell, names):
    content = FILES[kind(cell)].encode("cp1252")
    Path("results.csv").write_bytes(content)
    assert score(run(cell, names)) != pytest.approx(0.85, abs=0.005)
    mine = YOURS.sub('file = "results.csv"', cell)
    assert score(run(mine, names)) == pytest.approx(0.85, abs=0.001)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"results.csv": content}


@pytest.mark.parametrize("cell", [cell for cell in RECIPES if kind(cell) != "matrix"], ids=kind)
def test_rows_that_end_in_a_separator_keep_their_columns(cell, names):
    header, rows = FILES[kind(cell)].split("\n", 1)
    ending = ";\n" if ";" in header else ",\n"
    Path("results.csv").write_text(header + "\n" + rows.replace("\n", ending), "cp1252")
    mine = YOURS.sub('file = "results.csv"', cell)
    assert score(run(mine, names)) == pytest.approx(0.85, abs=0.001)


def test_each_cell_runs_twice_alike_and_writes_nothing(names, capsys):
    for cell in CELLS:
        first = repr(run(cell, names)), capsys.readouterr()
        assert (repr(run(cell, names)), capsys.readouterr()) == first
    assert not list(Path().iterdir())


def test_the_same_points_give_one_result_as_rows_counts_or_a_matrix(names):
    shown = {kind(cell): run(cell, names) for cell in RECIPES}
    assert shown["rows"] == shown["counts"] == shown["matrix"]


@pytest.mark.parametrize("text", ['probabilité"], [0', "predictability("])
def test_percentages_are_refused_as_probabilities(text, names):
    cell = cell_with("your-data", text)
    # One group of scores still lies below 1, so that no warning of a constant can help.
    content = re.sub(r"0,9$|1$", "90", FILES[kind(cell)].replace("0,1", "0"), flags=re.M)
    Path("results.csv").write_text(content, "cp1252")
    with pytest.raises(ValueError, match="missing"):
        run(YOURS.sub('file = "results.csv"', cell), names)


def test_a_score_that_is_no_number_is_named(names):
    Path("results.csv").write_text(FILES["scores"] + "b,#DIV/0!\n")
    cell = cell_with("your-data", "predictability(")
    with pytest.raises(ValueError, match="#DIV/0!"):
        run(YOURS.sub('file = "results.csv"', cell), names)


def test_a_constant_scores_one_half_on_folds_of_one_point(names):
    Path("results.csv").write_text("group,score\n" + 16 * "a,0\n" + 4 * "b,1\n")
    cell = YOURS.sub('file = "results.csv"', cell_with("your-data", "cv=5"))
    names |= {"make_pipeline": lambda *steps: DummyClassifier(), "folds": LeaveOneOut()}
    assert run(cell.replace("cv=5", "cv=folds"), names) == 0.5


@pytest.fixture(scope="module")
def study():
    return definitions("study")


@pytest.fixture(scope="module")
def audit():
    return definitions("audit")


def keeps_its_level(findings, level):
    return stats.binomtest(sum(findings), len(findings), level, "greater").pvalue > 1e-3


def every_outcome(counts):
    """Give each pair of hits in two classes, with its confusion matrix."""
    for hits in np.ndindex(*np.add(counts, 1)):
        yield hits, np.diag(hits) + np.fliplr(np.diag(np.subtract(counts, hits)))


def test_the_table_for_a_paper_takes_a_rare_third_class_and_awkward_names(study, capsys):
    rng = np.random.default_rng(0)
    labels = ["<5%", "a_b", "x & y"]
    data = pd.DataFrame({"truth": np.repeat(labels, [60, 30, 2])})
    for model in "regression", "tree":
        data[model] = data.truth.where(rng.random(92) < 0.7, rng.choice(labels, 92))
    names = study | {"data": data}
    exec(cell_with("study", "comparison = cca.compare("), names)
    exec(cell_with("study", "to_latex"), names)
    csv, latex = capsys.readouterr().out.split("\n\n", 1)
    table = pd.read_csv(io.StringIO(csv), index_col="model")
    for model, row in table.iterrows():
        recalls = recall_score(data.truth, data[model], average=None)
        assert row[[f"recall, {y}" for y in labels]].tolist() == pytest.approx(recalls, abs=5e-4)
        assert row.low < row.BA == pytest.approx(recalls.mean(), abs=5e-4)
    assert r"<5\% & recall, a\_b & recall, x \& y" in latex


@pytest.mark.parametrize(("images", "leaning"), [((2, 3), 0.5), ((9, 3), 0.3)])
def test_the_vote_does_not_read_the_number_of_images(study, images, leaning):
    studies = 40
    ill = np.tile(np.repeat([0, 1], [100, 30]), studies)
    patient = np.arange(len(ill)).repeat(np.take(images, ill))
    guess = np.random.default_rng(0).binomial(1, leaning, len(patient))
    rows = pd.DataFrame({"id": patient, "ill": ill[patient], "guess": guess})
    votes = study["vote"](rows, min(images))
    assert votes.id.tolist() == list(range(len(ill)))
    right = (votes.guess == votes.ill).to_numpy().reshape(studies, -1)
    hits = right[:, :100].sum(axis=1), right[:, 100:].sum(axis=1)
    assert keeps_its_level(study["fisher"](hits, [100, 30]), 0.025)


def test_the_vote_refuses_a_patient_with_too_few_images(study):
    rows = pd.DataFrame({"id": [0, 0, 1], "ill": [0, 0, 1], "guess": [0, 1, 1]})
    with pytest.raises(ValueError, match="larger sample"):
        study["vote"](rows, 2)


def test_fisher_and_the_power_follow_beats_chance_on_a_rare_class(study):
    counts = 2, 14  # At the hits (2, 13), Fisher's p is exactly the level.
    recalls = 0.9, 0.8
    power = 0
    for hits, table in every_outcome(counts):
        verdict = cca.chance_test_from_confusion(table, truth="rows").beats_chance
        assert study["fisher"](hits, counts) == verdict
        power += verdict * stats.binom.pmf(hits, counts, recalls).prod()
    assert study["power"](recalls, counts) == pytest.approx(power)


@pytest.mark.parametrize("recall", [0.05, 0.5, 0.8])
def test_the_power_at_chance_is_below_the_level(study, recall):
    assert study["power"]([recall, 1 - recall], [90, 10]) <= 0.025


def test_refitting_keeps_its_level_with_one_rare_point_in_each_fold(study):
    cell = cell_with("study", "n_permutations=49")
    recipe = cell[cell.index("_, _, p") :].replace("=49", "=4")
    rng = np.random.default_rng(0)
    findings = []
    for _ in range(30):
        names = study | {"X": rng.normal(size=(12, 5)), "y": np.repeat([0, 1], [9, 3])}
        exec(recipe, names)
        findings.append(names["p"] <= 0.2)
    assert keeps_its_level(findings, 0.2)


def signed_gap(audit, table):
    """Run the recipe on a table whose rows are the groups, and columns the decisions."""
    group = np.repeat([0, 0, 1, 1], np.ravel(table))
    decision = np.repeat([False, True, False, True], np.ravel(table))
    return audit["gap"](group, decision)


def test_the_parity_gap_is_signed(audit):
    table = np.array([[42, 110], [68, 767]])
    gap = 767 / 835 - 110 / 152
    assert signed_gap(audit, table).tolist() == pytest.approx([gap, 0.122, 0.275], abs=5e-4)
    assert signed_gap(audit, table[::-1]).tolist() == pytest.approx(
        [-gap, -0.275, -0.122], abs=5e-4
    )


def test_the_gap_is_covered_with_unequal_groups(audit):
    counts = 2, 14
    hits, tables = zip(*every_outcome(counts), strict=True)
    gaps = pd.DataFrame([signed_gap(audit, table) for table in tables])
    for recalls in np.random.default_rng(0).random((100, 2)):
        chances = stats.binom.pmf(hits, counts, recalls).prod(axis=1)
        gap = recalls.sum() - 1
        assert chances @ (gaps.low > gap) <= 0.025
        assert chances @ (gaps.high < gap) <= 0.025


def test_the_attack_finds_a_rare_group_in_the_score_and_the_decision_together(audit):
    rng = np.random.default_rng(0)
    people = pd.DataFrame({"group": rng.random(4000) < 0.05, "score": rng.random(4000)})
    # Each column alone is independent of the group.
    people["decision"] = (people.score > 0.5) ^ people.group
    train, test = people[:2000], people[2000:]
    assert audit["attack"](train, test, ["score"]).balanced_accuracy < 0.6
    assert audit["attack"](train, test, ["score", "decision"]).interval[0] > 0.8
