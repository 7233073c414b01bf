"""The study, on files and designs that it does not show."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from following import as_file, cell_with, cells_up_to, definitions, every_outcome, follow, typeset
from scipy import stats
from sklearn.metrics import balanced_accuracy_score, recall_score

import cca

PAPER = cells_up_to("study", "We scored")
PAPER_WITHOUT_FIGURE = [cell for cell in PAPER if "plt.figure" not in cell]
NAMES = "diagnosis given", "net $_$ v2", "rule > 0.5"


@pytest.fixture(scope="module")
def study():
    return definitions("study")


def contest(sizes, wins, losses, both_wrong=0):
    """Give the rows of a file from each class's size, and its counts of disagreements."""
    rows = []
    for y, size in enumerate(sizes):
        other = (y + 1) % len(sizes)
        kinds = [(y, y, other), (y, other, y), (y, other, other), (y, y, y)]
        counts = [wins, losses, both_wrong]
        rows.append(np.repeat(kinds, [*counts, size - sum(counts)], axis=0))
    return pd.DataFrame(np.vstack(rows), columns=NAMES)


def read_table(printed):
    csv = re.search(r"(?s)model,.*?\n\n", printed)[0]
    return pd.read_csv(io.StringIO(csv), index_col="model", dtype=str)


@pytest.mark.parametrize("method", ["proved", "approximate"])
def test_a_paper_takes_a_rare_class_and_awkward_names(method, capsys, tmp_path):
    rng = np.random.default_rng(0)
    labels = ["<=50K", ">50K", "5% a_b", "x & y | z"]
    truth = pd.Series(np.repeat(labels, [60, 30, 20, 2]))
    data = pd.DataFrame({NAMES[0]: truth})
    for model in NAMES[1:]:
        data[model] = truth.where(rng.random(112) < 0.7, rng.choice(labels, 112))
    run = follow(PAPER, file=as_file(data), truth=NAMES, method=method)
    printed = capsys.readouterr().out
    for model, row in read_table(printed).astype(float).iterrows():
        recalls = recall_score(truth, data[model], labels=labels, average=None)
        assert row[[f"recall, {y}" for y in labels]].tolist() == pytest.approx(recalls, abs=5e-4)
        assert row.low < row.BA == pytest.approx(recalls.mean(), abs=5e-4)

    page = typeset(printed, tmp_path).replace(" ", "")
    assert all(text in page for text in ["<=50K", ">50K", "5%", "x&y|z", "rule>0.5"])

    first, second = (balanced_accuracy_score(truth, data[model]) for model in NAMES[1:])
    methods, results = " ".join(printed[printed.index("We scored") :].split()).split("The first")
    assert f"{NAMES[1]} (first) and {NAMES[2]} (second)" in methods
    assert f"is {first - second:.3f} " in results
    (label,) = run["below"].get_yticklabels()
    for text in methods, results, label.get_text():
        assert ("approximate" in text) == (method == "approximate")


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (([1000] * 10, 250, 0, 50), "p < 1e-300"),
        (([200, 200], 11, 5), "p = 0.0501"),
        (([50_000, 50_000], 30, 10), "is 0.00040 "),
    ],
    ids=["tiny p", "p near the level", "tiny difference"],
)
def test_the_sentences_and_the_table_keep_the_digits_of_the_results(design, words, capsys):
    data = contest(*design)
    follow(PAPER_WITHOUT_FIGURE, file=as_file(data), truth=NAMES)
    printed = capsys.readouterr().out
    truth, *guesses = (data[name] for name in NAMES)
    assert printed.endswith(f"{cca.compare(truth, *guesses)}\n")
    assert words in " ".join(printed.split())
    for guess, (_, row) in zip(guesses, read_table(printed).iterrows(), strict=True):
        own = " ".join(str(cca.chance_test(truth, guess, rng=0)).split())
        assert f"is {row.BA} (95% interval {row.low} to {row.high})" in own
        assert float(row.BA) < 1


def test_recalls_that_cancel_escape_the_test():
    y, first, second = [0, 0, 1, 1], [0, 0, 1, 0], [0, 1, 1, 1]
    assert cca.compare(y, first, second, counts=[70, 30, 70, 30]).recalls_pvalue == 1


def test_on_unequal_classes_neither_test_is_one_of_equal_scores():
    y, first, second = [0, 0, 1, 1], [0, 0, 0, 1], [1, 0, 1, 1]
    ours = mcnemar = 0
    for wins, losses in np.ndindex(14, 2):  # The other outcomes could only add to the risks.
        chance = stats.binom.pmf([wins, losses], [100, 20], 0.08).prod()
        counts = wins, 100 - wins, losses, 20 - losses
        result = cca.compare(y, first, second, counts=counts, rng=0)
        ours += chance * (result.recalls_pvalue <= 0.05)
        mcnemar += chance * (2 * stats.binom.cdf(losses, wins + losses, 0.5) <= 0.05)
    assert min(ours, mcnemar) > 0.1


def keeps_its_level(findings, level):
    return stats.binomtest(sum(findings), len(findings), level, "greater").pvalue > 1e-3


def test_the_patients_must_be_new_to_the_classifier(study):
    recipe = [cell_with("study", "training_ids")]
    ids = np.repeat([f"p{i}" for i in range(20)], 3)
    ill = np.repeat(["yes", "no"], 30)
    rows = pd.DataFrame({"id": ids, "ill": ill, "guess": ill})
    assert follow(recipe, dict(study), rows=rows, training_ids=(["p20"], 3))["shown"]
    with pytest.raises(AssertionError, match="both sets"):
        follow(recipe, dict(study), rows=rows, training_ids=(["p20", "p7"], 3))


def test_a_vote_needs_one_label_for_each_patient_and_one_image_does_not(study):
    rows = pd.DataFrame({"id": [0, 0, 1, 1], "ill": [0, 1, 1, 1], "guess": [0, 1, 1, 1]})
    assert study["vote"](rows, 1).id.tolist() == [0, 1]
    with pytest.raises(AssertionError, match="two labels"):
        study["vote"](rows, 2)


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
    with pytest.raises(AssertionError, match="too few rows"):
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
