"""The figures to handle: their scripts and styles."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

STATIC = Path(__file__).with_name("static")


def add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    for pattern in "handles*", "handle-*":  # What the figures share comes before them.
        for stem in sorted(path.stem for path in STATIC.glob(f"{pattern}.css")):
            app.add_css_file(f"{stem}.css", priority=901)
        for stem in sorted(path.stem for path in STATIC.glob(f"{pattern}.js")):
            app.add_js_file(f"{stem}.js", defer="defer")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_static_files, priority=501)
