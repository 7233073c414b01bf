"""A notebook runs again when something that it depends on changes, and at no other time."""

import os

import nbformat
import pytest
from tiny import Book, cell, notebook

pytestmark = pytest.mark.xdist_group("cache")  # They share a book.

LOGGED = "with open('../runs', 'a') as log:\n    print({name!r}, file=log)"
READS = """\
import runpy
import library
print("cell", runpy.run_path("../cca/inner/value.py")["value"], library.value)"""
CONNECTS = """\
import ipykernel
connection = ipykernel.get_connection_info(unpack=True)
print(connection["transport"], connection["ip"], file=open("../connections", "a"), flush=True)"""
UNSEEN = "tags: [remove-cell]"
PAGES = "chapters/first.md", "chapters/second.md"


def install(book, version):
    for old in book.root.glob("libraries/*.dist-info"):
        old.rename(old.with_name(f"library-{version}.dist-info"))
    metadata = f"Metadata-Version: 2.1\nName: library\nVersion: {version}\n"
    book.write({f"libraries/library-{version}.dist-info/METADATA": metadata})
    book.write({"libraries/library.py": f"value = 'library-{version}'"})


@pytest.fixture(scope="module")
def cold(tmp_path_factory):
    first = cell(LOGGED.format(name="first"), UNSEEN), cell(READS), "\nSome prose.\n"
    second = cell(LOGGED.format(name="second"), UNSEEN), cell("print('shown')")
    book = Book(tmp_path_factory.mktemp("book"))
    book.write({"chapters/first.md": notebook("First", cell(CONNECTS, UNSEEN), *first)})
    book.write({"chapters/second.md": notebook("Second", cell(CONNECTS, UNSEEN), *second)})
    book.write({"cca/inner/value.py": "value = 'source'"})
    paths = [str(book.root / "libraries"), *filter(None, [os.environ.get("PYTHONPATH")])]
    book.environment["PYTHONPATH"] = os.pathsep.join(paths)
    long = book.root / ("long" * 25)  # More than the path of a socket may hold.
    long.mkdir()
    book.environment["TMPDIR"] = str(long)
    install(book, "1.0")
    book.build()
    assert runs(book) == ["first", "second"]
    return book


@pytest.fixture
def book(cold):
    (cold.root / "runs").write_text("")
    return cold


def runs(book):
    return sorted((book.root / "runs").read_text().split())


def downloaded(book, name):
    cells = nbformat.read(book.site / f"notebooks/{name}.ipynb", 4).cells
    return [output.text for each in cells for output in each.get("outputs", [])]


def test_one_run_serves_the_site_the_notebook_and_the_pdf(book):
    (output,) = book.outputs("first")
    book.edit("chapters/first.md", "Some prose.", "Other prose.")
    succeeded, said = book.jupyter_book(".", "--builder", "latex")
    assert succeeded, said
    (book.root / "_build/latex/book.pdf").write_text("What LaTeX would make of it.")
    book.build()
    assert runs(book) == []
    assert "Other prose." in book.page("first").text
    assert book.outputs("first") == downloaded(book, "first") == [output]
    latex = (book.root / "_build/latex/book.tex").read_text("utf-8")
    assert output.split()[0] in latex
    assert "log" not in latex.split("Other prose.")[0].split(r"\begin{document}")[1]

    # The PDF is offered until a page is newer than it.
    assert book.page("second").select("a[href$='book.pdf']")
    book.edit("chapters/first.md", "Other prose.", "Some prose.")
    book.build()
    assert not book.page("second").select("a[href$='book.pdf']")
    assert not (book.site / "book.pdf").exists()
    assert runs(book) == []


def test_kernels_that_start_together_cannot_be_given_one_address(book):
    first, second, *_ = map(str.split, (book.root / "connections").read_text().splitlines())
    assert first[0] == second[0] == "ipc"
    assert first[1] != second[1]


def test_a_cell_that_is_removed_appears_nowhere(book):
    files = [path for path in book.site.rglob("*") if path.suffix in {".html", ".ipynb", ".js"}]
    assert [path.name for path in files if "../runs" in path.read_text("utf-8")] == []
    shown = {path.name for path in files if "runpy.run_path" in path.read_text("utf-8")}
    assert shown >= {"first.ipynb", "passages.js"}


def test_a_changed_cell_runs_its_notebook_alone(book):
    book.edit("chapters/first.md", '"cell"', '"edited"')
    book.build()
    assert runs(book) == ["first"]
    assert book.outputs("first")[0].startswith("edited ")
    assert downloaded(book, "first") == book.outputs("first")


def test_a_stray_file_runs_none_and_is_not_taken_for_its_page(book):
    names = "first.md~", "#first.md#", "first.md.orig", ".first.md.swp", "first.ipynb"
    strays = [f"chapters/{name}" for name in (*names, ".ipynb_checkpoints/table-checkpoint.csv")]
    book.write(dict.fromkeys([*strays, "cca/inner/value.py~", "cca/inner/value.py.rej"], "Stray"))
    book.build()
    assert runs(book) == []
    assert "Some prose." in book.page("first").text


def test_a_file_of_data_runs_them_all(book):
    book.write({"chapters/table.csv": "1,2"})
    book.build()
    assert runs(book) == ["first", "second"]


def test_a_changed_source_runs_them_all(book):
    book.write({"cca/inner/value.py": "value = 'mended'"})
    book.build()
    assert runs(book) == ["first", "second"]
    assert " mended " in book.outputs("first")[0]
    assert downloaded(book, "first") == book.outputs("first")


def test_a_changed_library_runs_them_all(book):
    install(book, "1.0.1")
    book.build()
    assert runs(book) == ["first", "second"]
    assert book.outputs("first")[0].endswith(" library-1.0.1\n")
    assert downloaded(book, "first") == book.outputs("first")


def test_a_failure_is_never_cached(book):
    pages = {name: (book.root / name).read_text() for name in PAGES}
    faults = cell("assert 0, 'broken'", UNSEEN), cell("import warnings\nwarnings.warn('odd')")
    book.write({name: pages[name] + fault for name, fault in zip(PAGES, faults, strict=True)})
    first_time = book.failure()
    succeeded, second_time = book.jupyter_book(".")  # Even a lax build fails.
    book.write(pages)
    assert not succeeded
    for said in first_time, second_time:
        assert "A cell of chapters/first failed" in said
        assert "broken" in said
        assert "A cell of chapters/second wrote to stderr" in said
    assert runs(book) == ["first", "first", "second", "second"]
    book.build()
