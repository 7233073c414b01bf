"""What a page fetches: only what it uses, and MathJax last. See also templates/layout.html."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from ..cache.warm import writes_whole_site

UNUSED = re.compile("thebe|sphinx_highlight")
# What a page holds if it needs the scripts and the style sheets whose names start in these ways.
NEEDS = {
    "<pre": ("clipboard", "copybutton"),
    'class="cell': ("mystnb",),
    'class="exercise': ("exercise",),
    'class="math': ("mathjax/", "formulas"),
    'class="proof': ("proof",),
    'class="sd-': ("sphinx-design",),
    'class="sd-tab': ("design-tabs",),
    'class="source': ("sources",),
    'class="statement-map': ("map",),
    "dropdown": ("togglebutton",),
}
# For an icon that is not listed, a browser fetches the theme's whole font, of 156 kB.
ICONS = (
    "angle-down angle-left angle-right arrow-up bars bell chevron-down circle-half-stroke code "
    "download file-pdf file-zipper list magnifying-glass moon pencil play rocket sun "
    "circle-info lightbulb triangle-exclamation"
)


def choose_files(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    body = 'class="math"' if page == "search" else context["body"]  # Excerpts bring formulas.
    idle = tuple(f"_static/{name}" for sign in NEEDS if sign not in body for name in NEEDS[sign])
    for kind in "css_files", "script_files":
        files = [file for file in context[kind] if not str(file.filename).startswith(idle)]
        context[kind] = [f for f in files if not UNUSED.search(f"{f.filename}{f.attributes}")]
    for script in context["script_files"]:
        # Up to 200 come those that inline scripts need at once. No other holds up the page.
        if script.filename and script.priority > 200:
            script.attributes["defer"] = "defer"


def cut_icon_font(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html" or not writes_whole_site(app):
        return
    from fontTools import subset  # Slow to import, and most builds do without.

    whole = Path(app.outdir, "_static/vendor/fontawesome/webfonts/fa-solid-900.ttf")
    part = Path(app.outdir, "_static/icons.woff")
    glyphs = ",".join(ICONS.split())
    subset.main([str(whole), f"--glyphs={glyphs}", "--flavor=woff", f"--output-file={part}"])


def setup(app: Sphinx) -> None:
    app.set_html_assets_policy("always")  # Sphinx misses the formulas of the map and the search.
    app.connect("html-page-context", choose_files, priority=990)
    app.connect("build-finished", cut_icon_font)
