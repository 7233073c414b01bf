"""Where this build comes from: its repository, commit and libraries."""

import os
import platform
import re
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ConfigError
from sphinx.util.docutils import SphinxDirective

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


def requirement(app: Sphinx) -> str | None:
    """Name this very build of the package for pip, if its address is known."""
    if name := github_name(app):
        revision = git(app, "rev-parse", "HEAD") or "main"
        return f"cca-companion[notebooks] @ git+https://github.com/{name}@{revision}"
    return None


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
    app.add_directive("build-record", BuildRecord)
