"""The French lab, whose exercises are numbered questions, and whose solutions are corrigés."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

LAB = "chapters/tp"


class FrenchTitles(SphinxPostTransform):
    """sphinx-exercise has one language for the whole book."""

    default_priority = 30  # After it has written its titles.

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


def setup(app: Sphinx) -> None:
    app.add_post_transform(FrenchTitles)
