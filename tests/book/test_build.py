"""What the build makes of cells, of statements and of the book's address."""

import nbformat
import pytest
from tiny import STATEMENTS, Book, cell, notebook

pytestmark = pytest.mark.xdist_group("build")  # They share a book.

PIECES = "one ", "line", "\n", "\n", "another\n"
FONTS = "import pathlib\nprint(len([*pathlib.Path('../new').glob('fontlist*.json')]))"
DRAWING = "import matplotlib.pyplot as plt, tqdm\nplt.plot(list(tqdm.trange(3)));"
CHAPTER = notebook(
    "Tiny",
    cell(FONTS),
    cell(DRAWING, "mystnb: {image: {alt: A line}}"),
    cell(f"for piece in {PIECES}:\n    print(piece, end='', flush=True)"),
)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("book"), STATEMENTS | {"chapters/index.md": CHAPTER})
    book.environment |= {"MPLBACKEND": "Agg", "MPLCONFIGDIR": str(book.root / "new")}
    book.build()
    return book


def launch_links(book):
    return [a["href"] for a in book.page("index").select("a[href*='mybinder'], a[href*='colab']")]


def test_a_book_with_no_address_and_no_pdf_offers_neither(book):
    assert not launch_links(book)
    assert not book.page("index").select("a[href$='.pdf']")


@pytest.mark.parametrize("source", ["setting", "environment"])
def test_launch_links_follow_the_address(tmp_path, source):
    book = Book(tmp_path, {"chapters/index.md": notebook("Tiny", cell("1"))})
    if source == "setting":
        book.edit("_config.yml", 'url: ""', 'url: "https://github.com/owner/name.git"')
    book.environment["GITHUB_REPOSITORY"] = "other/fork" if source == "setting" else "owner/name"
    book.build()
    assert launch_links(book) == [
        "https://mybinder.org/v2/gh/owner/name/notebooks?urlpath=lab/tree/index.ipynb",
        "https://colab.research.google.com/github/owner/name/blob/notebooks/index.ipynb",
    ]
    folder = book.site / "notebooks"
    for name in "index.ipynb", "requirements.txt":
        assert "git+https://github.com/owner/name@" in (folder / name).read_text()
    assert "-c constraints.txt" in (folder / "requirements.txt").read_text()
    assert (folder / "constraints.txt").read_text() == (tmp_path / "constraints.txt").read_text()


def test_figures_are_drawn_and_progress_is_not(book):
    assert book.page("index").select(".cell_output img")
    assert len(book.outputs("index")) == 2


def test_fonts_are_listed_before_any_cell_runs(book):
    assert book.outputs("index")[0] == "1\n"


def test_printing_that_arrives_in_pieces_is_shown_once_and_whole(book):
    last = nbformat.read(book.site / "notebooks/index.ipynb", 4).cells[-1]
    downloaded = [output.text for output in last.outputs]
    assert downloaded == book.outputs("index")[1:] == ["".join(PIECES)]


def test_statements_are_read_whatever_their_fences_and_words(book):
    page = book.page("map")
    assert [(box["class"], box.text) for box in page.select(".statement-map > div")] == [
        (["thesis"], r"Lemma 1.1 About \(x\) (twice)"),
        (["addition"], "Theorem 1.2 Far away"),
    ]
    code = ["Carried by: _hidden.", "Checked by: test_it (tests/inner/test_code.py)."]
    assert [item.text for item in page.select("article li")] == [
        *["In the text: « Deux mots », anywhere (th:label).", *code],
        *["An addition.", "Uses: Lemma 1.1.", *code],
    ]
    assert [box["id"] for box in book.page("first").select(".thesis")] == ["lemma-base"]
    links = book.page("first").select("#theorem-far .statement-links a")
    assert [link["href"] for link in links] == [
        "../source/cca.inner.code.html#_hidden",
        "../source/tests.inner.test_code.html#test_it",
    ]


def test_the_pdf_keeps_the_whole_of_a_french_fold(book):
    succeeded, said = book.jupyter_book(".", "--builder", "latex")
    assert succeeded, said
    latex = (book.root / "_build/latex/book.tex").read_text("utf-8")
    for words in "Un autre titre", "Une phrase.", "Une liste.", "Une autre phrase.":
        assert words in latex


def test_whatever_a_statement_lacks_is_a_warning(tmp_path):
    faults = """# Third

```{prf:proof}
:class: of-lemma-base

By {prf:ref}`theorem-far`.
```

```{prf:proof}
:class: of-lemma-lost

Of nothing.
```

```{prf:lemma} Bare
:label: lemma-2

Words.
```

```{dropdown} Reformulation
:class-container: french

Une phrase.
```

````{prf:definition} Not restated
:label: definition-alone

```{in-the-text}
somewhere
```
````
"""
    stray = {
        "cca/stray.py": 'def stray():\n    """:prf:ref:`lemma-gone`"""\n',
        "tests/test_stray.py": '@pytest.mark.checks("lemma-gone")\ndef test_stray(): ...\n',
    }
    book = Book(tmp_path, STATEMENTS | stray | {"chapters/third.md": faults})
    said = book.failure()
    assert book.page("map").select(".statement-map a")
    for warning in [
        "lemma-2 needs a proof and a function that cites it and a test and an in-the-text "
        "directive and a label with no digit.",
        "definition-alone needs a function that cites it and a test and a French fold.",
        "These proofs go round in a circle",
        "A proof names lemma-lost, but",
        " stray names lemma-gone, but",
        "test_stray names lemma-gone, but",
    ]:
        assert warning in said
