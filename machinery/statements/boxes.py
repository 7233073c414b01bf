"""The boxes of the statements: where each stands in the thesis, and what it uses and needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from .sources import Definition, definitions

logger = logging.getLogger(__name__)


@dataclass
class Statement:
    kind: str
    number: str
    title: list[nodes.Node]
    page: str
    place: nodes.paragraph | None  # Where it stands in the thesis, if it does.
    restated: bool  # Whether a French fold follows it.
    proved: bool = False
    uses: list[str] = field(default_factory=list)
    functions: list[Definition] = field(default_factory=list)
    tests: list[Definition] = field(default_factory=list)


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


def _place(box: nodes.Element) -> nodes.paragraph | None:
    return next((p for p in box.findall(nodes.paragraph) if "in-the-text" in p["classes"]), None)


def is_french(node: nodes.Node | None) -> bool:
    return isinstance(node, nodes.Element) and "french" in node.get("container_classes", ())


def boxes(doctree: nodes.Node) -> Iterator[nodes.Element]:
    """Yield sphinx-proof's boxes. Those of statements have a label, and those of proofs none."""
    return (node for node in doctree.findall(nodes.Element) if "proof" in node["classes"])


def mark_origin(app: Sphinx, doctree: nodes.document) -> None:
    """Set the thesis's statements apart from ours, in words and with a class for their look."""
    for box in list(boxes(doctree)):
        if place := _place(box):
            box["classes"].append("thesis")
            origin = "From the thesis, corrected" if place["corrected"] else "From the thesis"
            place.parent.insert(0, nodes.paragraph("", origin, classes=["origin"]))


def _title(box: nodes.Element) -> list[nodes.Node]:
    """Copy a title, less the brackets that sphinx-proof puts round it."""
    words = [word.deepcopy() for word in box[0].children]
    if words:
        words[0] = nodes.Text(words[0].astext().removeprefix(" ("))
        words[-1] = nodes.Text(words[-1].astext().removesuffix(")"))
    return words


def _statement(app: Sphinx, page: str, box: nodes.Element) -> Statement:
    number = app.env.toc_fignumbers.get(page, {}).get(box["countertype"], {}).get(box["label"], ())
    return Statement(
        kind=box["realtype"].title(),
        number=".".join(map(str, number)),
        title=_title(box),
        page=page,
        place=_place(box),
        restated=is_french(box.next_node(descend=False, siblings=True)),
    )


def _citations(box: nodes.Element) -> list[str]:
    return [x["reftarget"] for x in box.findall(addnodes.pending_xref) if x["refdomain"] == "prf"]


@cache
def read_statements(app: Sphinx) -> dict[str, Statement]:
    """Gather the statements by label, in the book's order, once every page has been read."""
    statements: dict[str, Statement] = {}
    owned: list[tuple[str, nodes.Element]] = []
    for page in app.env.collect_relations():
        label = f"(none before the first proof of {page})"
        for box in boxes(app.env.get_doctree(page)):
            if "label" in box:
                if (label := box["label"]) in statements:
                    logger.warning(f"Two statements have the label {label}.", location=page)
                statements[label] = _statement(app, page, box)
            # A proof belongs to the statement before it, unless its class names another.
            named = [name[3:] for name in box["classes"] if name.startswith("of-")]
            owned += [(owner, box) for owner in named or [label]]

    def find(label: str, citer: str) -> Statement:
        if label not in statements:
            logger.warning(f"{citer} names {label}, but no statement has that label.")
        return statements.get(label) or Statement("", "", [], "", None, False)

    for label, box in owned:
        statement = find(label, "A proof")
        statement.proved |= "label" not in box
        cited = {*statement.uses, *_citations(box)} - {label}
        statement.uses = [other for other in statements if other in cited]
    for function in definitions(app, "cca"):
        for label in function.labels:
            find(label, function.name).functions.append(function)
    for test in definitions(app, "tests"):
        for label in test.labels:
            find(label, test.name).tests.append(test)
    return statements


def check(app: Sphinx, *_: object) -> None:
    """Warn of whatever a statement lacks, which fails the strict build."""
    statements = read_statements(app)
    for label, s in statements.items():
        needs = {
            "a proof": s.proved or s.kind == "Definition",
            "a function that cites it": s.functions,
            "a test": s.tests,
            "a French fold": s.restated or s.place is None,
            "an in-the-text directive": s.place is not None or not s.restated,
            "a label with no digit": not any(map(str.isdigit, label)),
        }
        if lacks := [need for need, met in needs.items() if not met]:
            logger.warning(f"{label} needs {' and '.join(lacks)}.", location=s.page)
    try:
        TopologicalSorter({label: s.uses for label, s in statements.items()}).prepare()
    except CycleError as error:
        logger.warning(f"These proofs go round in a circle: {', '.join(error.args[1])}.")


def setup(app: Sphinx) -> None:
    app.add_directive("in-the-text", InTheText)
    app.connect("doctree-read", mark_origin)
    app.connect("env-check-consistency", check)
