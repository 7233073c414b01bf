"""Give a cell to its question's check, and say the verdict in French."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .reading import Missing, Refusal
from .running import Function, run

BESIDE_A_MARK = re.compile(r" (?=[:;?!»%])|(?<=«) ")  # French breaks no line at such a space.


@dataclass(frozen=True)
class Question:
    check: Callable[..., str]  # Takes the answers, and praises them or raises a Refusal.
    names: tuple[str, ...]  # What the cell must define. A function's name ends with "()".
    hint: str  # It is given for any mistake that has no hint of its own, so it presumes none.


def _answers(number: int, question: Question, cell: str, namespace: dict[str, Any]) -> list[Any]:
    """Run the cell, and collect what the question asked it to define."""
    names = [name.removesuffix("()") for name in question.names]
    defined = run(cell, number, names, namespace)
    answers = []
    for name, asked in zip(names, question.names, strict=True):
        if name not in defined:
            raise Missing(f"La cellule doit définir {name}.")
        answer = defined[name]
        if answer is None or answer is ...:
            raise Missing(f"Il reste à donner une valeur à {name}.")
        if asked.endswith("()"):
            answer = Function(name, answer, namespace, cell)
        answers.append(answer)
    return answers


def _say(text: str) -> None:
    unbreakable = BESIDE_A_MARK.sub("\N{NO-BREAK SPACE}", text)
    print(textwrap.fill(unbreakable, 72, break_on_hyphens=False))


def mark(number: int, question: Question, cell: str, namespace: dict[str, Any]) -> bool:
    """Run the cell in the namespace, print the verdict, and say whether the answer is right."""
    try:
        answers = _answers(number, question, cell, namespace)
        praise = question.check(*answers)
    except Refusal as refusal:
        verdict = "○ Pas encore de réponse." if isinstance(refusal, Missing) else "✗ À revoir."
        _say(f"{verdict} {refusal.fault}")
        _say(f"Indice : {refusal.hint or question.hint}")
        return False
    _say(f"✓ C’est juste. {praise}")
    if any(isinstance(answer, Function) and answer.modifies_arguments for answer in answers):
        _say("Attention : votre fonction modifie la liste qu’elle reçoit.")
    return True
