"""Write each chapter as a plain Jupyter notebook, and all of them as one archive.

The prose is taken from the built page, where numbers, references and citations are already
resolved, and the cells from the run that made it. So the notebooks cost no second build.
"""

import json
import re
import shutil
from pathlib import Path

from sphinx.application import Sphinx

from ..site.french import LAB
from .drafts import Cell, Draft, read_drafts
from .installing import ARCHIVE, opening, requirement, write_archive, write_binder_files

__all__ = ["ARCHIVE", "is_notebook", "setup"]

LINK = re.compile(r"\]\((?P<file>(?P<name>[\w-]+)\.ipynb)?#(?P<anchor>[^)\s]+)\)")


def is_notebook(app: Sphinx, page: str) -> bool:
    return "kernelspec" in app.env.metadata.get(page, {})


def _aim_links(text: str, name: str, drafts: dict[str, Draft]) -> str:
    """Name the cell that a link leads to, since JupyterLab does not know the site's anchors."""

    def aim(link: re.Match[str]) -> str:
        target = link["name"] or name
        cell = drafts[target]["anchors"][link["anchor"]]
        return f"]({link['file'] or ''}#cell-id={cell})"

    return LINK.sub(aim, text)


def _cells(name: str, drafts: dict[str, Draft], address: str | None) -> list[Cell]:
    title, *body = drafts[name]["cells"]
    cells = [title, *opening(address, french=name == Path(LAB).name), *body]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = _aim_links(cell["source"], name, drafts)
    return cells


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    folder = Path(app.outdir, "notebooks")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    pages = {Path(p).name: p for p in app.env.collect_relations() if is_notebook(app, p)}
    drafts = read_drafts(app, pages)
    address = requirement(app)
    for name, page in pages.items():
        notebook = {
            "cells": _cells(name, drafts, address),
            "metadata": {"kernelspec": app.env.metadata[page]["kernelspec"]},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        text = json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)
        (folder / f"{name}.ipynb").write_text(f"{text}\n", "utf-8")
    if address:
        write_binder_files(app, folder, address)
    write_archive(app, folder, pages)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_notebooks)
