"""The two references, as a reader would paste them from the page on citing."""

import re
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from built import ROOT, require
from printed import letters, read_pdf, text_of
from pybtex.database import parse_string
from sphinx.errors import ExtensionError

import cca
from machinery.site import citing

PRINTED_FIELDS = "title", "howpublished", "year", "note"
PREAMBLES = {
    "bibtex": r"\AtEndDocument{\bibliographystyle{plain}\bibliography{pasted}}",
    "biber": r"\usepackage{biblatex}\addbibresource{pasted.bib}\AtEndDocument{\printbibliography}",
}


@pytest.fixture(scope="module")
def article(site):
    return BeautifulSoup((site / "chapters/citing.html").read_text("utf-8"), "html.parser").article


@pytest.fixture(scope="module")
def pasted(article):
    return article.select_one(".highlight-bibtex").text


def assert_says_it_all(printed, pasted):
    """A style may change the case and the order of the words, but must lose none of these."""
    printed = letters(printed).lower()
    for entry in parse_string(pasted, "bibtex").entries.values():
        (author,) = entry.persons["author"]
        fields = [entry.fields.get(name, "") for name in PRINTED_FIELDS]
        for words in [*author.last_names, *fields]:
            assert letters(words).lower() in printed


def test_the_entries_are_whole_and_name_this_build(article, pasted):
    entries = parse_string(pasted, "bibtex").entries
    assert list(entries) == ["aalmoes-thesis", "cca-companion"]
    for entry in entries.values():
        assert "title" in entry.fields
        assert "year" in entry.fields or entry.fields["note"] == "n.d."
        assert all(entry.fields.values())
    assert f"Version {cca.__version__}" in pasted
    commit = article.find("td", string="Commit").find_next_sibling().text
    assert f"commit {commit}" in pasted or commit == "unknown"


def test_the_plain_text_says_what_the_entries_say(article, pasted):
    plain = article.select_one(".citations").text
    assert_says_it_all(plain, pasted)
    assert not set(plain) & set("{}\\@")


@pytest.mark.parametrize("program", PREAMBLES)
def test_the_entries_compile_with_no_warning(pasted, program, tmp_path):
    require(shutil.which(program), f"This needs {program}: .ci/run lists the Debian packages.")
    (tmp_path / "pasted.bib").write_text(pasted, "utf-8")
    body = r"\begin{document}\cite{aalmoes-thesis,cca-companion}\end{document}"
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}" + PREAMBLES[program] + body)
    command = "latexmk", "-pdf", "-silent", "-halt-on-error", "paper.tex"
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for log in "paper.blg", "paper.log":
        assert not re.findall(r".*(?:Warning|WARN).*", (tmp_path / log).read_text("latin-1"))
    assert_says_it_all(text_of(read_pdf(tmp_path / "paper.pdf")), pasted)


def book_with(references, folder):
    (folder / "chapters").mkdir()
    (folder / "chapters/references.bib").write_text(references, "utf-8")
    return SimpleNamespace(srcdir=folder)


def test_the_real_title_is_one_edit(tmp_path):
    known = """@phdthesis{aalmoes-thesis,
  author = {Aalmoes, Jan},
  title = {Un titre d'été},
  school = {Une école},
  year = {1999},
}"""
    references = (ROOT / "chapters/references.bib").read_text("utf-8")
    edited = references.replace(citing.thesis_entry(SimpleNamespace(srcdir=ROOT)), known)
    entry = citing.thesis_entry(book_with(edited, tmp_path))
    assert entry == known
    assert citing.plain_text(entry) == "Jan Aalmoes. Un titre d'été. PhD thesis, Une école, 1999."


def test_the_entry_of_the_book_takes_its_doi_address_and_year_from_the_citation_file(tmp_path):
    added = {"doi": "10.0/example", "repository-code": "https://example.org/book"}
    lines = [f"{key}: {value}" for key, value in added.items()]
    known = [(ROOT / "CITATION.cff").read_text("utf-8"), *lines, "date-released: 1999-12-31"]
    (tmp_path / "CITATION.cff").write_text("\n".join(known), "utf-8")
    book = SimpleNamespace(srcdir=tmp_path, config=SimpleNamespace(author="Some people"))
    entry = citing.book_entry(book)
    fields = parse_string(entry, "bibtex").entries["cca-companion"].fields
    assert [fields["doi"], fields["url"], fields["year"]] == [*added.values(), "1999"]
    assert all(value in citing.plain_text(entry) for value in added.values())


def test_a_lost_entry_is_named(tmp_path):
    with pytest.raises(ExtensionError, match="needs an entry aalmoes-thesis"):
        citing.thesis_entry(book_with("@misc{another,\n}", tmp_path))
