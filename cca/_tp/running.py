"""Run a student's cell or function, so that each way to fail becomes a refusal."""

import io
import linecache
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from time import monotonic
from types import FrameType
from typing import Any, TypeVar

from .advice import explain
from .reading import LONGEST, Missing, Refusal, brief

SECONDS = 5  # For the cell, and then for each call of its function.

Value = TypeVar("Value")


class Overtime(BaseException):
    """Not an Exception, so that the loop which it stops is unlikely to catch it."""


@contextmanager
def _time_limit(namespace: dict[str, Any]) -> Iterator[None]:
    """Stop an endless loop in the student's code. An alarm signal would not work on Windows."""
    deadline = monotonic() + SECONDS

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_globals is not namespace:
            return None
        if monotonic() > deadline:
            raise Overtime
        return watch

    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(previous)


def _refusal(error: BaseException, subject: str) -> Refusal:
    if not isinstance(error, Overtime | KeyboardInterrupt):
        return explain(error, subject)
    hint = "Cherchez une boucle sans fin, ou qui essaie beaucoup trop de cas."
    return Refusal(f"{subject} prend trop de temps.", hint)


def _unrolled(value: Any) -> Any:
    """List an iterator. A generator runs the student's code only now, so it needs the limit too."""
    if isinstance(value, Iterator):
        return list(islice(value, LONGEST + 1))
    return value


def run(cell: str, number: int, names: list[str], namespace: dict[str, Any]) -> dict[str, Any]:
    """Run a question's cell, and give those of the names that it defines."""
    for name in names:
        namespace.pop(name, None)  # An earlier answer must not stand in for this one.
    file = f"<question {number}>"
    # A traceback quotes its lines from this cache, whose entries are (size, time, lines, name).
    lines = cell.splitlines(keepends=True)
    linecache.cache[file] = len(cell), None, lines, file
    try:
        with warnings.catch_warnings(action="ignore"):  # The error that follows gets a hint.
            code = compile(cell, file, "exec")
        with _time_limit(namespace):
            exec(code, namespace)
            return {name: _unrolled(namespace[name]) for name in names if name in namespace}
    except BaseException as error:
        raise _refusal(error, "La cellule") from None


class Function:
    """A student's function, as a check calls it."""

    def __init__(self, name: str, function: Any, namespace: dict[str, Any], cell: str) -> None:
        if not callable(function):
            raise Refusal(f"{name} doit être une fonction.", f"Elle commence par def {name}(…):")
        self.name = name
        self.modifies_arguments = False
        self.seconds = 0.0  # Spent in the calls so far.
        self._function = function
        self._namespace = namespace
        self._is_unfinished = "..." in cell

    def ask(self, read: Callable[[Any, str], Value], *arguments: Any) -> Value:
        """Call the function, and read its result in the form that the question asks for."""
        result = self._call(arguments)
        if result is None or result is ...:
            fault = f"L’appel {self._written(arguments)} ne renvoie rien : il manque un return."
            if self._is_unfinished:
                raise Missing(fault)
            raise Refusal(fault, "Chaque cas doit aboutir à un return. Un print ne renvoie rien.")
        try:
            return read(result, "Le résultat")
        except Refusal as refusal:
            fault = f"{refusal.fault} Essayez {self._written(arguments)}."
            raise Refusal(fault, refusal.hint) from None

    def _written(self, arguments: tuple[Any, ...]) -> str:
        listed = ", ".join(brief(argument) for argument in arguments)
        return f"{self.name}({listed})"

    def _call(self, arguments: tuple[Any, ...]) -> Any:
        copies = pickle.loads(pickle.dumps(arguments))  # Far quicker than deepcopy.
        start = monotonic()
        try:
            # A print or a warning would be repeated at each of many calls.
            with (
                redirect_stdout(io.StringIO()),
                warnings.catch_warnings(action="ignore"),
                _time_limit(self._namespace),
            ):
                result = _unrolled(self._function(*copies))
        except BaseException as error:
            raise _refusal(error, f"L’appel {self._written(arguments)}") from None
        self.seconds += monotonic() - start
        if repr(copies) != repr(arguments):  # A row may have become an array, on which != fails.
            self.modifies_arguments = True
        return result
