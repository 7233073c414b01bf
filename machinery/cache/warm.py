"""Which pages a warm build reads and writes again, so that it gives what a cold one gives.

Sphinx reads and writes a page when its own text changes. But a page also shows the titles and
numbers of others, and links to code and to PDFs. When any of those changes, all are written.
"""

import json
import logging
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from . import digests

QUOTED = nodes.title, nodes.caption, nodes.term, addnodes.pending_xref


def text_of(app: Sphinx, page: str) -> str:
    """Give a page as it was when the build began, so that all its steps see one text."""
    return vars(app.env)["cca_texts"][page]


def supply_text(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = text_of(app, page)


def _outline(doctree: nodes.document) -> Iterator[object]:
    """Yield all that another page can show of this one."""
    for node in doctree.findall(nodes.Element):
        if isinstance(node, QUOTED) or "in-the-text" in node["classes"]:
            yield node.pformat()
        elif node["ids"] or "proof" in node["classes"]:
            yield node.starttag()


def note_outline(app: Sphinx, doctree: nodes.document) -> None:
    app.env.metadata[app.env.docname]["outline"] = digests.digest(_outline(doctree))


def _note(app: Sphinx) -> Path:
    return Path(app.doctreedir, f"written-to-{Path(app.outdir).name}.json")


class WarmBuild(logging.Handler):
    """Listens for warnings too, or a faulty page would fail one strict build and pass the next."""

    warned = False

    def emit(self, record: logging.LogRecord) -> None:
        self.warned = True

    def to_read(self, app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
        """Go by the texts. By its time, a save made while a page was read would look old."""
        kept = vars(env)
        settings, texts = kept.get("cca_settings"), kept.get("cca_texts", {})
        kept["cca_settings"] = digests.of_reading(app)
        kept["cca_texts"] = {
            page: Path(env.doc2path(page)).read_text("utf-8-sig") for page in env.found_docs
        }
        if kept["cca_settings"] != settings:
            return sorted(env.found_docs)
        edited = [page for page, _ in kept["cca_texts"].items() - texts.items()]
        return edited + kept["cca_doubtful"]

    def start_reading(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        self.read = pages

    def finish_reading(self, app: Sphinx, env: BuildEnvironment) -> None:
        vars(env)["cca_doubtful"] = sorted(self.read) if self.warned else []

    def to_write(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        outlines = [(page, env.metadata[page]["outline"]) for page in sorted(env.found_docs)]
        pdfs = sorted(path.name for path in Path(app.outdir).glob("*.pdf"))
        shared = digests.digest([digests.of_writing(app), outlines, pdfs])
        self.stamps = {page: f"{shared} {read_at}" for page, read_at in env.all_docs.items()}
        written = json.loads(_note(app).read_text()) if _note(app).exists() else {}
        _note(app).unlink(missing_ok=True)
        pages = [page for page, stamp in self.stamps.items() if written.get(page) != stamp]
        is_new = not written.get(app.config.root_doc, "").startswith(shared)
        vars(env)["cca_whole"] = is_new or not Path(app.outdir, "search.html").exists()
        # With nothing to write, Sphinx would skip the checks of the statements too.
        return [*pages, app.config.root_doc]

    def finish_writing(self, app: Sphinx, error: Exception | None) -> None:
        """Note what each page was written from, but only after a build with no warning."""
        if not error and not self.warned:
            _note(app).write_text(json.dumps(self.stamps))


def writes_whole_site(app: Sphinx) -> bool:
    return bool(vars(app.env)["cca_whole"])


def remove_old_pages(app: Sphinx, env: BuildEnvironment) -> None:
    for file in Path(app.outdir).glob("chapters/*.html"):
        if f"chapters/{file.stem}" not in env.found_docs:
            file.unlink()


def setup(app: Sphinx) -> None:
    build = WarmBuild(logging.WARNING)
    logging.getLogger("sphinx").addHandler(build)
    app.connect("env-get-outdated", build.to_read)
    app.connect("env-before-read-docs", build.start_reading)
    app.connect("source-read", supply_text)
    app.connect("doctree-read", note_outline, priority=900)
    app.connect("env-updated", build.finish_reading)
    app.connect("env-updated", remove_old_pages)
    app.connect("env-get-updated", build.to_write)
    app.connect("build-finished", build.finish_writing, priority=900)
