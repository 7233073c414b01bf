"""Read a PDF as pages of lines, each with its place and its type."""

import ctypes
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

import pypdfium2
from pypdfium2 import raw


@dataclass
class Line:
    baseline: float  # In points, from the foot of the page.
    text: str = ""
    types: Counter = field(default_factory=Counter)  # Characters, by font and size.


@dataclass
class Page:
    number: int
    lines: list[Line]  # Without the running foot.
    margin: float  # The narrower of the white strips at the left and at the right.


def _type(characters, index):
    name = ctypes.create_string_buffer(100)
    raw.FPDFText_GetFontInfo(characters, index, name, len(name), None)
    return name.value.decode().split("+")[-1], round(raw.FPDFText_GetFontSize(characters, index), 1)


def _lines(page):
    characters = page.get_textpage()
    x, y = ctypes.c_double(), ctypes.c_double()
    lines = []
    for index in range(characters.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(characters, index))
        if character.isspace():
            if lines:
                lines[-1].text += " "
            continue
        raw.FPDFText_GetCharOrigin(characters, index, x, y)
        if not lines or abs(y.value - lines[-1].baseline) > 7:  # More than an exponent's rise.
            lines.append(Line(y.value))
        lines[-1].text += character
        lines[-1].types[_type(characters, index)] += 1
    return lines


def _margin(page):
    """Measure it in ink, so that rules and pictures count as well as text."""
    ink = page.render(grayscale=True).to_numpy() < 200  # One pixel to a point.
    (columns,) = ink.any(axis=0).ravel().nonzero()
    return min(columns[0], ink.shape[1] - 1 - columns[-1])


def read_pdf(path, foot=55):
    with pypdfium2.PdfDocument(path) as document:
        return [
            Page(number, [line for line in _lines(page) if line.baseline > foot], _margin(page))
            for number, page in enumerate(document, 1)
        ]


def text_of(pages):
    return "\n".join(line.text.strip() for page in pages for line in page.lines)


def letters(text):
    """Keep what a break of the line or a change of the font cannot alter."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))
