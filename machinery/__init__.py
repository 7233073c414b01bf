"""The book's own Sphinx extension. Each folder is a room, and CONTRIBUTING.md maps them."""

from importlib import import_module
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

JOBS = (
    "cache.kernels", "cache.warm",
    "statements.boxes", "statements.map", "statements.sources",
    "site.assets", "site.citing", "site.downloads", "site.pages", "site.french", "site.search",
    "figures", "notebooks", "pdf",
)  # fmt: skip


def setup(app: Sphinx) -> None:
    if not Path(app.srcdir, "_toc.yml").exists():
        raise ConfigError(
            "A page needs the rest of the book for its numbers and links. "
            "Run `make preview` or `make book`: only what changed runs again."
        )
    if not (home := Path(__file__).parents[1]).samefile(app.srcdir):
        raise ConfigError(f"Python found the machinery of another copy, {home}. Run `make book`.")
    for job in JOBS:
        import_module(f"{__name__}.{job}").setup(app)
