"""How a reader gets the package: from the archive, on Binder and on Colab."""

import shutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx

from ..site.citing import git, github_name
from .drafts import Cell, code_cell, markdown_cell

ARCHIVE = "cca-notebooks.zip"
PACKAGE = "pyproject.toml", "constraints.txt", "README.md", "LICENSE", "cca/**/*.py", "cca/py.typed"
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"  # The lock depends on it.
UPLOADED = f"cca-companion[notebooks] @ file:///content/{ARCHIVE}#subdirectory=package"

# By language, and by whether the book has an address.
NOTES = {
    ("en", True): "To run this notebook, `pip install \"{address}\"`. "
    "On Colab the next cell does that, which is untried.",
    ("en", False): "To install the book's package, follow the README in `{archive}`. "
    "The `cca` on PyPI is an unrelated project. "
    "On Colab, which is untried, upload the archive and run the next cell.",
    ("fr", True): "Ce notebook demande un paquet : `pip install \"{address}\"`. "
    "Sur Colab, la cellule suivante s’en charge ; nous ne l’y avons pas essayée.",
    ("fr", False): "Pour installer le paquet du livre, suivez le README de `{archive}`. "
    "Le paquet `cca` de PyPI est un autre projet. Sur Colab, importez l’archive, "
    "puis exécutez la cellule suivante ; nous ne l’y avons pas essayée.",
}  # fmt: skip
COMMENTS = {
    "en": "On Colab, install the book's package. Elsewhere, do nothing.",
    "fr": "Sur Colab, installe le paquet du livre. Ailleurs, ne fait rien.",
}
# No lock and no upgrade: Colab asks for a restart when pip replaces a library that it has loaded.
COLAB = """\
# {comment}
import sys

if "google.colab" in sys.modules:
    %pip install --quiet "{requirement}"\
"""


def requirement(app: Sphinx) -> str | None:
    """Name this very build of the package for pip, if its address is known."""
    if name := github_name(app):
        revision = git(app, "rev-parse", "HEAD") or "main"
        return f"cca-companion[notebooks] @ git+https://github.com/{name}@{revision}"
    return None


def opening(address: str | None, *, french: bool) -> list[Cell]:
    """Give the note and the cell that stand under a notebook's title."""
    language = "fr" if french else "en"
    note = NOTES[language, bool(address)].format(address=address, archive=ARCHIVE)
    code = COLAB.format(comment=COMMENTS[language], requirement=address or UPLOADED)
    return [
        markdown_cell(note) | {"id": "installing"},
        code_cell(code, folded=True) | {"id": "colab"},
    ]


def write_binder_files(app: Sphinx, folder: Path, address: str) -> None:
    """Have Binder install the versions that built the book, and not those of the day."""
    shutil.copy(Path(app.srcdir, "constraints.txt"), folder)
    (folder / "requirements.txt").write_text(f"-c constraints.txt\n{address}\n", "utf-8")
    (folder / "runtime.txt").write_text(f"python-{PYTHON}\n", "utf-8")


def write_archive(app: Sphinx, folder: Path, pages: dict[str, str]) -> None:
    """Pack all that a reader needs who has only the website."""
    titles = {name: app.env.titles[page].astext() for name, page in pages.items()}
    contents = "\n".join(f"- [{title}]({name}.ipynb)" for name, title in titles.items())
    readme = Path(__file__).with_name("archive.md").read_text("utf-8")
    with ZipFile(folder / ARCHIVE, "w", ZIP_DEFLATED) as archive:
        archive.writestr("cca-notebooks/README.md", readme.format(python=PYTHON, contents=contents))
        for name in pages:
            archive.write(folder / f"{name}.ipynb", f"cca-notebooks/{name}.ipynb")
        for pattern in PACKAGE:
            for path in sorted(Path(app.srcdir).glob(pattern)):
                archive.write(path, Path("cca-notebooks/package", path.relative_to(app.srcdir)))
