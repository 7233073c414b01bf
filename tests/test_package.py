"""What holds of the package as a whole."""

import ast
import dataclasses
import doctest
import inspect
import pickle
import subprocess
import sys
import warnings
from fractions import Fraction
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.exceptions import InconsistentVersionWarning

import cca
from cca import plots
from cca.estimator import BalancedAccuracyMaximiser

PACKAGE = Path(cca.__file__).parent


def test_import_loads_neither_pyplot_nor_sklearn():
    code = "import sys, cca; print({'sklearn', 'matplotlib.pyplot'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("room", "allowed"),
    [("counting", set()), ("laws", {"counting"}), ("samples", {"counting", "reports", "results"})],
)
def test_imports_run_one_way(room, allowed):
    nodes = [
        n for path in PACKAGE.glob(f"{room}/*.py") for n in ast.walk(ast.parse(path.read_bytes()))
    ]
    outside = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level > 1]
    assert not any(ast.unparse(node).startswith(("from cca", "import cca")) for node in nodes)
    assert {node.module.split(".")[0] for node in outside} <= allowed | {"assignment", "vocabulary"}


def module_name(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


def imported_by(path, modules):
    """Name the modules that a file imports anywhere, even in a function or for types alone."""
    folder = module_name(path.with_name("__init__.py"))
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), folder)
            for alias in node.names:
                submodule = f"{source}.{alias.name}"
                yield submodule if submodule in modules else source


def test_no_modules_import_each_other():
    modules = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    graph = {name: set(imported_by(path, modules)) for name, path in modules.items()}
    order = list(TopologicalSorter(graph).static_order())  # It raises on a cycle of any length.
    assert order.index("cca.counting.door") < order.index("cca.laws.law") < order.index("cca")


def routines(owner):
    return [
        routine
        for name, routine in inspect.getmembers(owner, inspect.isroutine)
        if not name.startswith("_") and routine.__module__.startswith("cca")
    ]


PUBLIC = [
    *routines(cca),
    *routines(cca.JointLaw),
    *routines(cca.ChanceTestResult),
    *(routine for routine in routines(cca.examples) if routine.__module__ == "cca.examples"),
    plots.use_style,
    plots.matrix,
    plots.swaps,
]


@pytest.mark.parametrize("routine", PUBLIC, ids=lambda routine: routine.__qualname__)
def test_an_example_runs_when_pasted(routine):
    signature, text = inspect.signature(routine), inspect.getdoc(routine)
    assert ("Parameters\n" in text) == bool(signature.parameters.keys() - {"self"})
    assert ("Returns\n" in text) == (signature.return_annotation is not None)
    example = doctest.DocTestParser().get_doctest(text, {}, routine.__name__, None, 0)
    with plt.rc_context():
        failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    plt.close("all")
    assert attempted > failed == 0


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_pickles_of_the_first_release_give_the_same_answers():
    """The file was written by version 0.1.0, from the calls that are repeated here."""
    stored = pickle.loads(Path(__file__).with_name("stored-0.1.pickle").read_bytes())
    law, f = cca.examples.nine_points()
    assert stored["law"] == law
    assert stored["law"].through(f).witness() == stored["witness"]
    assert cca.balanced_accuracy(stored["law"], f) == Fraction(1, 3)
    assert stored["law"].sample(20, rng=0).equals(law.sample(20, rng=0))

    X, y = ["low", "high", "high"], [0, 0, 1]
    for name, fresh in {
        "chance": cca.chance_test_from_confusion([[10, 40], [35, 15]], truth="rows"),
        "predictability": cca.predictability(X, y, counts=[60, 40, 50], rng=0),
    }.items():
        old = stored[name]
        assert old.class_counts is None
        assert str(fresh).startswith(str(old))
        assert "<td>" in old._repr_html_()
        expected = fresh.to_frame().assign(n=np.nan).astype(float)
        np.testing.assert_allclose(old.to_frame().astype(float), expected)

    X = [["wet", 1], ["wet", 2], ["dry", 1], ["dry", 1]]
    fresh = BalancedAccuracyMaximiser().fit(X, ["poor", "good", "good", "poor"], [3, 1, 2, 1])
    rows = [*X, ["fog", 1]]
    assert stored["estimator"].predict(rows).tolist() == fresh.predict(rows).tolist()
    rows = np.array([[0, 3], [1, 3], [1, 100], [127, 0], [300, 0]])
    assert stored["integers"].predict(rows).tolist() == [0, 1, 2, 1, 0]


