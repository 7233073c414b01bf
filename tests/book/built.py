"""Where the built book is, and what to do when something that a check needs is absent."""

import os
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build/html"
TOC = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
PAGES = [TOC["root"]] + [chapter["file"] for part in TOC["parts"] for chapter in part["chapters"]]
SOURCES = {Path(page).name: (ROOT / f"{page}.md").read_text("utf-8") for page in PAGES}
NOTEBOOKS = [name for name, source in SOURCES.items() if "{code-cell}" in source]

# A directive, a role, a fence, a label or a table rule that was not understood.
# A label has two characters or more, unlike the f of "BA(f)=".
RAW_MARKUP = r"\{[a-z][a-z:-]+\}`|:::|```\{|:label:|:prf:|\|---|\(\w[\w-]+\)="


def require(present, reason):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
