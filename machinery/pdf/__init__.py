"""The two PDFs: the book, with the website's numbers, and its French offprint.

Sphinx hands the LaTeX builder the whole book as one tree, which each module here alters in turn.
"""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from ..site.citing import citation
from . import boxes, cells, chapters, exercises, links, offprint, omissions


def configure(app: Sphinx, config: Config) -> None:
    config.release = citation(app)["version"]
    for element, file in ("preamble", "preamble.tex"), ("maketitle", "cover.tex"):
        config.latex_elements[element] = Path(__file__).with_name(file).read_text("utf-8")


def arrange(app: Sphinx, book: nodes.document, page: str) -> None:
    if app.builder.name != "latex":
        return
    omissions.leave_out(book)
    offprint.write(app, book)  # Before its excerpts take the look of the book.
    links.give_pages(book)
    boxes.set_statements(app, book)
    boxes.set_proofs(book)
    boxes.unfold_french(book)
    cells.number_figures(app, book)
    cells.close_up(book)
    cells.keep_whole(book)
    exercises.gather_solutions(app, book)
    chapters.arrange(app, book)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("doctree-resolved", arrange)
