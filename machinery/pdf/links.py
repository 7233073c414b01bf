"""Links on paper, where words such as "the lemma" lead nowhere without a page."""

import re

from docutils import nodes
from sphinx import addnodes

from ..site.french import FRENCH_PAGES
from .omissions import SCREEN_PAGES
from .tree import latex, page_of


def _destination(link: nodes.reference) -> tuple[str, str] | None:
    """Give the page and the anchor that a link leads to, unless it leaves the book."""
    if "refid" in link:
        return page_of(link), link["refid"]
    if not link.get("refuri", "").startswith("%"):
        return None
    page, _, anchor = link["refuri"].removeprefix("%").partition("#")
    return page, anchor or ":doc"


def _is_numbered(link: nodes.reference) -> bool:
    return isinstance(link, addnodes.number_reference) or bool(re.search(r"\d\.\d", link.astext()))


def _is_in_french(node: nodes.Element) -> bool:
    if "docname" in node:
        return node["docname"] in FRENCH_PAGES
    return "french" in node["classes"] or _is_in_french(node.parent)


def _tie(link: nodes.reference) -> None:
    """Keep a number on the line of its name, as in "Lemma 2.1"."""
    for words in list(link.findall(nodes.Text)):
        tied = re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", words)
        words.parent.replace(words, nodes.Text(tied))


def give_pages(book: nodes.document) -> None:
    for link in list(book.findall(nodes.reference)):
        if (found := _destination(link)) is None:
            continue
        page, anchor = found
        if page in SCREEN_PAGES:
            where = "sur le site" if _is_in_french(link) else "on the website"
            link.parent.replace(link, [*link.children, nodes.Text(f" ({where})")])
        elif not _is_numbered(link):
            where = rf" (p.~\pageref{{\detokenize{{{page}:{anchor}}}}})"
            link.parent.insert(link.parent.index(link) + 1, latex(where))
        else:
            _tie(link)
