"""The book's own Sphinx extension. Each module sets up one job."""

from importlib import import_module
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

JOBS = (
    "citations", "downloads", "figures", "kernels", "lab", "map", "notebooks", "pages", "pdf",
    "places", "record", "rereading", "rewriting", "search", "sources", "statements",
)  # fmt: skip


def setup(app: Sphinx) -> None:
    if not Path(app.srcdir, "_toc.yml").exists():
        raise ConfigError(
            "A page needs the rest of the book for its numbers and links. "
            "Run `make preview` or `make book`: only what changed runs again."
        )
    for job in JOBS:
        import_module(f"{__name__}.{job}").setup(app)
