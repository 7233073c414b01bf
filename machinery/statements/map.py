"""The map of the statements, and the links from each statement to its code and its tests."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from .boxes import Statement, boxes, read_statements
from .layers import BOX, Point, lay_out
from .sources import Definition, locate

HEIGHT = 0.6  # Of a statement, as a share of its row.


class Placeholder(nodes.General, nodes.Element):
    """The place of a graph or of the list, until every page has been read."""


class StatementMap(SphinxDirective):
    """Draw the statements of the chapters that are named."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        return [Placeholder(pages=[f"chapters/{name}" for name in self.arguments[0].split()])]


class StatementList(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [Placeholder()]


def _raw(html: str, latex: str) -> list[nodes.raw]:
    return [nodes.raw("", html, format="html"), nodes.raw("", latex, format="latex")]


def _joined(items: Iterable[nodes.Node]) -> list[nodes.Node]:
    return [node for item in items for node in (nodes.Text(", "), item)][1:]


def _line(points: list[Point]) -> list[nodes.raw]:
    """Run straight past each row, and bend between two rows."""
    svg, tikz = [], []
    for (x, row), (to, _) in pairwise(points):
        start, bend, end = row + (1 + HEIGHT) / 2, row + 1, row + (3 - HEIGHT) / 2
        corners = (x, start), (x, bend), (to, bend), (to, end)
        a, b, c, d = (f"{across:.3f},{down:.2f}" for across, down in corners)
        svg.append(f"{a} C {b} {c} {d}")
        tikz.append(f"({a}) .. controls ({b}) and ({c}) .. ({d})")
    return _raw(f'<path d="M {" L ".join(svg)}"/>', rf"\draw[use] {' -- '.join(tikz)};")


class AddLinks(SphinxPostTransform):
    default_priority = 5  # Before Sphinx resolves references, since a place may hold some.

    def run(self, **_: Any) -> None:
        self.statements = read_statements(self.app)
        self.page, self.on_site = self.env.docname, self.app.builder.name == "html"
        for placeholder in list(self.document.findall(Placeholder)):
            if pages := placeholder.get("pages"):
                placeholder.replace_self(self.graph(pages))
            else:
                placeholder.replace_self(nodes.container("", *self.entries(), classes=["entries"]))
        for box in list(boxes(self.document)):
            statement = self.statements.get(box.get("label"))
            if self.on_site and statement and statement.functions and statement.tests:
                box += self.footer(statement)

    def link(self, label: str, *after: nodes.Node) -> nodes.reference:
        s = self.statements[label]
        name = nodes.inline("", f"{s.kind} {s.number}", classes=["statement-name"])
        return make_refnode(self.app.builder, self.page, s.page, label, [name, *after])

    def source(self, definition: Definition, text: nodes.Node | None = None) -> nodes.Node:
        text = text or nodes.literal("", definition.name)
        return definition.link(self.app, self.page, text) if self.on_site else text

    def footer(self, statement: Statement) -> nodes.paragraph:
        footer = nodes.paragraph(classes=["statement-links"])
        footer += [nodes.Text("Code: "), *_joined(map(self.source, statement.functions))]
        footer += nodes.Text(". Checked by ")
        count = len(statement.tests)
        names = ["a test"] if count == 1 else [f"test {n + 1}" for n in range(count)]
        footer += _joined(map(self.source, statement.tests, map(nodes.Text, names)))
        footer += nodes.Text(".")
        return footer

    def graph(self, pages: list[str]) -> nodes.container:
        """Wrap the same links in HTML over SVG for the site, and in TikZ for the PDF."""
        own = {label: s for label, s in self.statements.items() if s.page in pages}
        used = {other for s in own.values() for other in s.uses}
        shown = {label: s for label, s in self.statements.items() if label in own or label in used}
        layout = lay_out(
            {k: [other for other in s.uses if other in shown] for k, s in shown.items()}
        )
        graph = nodes.container()
        sizes = f"--rows: {layout.rows}; --width: {BOX}; --height: {HEIGHT}"
        graph += _raw(
            f'<div class="statement-map" style="{sizes}">',
            rf"\begin{{statementmap}}{{{layout.rows}}}{{{BOX}}}{{{HEIGHT}}}",
        )
        svg = f'<svg aria-hidden="true" viewBox="0 0 1 {layout.rows}" preserveAspectRatio="none">'
        for label, s in shown.items():
            x, row = layout.centres[label]
            origin = "borrowed" if label not in own else "thesis" if s.place else "addition"
            opening = _raw(
                f'<div class="{origin}" style="--x: {x:.3f}; --row: {row}">',
                rf"\node[{origin}] at ({x:.3f},{row + 0.5}) {{",
            )
            link = self.link(label, *_raw(" ", r"\linebreak "), *(n.deepcopy() for n in s.title))
            graph += [*opening, nodes.inline("", "", link), *_raw(f"</div>{svg}", "};")]
            for edge, points in layout.lines.items():
                if label in edge:  # Both ends have a copy, to light up when they are pointed at.
                    graph += _line(points)
            graph += _raw("</svg>", "")
        graph += _raw("</div>", r"\end{statementmap}")
        return graph

    def entries(self) -> Iterable[nodes.Node]:
        objects = self.env.get_domain("py").get_objects()
        documented = {
            locate(self.app, name): (page, anchor) for name, _, _, page, anchor, _ in objects
        }

        def function(definition: Definition) -> nodes.Node:
            name = nodes.literal("", definition.name)
            if definition not in documented:
                return self.source(definition)
            entry = nodes.inline()
            entry += make_refnode(self.app.builder, self.page, *documented[definition], name)
            if self.on_site:
                entry += [nodes.Text(" "), self.source(definition, nodes.Text("[source]"))]
            return entry

        def test(definition: Definition) -> nodes.Node:
            file = nodes.Text(f" ({definition.module.replace('.', '/')}.py)")
            return nodes.inline("", "", self.source(definition), file)

        for label, s in self.statements.items():
            title = [self.link(label), nodes.Text(": "), *(n.deepcopy() for n in s.title)]
            yield nodes.paragraph("", "", nodes.strong("", "", *title))
            facts: dict[str, list[nodes.Node]] = {
                "Uses": [self.link(other) for other in s.uses],
                "Carried by": [function(each) for each in s.functions],
                "Checked by": [test(each) for each in s.tests],
            }
            lines = [s.place.deepcopy() if s.place else nodes.paragraph("", "An addition.")]
            lines += [
                nodes.paragraph("", f"{name}: ", *_joined(items), nodes.Text("."))
                for name, items in facts.items()
                if items
            ]
            yield nodes.bullet_list("", *(nodes.list_item("", line) for line in lines))


def setup(app: Sphinx) -> None:
    app.add_directive("statement-map", StatementMap)
    app.add_directive("statement-list", StatementList)
    app.add_post_transform(AddLinks)
