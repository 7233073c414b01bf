"""The downloads, as a reader gets them: outside the checkout, in a new environment."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from types import SimpleNamespace
from zipfile import ZipFile

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from built import NOTEBOOKS, RAW_MARKUP, ROOT, SOURCES
from IPython.core.inputtransformer2 import TransformerManager
from playwright.sync_api import expect

from machinery.cache.kernels import SETTINGS, connection
from machinery.notebooks.installing import opening, write_binder_files

# One worker takes them all, so that the reader's environment is made once.
pytestmark = pytest.mark.xdist_group("notebooks")

# The checkout must not stand in for the download. Python compiles the few modules that are
# imported, and keeps them, which takes less time than for pip to compile them all.
UNSET = "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"
READER = {name: value for name, value in os.environ.items() if name not in UNSET}
READER |= SETTINGS | {"PIP_COMPILE": "no"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=READER, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@cache
def read(site, name):
    return nbformat.read(site / f"notebooks/{name}.ipynb", 4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def words(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def is_solution(cell):
    return "solution" in cell.metadata.get("tags", [])


def written(name):
    """Give the part of a page's source that its notebook must hold."""
    source = SOURCES[name]
    if name == "tp":
        source = re.sub(r"(?s)\{solution-start\}.*?\{solution-end\}", "", source)
    cells = re.compile(r"(?s)```\{code-cell\}.*?\n```")
    return cells.sub(lambda cell: "" if "remove-cell" in cell[0] else cell[0], source)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_plain_and_whole(site, name):
    notebook, source = read(site, name), written(name)
    nbformat.validate(notebook)
    prose = words(notebook)
    assert not re.findall(RAW_MARKUP.replace(r"|\|---", "") + r"|\\\(|\.html|<div class", prose)
    colab, *cells = [cell for cell in code(notebook) if cell.source]
    assert "pip install" in colab.source
    assert len(cells) == source.count("{code-cell}")
    assert [cell.source for cell in cells if cell.source not in source] == []
    assert str(notebook).count("'alt':") == source.count("alt:")
    assert prose.count("Proof.") == source.count("{prf:proof}")
    assert prose.count("«\N{NO-BREAK SPACE}") == source.count("«\N{NO-BREAK SPACE}")
    assert prose.count("$$") == source.count("$$")
    framed = re.findall(r'(?s)<div style="border.*?</div>', prose)
    assert len(framed) == sum("From the thesis" in box for box in framed)
    assert len(framed) == source.count("{in-the-text}")


@pytest.mark.parametrize("name", sorted(set(NOTEBOOKS) - {"tp"}))
def test_an_exercise_has_an_empty_cell_and_its_solution_comes_last(site, name):
    cells = read(site, name).cells
    after = [second for first, second in pairwise(cells) if first.source.startswith("> **Exercise")]
    exercises = SOURCES[name].count("{exercise}")
    assert [(cell.cell_type, cell.source) for cell in after] == exercises * [("code", "")]
    tagged = [is_solution(cell) for cell in cells]
    assert tagged == sorted(tagged)
    answers = "\n".join(cell.source for cell in cells if is_solution(cell))
    assert answers.count("**Solution to") == exercises
    for solution in re.findall(r"(?s)\{solution-start\}.*?\{solution-end\}", written(name)):
        for cell in re.findall(r"(?s)```\{code-cell\}.*?\n```", solution):
            assert cell.splitlines()[-2] in answers


def test_the_lab_has_its_solutions_on_its_page_alone(site):
    page = BeautifulSoup((site / "chapters/tp.html").read_text("utf-8"), "html.parser")
    notebook = read(site, "tp")
    blanks = [cell for cell in code(notebook) if cell.source.startswith("%%question")]
    numbers = range(1, len(blanks) + 1)
    titles = [title.text for title in page.select(".solution.dropdown > .admonition-title")]
    assert titles == [f"Corrigé de la question {number}" for number in numbers] != []
    assert re.findall(r"\*\*Question (\d+)\. ", words(notebook)) == list(map(str, numbers))
    assert all("..." in cell.source and not cell.outputs for cell in blanks)
    assert "Corrigé" not in words(notebook)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_link_names_the_cell_that_its_page_leads_to(site, name):
    pattern = r"\[([^\[\]]*)\]\((?!http)([\w-]*)(?:\.ipynb)?(#[^)]*)?\)"
    for text, page, fragment in re.findall(pattern, words(read(site, name))):
        cells = {f"#cell-id={cell.id}": cell for cell in read(site, page or name).cells}
        assert not fragment or fragment in cells
        if fragment and re.fullmatch(r"(?!Fig|Section)\w+\s\d+\.\d+", text.strip()):
            assert f"**{text.strip()}" in cells[fragment].source


