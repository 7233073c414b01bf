"""Write each chapter as a plain Jupyter notebook, and all of them as one archive.

The prose is taken from the built page, where numbers, references and citations are already
resolved, and the cells from the run that made it. So the notebooks cost no second build.
"""

import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter
from sphinx.application import Sphinx

from .kernels import code_cells
from .record import requirement

ARCHIVE = "cca-notebooks.zip"
PACKAGE = "pyproject.toml", "constraints.txt", "README.md", "LICENSE", "cca/**/*.py", "cca/py.typed"
CELL = "<!-- cell -->"
NO_ADDRESS = """\
**To run this notebook**, you need the `cca-companion` package, which comes in the book's archive of
all the notebooks. Its README gives the steps. In an environment of your own, run
`pip install "./package[notebooks]"` in its folder. The `cca` on PyPI is an unrelated project."""
WITH_ADDRESS = """\
**To run this notebook**, you need the `cca-companion` package. If it is not installed, as on Colab,
run this in a new cell first:

```
%pip install "{}"
```"""


def is_notebook(app: Sphinx, page: str) -> bool:
    return "kernelspec" in app.env.metadata.get(page, {})


class Prose(MarkdownConverter):
    """Turn a page into the Markdown that any Jupyter front end can show."""

    def __init__(self, chapters: set[str], anchors: set[str]) -> None:
        super().__init__(heading_style="ATX", escape_asterisks=False, escape_underscores=False)
        self.chapters, self.anchors = chapters, anchors

    def convert_span(self, el: Tag, text: str, **_: Any) -> str:
        return f"${_tex(el)}$" if "math" in el.get_attribute_list("class") else text

    def convert_div(self, el: Tag, text: str, **_: Any) -> str:
        classes, text = el.get_attribute_list("class"), text.strip()
        if "math" in classes:
            text = f"$${_tex(el)}$$"  # On one line, or a quotation's marks would enter it.
        elif "cell" in classes:
            text = "\n\n".join([CELL, *map(self.convert_soup, el.select("figcaption p"))])
        elif "admonition" in classes:
            text = f'<a id="{el["id"]}"></a>{text}' if el.get("id") else text
            if "solution" not in classes:  # A solution holds cells, which cannot be quoted.
                text = re.sub(r"(?m)^", "> ", text)
        return f"\n\n{text}\n\n"

    def convert_p(self, el: Tag, text: str, **_: Any) -> str:
        text = re.sub(r"[ \n]+", " ", text).strip()  # French needs its no-break spaces.
        title = "admonition-title" in el.get_attribute_list("class")
        return f"\n\n**{text}**\n\n" if title else f"\n\n{text}\n\n"

    def convert_summary(self, el: Tag, text: str, **_: Any) -> str:
        return f"<summary>{text.strip()}</summary>\n\n"

    def convert_details(self, el: Tag, text: str, **_: Any) -> str:
        return f"\n\n<details>{text.strip()}\n\n</details>\n\n"

    def convert_a(self, el: Tag, text: str, **_: Any) -> str:
        address = str(el.get("href", ""))
        if address.startswith("http"):
            return f"[{text}]({address})"
        page, _mark, anchor = address.partition("#")
        anchor = f"#{anchor}" if anchor in self.anchors else ""
        if (name := page.removesuffix(".html")) in self.chapters:
            return f"[{text}]({name}.ipynb{anchor})"
        if not page:
            return f"[{text}]({anchor})" if anchor else text
        # A citation is explained at the notebook's end, and a function by its docstring.
        hint = "voir le livre" if el.find_parent(lang="fr") else "see the book"
        return text if name in ("api", "bibliography") else f"{text} ({hint})"


def _tex(el: Tag) -> str:
    return " ".join(el.get_text().strip()[2:-2].replace(r"\allowbreak", " ").split())


def _article(app: Sphinx, page: str) -> Tag:
    html = Path(app.outdir, f"{page}.html").read_text("utf-8")
    article = BeautifulSoup(html, "html.parser").select("article.bd-article > section")[0]
    for extra in article.select("a.headerlink, .statement-links, .toctree-wrapper, svg"):
        extra.decompose()
    return article


def notebook(app: Sphinx, page: str, prose: Prose, bibliography: Tag) -> Any:
    article, v4 = _article(app, page), nbformat.v4
    title, text = prose.convert_soup(article).strip().split("\n", 1)
    first, *others = text.split(CELL)
    address = requirement(app)
    cells = [title, WITH_ADDRESS.format(address) if address else NO_ADDRESS, first]
    ran = [c for c in code_cells(app, page) if "remove-cell" not in c.metadata.get("tags", [])]
    for count, (cell, after) in enumerate(zip(ran, others, strict=True), start=1):
        cell.execution_count = count  # A removed cell leaves no gap.
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
            if "image/png" in output.get("data", {}):
                output.metadata["image/png"] = {"alt": cell.metadata.mystnb.image.alt}
        cell.metadata = {}
        cells += [cell, after]
    anchors = {
        str(a["href"]).split("#")[1] for a in article.select("a[href^='bibliography.html#']")
    }
    if cited := [entry for entry in bibliography.select("div.citation") if entry["id"] in anchors]:
        entries = (" ".join(prose.convert_soup(entry).split()) for entry in cited)
        cells.append("\n\n".join(["## References", *entries]))
    book = v4.new_notebook(metadata={"kernelspec": app.env.metadata[page]["kernelspec"]})
    for cell in cells:
        if not isinstance(cell, str):
            book.cells.append(cell)
        elif cell.strip():
            book.cells.append(v4.new_markdown_cell(cell.strip()))
    for position, cell in enumerate(book.cells):
        cell.id = f"cell-{position}"  # Random ids would make two builds differ.
    return book


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    folder = Path(app.outdir, "notebooks")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    pages = {Path(p).name: p for p in app.env.collect_relations() if is_notebook(app, p)}
    # Statements and exercises are the only anchors that a notebook keeps.
    boxes = (
        box for page in pages.values() for box in _article(app, page).select(".admonition[id]")
    )
    prose = Prose(set(pages), {str(box["id"]) for box in boxes})
    bibliography = _article(app, "chapters/bibliography")
    for name, page in pages.items():
        nbformat.write(notebook(app, page, prose, bibliography), folder / f"{name}.ipynb")
    if address := requirement(app):  # These two are what Binder reads.
        (folder / "requirements.txt").write_text(f"{address}\n", "utf-8")
        (folder / "runtime.txt").write_text("python-3.12\n", "utf-8")
    write_archive(app, folder, pages)


def write_archive(app: Sphinx, folder: Path, pages: dict[str, str]) -> None:
    """Pack all that a reader needs who has only the website."""
    readme = Path(__file__).with_name("archive.md").read_text("utf-8")
    readme += "".join(f"- [{app.env.titles[p].astext()}]({n}.ipynb)\n" for n, p in pages.items())
    with ZipFile(folder / ARCHIVE, "w", ZIP_DEFLATED) as archive:
        archive.writestr("cca-notebooks/README.md", readme)
        for name in pages:
            archive.write(folder / f"{name}.ipynb", f"cca-notebooks/{name}.ipynb")
        for pattern in PACKAGE:
            for path in sorted(Path(app.srcdir).glob(pattern)):
                archive.write(path, Path("cca-notebooks/package", path.relative_to(app.srcdir)))


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_notebooks)
