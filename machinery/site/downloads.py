"""What a page offers to download or to run: its buttons, and the roles ``pdf`` and ``archive``."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from ..cache import digests
from ..notebooks import ARCHIVE, is_notebook
from .citing import commit, github_name

PDFS = {"book.pdf": "The book (.pdf)", "tire-a-part.pdf": "Le tiré à part (.pdf)"}


def keep_pdfs_fresh(app: Sphinx) -> None:
    """Put a PDF on the site only if it was made from the very sources of the pages."""
    latex = Path(app.outdir).with_name("latex")
    note = latex / "made-from"
    sources = digests.digest([digests.of_printing(app), commit(app)])
    for name in PDFS:
        Path(app.outdir, name).unlink(missing_ok=True)
    if app.builder.name == "latex":
        note.write_text(sources)
    elif note.exists() and note.read_text() == sources:
        for name in PDFS:
            if (latex / name).exists():
                shutil.copy(latex / name, app.outdir)


class Download(ReferenceRole):
    """Mark words that lead to a file of the site. They are plain words on paper."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        file = f"notebooks/{ARCHIVE}" if self.name == "archive" else f"{self.target}.pdf"
        return [nodes.inline("", self.title, download=file)], []


def link_downloads(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.name != "html":
        return
    for words in [node for node in doctree.findall(nodes.inline) if "download" in node]:
        file = words["download"]
        if file in PDFS and not Path(app.outdir, file).exists():
            words.extend([nodes.Text(" ("), nodes.literal("", "make pdf"), nodes.Text(")")])
        else:
            address = relative_uri(page, file)
            words[:] = [nodes.reference("", words.astext(), refuri=address, internal=True)]


def _link(text: str, url: str, icon: str) -> dict[str, str]:
    return {"type": "link", "text": text, "url": url, "icon": f"fas fa-{icon}", "tooltip": text}


def _group(label: str, tooltip: str, icon: str, buttons: list[dict[str, str]]) -> dict[str, Any]:
    icon = f"fas fa-{icon}"
    return {"type": "group", "label": label, "tooltip": tooltip, "icon": icon, "buttons": buttons}


def set_buttons(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    def local(path: str) -> str:
        return str(context["pathto"](path, True))

    groups = []
    downloads = [_link("All notebooks (.zip)", local(f"notebooks/{ARCHIVE}"), "file-zipper")]
    for file, text in PDFS.items():
        if Path(app.outdir, file).exists():
            downloads.append(_link(text, local(file), "file-pdf"))
    if is_notebook(app, page):
        notebook = f"{Path(page).name}.ipynb"
        downloads.insert(0, _link("This notebook (.ipynb)", local(f"notebooks/{notebook}"), "code"))
        if name := github_name(app):
            # Colab opens only real notebooks, which the workflow keeps on a branch of their own.
            binder = f"https://mybinder.org/v2/gh/{name}/notebooks?urlpath=lab/tree/{notebook}"
            colab = f"https://colab.research.google.com/github/{name}/blob/notebooks/{notebook}"
            launches = [_link("Binder", binder, "play"), _link("Colab", colab, "play")]
            groups.append(_group("launch-buttons", "Run this notebook", "rocket", launches))
    groups.append(_group("download-buttons", "Download", "download", downloads))
    context["header_buttons"] = groups


def setup(app: Sphinx) -> None:
    app.add_role("pdf", Download())
    app.add_role("archive", Download())
    app.connect("builder-inited", keep_pdfs_fresh)
    app.connect("doctree-resolved", link_downloads)
    app.connect("html-page-context", set_buttons, priority=900)