def test_the_cells_pass_ruff(site):
    # A chapter imports a library where it first needs it, and the lab for its students.
    rules = "--select", "B,E,F,I,W", "--ignore", "E402", "--line-length", "77"
    rules += "--per-file-ignores", "tp.ipynb:F401"
    paths = site.glob("notebooks/*.ipynb")
    assert "passed" in run(sys.executable, "-m", "ruff", "check", *rules, *paths, cwd=ROOT)


def test_conda_and_binder_get_the_versions_that_build_the_book(tmp_path):
    (locked,) = re.findall(r"--python-version (\S+)", (ROOT / "Makefile").read_text("utf-8"))
    assert (
        f"python={locked}"
        in yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    )
    write_binder_files(SimpleNamespace(srcdir=ROOT), tmp_path, "name @ address")
    option, requirement = (tmp_path / "requirements.txt").read_text().splitlines()
    assert requirement == "name @ address"
    lock = tmp_path / option.removeprefix("-c ")
    assert lock.read_bytes() == (ROOT / "constraints.txt").read_bytes()
    assert (tmp_path / "runtime.txt").read_text() == "python-{}.{}\n".format(*sys.version_info)


def pip_arguments(cell):
    """Run a cell, and give what it asks of %pip."""
    asked = []
    shell = SimpleNamespace(run_line_magic=lambda magic, line: asked.append(f"{magic} {line}"))
    exec(TransformerManager().transform_cell(cell["source"]), {"get_ipython": lambda: shell})
    return asked


@pytest.mark.parametrize("source", ["git", "archive"])
def test_the_cell_for_colab_installs_there_and_nowhere_else(
    site, source, request, monkeypatch, tmp_path
):
    address = None
    if source == "git":
        checkout = request.getfixturevalue("checkout")
        address = f"cca-companion[notebooks] @ git+file://localhost{checkout}"
    _, cell = opening(address, french=False)
    assert pip_arguments(cell) == []
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
    (command,) = pip_arguments(cell)
    command = command.replace("file:///content", (site / "notebooks").as_uri())
    run("sh", "-c", f"'{sys.executable}' -m {command} --no-deps --target lib", cwd=tmp_path)
    script = "import cca; print(cca.__file__, cca.is_cca(*cca.examples.socks()))"
    output = run(sys.executable, "-c", script, cwd=tmp_path / "lib")
    assert output.split() == [str(tmp_path / "lib/cca/__init__.py"), "True"]


def instructions(folder):
    """Give the commands of the archive's README, by what they do."""
    blocks = re.findall(r"(?s)```bash\n(.*?)```", (folder / "README.md").read_text("utf-8"))
    *install, start, strip = "".join(blocks).splitlines()
    return SimpleNamespace(install=install, start=start, strip=strip)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory, site):
    """Unpack the archive, and follow its README up to the line that starts JupyterLab."""
    folder = tmp_path_factory.mktemp("reader") / "cca-notebooks"
    with ZipFile(site / "notebooks/cca-notebooks.zip") as archive:
        archive.extractall(folder.parent)
    for step in instructions(folder).install:
        run("sh", "-c", step, cwd=folder)
    return folder


def test_one_command_strips_the_solutions(site, unpacked):
    """What is left is the start of each notebook, so it runs if the whole does."""
    run("sh", "-c", instructions(unpacked).strip, cwd=unpacked)
    for name in NOTEBOOKS:
        left = nbformat.read(unpacked / f"handout/{name}.ipynb", 4).cells
        assert left == [cell for cell in read(site, name).cells if not is_solution(cell)]


# A second run in the same kernel sets each variable anew. It can differ from the first only by what
# outlasts them, so that is looked at, which costs far less than the run.
SETTLED = """
def _lasting():
    import builtins, os, matplotlib, numpy, pandas
    style = {k: v for k, v in matplotlib.rcParams.items() if k not in ("backend", "interactive")}
    options = "precision", "float_format", "max_rows", "max_columns"
    tables = {k: getattr(pandas.options.display, k) for k in options}
    hidden = {k for k in globals() if not k.startswith("_") and hasattr(builtins, k)}
    hidden -= {"display", "exit", "get_ipython", "open", "quit"}
    return style | tables | numpy.get_printoptions() | {"files": os.listdir(), "builtins": hidden}
_before = _lasting() | {"builtins": set()}
"""
ENDED = """
print(__import__("cca").__file__)
print({key: value for key, value in _lasting().items() if value != _before[key]})
"""


@pytest.fixture(scope="module")
def executed(unpacked, tmp_path_factory):
    """Run every download, each in a new kernel, with a probe after its imports and at its end."""
    folder = tmp_path_factory.mktemp("runs")
    for name in NOTEBOOKS:
        notebook = nbformat.read(unpacked / f"{name}.ipynb", 4)
        colab, imports, *others = (cell.source for cell in code(notebook))
        sources = colab, imports, SETTLED, *others, ENDED
        notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(notebook, folder / f"{name}.ipynb")
    execute = (
        unpacked / ".venv/bin/jupyter",
        "nbconvert",
        "--execute",
        "--inplace",
        "--allow-errors",
    )
    # As in the build, the kernels take no port, since another process could take it first.
    with connection() as address:
        options = [f"--KernelManager.{name}={value}" for name, value in address.items()]
        run(*execute, *options, *folder.iterdir(), cwd=folder)
    return folder


