import re

import pdfplumber
import pytest
from bs4 import BeautifulSoup
from built import NOTEBOOKS, RAW_MARKUP, ROOT, require


@pytest.fixture(scope="module")
def pdf(site):
    require((site / "book.pdf").exists(), "There is no PDF: `make pdf` builds it, and needs TeX.")
    with pdfplumber.open(site / "book.pdf") as document:
        yield document


def test_statements_have_the_numbers_of_the_site(site, pdf):
    text = "".join(page.extract_text() for page in pdf.pages)
    assert not re.findall(RAW_MARKUP, text)
    squeezed, titles = "".join(text.split()), []
    for name in NOTEBOOKS:
        soup = BeautifulSoup((site / f"chapters/{name}.html").read_text("utf-8"), "html.parser")
        titles += [title.text.rstrip("#") for title in soup.select(".proof > .admonition-title")]
    assert titles
    assert [title for title in titles if "".join(title.split()) not in squeezed] == []


def test_no_glyph_or_reference_is_lost(pdf):
    log = (ROOT / "_build/latex/book.log").read_text("utf-8", "replace")
    assert not re.findall(r"Missing character.*|.* undefined.*|.*multiply.defined.*", log)


def test_nothing_runs_past_the_margin(pdf):
    margin = 72  # One inch, in points.
    for page in pdf.pages:
        edge = max(item["x1"] for item in page.chars + page.images)
        assert edge <= page.width - margin + 2, f"page {page.page_number}"
