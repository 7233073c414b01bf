"""The web pages: their scripts and styles, and what the theme gets wrong."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

STATIC = Path(__file__).with_name("static")
STYLES = "book", "cells", "scrolling", "map"
SCRIPTS = "access", "links", "print"
FRENCH_PAGES = {"chapters/guide", "chapters/tp"}


def _files(patterns: tuple[str, ...], suffix: str) -> Iterator[str]:
    for pattern in patterns:
        for stem in sorted(path.stem for path in STATIC.glob(pattern + suffix)):
            yield stem + suffix


def add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    for style in _files(STYLES, ".css"):
        app.add_css_file(style, priority=900)
    app.add_js_file("formulas.js", priority=400, defer="defer")  # Before MathJax.
    for script in _files(SCRIPTS, ".js"):
        app.add_js_file(script, defer="defer")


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


STATEMENT_TITLE = r'(<div class="proof [^"]*" id="([^"]+)">\s*<p class="admonition-title">.*?)</p>'
PERMALINK = r'\1<a class="headerlink" href="#\2" title="Link to this statement">#</a></p>'

PUNCTUATED = r'<span class="math [^"]*">[^<]*</span>(?:[\u00a0\u202f]?[,.;:?!)»])+'

FRENCH_FOLD = r'(?s)(<details class="[^"]*\bfrench\b[^"]*")(.*?<div)(?= class="sd-summary-content)'


def mark_french(body: str, page: str) -> str:
    """Name the language, and give each fold an anchor inside it, which a browser opens it for."""
    if page in FRENCH_PAGES:
        body = body.replace("<section ", '<section lang="fr" ', 1)
    body = re.sub(r'<div class="[^"]*\bfrench\b[^"]*"', r'\g<0> lang="fr"', body)
    numbers = count(1)
    return re.sub(
        FRENCH_FOLD, lambda m: f'{m[1]} lang="fr"{m[2]} id="french-{next(numbers)}"', body
    )


def mend_page(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    # Thebe is off, but its scripts still load, twice, and the second copy throws.
    scripts = context["script_files"]
    scripts[:] = [s for s in scripts if "thebe" not in f"{s.filename}{s.attributes}".lower()]
    if body := context.get("body"):
        # The bibliography claims to be a list, but its entries are no list items.
        body = body.replace('<div role="list" ', "<div ")
        body = re.sub(STATEMENT_TITLE, PERMALINK, body)
        # A browser would break the line between a formula and its punctuation.
        body = re.sub(PUNCTUATED, r'<span class="unbroken">\g<0></span>', body)
        context["body"] = mark_french(body, page)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_static_files)
    app.connect("doctree-read", drop_shared_ids)
    app.connect("doctree-read", name_chores)
    app.connect("html-page-context", mend_page, priority=900)
