"""What only serves a screen, and stays out of print."""

from docutils import nodes
from sphinx import addnodes

from ..site.french import LAB
from .tree import of_class

SCREEN_PAGES = {"chapters/api", "chapters/figures", LAB}
SCREEN_CLASSES = "screen-only", "site-only", "next", "ways-in"


def leave_out(book: nodes.document) -> None:
    unwanted = of_class(book, *SCREEN_CLASSES)
    for page in book.findall(addnodes.start_of_file):
        if page["docname"] in SCREEN_PAGES:
            unwanted.append(page)
    for cell in of_class(book, "tag_hide-input"):
        unwanted += of_class(cell, "cell_input")
    # The list of the statements with their tests goes with its whole section.
    unwanted += [entries.parent for entries in of_class(book, "entries")]
    for node in unwanted:
        node.parent.remove(node)
