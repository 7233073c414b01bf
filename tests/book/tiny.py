"""A tiny book, built with the real Makefile, settings and machinery."""

import os
import shutil
import subprocess
import sys

import yaml
from bs4 import BeautifulSoup
from built import ROOT, SOURCES

HEADER = SOURCES["index"].split("\n# ")[0]
NAMES = "first", "second", "third", "map", "bibliography"
COPIED = "Makefile", "_config.yml", "CITATION.cff", "constraints.txt"
JUPYTER_BOOK = f"{sys.prefix}/bin/jupyter-book"
STATEMENTS = {
    "chapters/first.md": """# First

::::{prf:lemma} About $x$ (twice)
:label: lemma-base

:::{note}
A box in a box.
:::

```{in-the-text} th:label
« Deux mots », anywhere
```
::::

:::{dropdown} Un autre titre
:class-container: french

Une phrase.

- Une liste.

Une autre phrase.
:::

```{prf:proof}
Clear.
```

```{prf:theorem} Far away
:label: theorem-far

*In the text:* these words decide nothing.
```
""",
    "chapters/second.md": """# Second

:::{prf:proof}
:class: of-theorem-far

By {prf:ref}`lemma-base`.
:::
""",
    "chapters/map.md": "# Map\n\n```{statement-map} first\n```\n\n```{statement-list}\n```\n",
    "cca/inner/code.py": 'def _hidden(): ":prf:ref:`lemma-base`, :prf:ref:`theorem-far`"',
    "tests/inner/test_code.py": """
@pytest.mark.checks("lemma-base", "theorem-far")
def test_it(): ...
""",
}


def contents(*names):
    chapters = [{"file": f"chapters/{name}"} for name in names]
    part = {"caption": "All", "numbered": True, "chapters": chapters}
    return yaml.safe_dump({"format": "jb-book", "root": "chapters/index", "parts": [part]})


def cell(code, options=""):
    return f"\n```{{code-cell}} ipython3\n---\n{options}\n---\n{code}\n```\n"


def notebook(title, *parts):
    return f"{HEADER}\n# {title}\n{''.join(parts)}"


class Book:
    def __init__(self, root, files=()):
        self.root = root
        self.site = root / "_build/html"
        self.environment = {"GITHUB_REPOSITORY": ""}
        shutil.copytree(ROOT / "machinery", root / "machinery")
        self.write({f"chapters/{name}.md": f"# {name}" for name in ("index", *NAMES)})
        self.write({"_toc.yml": contents(*NAMES)})
        for name in *COPIED, "chapters/references.bib", "chapters/bibliography.md":
            shutil.copy(ROOT / name, root / name)
        self.write(dict(files))

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        self.write({name: text.replace(old, new)})

    def start(self, *command, **options):
        environment = os.environ | self.environment
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        return subprocess.Popen(command, cwd=self.root, env=environment, text=True, **options)

    def run(self, *command):
        """Give whether a command succeeds, and all that it says."""
        with self.start(*command) as process:
            said, _ = process.communicate()
        return process.returncode == 0, said

    def make(self, *arguments):
        return "make", *arguments, f"VENV={sys.prefix}", f"--old-file={sys.prefix}/has-book"

    def build(self):
        succeeded, said = self.run(*self.make("book"))
        assert succeeded, said

    def failure(self):
        succeeded, said = self.run(*self.make("book"))
        assert not succeeded, said
        return said

    def jupyter_book(self, *arguments):
        """Build without make, but as it does, with this book's own machinery."""
        inherited = (os.environ | self.environment).get("PYTHONPATH")
        paths = os.pathsep.join(filter(None, [str(self.root), inherited]))
        return self.run("env", f"PYTHONPATH={paths}", JUPYTER_BOOK, "build", *arguments)

    def page(self, name):
        html = (self.site / f"chapters/{name}.html").read_text("utf-8")
        return BeautifulSoup(html, "html.parser")

    def outputs(self, name):
        return [box.text for box in self.page(name).select(".output pre")]
