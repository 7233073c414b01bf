"""The directive that says how to cite the book and the thesis."""

import re
from pathlib import Path

import pybtex
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective

from .record import citation, commit, git, github_name

THESIS = "aalmoes-thesis"


def thesis_entry(app: Sphinx) -> str:
    """Give the thesis's entry as it is typed in the bibliography."""
    references = Path(app.srcdir, "chapters/references.bib").read_text("utf-8")
    if entry := re.search(rf"(?ms)^@\w+\{{{THESIS},.*?^\}}", references):
        return entry[0]
    raise ExtensionError(f"references.bib needs an entry {THESIS}, closed by a line that reads }}.")


def book_entry(app: Sphinx) -> str:
    """Describe this build, with no field for what is unknown."""
    facts = citation(app)
    address = facts.get("repository-code")
    if not address and (name := github_name(app)):
        address = f"https://github.com/{name}"
    date = facts.get("date-released") or git(app, "log", "-1", "--format=%cs")
    version = f"Version {facts['version']}"
    if revision := commit(app):
        version += f", commit {revision}"
    fields = {
        "author": f"{{{app.config.author}}}",
        "title": facts["title"],
        "howpublished": version,
        "year": str(date)[:4] or app.config.copyright,
        "url": address,
        "doi": facts.get("doi"),
    }
    lines = [f"  {key} = {{{value}}}," for key, value in fields.items() if value]
    return "\n".join(["@misc{cca-companion,", *lines, "}"])


def plain_text(entry: str) -> str:
    formatted = pybtex.format_from_string(entry, "plain", output_backend="plaintext")
    return formatted.removeprefix("[1] ").strip()


class Citations(SphinxDirective):
    """Write both references, as ``text`` or as ``bibtex``."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # The commit may change while the page does not.
        entries = [thesis_entry(self.env.app), book_entry(self.env.app)]
        match self.arguments[0]:
            case "text":
                references = [nodes.paragraph("", plain_text(entry)) for entry in entries]
                return [nodes.block_quote("", *references, classes=["citations"])]
            case "bibtex":
                code = "\n\n".join(entries)
                return [nodes.literal_block(code, code, language="bibtex")]
        raise self.error(f"The argument must be text or bibtex, not {self.arguments[0]!r}.")


def setup(app: Sphinx) -> None:
    app.add_directive("citations", Citations)
