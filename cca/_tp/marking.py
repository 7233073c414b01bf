"""Run a student's code, and turn whatever happens into a verdict in French."""

import copy
import io
import linecache
import re
import sys
import textwrap
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import islice
from types import FrameType
from typing import Any

from .reading import LONGEST, Missing, Refusal, brief

SECONDS = 5  # For the cell, and then for each call of its function.
BESIDE_A_MARK = re.compile(r" (?=[:;?!»%])|(?<=«) ")  # French breaks no line at such a space.
ADVICE = {
    SyntaxError: "Vérifiez les deux-points, les parenthèses et l’indentation.",
    NameError: "Vérifiez ce nom, et que la cellule qui le définit a été exécutée.",
    IndexError: "Une liste de longueur n a pour indices 0, …, n - 1.",
    ZeroDivisionError: "Cherchez dans quel cas le dénominateur est nul.",
    RecursionError: "La fonction s’appelle sans fin : il lui manque un cas d’arrêt.",
}


@dataclass(frozen=True)
class Question:
    check: Callable[..., str]  # Takes the answers, and praises them or raises a Refusal.
    names: tuple[str, ...]  # What the cell must define. A function's name ends with "()".
    hint: str


class Overtime(BaseException):
    """Not an Exception, so that the loop which it stops is unlikely to catch it."""


@contextmanager
def _time_limit(namespace: dict[str, Any]) -> Iterator[None]:
    """Stop an endless loop in the student's code. An alarm signal would not work on Windows."""
    deadline = time.monotonic() + SECONDS

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_globals is not namespace:
            return None
        if time.monotonic() > deadline:
            raise Overtime
        return watch

    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(previous)


def _explain(error: BaseException, subject: str) -> Refusal:
    if isinstance(error, Overtime | KeyboardInterrupt):
        hint = "Une boucle ne s’arrête-t-elle jamais, ou essaie-t-elle beaucoup trop de cas ?"
        return Refusal(f"{subject} prend trop de temps.", hint)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename.startswith("<question")]
    cause = str(error)
    if isinstance(error, SyntaxError):
        lines.append(error.text)
        cause = error.msg
    last_line = lines[-1] if lines else None
    place = f", à la ligne « {last_line.strip()} »" if last_line else ""
    report = textwrap.shorten(f"{type(error).__name__}: {cause}", 200, placeholder="…")
    return Refusal(f"{subject} provoque une erreur{place} ({report}).", _advice(error))


def _advice(error: BaseException) -> str | None:
    for kind, advice in ADVICE.items():
        if isinstance(error, kind):
            return advice
    return None


def _unrolled(value: Any) -> Any:
    """List an iterator. A generator runs the student's code only now, so it needs the limit too."""
    if isinstance(value, Iterator):
        return list(islice(value, LONGEST))
    return value


def _guard(name: str, function: Any, namespace: dict[str, Any]) -> Callable[..., Any]:
    """Wrap a student's function, so that each way to fail becomes a refusal."""
    if not callable(function):
        raise Refusal(f"{name} doit être une fonction, définie par def.")

    def describe(arguments: tuple[Any, ...]) -> str:
        listed = ", ".join(brief(argument) for argument in arguments)
        return f"L’appel {name}({listed})"

    def call(*arguments: Any) -> Any:
        copies = copy.deepcopy(arguments)  # The function may modify them.
        try:
            # A print in the function would be repeated at each of many calls.
            with redirect_stdout(io.StringIO()), _time_limit(namespace):
                returned = function(*copies)
                result = _unrolled(returned)
        except BaseException as error:
            raise _explain(error, describe(arguments)) from None
        if result is None or result is ...:
            raise Missing(f"{describe(arguments)} ne renvoie rien : il manque un return.")
        return result

    return call


def _answers(number: int, question: Question, cell: str, namespace: dict[str, Any]) -> list[Any]:
    """Run the cell, and collect what the question asked it to define."""
    names = [name.removesuffix("()") for name in question.names]
    for name in names:
        namespace.pop(name, None)  # An earlier answer must not stand in for this one.
    file = f"<question {number}>"
    # A traceback quotes its lines from this cache, whose entries are (size, time, lines, name).
    lines = cell.splitlines(keepends=True)
    linecache.cache[file] = len(cell), None, lines, file
    try:
        with _time_limit(namespace):
            exec(compile(cell, file, "exec"), namespace)
            defined = {name: _unrolled(namespace[name]) for name in names if name in namespace}
    except BaseException as error:
        raise _explain(error, "La cellule") from None
    answers = []
    for name, asked in zip(names, question.names, strict=True):
        if name not in defined:
            raise Missing(f"La cellule doit définir {name}.")
        answer = defined[name]
        if answer is None or answer is ...:
            raise Missing(f"Il reste à donner une valeur à {name}.")
        if asked.endswith("()"):
            answer = _guard(name, answer, namespace)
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
    return True
