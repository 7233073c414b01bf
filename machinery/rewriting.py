"""Which pages a warm build writes again, so that it gives what a cold one gives.

Sphinx writes a page when its own text changes. But a page also shows the titles and numbers of
others, and links to code and to PDFs. When any of those changes, the whole site is written.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from . import digests
from .record import github_name
from .rereading import Listener

QUOTED = nodes.title, nodes.caption, nodes.term, addnodes.pending_xref


def _outline(doctree: nodes.document) -> Iterator[object]:
    """Yield all that another page can show of this one."""
    for node in doctree.findall(nodes.Element):
        if isinstance(node, QUOTED) or "in-the-text" in node["classes"]:
            yield node.pformat()
        elif node["ids"] or "proof" in node["classes"]:
            yield node.starttag()


def note_outline(app: Sphinx, doctree: nodes.document) -> None:
    app.env.metadata[app.env.docname]["outline"] = digests.digest(_outline(doctree))


def _shared(app: Sphinx, env: BuildEnvironment) -> str:
    """Digest all that the writing of a page depends on, besides its own reading."""
    outlines = [(page, env.metadata[page]["outline"]) for page in sorted(env.found_docs)]
    files = digests.of_files(digests.files(app, "machinery/**/*", "tests/**/*.py"))
    pdfs = sorted(path.name for path in Path(app.outdir).glob("*.pdf"))
    return digests.digest([digests.of_settings(app), outlines, files, pdfs, github_name(app)])


def _note(app: Sphinx) -> Path:
    return Path(app.doctreedir, f"written-to-{Path(app.outdir).name}.json")


class Rewriting(Listener):
    """Keep a note of what each page was written from, but only after a build with no warning."""

    def outdated(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        shared = _shared(app, env)
        self.stamps = {page: f"{shared} {read_at}" for page, read_at in env.all_docs.items()}
        written = json.loads(_note(app).read_text()) if _note(app).exists() else {}
        _note(app).unlink(missing_ok=True)
        pages = [page for page, stamp in self.stamps.items() if written.get(page) != stamp]
        is_new = not written.get(app.config.root_doc, "").startswith(shared)
        vars(env)["cca_whole"] = is_new or not Path(app.outdir, "search.html").exists()
        # With nothing to write, Sphinx would skip the checks of the statements too.
        return [*pages, app.config.root_doc]

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if not error and not self.warned:
            _note(app).write_text(json.dumps(self.stamps))


def writes_whole_site(app: Sphinx) -> bool:
    return bool(vars(app.env)["cca_whole"])


def remove_old_pages(app: Sphinx, env: BuildEnvironment) -> None:
    for file in Path(app.outdir).glob("chapters/*.html"):
        if f"chapters/{file.stem}" not in env.found_docs:
            file.unlink()


def setup(app: Sphinx) -> None:
    rewriting = Rewriting()
    app.connect("doctree-read", note_outline, priority=900)
    app.connect("env-updated", remove_old_pages)
    app.connect("env-get-updated", rewriting.outdated)
    app.connect("build-finished", rewriting.finish, priority=900)
