"""Turn Python's errors into French, with a hint where the error itself shows its cause."""

import re
import textwrap
import traceback

from .reading import BOOLEANS, POINT, Refusal

MEANT_AS_BOOLEANS = {"true", "false", "vrai", "faux", "oui", "non"}
MEANT_AS_LABELS = {"bon", "moyen", "mauvais"}
# What Python says of 0,05, of (0,5) / 2, and of the weights [0,5, 0,5].
AFTER_A_COMMA = re.compile("leading zeros|'tuple'|number of weights")
# The first that fits is given: a kind of error, words of its message, and the hint.
ADVICE = [
    (IndentationError, "", "Vérifiez l’indentation de cette ligne et de la précédente."),
    (SyntaxError, "outside function", "Ce return est hors de la fonction : indentez-le."),
    (SyntaxError, "expected ':'", "Vérifiez les deux-points à la fin de cette ligne."),
    (SyntaxError, "non-printable", "Cette ligne contient un caractère invisible : retapez-la."),
    (SyntaxError, "invalid character", 'Python ne connaît pas ce signe : il emploie *, -, / et ".'),
    (SyntaxError, "", "Python ne comprend pas cette ligne : relisez-la, ainsi que la précédente."),
    (UnboundLocalError, "", "Dans la fonction, cette variable sert avant d’avoir reçu une valeur."),
    (NameError, "", "Vérifiez ce nom. Une cellule déjà exécutée doit le définir ou l’importer."),
    (IndexError, "", "Une liste de longueur n a pour indices 0, …, n - 1."),
    (ZeroDivisionError, "", "Cherchez dans quel cas le dénominateur est nul."),
    (RecursionError, "", "La fonction s’appelle sans fin : atteint-elle un cas d’arrêt ?"),
    (TypeError, "positional argument", "Une fonction n’a pas reçu le bon nombre d’arguments."),
    (TypeError, "not callable", "Ce qui précède « ( » n’est pas une fonction : manque-t-il un * ?"),
]


def _advice(error: BaseException, line: str) -> str | None:
    if isinstance(error, NameError) and error.name:
        if error.name.lower() in MEANT_AS_BOOLEANS:
            return BOOLEANS
        if error.name.lower() in MEANT_AS_LABELS:
            return f'Un mot s’écrit entre guillemets : "{error.name.lower()}".'
    # The line alone would not do, since range(0,5) is right.
    if AFTER_A_COMMA.search(str(error)) and re.search(r"\b0,\d", line):
        return POINT
    for kind, words, advice in ADVICE:
        if isinstance(error, kind) and words in str(error):
            return advice
    return None


def explain(error: BaseException, subject: str) -> Refusal:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename.startswith("<question")]
    cause = str(error)
    if isinstance(error, SyntaxError):
        lines.append(error.text)
        cause = error.msg
    line = (lines[-1] or "").strip() if lines else ""
    place = f", à la ligne « {line} »" if line else ""
    report = textwrap.shorten(f"{type(error).__name__}: {cause}", 200, placeholder="…")
    return Refusal(f"{subject} provoque une erreur{place} ({report}).", _advice(error, line))
