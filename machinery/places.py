"""The directive that says where a statement stands in the thesis."""

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class InTheText(SphinxDirective):
    """Name a passage by what a printed copy shows, and then by its LaTeX label if it has one."""

    has_content = True
    optional_arguments = 1
    option_spec = {"corrected": directives.flag}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        passage = " ".join(self.content).rstrip(".")
        label = "".join(f" (`{label}`)" for label in self.arguments)
        words, messages = self.parse_inline(f"*In the text:* {passage}{label}.", lineno=self.lineno)
        place = nodes.paragraph("", "", *words, classes=["in-the-text"])
        place["corrected"] = "corrected" in self.options
        return [place, *messages]


def find_place(box: nodes.Element) -> nodes.paragraph | None:
    return next((p for p in box.findall(nodes.paragraph) if "in-the-text" in p["classes"]), None)


def mark_origin(app: Sphinx, doctree: nodes.document) -> None:
    """Set the thesis's statements apart from ours, in words and with a class for their look."""
    for box in list(doctree.findall(nodes.Element)):
        if "proof" in box["classes"] and (place := find_place(box)):
            box["classes"].append("thesis")
            origin = "From the thesis, corrected" if place["corrected"] else "From the thesis"
            place.parent.insert(0, nodes.paragraph("", origin, classes=["origin"]))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_origin)
    app.add_directive("in-the-text", InTheText)
