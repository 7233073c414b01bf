"""Digests that change whenever something that a build depends on does."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from sphinx.application import Sphinx

# Left by Python, an editor, a merge or Jupytext: anything hidden, a backup, or a paired notebook.
STRAY = re.compile(r"/\.|/__pycache__/|[~#]$|\.(bak|ipynb|orig|rej|save|swp|tmp)$")
TEXTS = {".md", ".bib", ".tex"}  # A cell may read any other file that lies among the chapters.


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()


def _files(app: Sphinx, *patterns: str) -> list[Path]:
    """List what matches from the book's root, less the strays."""
    root = Path(app.srcdir)
    paths = sorted(path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    return [path for path in paths if not STRAY.search(f"/{path.relative_to(root).as_posix()}")]


def _of_files(paths: list[Path]) -> str:
    return digest((str(path), path.read_bytes()) for path in paths)


@cache
def _libraries() -> list[str]:
    """Take the list of each library's files and their checksums, which names its version too."""
    libraries = metadata.distributions()
    return sorted(library.read_text("RECORD") or str(library.metadata) for library in libraries)


def of_runs(app: Sphinx) -> str:
    """Digest all that a notebook's outputs depend on, besides its own cells."""
    code = _files(app, "cca/**/*", "machinery/cache/kernels.py")
    data = [path for path in _files(app, "chapters/**/*") if path.suffix not in TEXTS]
    return digest([sys.version, _libraries(), _of_files(code + data)])


def of_reading(app: Sphinx) -> str:
    """Digest all that the reading of a page depends on, besides its own text."""
    settings = _files(app, "_*.yml", "machinery/**/*.py", "chapters/*.bib")
    return digest([of_runs(app), _of_files(settings)])


def of_writing(app: Sphinx) -> str:
    """Digest all that the writing of a page depends on, besides the pages and the PDFs."""
    files = _files(app, "machinery/**/*", "tests/**/*.py")
    return digest([of_reading(app), _of_files(files), os.environ.get("GITHUB_REPOSITORY")])


def of_printing(app: Sphinx) -> str:
    """Digest every file that the PDFs are made from."""
    files = _files(app, "chapters/**/*", "machinery/**/*", "CITATION.cff")
    return digest([of_reading(app), _of_files(files)])
