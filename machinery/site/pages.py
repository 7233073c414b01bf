"""What the theme and the extensions get wrong in a page."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .french import FRENCH_PAGES, mark_french
from .placeholders import keep_places

STATEMENT_TITLE = r'(<div class="proof [^"]*" id="([^"]+)">\s*<p class="admonition-title">.*?)</p>'
PERMALINK = r'\1<a class="headerlink" href="#\2" title="Link to this statement">#</a></p>'
PUNCTUATED = r'<span class="math [^"]*">[^<]*</span>(?:[\u00a0\u202f]?[,.;:?!)»])+'


def drop_shared_ids(app: Sphinx, doctree: nodes.document) -> None:
    """sphinx-proof and sphinx-exercise give all proofs one id, and all bodies of a kind another."""
    for node in doctree.findall(nodes.Element):
        if node["ids"] == ["proof"]:
            node["ids"] = []
        elif node["ids"] in (["proof-content"], ["exercise-content"], ["solution-content"]):
            node["ids"] = [f"{node.parent['label']}-body"]


def name_chores(app: Sphinx, doctree: nodes.document) -> None:
    """Say on each folded cell what it holds."""
    for cell in doctree.findall(nodes.container):
        if "tag_hide-input" not in cell["classes"]:
            continue
        holds = "the imports" if cell.astext().startswith(("import ", "from ")) else "the code"
        cell["prompt_show"] = f"Show {holds}"
        cell["prompt_hide"] = f"Hide {holds}"
        if app.env.docname in FRENCH_PAGES:
            cell["prompt_show"] = "Afficher le code"
            cell["prompt_hide"] = "Masquer le code"


def mend_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if body := context.get("body"):
        # The bibliography claims to be a list, but its entries are no list items.
        body = body.replace('<div role="list" ', "<div ")
        body = re.sub(STATEMENT_TITLE, PERMALINK, body)
        # A browser would break the line between a formula and its punctuation.
        body = re.sub(PUNCTUATED, r'<span class="unbroken">\g<0></span>', body)
        context["body"] = keep_places(app, mark_french(body, page))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", drop_shared_ids)
    app.connect("doctree-read", name_chores)
    app.connect("html-page-context", mend_page, priority=900)
