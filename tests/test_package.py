"""What holds of the package as a whole."""

import ast
import doctest
import inspect
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import cca
from cca import plots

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
