"""What is in French: the guide, the lab and the folds. Sphinx has one language for a book."""

import re
from itertools import count
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

LAB = "chapters/tp"
FRENCH_PAGES = {"chapters/guide", LAB}
FOLD = r'(?s)(<details class="[^"]*\bfrench\b[^"]*")(.*?<div)(?= class="sd-summary-content)'


class FrenchTitles(SphinxPostTransform):
    """The lab's exercises are numbered questions, and its solutions are corrigés."""

    default_priority = 30  # After sphinx-exercise has written its titles.

    def run(self, **_: Any) -> None:
        if self.env.docname != LAB:
            return
        number = 0
        for box in list(self.document.findall(nodes.Element)):
            if "exercise" in box["classes"]:
                number += 1
                subject = box[0].astext().removeprefix("Exercise (").removesuffix(")")
                box[0] = nodes.title("", f"Question {number}. {subject}")
            elif "solution" in box["classes"]:
                box[0] = nodes.title("", f"Corrigé de la question {number}")


def mark_french(body: str, page: str) -> str:
    """Name the language, and give each fold an anchor inside it, which a browser opens it for."""
    if page in FRENCH_PAGES:
        body = body.replace("<section ", '<section lang="fr" ', 1)
    body = re.sub(r'<div class="[^"]*\bfrench\b[^"]*"', r'\g<0> lang="fr"', body)
    numbers = count(1)
    return re.sub(FOLD, lambda m: f'{m[1]} lang="fr"{m[2]} id="french-{next(numbers)}"', body)


def setup(app: Sphinx) -> None:
    app.add_post_transform(FrenchTitles)