def second_release():
    """Make what version 0.2.0 wrote to its file, by these same calls."""
    rows = pd.DataFrame({"sky": ["wet", "wet", "dry", "dry"], "wind": [1, 2, 1, 1]})
    labels = ["poor", "good", "good", "poor"]
    counts = [30, 10, 25, 12]
    law, f = cca.examples.nine_points()
    small = np.array([[0, 3], [1, 3], [1, 100], [127, 0]])
    return {
        "law": law,
        "witness": law.through(f).witness(),
        "empirical": cca.JointLaw.from_samples(rows, labels, counts=counts),
        "chance": cca.chance_test_from_confusion([[10, 40], [35, 15]], truth="rows", rng=0),
        "predictability": cca.predictability(rows, labels, counts=counts, rng=0),
        "estimator": BalancedAccuracyMaximiser().fit(rows, labels, counts),
        "integers": BalancedAccuracyMaximiser().fit(small, [0, 1, 2, 1]),
        "sample": law.sample(20, rng=0).to_dict("list"),
        "simulate": cca.simulate(law, f, [5, 3, 2], n_replicates=20, rng=0).to_dict("list"),
        "simulate_rows": cca.simulate_rows(
            law, f | {0: {0: 0.3, 2: 0.7}}, [5, 3, 2], n_replicates=20, rng=0
        ).to_dict("list"),
    }


@pytest.fixture(scope="module")
def old_and_new():
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        stored = pickle.loads(Path(__file__).with_name("stored-0.2.pickle").read_bytes())
    return {name: (stored[name], fresh) for name, fresh in second_release().items()}


@pytest.mark.parametrize(
    "name", ["law", "witness", "empirical", "sample", "simulate", "simulate_rows"]
)
def test_laws_and_seeded_draws_are_those_of_the_second_release(old_and_new, name):
    old, new = old_and_new[name]
    assert old == new


def test_a_law_of_the_second_release_can_be_given_to_its_estimator(old_and_new):
    old, new = (
        cca.simulate_rows(law, model, [9, 9], n_replicates=5, rng=0)
        for law, model in zip(old_and_new["empirical"], old_and_new["estimator"], strict=True)
    )
    assert old.equals(new)


@pytest.mark.parametrize("name", ["chance", "predictability"])
def test_results_of_the_second_release_open_whole(old_and_new, name):
    old, new = old_and_new[name]
    for field in dataclasses.fields(new):
        expected = None if field.name == "recalls" else getattr(new, field.name)
        if isinstance(expected, float | tuple):
            expected = pytest.approx(expected)
        assert getattr(old, field.name) == expected
    assert set(str(old).splitlines()) <= set(str(new).splitlines())
    assert "<td>" in old._repr_html_()
    pd.testing.assert_frame_equal(old.to_frame(), new.to_frame())
    assert old.plot(Figure().subplots()).has_data()


def test_estimators_of_the_second_release_give_the_same_answers(old_and_new):
    frame = pd.DataFrame({"sky": ["wet", "wet", "dry", "fog"], "wind": [1, 2, 1, 1]})
    for model in old_and_new["estimator"]:
        assert model.predict(frame).tolist() == ["poor", "good", "good", "good"]
        assert model.score(frame, ["poor", "good", "good", "poor"]) == 3 / 4
    rows = np.array([[0, 3], [1, 3], [1, 100], [127, 0], [255, 0]])
    for model in old_and_new["integers"]:
        assert model.predict(rows).tolist() == [0, 1, 2, 1, 0]
