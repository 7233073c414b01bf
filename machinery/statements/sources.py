"""The code of the package and of its tests, as pages of the site."""

import ast
import pydoc
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

from ..cache.warm import writes_whole_site

FOLDER = "source"


@dataclass(frozen=True)
class Definition:
    """A function, a class or a method, and the statements that it carries or checks."""

    module: str
    name: str
    lines: range
    labels: tuple[str, ...]

    def link(self, app: Sphinx, page: str, text: nodes.Node) -> nodes.reference:
        target, title = f"{FOLDER}/{self.module}", f"{self.module}.{self.name}"
        return make_refnode(app.builder, page, target, self.name, text, title)


def _labels(node: ast.FunctionDef | ast.ClassDef, is_test: bool) -> list[str]:
    if not is_test:
        return re.findall(r":prf:ref:`([\w-]+)`", ast.get_docstring(node) or "")
    calls = (n for mark in node.decorator_list for n in ast.walk(mark) if isinstance(n, ast.Call))
    marks = (call for call in calls if ast.unparse(call.func) == "pytest.mark.checks")
    return [str(a.value) for mark in marks for a in mark.args if isinstance(a, ast.Constant)]


def _define(body: list[ast.stmt], module: str, prefix: str = "") -> Iterator[Definition]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            lines = range([*node.decorator_list, node][0].lineno - 1, node.end_lineno or 0)
            labels = tuple(dict.fromkeys(_labels(node, module.startswith("tests."))))
            yield Definition(module, prefix + node.name, lines, labels)
            if isinstance(node, ast.ClassDef):
                yield from _define(node.body, module, f"{prefix}{node.name}.")


@cache
def read_code(root: Path, folder: str) -> dict[Path, list[Definition]]:
    """Give the definitions in each file of ``cca`` or of ``tests``."""
    files = {}
    for path in sorted((root / folder).rglob("*.py")):
        file = path.relative_to(root)
        module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        files[file] = list(_define(ast.parse(path.read_text("utf-8")).body, module))
    return files


def definitions(app: Sphinx, folder: str) -> list[Definition]:
    return [each for file in read_code(Path(app.srcdir), folder).values() for each in file]


def locate(app: Sphinx, name: str) -> Definition | None:
    """Find the definition behind a name that users import."""
    found = pydoc.locate(name)
    found = getattr(found, "fget", getattr(found, "func", found))  # A property, cached or not.
    home = getattr(found, "__module__", None), getattr(found, "__qualname__", None)
    return next((d for d in definitions(app, "cca") if (d.module, d.name) == home), None)


def link_signatures(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.name == "html":
        for signature in doctree.findall(addnodes.desc_signature):
            if signature["ids"] and (definition := locate(app, signature["ids"][0])):
                text = nodes.inline("", "[source]", classes=["viewcode-link"])
                signature += definition.link(app, page, text)


def _page(root: Path, file: Path, shown: list[Definition]) -> dict[str, str]:
    code = (root / file).read_text("utf-8")
    lines = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).split("\n")
    # A property's setter has its getter's name, and a page can give that id only once.
    for each in {definition.name: definition for definition in reversed(shown)}.values():
        lines[each.lines[0]] = f'<span id="{each.name}" class="defined">{lines[each.lines[0]]}'
        lines[each.lines[-1]] += "</span>"
    title, listing = file.as_posix(), "\n".join(lines)
    body = f'<h1>{title}</h1><div class="source highlight"><pre>{listing}</pre></div>'
    return {"title": title, "body": body}


def write_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Publish the whole package, and each file of tests that checks a statement."""
    if not writes_whole_site(app):
        return
    root = Path(app.srcdir)
    shutil.rmtree(Path(app.outdir, FOLDER), ignore_errors=True)
    tests = {f: ds for f, ds in read_code(root, "tests").items() if any(d.labels for d in ds)}
    for file, shown in (read_code(root, "cca") | tests).items():
        if shown:
            yield f"{FOLDER}/{shown[0].module}", _page(root, file, shown), "page.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", link_signatures)
    app.connect("html-collect-pages", write_pages)
