"""A warm build gives what a cold one gives."""

import re
from zipfile import ZipFile

from built import ROOT
from tiny import JUPYTER_BOOK, NAMES, STATEMENTS, Book, cell, contents, notebook

EARLIER = """# First

```{prf:definition} Comes before
:label: definition-new

As {cite:p}`aalmoes-thesis` has it.
```
"""
NOTEBOOK = notebook("Third", "\nSee {prf:ref}`theorem-far` and [](second.md).\n", cell("1 + 1"))
UNREAD = "searchindex.js", ".buildinfo", "objects.inv"  # Sphinx's own. No page loads them.
# A hint to the browser's cache, which a file lacks if it arrives after its page is written.
HINT = re.compile(rb"\?v=[0-9a-f]{8}")


def published(book):
    files = [path for path in book.site.rglob("*") if path.is_file() and path.name not in UNREAD]
    texts = {str(path.relative_to(book.site)): HINT.sub(b"", path.read_bytes()) for path in files}
    del texts["notebooks/cca-notebooks.zip"]  # It holds the times of its files.
    with ZipFile(book.site / "notebooks/cca-notebooks.zip") as archive:
        return texts | {name: archive.read(name) for name in archive.namelist()}


def differences(warm, cold):
    return sorted(name for name in warm.keys() | cold.keys() if warm.get(name) != cold.get(name))


def test_after_a_few_edits_the_site_is_that_of_a_cold_build(tmp_path):
    book = Book(tmp_path, STATEMENTS | {"chapters/third.md": NOTEBOOK})
    book.write({"_toc.yml": contents(*NAMES, "gone"), "chapters/gone.md": notebook("G", cell("2"))})
    book.edit("cca/inner/code.py", "`lemma-base`,", "`lemma-base`, :prf:ref:`definition-new`,")
    book.edit("tests/inner/test_code.py", '"lemma-base",', '"lemma-base", "definition-new",')
    assert "names definition-new, but" in book.failure()

    book.write({"_toc.yml": contents(*NAMES)})
    (tmp_path / "chapters/gone.md").unlink()
    book.edit("chapters/first.md", "# First\n", EARLIER.replace("{cite:p}`aalmoes-thesis`", "one"))
    book.build()
    before = published(book)

    # Each of these shows on pages that were not edited.
    book.edit("chapters/first.md", "As one has it.", "As {cite:p}`aalmoes-thesis` has it.")
    book.edit("chapters/first.md", "Far away", "Further away")
    book.edit("chapters/second.md", "# Second", "# Renamed")
    book.build()
    assert {"chapters/map.html", "notebooks/third.ipynb"} < {*differences(published(book), before)}

    # This one does not, so that little is written.
    written = (book.site / "chapters/map.html").stat().st_mtime_ns
    book.edit("chapters/third.md", "See ", "Now see ")
    book.build()
    assert (book.site / "chapters/map.html").stat().st_mtime_ns == written
    warm = published(book)

    assert book.run(*book.make("clean"))[0]
    assert not (tmp_path / "_build").exists()
    book.build()
    assert differences(warm, published(book)) == []


def test_a_page_that_warned_fails_the_next_build_too(tmp_path):
    book = Book(tmp_path, {"chapters/first.md": "# First\n\nSee {ref}`nowhere`.\n"})
    # Sphinx finds this fault as it writes, and the next as it reads.
    assert "nowhere" in book.failure()
    assert "nowhere" in book.failure()
    book.write({"chapters/first.md": "# First\n\n```{unheard-of}\n```\n"})
    assert "unheard-of" in book.failure()
    assert "unheard-of" in book.failure()


# An author who saves a page once Sphinx has opened it, and before it is stamped as read.
HASTY = """
def save_again(app, page, source):
    if "First save" in source[0]:
        Path(app.env.doc2path(page)).write_text(source[0].replace("First save", "Second save"))

def setup(app, usual=setup):
    usual(app)
    app.connect("source-read", save_again)
"""


def test_a_save_made_while_its_page_is_read_shows_in_the_next_build(tmp_path):
    book = Book(tmp_path, {"chapters/first.md": notebook("First", cell("print('First save')"))})
    machinery = tmp_path / "machinery/__init__.py"
    machinery.write_text(machinery.read_text("utf-8") + HASTY, "utf-8")
    book.build()
    assert book.outputs("first") == ["First save\n"]
    book.build()
    assert book.outputs("first") == ["Second save\n"]


def test_the_machinery_of_another_copy_is_refused(tmp_path):
    """The other tests show that make takes the book's own, or this refusal would fail them."""
    book = Book(tmp_path)
    book.environment["PYTHONPATH"] = str(ROOT)
    succeeded, said = book.run(JUPYTER_BOOK, "build", ".")
    assert not succeeded
    assert f"the machinery of another copy, {ROOT}." in said
