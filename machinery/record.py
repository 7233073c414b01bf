"""Where this build comes from: its repository, commit and libraries, and how to cite it."""

import os
import platform
import re
import subprocess
from importlib import metadata
from pathlib import Path

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError
from sphinx.util.docutils import SphinxDirective

import cca

LIBRARIES = "numpy", "scipy", "pandas", "matplotlib", "scikit-learn", "jupyter-book"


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


def requirement(app: Sphinx) -> str | None:
    """Name this very build of the package for pip, if its address is known."""
    if name := github_name(app):
        revision = git(app, "rev-parse", "HEAD") or "main"
        return f"cca-companion[notebooks] @ git+https://github.com/{name}@{revision}"
    return None


class BuildRecord(SphinxDirective):
    """Write ``bibtex`` or ``versions``."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # The commit may change while the page does not.
        write = {"bibtex": self.bibtex, "versions": self.versions}[self.arguments[0]]
        return self.parse_text_to_nodes(write(self.env.app))

    def bibtex(self, app: Sphinx) -> str:
        citation = yaml.safe_load(Path(app.srcdir, "CITATION.cff").read_text("utf-8"))
        name = github_name(app)
        date = citation.get("date-released") or git(app, "log", "-1", "--format=%cs")
        fields = {
            "author": f"{{{app.config.author}}}",
            "title": citation["title"],
            "year": str(date)[:4] or app.config.copyright,
            "note": f"Version {cca.__version__}" + (commit(app) and f", commit {commit(app)}"),
            "url": citation.get("repository-code") or (name and f"https://github.com/{name}"),
            "doi": citation.get("doi"),
        }
        body = "".join(f"  {key} = {{{value}}},\n" for key, value in fields.items() if value)
        references = Path(app.srcdir, "chapters/references.bib").read_text("utf-8")
        (thesis,) = re.findall(r"(?ms)^@\w+\{aalmoes-thesis,.*?^\}", references)
        return f"```bibtex\n@misc{{cca-companion,\n{body}}}\n\n{thesis}\n```"

    def versions(self, app: Sphinx) -> str:
        rows = {
            "This book": cca.__version__,
            "Commit": commit(app) or "unknown",
            "Python": platform.python_version(),
            **{library: metadata.version(library) for library in LIBRARIES},
        }
        return "| Part | Version |\n|---|---|\n" + "".join(
            f"| {k} | {v} |\n" for k, v in rows.items()
        )


def setup(app: Sphinx) -> None:
    app.add_directive("build-record", BuildRecord)
