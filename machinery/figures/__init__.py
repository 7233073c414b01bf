"""The figures to handle: a folder for each, and one for what they share.

A script names those that must come before it, in a line such as ``// Needs: shared/plot``. The
style sheet of the same name, if there is one, goes with it. A page gets one script and one style
sheet, which hold what its own figures need.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

ROOM = Path(__file__).parent
PLACE = r'<(?:figure|div) class="[^"]*\bhandle-([a-z-]+)[^>]*>'
STILL = r'(?s)<figure class="[^"]*\bhandle-.*?<img '


def _with_needs(parts: Iterable[str]) -> Iterator[str]:
    for part in parts:
        script = (ROOM / f"{part}.js").read_text("utf-8")
        for needs in re.findall(r"(?m)^// Needs: (.*)", script):
            yield from _with_needs(needs.split())
        yield part


def _joined(parts: Iterable[str], suffix: str) -> str:
    paths = [ROOM / f"{part}{suffix}" for part in parts]
    return "\n".join(path.read_text("utf-8") for path in paths if path.exists())


def add_figures(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    places = list(re.finditer(PLACE, context.get("body", "")))
    if not places:
        return
    wanted = [f"{place[1]}/{place[1]}" for place in places]
    if any("lecture" in place[0] for place in places):
        wanted.append("shared/lecture")
    parts = dict.fromkeys(_with_needs(wanted))
    stem = f"figures/{Path(page).name}"
    static = Path(app.outdir, "_static")
    (static / "figures").mkdir(parents=True, exist_ok=True)
    # The braces keep the scripts' names from the rest of the page.
    (static / f"{stem}.js").write_text(f'"use strict";\n{{\n{_joined(parts, ".js")}}}\n', "utf-8")
    (static / f"{stem}.css").write_text(_joined(parts, ".css"), "utf-8")
    app.add_js_file(f"{stem}.js", priority=100)
    app.add_css_file(f"{stem}.css", priority=901)

    # A figure is made while the page is being read, before MathJax runs and before anything below
    # it is laid out. Its still picture, which it hides, is then never fetched.
    body = re.sub(PLACE, r'\g<0><script>figuresToHandle["\1"]()</script>', context["body"])
    context["body"] = re.sub(STILL, r'\g<0>loading="lazy" ', body)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_figures)
