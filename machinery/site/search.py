"""The search: the built pages cut into passages, for static/search.js to look through.

Sphinx's own search heeds accents, drops numbers, and fetches whole pages for its excerpts, which
shows their raw TeX and fails from disk.
"""

import json
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx

INDEX = "passages.js"

# What has a passage of its own, and where its title is.
KINDS = {
    "statement": (".proof[id]", ".admonition-title"),
    "exercise": (".exercise[id], .solution[id]", ".admonition-title"),
    "french": (".french .sd-summary-content[id]", None),
    "object": ("dl.py:has(> dt[id])", "dt"),
    "section": ("section[id]:has(> :is(h1, h2, h3, h4))", "h1, h2, h3, h4"),
}
UNREAD = ".headerlink, .toctree-wrapper, summary, script, style, svg"


def _text(tag: Tag) -> str:
    return re.sub(r"\s+", " ", tag.get_text(), flags=re.ASCII).strip()


def _passage(part: Tag, kind: str, title_selector: str | None) -> dict[str, str]:
    """Describe a part of a page, and take its heading out of it."""
    anchor = part.get("id")
    if title_selector and (heading := part.select_one(title_selector)):
        anchor = anchor or heading["id"]
        title = str(anchor) if kind == "object" else _text(heading.extract())
    else:
        number = part.find_previous(class_="caption-number")
        title = f"En français : {_text(number)}" if number else "En français"
    speaker = part if part.has_attr("lang") else part.find_parent(lang=True)
    language = str(speaker["lang"]) if speaker else "en"
    return {"url": f"#{anchor}", "kind": kind, "title": title, "lang": language}


def read_passages(html: str, url: str) -> list[dict[str, str]]:
    """List a page's passages in order. Inline formulas stay as TeX, and displays are left out."""
    article = BeautifulSoup(html, "html.parser").select("article")[0]
    for tag in article.select(UNREAD):
        tag.extract()
    for display in article.select("div.math"):
        display.replace_with(" … ")
    page = _text(article.select("h1")[0])
    kinds = {id(part): kind for kind, (parts, _) in KINDS.items() for part in article.select(parts)}
    parts = [(tag, kinds[id(tag)]) for tag in article.find_all() if id(tag) in kinds]
    # From the end, so that each part has left its parent before the parent is read.
    passages = []
    for part, kind in reversed(parts):
        passage = _passage(part, kind, KINDS[kind][1])
        part.extend(part.select("div.cell"))  # Code goes last, since prose makes a better excerpt.
        passage |= {"url": url + passage["url"], "page": page, "text": _text(part.extract())}
        passages.append(passage)
    return passages[::-1]


def _kept(app: Sphinx, page: str) -> Path:
    """Give the file where a page's passages wait, since a warm build writes few pages."""
    return Path(app.doctreedir, f"{page}.passages.json")


def keep_passages(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if page in app.env.found_docs:
        html = f"<article>{context['body']}</article>"
        passages = read_passages(html, app.builder.get_target_uri(page))
        _kept(app, page).write_text(json.dumps(passages))


def spare_sphinx(app: Sphinx, doctree: nodes.document) -> None:
    """No page loads Sphinx's own index, so keep it empty."""
    app.env.metadata[app.env.docname]["no-search"] = True


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    pages = app.env.collect_relations()
    passages = [each for page in pages for each in json.loads(_kept(app, page).read_text())]
    # A script, since a page opened from disk may not fetch.
    script = f"const PASSAGES = {json.dumps(passages, ensure_ascii=False)};\n"
    Path(app.outdir, "_static", INDEX).write_text(script, "utf-8")


def add_scripts(app: Sphinx, page: str, *_: Any) -> None:
    if page == "search":
        for script in "language_data.js", INDEX, "search.js":
            app.add_js_file(script)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", spare_sphinx, priority=900)
    app.connect("html-page-context", add_scripts)
    app.connect("html-page-context", keep_passages, priority=950)  # Once pages.py has mended it.
    app.connect("build-finished", write_index)