def shown(cell):
    """Give what a cell shows, pictures included. A stream may arrive in any number of pieces."""
    return "".join(
        output.get("text") or repr(sorted(output.get("data", output).items()))
        for output in cell.outputs
    )


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_download_runs_and_shows_what_the_book_shows(site, unpacked, executed, name):
    colab, imports, _, *others, end = nbformat.read(executed / f"{name}.ipynb", 4).cells
    for ran, book in zip([colab, imports, *others], code(read(site, name)), strict=True):
        if ran.source.startswith("%%question"):
            assert re.fullmatch(r"(?s)○ Pas encore de réponse\..*\nIndice.*", shown(ran))
        elif shown(ran) != shown(book):
            # Only the ends are reported, since one picture would fill the log.
            pytest.fail(f"{ran.source}\n\n{shown(ran)[-500:]}\n\nThe book: {shown(book)[-500:]}")
    location, lasting = shown(end).splitlines()
    assert location.startswith(os.path.realpath(unpacked))
    assert lasting == "{}"


@pytest.fixture
def checkout(tmp_path):
    """Make a repository of its own, so that uncommitted work is checked too."""
    source = tmp_path / "source"
    ignored = shutil.ignore_patterns(".*", "_build", "my-notebooks", "__pycache__")
    shutil.copytree(ROOT, source, ignore=ignored)
    shutil.copy(ROOT / ".gitignore", source)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
    for step in ["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]:
        run("git", *step, cwd=source)
    return source


# With these, JupyterLab starts for any user, opens no window and asks nothing of the network.
LAB_FLAGS = (
    "--no-browser --allow-root --ip=127.0.0.1 --LabApp.extension_manager=readonly "
    "--LabApp.news_url=None --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
)


@contextmanager
def lab(browser, command, cwd, home):
    """Run a command that starts JupyterLab, and open the page that it would have opened."""
    names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    with subprocess.Popen(
        command,
        shell=True,
        cwd=cwd,
        env=READER | dict.fromkeys(names, str(home)),
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as server:
        try:
            assert any("is running at" in line for line in server.stderr)
            with browser.new_page() as page:
                page.set_default_timeout(120_000)
                page.goto(next(home.glob("jpserver-file-to-run-*.html")).as_uri())
                page.get_by_text("| Idle").wait_for()
                yield page
        finally:
            os.killpg(server.pid, signal.SIGTERM)
            server.communicate()


def type_and_run(page, source):
    """Replace the cell of code that is in use, run it and give what it shows."""
    cell = page.locator(".jp-CodeCell.jp-mod-active:visible")
    cell.get_by_role("textbox").fill(source)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea-output")


def add_a_cell(page):
    page.get_by_title("Insert a cell below").first.click()


def test_the_archive_leads_to_a_running_notebook_and_its_links_land(browser, unpacked, tmp_path):
    command = f"{instructions(unpacked).start} {LAB_FLAGS}"
    with lab(browser, command, unpacked, tmp_path) as page:
        add_a_cell(page)
        output = type_and_run(page, "import cca; cca.is_cca(*cca.examples.socks())")
        expect(output).to_have_text("True", timeout=120_000)
        link = page.locator("a[href*='theorem-maximiser']").first
        number = link.text_content()
        link.click()
        statement = page.locator(".jp-mod-active strong:visible", has_text=number).first
        expect(statement).to_be_in_viewport(timeout=60_000)


def test_make_lab_keeps_edits_and_leaves_git_clean(browser, site, unpacked, checkout, tmp_path):
    shutil.copytree(site / "notebooks", checkout / "_build/html/notebooks")
    venv = unpacked / ".venv"  # It has the same extra as `make lab` would install.
    make = f"make lab VENV={venv} --old-file={venv}/has-lab"
    with lab(browser, f"{make} LABFLAGS='{LAB_FLAGS}'", checkout, tmp_path) as page:
        add_a_cell(page)
        expect(type_and_run(page, "print('my edit')")).to_have_text("my edit", timeout=120_000)
        with page.expect_response(lambda r: r.request.method == "PUT" and ".ipynb" in r.url):
            page.keyboard.press("Control+s")
    copies = checkout / "my-notebooks"
    (copies / "lemma.ipynb").unlink()
    run("sh", "-c", f"{make} LABFLAGS=--version", cwd=checkout)
    assert "my edit" in (copies / "index.ipynb").read_text("utf-8")
    assert {path.stem for path in copies.glob("*.ipynb")} == set(NOTEBOOKS)
    assert run("git", "status", "--porcelain", cwd=checkout) == ""
