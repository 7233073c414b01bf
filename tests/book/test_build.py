"""The real Makefile, settings and machinery, on a book of one cell."""

import os
import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from built import ROOT, SOURCES

HEADER = SOURCES["index"].split("\n# ")[0]
CHAPTER = (
    HEADER + "\n# Tiny\n\n```{code-cell} ipython3\nimport library\nprint(library.value)\n```\n"
)
TOC = "format: jb-book\nroot: chapters/index\nchapters:\n  - file: chapters/bibliography\n"


@pytest.fixture
def book(tmp_path):
    shutil.copytree(ROOT / "machinery", tmp_path / "machinery")
    (tmp_path / "chapters").mkdir()
    for name in "Makefile", "_config.yml", "chapters/references.bib", "chapters/bibliography.md":
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "_toc.yml").write_text(TOC)
    (tmp_path / "chapters/index.md").write_text(CHAPTER)
    (tmp_path / "chapters/library.py").write_text("value = 'first'")
    return tmp_path


def build(book, repository=""):
    command = "make", "book", f"VENV={sys.prefix}", f"--old-file={sys.prefix}/has-book"
    environment = os.environ | {"GITHUB_REPOSITORY": repository}
    return subprocess.run(command, cwd=book, env=environment, capture_output=True, text=True)


def front_page(book, repository=""):
    done = build(book, repository)
    assert done.returncode == 0, done.stdout + done.stderr
    return BeautifulSoup(
        (book / "_build/html/chapters/index.html").read_text("utf-8"), "html.parser"
    )


def launch_links(page):
    return [a["href"] for a in page.select("a[href*='mybinder'], a[href*='colab']")]


def test_each_build_runs_the_cells_again(book):
    page = front_page(book)
    assert page.select_one(".output").text.strip() == "first"
    assert not launch_links(page)
    assert not page.select("a[href$='book.pdf']")

    (book / "chapters/library.py").write_text("value = 'the second'")
    assert front_page(book).select_one(".output").text.strip() == "the second"

    for fault, report in [
        ("raise OSError('broken')", "broken"),
        ("import warnings; warnings.warn('odd'); value = 0", "stderr was found"),
    ]:
        (book / "chapters/library.py").write_text(fault)
        done = build(book)
        assert done.returncode != 0
        assert report in done.stdout + done.stderr


@pytest.mark.parametrize("source", ["setting", "environment"])
def test_launch_links_follow_the_address(book, source):
    if source == "setting":
        settings = (book / "_config.yml").read_text()
        address = 'url: "https://github.com/owner/name.git"'
        (book / "_config.yml").write_text(settings.replace('url: ""', address))
    page = front_page(book, "owner/name" if source == "environment" else "other/fork")
    assert launch_links(page) == [
        "https://mybinder.org/v2/gh/owner/name/notebooks?urlpath=lab/tree/index.ipynb",
        "https://colab.research.google.com/github/owner/name/blob/notebooks/index.ipynb",
    ]
    for name in "index.ipynb", "requirements.txt":
        assert (
            "git+https://github.com/owner/name@"
            in (book / "_build/html/notebooks" / name).read_text()
        )
