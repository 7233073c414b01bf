"""Where this build comes from, and how to cite it and the thesis."""

import os
import platform
import re
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

import pybtex
import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError, ExtensionError
from sphinx.util.docutils import SphinxDirective

THESIS = "aalmoes-thesis"
LIBRARIES = "numpy", "scipy", "pandas", "matplotlib", "scikit-learn", "jupyter-book"


def citation(app: Sphinx) -> Any:
    """Read CITATION.cff. It gives the version too, since to import the package is slow."""
    return yaml.safe_load(Path(app.srcdir, "CITATION.cff").read_text("utf-8"))


def github_name(app: Sphinx) -> str | None:
    """Give "owner/name", from the setting or else from GitHub's environment."""
    settings = yaml.safe_load(Path(app.srcdir, "_config.yml").read_text("utf-8"))
    if not (url := settings["repository"]["url"]):
        return os.environ.get("GITHUB_REPOSITORY") or None
    if match := re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?", url):
        return match[1]
    raise ConfigError(f"repository.url must read https://github.com/OWNER/NAME, not {url!r}.")


def git(app: Sphinx, *arguments: str) -> str:
    """Give git's answer, or nothing if the sources are not a checkout."""
    if not Path(app.srcdir, ".git").exists():
        return ""
    try:
        return subprocess.check_output(["git", *arguments], cwd=app.srcdir, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def commit(app: Sphinx) -> str:
    edited = ", with uncommitted changes" if git(app, "status", "--porcelain") else ""
    return git(app, "rev-parse", "--short=12", "HEAD") + edited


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


class BuildRecord(SphinxDirective):
    """Write the table of the versions that made this build."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # The commit may change while the page does not.
        rows = {
            "This book": citation(self.env.app)["version"],
            "Commit": commit(self.env.app) or "unknown",
            "Python": platform.python_version(),
            **{library: metadata.version(library) for library in LIBRARIES},
        }
        lines = [f"| {part} | {version} |" for part, version in rows.items()]
        return self.parse_text_to_nodes("\n".join(["| Part | Version |", "|---|---|", *lines]))


def setup(app: Sphinx) -> None:
    app.add_directive("citations", Citations)
    app.add_directive("build-record", BuildRecord)
