"""A page printed from the browser."""

import io
import re

import pdfplumber
from playwright.sync_api import expect


def test_the_french_is_printed_in_dark_ink_from_the_dark_theme(visit):
    page = visit("chapters/lemma.html")
    page.evaluate("Object.assign(document.documentElement.dataset, {mode: 'dark', theme: 'dark'})")
    french = " ".join(page.locator(".french .sd-summary-content").all_text_contents())
    accented = set(re.findall(r"\b[a-z]*é[a-zé]+", french))

    with pdfplumber.open(io.BytesIO(page.pdf())) as pdf:
        text = " ".join(sheet.extract_text() for sheet in pdf.pages)
        inks = {c["non_stroking_color"] for s in pdf.pages for c in s.chars if c["text"] == "é"}
        feet = [sheet.extract_text().splitlines()[-1] for sheet in pdf.pages]
    assert "Show the" not in text
    assert not [line for line in feet if "Reformulation" in line]
    assert accented
    assert not {word for word in accented if word not in text.replace("ﬁ", "fi")}
    assert max(map(max, inks)) < 0.35

    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".french[open]")).to_have_count(0)
