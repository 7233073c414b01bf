"""The downloads, as a reader gets them: outside the checkout, in a new environment."""

import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest
from built import NOTEBOOKS, RAW_MARKUP, ROOT, SOURCES
from nbclient import NotebookClient


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def read(site, name):
    return nbformat.read(site / f"notebooks/{name}.ipynb", 4)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_plain_and_whole(site, name):
    notebook = read(site, name)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.findall(RAW_MARKUP.replace(r"|\|---", "") + r"|\\\(|\.html|<div", prose)
    assert "pip install" in notebook.cells[1].source
    assert sum(c.cell_type == "code" for c in notebook.cells) == SOURCES[name].count("{code-cell}")
    assert str(notebook).count("'alt':") == SOURCES[name].count("alt:")
    assert prose.count("Proof.") == SOURCES[name].count("{prf:proof}")
    assert prose.count("«\N{NO-BREAK SPACE}") == SOURCES[name].count("«\N{NO-BREAK SPACE}")
    assert prose.count("$$") == SOURCES[name].count("$$")
    for page, anchor in re.findall(r"\]\((?!http)([\w-]*)(?:\.ipynb)?#?([\w-]*)\)", prose):
        target = "".join(cell.source for cell in read(site, page or name).cells)
        assert not anchor or f'id="{anchor}"' in target


def test_the_cells_pass_ruff(site):
    # A chapter imports a library where it first needs it.
    rules = "--select", "B,E,F,I,W", "--ignore", "E402", "--line-length", "77"
    paths = site.glob("notebooks/*.ipynb")
    assert "passed" in run(sys.executable, "-m", "ruff", "check", *rules, *paths, cwd=ROOT)


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory, site):
    """Make a folder that holds the unpacked archive, and an environment with a wheel of cca."""
    folder = tmp_path_factory.mktemp("reader")
    with ZipFile(site / "notebooks/cca-notebooks.zip") as archive:
        archive.extractall(folder)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./cca-notebooks/package", cwd=folder)
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    wheel = f"{next(folder.glob('*.whl'))}[notebooks]"
    run(folder / "env/bin/pip", "install", "-c", ROOT / "constraints.txt", wheel, cwd=folder)
    return folder


def shown(notebook):
    """Give what each cell shows, pictures included. A stream may arrive in any number of pieces."""
    return [
        "".join(output.get("text") or repr(sorted(output.data.items())) for output in cell.outputs)
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_download_runs_and_shows_what_the_book_shows(site, elsewhere, name, monkeypatch):
    kernel = elsewhere / "jupyter/kernels/reader"
    kernel.mkdir(parents=True, exist_ok=True)
    argv = f'["{elsewhere}/env/bin/python", "-m", "ipykernel", "-f", "{{connection_file}}"]'
    (kernel / "kernel.json").write_text(f'{{"argv": {argv}, "language": "python"}}')
    monkeypatch.setenv("JUPYTER_PATH", str(elsewhere / "jupyter"))
    notebook = nbformat.read(elsewhere / f"cca-notebooks/{name}.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(cca.__file__)"))
    NotebookClient(notebook, kernel_name="reader").execute(cwd=elsewhere)
    *outputs, location = shown(notebook)
    assert location.startswith(os.path.realpath(elsewhere))
    assert outputs == shown(read(site, name))


def test_the_package_installs_from_a_git_url(tmp_path):
    # A repository of its own, so that this also checks uncommitted work.
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "_build", "__pycache__"))
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
    for step in ["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]:
        run("git", *step, cwd=source)
    url = f"git+{source.as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", "lib", url, cwd=tmp_path)
    code = "import cca; print(cca.__file__, cca.is_cca(*cca.examples.socks()))"
    output = run(sys.executable, "-c", code, cwd=tmp_path / "lib")
    assert output.split() == [str(tmp_path / "lib/cca/__init__.py"), "True"]
