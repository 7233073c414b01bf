"""Turn a part of a built page into the Markdown that any Jupyter front end can show."""

import re
from collections.abc import Collection
from typing import Any

from bs4 import Tag
from markdownify import MarkdownConverter

# A tint that lets the page show through suits both themes. A front end that drops the style
# still shows the words "From the thesis".
THESIS = (
    "border: 2px solid #b5763a; background-color: rgba(230, 159, 0, 0.1); "
    "padding: 1em 1em 0; margin-bottom: 1em"
)


def classes(element: Tag) -> list[str]:
    return element.get_attribute_list("class")


def _tex(element: Tag) -> str:
    formula = element.get_text().strip()[2:-2]
    return " ".join(formula.replace(r"\allowbreak", " ").split())


class Prose(MarkdownConverter):
    def __init__(self, notebooks: Collection[str], *, french: bool) -> None:
        super().__init__(heading_style="ATX", escape_asterisks=False, escape_underscores=False)
        self.notebooks = notebooks
        self.french = french

    def of(self, element: Tag) -> str:
        return self.convert_soup(element).strip()

    def convert_span(self, el: Tag, text: str, **_: Any) -> str:
        return f"${_tex(el)}$" if "math" in classes(el) else text

    def convert_div(self, el: Tag, text: str, **_: Any) -> str:
        text = text.strip()
        if "math" in classes(el):
            text = f"$${_tex(el)}$$"  # On one line, or a quotation's marks would enter it.
        elif "thesis" in classes(el):
            text = f'<div style="{THESIS}">\n\n{text}\n\n</div>'
        elif "admonition" in classes(el):
            text = re.sub(r"(?m)^", "> ", text)
        return f"\n\n{text}\n\n"

    def convert_p(self, el: Tag, text: str, **_: Any) -> str:
        text = re.sub(r"[ \n]+", " ", text).strip()  # French needs its no-break spaces.
        if "admonition-title" in classes(el):
            text = f"**{text}**"
        elif "origin" in classes(el):
            text = f"***{text}***"
        return f"\n\n{text}\n\n"

    def convert_summary(self, el: Tag, text: str, **_: Any) -> str:
        return f"<summary>{text.strip()}</summary>\n\n"

    def convert_details(self, el: Tag, text: str, **_: Any) -> str:
        return f"\n\n<details>{text.strip()}\n\n</details>\n\n"

    def convert_a(self, el: Tag, text: str, **_: Any) -> str:
        space = " " if text.startswith(" ") else ""  # As in a solution's title.
        return space + self.link(el, text.lstrip(" "))

    def link(self, el: Tag, text: str) -> str:
        address = str(el.get("href", ""))
        if address.startswith("http"):
            return f"[{text}]({address})"
        page, mark, anchor = address.partition("#")
        name = page.removesuffix(".html")
        if name in self.notebooks:
            return f"[{text}]({name}.ipynb{mark}{anchor})"
        if not page:
            return f"[{text}](#{anchor})" if anchor else text
        # A citation is explained at the notebook's end, and a function by its docstring.
        if name in ("api", "bibliography"):
            return text
        french = self.french or el.find_parent(lang="fr")
        return f"{text} ({'voir le livre' if french else 'see the book'})"
