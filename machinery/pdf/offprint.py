"""Fill in the offprint, a template in LaTeX among the chapters, with excerpts from the book."""

from collections.abc import Sequence
from pathlib import Path

from docutils import nodes
from docutils.core import publish_from_doctree
from docutils.utils import new_document
from docutils.writers import xetex
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.template import LaTeXRenderer

from ..statements.boxes import is_french, read_statements
from .tree import number_of

KINDS = {
    "Corollary": "corollaire",
    "Definition": "définition",
    "Example": "exemple",
    "Lemma": "lemme",
    "Property": "propriété",
    "Proposition": "proposition",
    "Theorem": "théorème",
}
# Docutils warns unless the last two are set.
SETTINGS = {
    "output_encoding": "unicode",
    "use_latex_citations": True,
    "legacy_column_widths": False,
}


class Excerpts:
    """What a template may take from the book. Each method takes a label."""

    def __init__(self, app: Sphinx, book: nodes.document) -> None:
        self.app = app
        self.statements = read_statements(app)
        self.labelled = {label: n for n in book.findall(nodes.Element) for label in n["ids"]}

    def find(self, label: str) -> nodes.Element:
        if label not in self.labelled:
            raise ExtensionError(f"The offprint needs {label}, but the book has no such label.")
        return self.labelled[label]

    def name(self, label: str) -> str:
        """Name a statement in French, as in "lemme 2.1"."""
        statement = self.statements[self.find(label)["label"]]
        return f"{KINDS[statement.kind]}~{statement.number}"

    def restatement(self, label: str) -> str:
        fold = self.find(label).next_node(descend=False, siblings=True)
        if fold is None or not is_french(fold):
            raise ExtensionError(f"The offprint needs a French fold after {label}.")
        return self.to_latex(fold.children[1:])

    def section(self, label: str) -> str:
        """Give a section, less its heading."""
        return self.to_latex(self.find(label).children[1:])

    def figure_number(self, label: str) -> str:
        return number_of(self.app, self.find(label), "figure")

    def picture(self, label: str) -> str:
        """Give the name under which Sphinx copies a figure's picture."""
        image = next(self.find(label).findall(nodes.image))
        _, name = self.app.env.images[image["uri"]]
        return name

    def to_latex(self, content: Sequence[nodes.Node]) -> str:
        """Write plain LaTeX, in which a link to a statement gives its number in the book."""
        excerpt = new_document("excerpt")
        excerpt += [node.deepcopy() for node in content if not isinstance(node, nodes.target)]
        for link in list(excerpt.findall(nodes.reference)):
            words = link.astext()
            label = link.get("refid") or link["refuri"].partition("#")[2]
            if label in self.statements:
                words += f" ({self.name(label)} du livre)".replace("~", "\N{NO-BREAK SPACE}")
            link.parent.replace(link, nodes.Text(words))
        for formula in excerpt.findall(nodes.math_block):
            formula[:] = [nodes.Text(formula.astext().strip())]  # TeX allows no empty line here.
        writer = xetex.Writer()
        publish_from_doctree(excerpt, writer=writer, settings_overrides=SETTINGS)
        return writer.parts["body"].strip()


def write(app: Sphinx, book: nodes.document) -> None:
    for template in Path(app.srcdir, "chapters").glob("*.tex"):
        context = {"book": Excerpts(app, book), "config": app.config}
        filled = LaTeXRenderer().render_string(template.read_text("utf-8"), context)
        Path(app.outdir, template.name).write_text(filled, "utf-8")
