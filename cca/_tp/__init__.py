"""The checks of the book's French lab, as an IPython extension. Nothing here is public.

A cell that starts with ``%%question N`` is run and then marked. It takes a cell magic to answer
even a syntax error with a hint.
"""

from typing import Any

from .marking import mark
from .questions import QUESTIONS

accepted: dict[int, bool] = {}  # The last verdict on each question, which the build looks at.


def _pad(lines: list[str]) -> list[str]:
    """Give an emptied cell a body, or IPython would refuse it before it is marked."""
    if len(lines) == 1 and lines[0].startswith("%%question"):
        return [*lines, "\n"]
    return lines


def load_ipython_extension(shell: Any) -> None:
    def question(line: str, cell: str) -> None:
        """Exécute la cellule, puis dit si elle répond à la question."""
        numbers = [str(number) for number in QUESTIONS]
        if line.strip() not in numbers:
            print(f"Après %%question, il faut un numéro de 1 à {len(QUESTIONS)}, seul.")
            return
        number = int(line)
        accepted[number] = mark(number, QUESTIONS[number], cell, shell.user_ns)

    shell.register_magic_function(question, "cell")
    shell.input_transformers_cleanup.append(_pad)
