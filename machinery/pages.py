"""The web pages: their buttons, their scripts and styles, and what the theme gets wrong."""

import re
from itertools import count
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from .notebooks import ARCHIVE, is_notebook
from .record import github_name

STATIC = Path(__file__).with_name("static")
SCRIPTS = "access", "print", "handles*", "handle-*"  # What the figures share comes before them.
FRENCH_PAGES = {"chapters/guide", "chapters/tp"}


def add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    for style in "book.css", "scrolling.css", "handles.css":
        app.add_css_file(style, priority=900)
    for pattern in SCRIPTS:
        for script in sorted(path.stem for path in STATIC.glob(f"{pattern}.js")):
            app.add_js_file(f"{script}.js", defer="defer")


def untab_formulas(app: Sphinx, config: Config) -> None:
    """MathJax makes each formula a tab stop, where only those that scroll need to be."""
    settings = config.mathjax3_config or {}
    settings.setdefault("options", {})["menuOptions"] = {"settings": {"inTabOrder": False}}
    config.mathjax3_config = settings


def drop_shared_ids(app: Sphinx, doctree: nodes.document) -> None:
    """sphinx-proof and sphinx-exercise give all proofs one id, and all bodies of a kind another."""
    for node in doctree.findall(nodes.Element):
        if node["ids"] == ["proof"]:
            node["ids"] = []
        elif node["ids"] in (["proof-content"], ["exercise-content"], ["solution-content"]):
            node["ids"] = [f"{node.parent['label']}-body"]


def _link(text: str, url: str, icon: str) -> dict[str, str]:
    return {"type": "link", "text": text, "url": url, "icon": f"fas fa-{icon}", "tooltip": text}


def _group(label: str, tooltip: str, icon: str, buttons: list[dict[str, str]]) -> dict[str, Any]:
    icon = f"fas fa-{icon}"
    return {"type": "group", "label": label, "tooltip": tooltip, "icon": icon, "buttons": buttons}


def set_buttons(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    def local(path: str) -> str:
        return str(context["pathto"](path, True))

    notebook, groups = f"{Path(page).name}.ipynb", []
    downloads = [_link("All notebooks (.zip)", local(f"notebooks/{ARCHIVE}"), "file-zipper")]
    if Path(app.outdir, "book.pdf").exists():
        downloads.append(_link("The book (.pdf)", local("book.pdf"), "file-pdf"))
    if is_notebook(app, page):
        downloads.insert(0, _link("This notebook (.ipynb)", local(f"notebooks/{notebook}"), "code"))
        if name := github_name(app):
            # Colab opens only real notebooks, which the workflow keeps on a branch of their own.
            binder = f"https://mybinder.org/v2/gh/{name}/notebooks?urlpath=lab/tree/{notebook}"
            colab = f"https://colab.research.google.com/github/{name}/blob/notebooks/{notebook}"
            launches = [_link("Binder", binder, "play"), _link("Colab", colab, "play")]
            groups.append(_group("launch-buttons", "Run this notebook", "rocket", launches))
    groups.append(_group("download-buttons", "Download", "download", downloads))
    context["header_buttons"] = groups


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
    app.connect("config-inited", untab_formulas)
    app.connect("doctree-read", drop_shared_ids)
    for step in set_buttons, mend_page:
        app.connect("html-page-context", step, priority=900)
