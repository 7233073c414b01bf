"""Code, its output and its figures."""

from docutils import nodes
from sphinx.application import Sphinx

from .tree import environment, latex, number_of, of_class

SHORT = 12  # Lines. To carry more than that over to the next page would leave a hole.


def number_figures(app: Sphinx, book: nodes.document) -> None:
    """LaTeX would count otherwise than the website, since a solution takes its figures along."""
    for figure in list(book.findall(nodes.figure)):
        number = latex(rf"\renewcommand{{\thefigure}}{{{number_of(app, figure, 'figure')}}}")
        figure.insert(0, number)


def close_up(book: nodes.document) -> None:
    """Set what a cell prints nearer to its code than to the text that follows."""
    for output in of_class(book, "cell_output"):
        if of_class(output.parent, "cell_input") and not output.next_node(nodes.figure):
            output.insert(0, latex(r"\closeup"))


def _lines(node: nodes.Element) -> int:
    return sum(len(block.astext().splitlines()) for block in node.findall(nodes.literal_block))


def _unbroken_parts(node: nodes.Element) -> list[nodes.Element]:
    """List the largest parts that are short, and hold no figure, which must be free to float."""
    if 0 < _lines(node) <= SHORT and not node.next_node(nodes.figure):
        return [node]
    children = [child for child in node.children if isinstance(child, nodes.container)]
    return [part for child in children for part in _unbroken_parts(child)]


def keep_whole(book: nodes.document) -> None:
    """Keep a short cell on one page with its output, or else each of the two if it is short."""
    for cell in of_class(book, "cell"):
        for part in _unbroken_parts(cell):
            part[:] = environment("unbroken", *part.children)
