"""Find things in the tree of the whole book, and put LaTeX into it."""

from docutils import nodes
from sphinx.application import Sphinx


def latex(code: str) -> nodes.raw:
    return nodes.raw("", code, format="latex")


def environment(name: str, *content: nodes.Node) -> list[nodes.Node]:
    return [latex(rf"\begin{{{name}}}"), *content, latex(rf"\end{{{name}}}")]


def of_class(tree: nodes.Element, *names: str) -> list[nodes.Element]:
    """List the elements that have any of these classes."""
    return [node for node in tree.findall(nodes.Element) if set(names) & set(node["classes"])]


def page_of(node: nodes.Element) -> str:
    """Name the page that a node came from, which Sphinx notes on each section."""
    while "docname" not in node:
        node = node.parent
    return node["docname"]


def number_of(app: Sphinx, node: nodes.Element, counter: str) -> str:
    """Give the number that the website shows for a figure or an exercise."""
    parts = app.env.toc_fignumbers[page_of(node)][counter][node["ids"][0]]
    return ".".join(map(str, parts))


def content_of(box: nodes.Element) -> list[nodes.Node]:
    """Give what follows the title of a statement, an exercise or a solution."""
    content: list[nodes.Node] = []
    for child in box.children[1:]:
        content += child.children if isinstance(child, nodes.section) else [child]
    return content


def run_in(heading: str, content: list[nodes.Node]) -> list[nodes.Node]:
    """Open the first paragraph with a heading in LaTeX, or add a paragraph to hold it."""
    first = content[0]
    if isinstance(first, nodes.paragraph):
        first.insert(0, latex(heading))
        return content
    return [latex(rf"\par{heading}\par\nopagebreak"), *content]


def run_out(content: list[nodes.Node], mark: str) -> list[nodes.Node]:
    """Close the last line of text with a mark in LaTeX, or add a line to hold it."""
    last = content[-1]
    while isinstance(last, nodes.Sequential | nodes.list_item):
        last = last.children[-1]
    if isinstance(last, nodes.paragraph):
        last += latex(rf"{mark}\par")
        return content
    return [*content, latex(rf"\nopagebreak\leavevmode{mark}\par")]
