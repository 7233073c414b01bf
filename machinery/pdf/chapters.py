"""The website's parts and chapters, with the same numbers."""

from pathlib import Path

import yaml
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.texescape import escape

from ..site.french import FRENCH_PAGES
from .tree import environment, latex


def _introduce(book: nodes.document) -> None:
    """Sphinx would drop the front page's title, and make chapters of its sections."""
    front = next(book.findall(nodes.section))
    front.insert(1, latex(r"\numberingoff\chapter{Introduction}"))
    for section in [child for child in front.children if isinstance(child, nodes.section)]:
        title, *body = section.children
        heading = latex(rf"\section*{{{escape(title.astext())}}}")
        anchor = nodes.target(ids=section["ids"][:1])  # A label has a target of its own.
        front.replace(section, [heading, anchor, *body])


def _openings(app: Sphinx) -> dict[str, str]:
    """Give the LaTeX that goes before each page. Only a numbered part has a heading."""
    openings = {}
    for part in yaml.safe_load(Path(app.srcdir, "_toc.yml").read_text("utf-8"))["parts"]:
        pages = [chapter["file"] for chapter in part["chapters"]]
        if part.get("numbered"):
            openings[pages[0]] = rf"\numberingon\part{{{escape(part['caption'])}}}"
        else:
            openings |= dict.fromkeys(pages, r"\numberingoff")
    return openings


def arrange(app: Sphinx, book: nodes.document) -> None:
    _introduce(book)
    openings = _openings(app)
    for page in list(book.findall(addnodes.start_of_file)):
        name = page["docname"]
        if name == "chapters/bibliography":
            # LaTeX makes this chapter itself, at the end.
            for section in list(page.findall(nodes.section)):
                section.parent.replace(section, section.children[1:])
        if name in FRENCH_PAGES:
            page[:] = environment("french", *page.children)
        # A solution bears the name of its page too, but comes after it.
        if opening := openings.pop(name, None):
            page.insert(0, latex(opening))
