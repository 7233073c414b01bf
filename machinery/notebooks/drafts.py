"""Cut a built page into cells. That is slow, so a page's cells are kept until it changes."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, TypedDict

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from ..cache import digests
from ..cache.kernels import code_cells
from ..cache.warm import text_of
from ..site.french import LAB
from .prose import Prose, classes

Cell = dict[str, Any]
LONGEST_ID = 64  # Of a cell, in the notebook format.
SITE_ONLY = "a.headerlink, .site-only, .statement-links, .toctree-wrapper, .ways-in, svg"


class Draft(TypedDict):
    cells: list[Cell]
    anchors: dict[str, str]  # For each anchor of the page, the id of the cell that holds it.


def markdown_cell(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, *, folded: bool = False) -> Cell:
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"jupyter": {"source_hidden": True}} if folded else {},
        "outputs": [],
        "source": source,
    }


def _anchors(element: Tag) -> list[str]:
    return [str(each["id"]) for each in [element, *element.select("[id]")] if each.get("id")]


def _tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


class Cutter:
    """Start a cell at each heading and each box, so that a link can lead there."""

    def __init__(self, prose: Prose, runs: dict[int, Any], *, is_lab: bool) -> None:
        self.prose = prose
        self.runs = runs  # For the identity of each cell of the page, the cell that ran.
        self.is_lab = is_lab
        self.cells: list[Cell] = []
        self.anchors: dict[str, str] = {}
        self.waiting: list[str] = []  # The anchors that lead to whatever comes next.
        self.open = False  # Whether the last cell takes more prose.
        self.counts = count(1)

    def add(self, cell: Cell) -> None:
        # An anchor outlives edits, and so a link works between the copies of two builds.
        cell["id"] = self.waiting[0][:LONGEST_ID] if self.waiting else f"cell-{len(self.cells)}"
        self.cells.append(cell)
        self.attach(self.waiting)
        self.waiting = []
        self.open = False

    def attach(self, anchors: list[str]) -> None:
        for anchor in anchors:
            self.anchors[anchor] = self.cells[-1]["id"]

    def cut(self, element: Tag) -> None:
        if element.get("id") and not element.find_parent(class_="admonition"):
            self.waiting.append(str(element["id"]))
        if "cell" in classes(element):
            self.cut_code(element)
        elif element.name == "section" or element.select_one("div.cell"):
            for child in element.find_all(recursive=False):
                self.cut(child)
        elif "solution" in classes(element):  # Unquoted, like a solution that holds cells.
            self.write(element, "\n\n".join(map(self.prose.of, element.find_all(recursive=False))))
        else:
            self.write(element, self.prose.of(element))
        if "exercise" in classes(element) and not self.is_lab:  # It has its own cells to fill in.
            self.add(code_cell(""))

    def write(self, element: Tag, text: str) -> None:
        if not text:
            return
        if self.open and not self.waiting:
            self.cells[-1]["source"] += f"\n\n{text}"
        else:
            self.add(markdown_cell(text))
        self.attach(_anchors(element))
        self.open = element.name != "h1"  # The note on installing goes under the title.

    def cut_code(self, element: Tag) -> None:
        run = self.runs[id(element)]
        cell = code_cell(run.source)  # Never folded: JupyterLab's arrow keys would pass over it.
        if "remove-output" not in _tags(run):
            cell["outputs"] = run.outputs
        if not self.is_lab:  # A student would take a numbered cell for one that has run.
            cell["execution_count"] = next(self.counts)
        for output in cell["outputs"]:
            if "execution_count" in output:
                output.execution_count = cell["execution_count"]
            if "image/png" in output.get("data", {}):
                alt = run.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
                output.metadata["image/png"] = {"alt": alt}
        self.waiting += _anchors(element)
        self.add(cell)
        for caption in element.select("figcaption p"):
            self.write(caption, self.prose.of(caption))


def _article(app: Sphinx, page: str) -> str:
    html = Path(app.outdir, f"{page}.html").read_text("utf-8")
    return html[html.index('<article class="bd-article') : html.rindex("</article>")]


def _parse(article: str) -> Tag:
    return BeautifulSoup(article, "html.parser").select("article > section")[0]


@cache
def _entries(bibliography: str) -> list[Tag]:
    return _parse(bibliography).select("div.citation")


def _references(article: Tag, bibliography: str, prose: Prose) -> Iterator[str]:
    cited = {link["href"] for link in article.select("a[href^='bibliography.html#']")}
    for entry in _entries(bibliography) if cited else []:
        if f"bibliography.html#{entry['id']}" in cited:
            yield " ".join(prose.of(entry).split())


def _draft(app: Sphinx, page: str, names: list[str], bibliography: str) -> Draft:
    article = _parse(_article(app, page))
    is_lab = page == LAB
    prose = Prose(names, french=is_lab)
    shown = [cell for cell in code_cells(app, page) if "remove-cell" not in _tags(cell)]
    runs = dict(zip(map(id, article.select("div.cell")), shown, strict=True))
    anchors = _anchors(article)
    for extra in article.select(SITE_ONLY):
        extra.extract()
    references = list(_references(article, bibliography, prose))
    solutions = [box.extract() for box in article.select("div.solution")]

    cutter = Cutter(prose, runs, is_lab=is_lab)
    cutter.cut(article)
    if references:
        heading = "## Références" if is_lab else "## References"
        cutter.add(markdown_cell("\n\n".join([heading, *references])))
    if solutions and not is_lab:
        first = len(cutter.cells)
        cutter.add(markdown_cell("## Solutions"))
        for solution in solutions:
            cutter.cut(solution)
        for cell in cutter.cells[first:]:
            cell["metadata"]["tags"] = ["solution"]
    # A link to something that only the site shows leads to the title.
    fallback = dict.fromkeys(anchors, str(cutter.cells[0]["id"]))
    return {"cells": cutter.cells, "anchors": fallback | cutter.anchors}


def read_drafts(app: Sphinx, pages: dict[str, str]) -> dict[str, Draft]:
    """Give the cells of each notebook, by its name."""
    folder = Path(app.outdir).with_name(".drafts")
    folder.mkdir(exist_ok=True)
    bibliography = _article(app, "chapters/bibliography")
    shared = digests.digest([digests.of_reading(app), list(pages), bibliography])
    files = {}
    for name, page in pages.items():
        file = folder / digests.digest([shared, page, text_of(app, page), _article(app, page)])
        if not file.exists():
            # Written apart, so that an interrupted build leaves no half of a draft.
            unfinished = folder / "unfinished"
            unfinished.write_text(json.dumps(_draft(app, page, list(pages), bibliography)))
            unfinished.replace(file)
        files[name] = file
    for outdated in set(folder.iterdir()) - set(files.values()):
        outdated.unlink()
    return {name: json.loads(file.read_text()) for name, file in files.items()}
