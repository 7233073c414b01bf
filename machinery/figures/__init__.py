"""The figures to handle: a folder for each, and one for what they share.

A script names those that must come before it, in a line such as ``// Needs: shared/plot``. The
style sheet of the same name, if there is one, goes with it.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

ROOM = Path(__file__).parent


def _with_needs(parts: Iterable[str]) -> Iterator[str]:
    for part in parts:
        script = (ROOM / f"{part}.js").read_text("utf-8")
        for needs in re.findall(r"(?m)^// Needs: (.*)", script):
            yield from _with_needs(needs.split())
        yield part


def add_static_files(app: Sphinx, config: Config) -> None:
    folders = sorted({script.parent for script in ROOM.glob("*/*.js")})
    config.html_static_path = [*config.html_static_path, *map(str, folders)]
    figures = [f"{folder.name}/{folder.name}" for folder in folders if folder.name != "shared"]
    for part in dict.fromkeys(_with_needs(figures)):
        app.add_js_file(f"{Path(part).name}.js", defer="defer")
        if (ROOM / f"{part}.css").exists():
            app.add_css_file(f"{Path(part).name}.css", priority=901)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_static_files, priority=501)
