"""Read what the names on users' data say: which side is the truth, and which line a margin."""

import re
import unicodedata
from collections.abc import Hashable

import pandas as pd

# Words are matched in lower case and without accents, in English and in French.
TRUE = "(y?true|truth|actual|observed|gold|verite|vraie?|reel(le)?)s?"
LABEL = "(y|label|class|classe|value|valeur|target|etiquette|ground|terrain|standard)(e?s)?"
MAYBE_TRUTH = re.compile(rf"\b({TRUE}|references?)\b")
# A model may be called "gold_prompt" or "reference", so this takes a name that says nothing else.
SURELY_TRUTH = re.compile(rf"^({LABEL} )*{TRUE}( {LABEL})*$")
PREDICTION = re.compile(r"\b(y?pred|predict(ed|ion)?|y ?hat|guess|predite?)s?\b")
TOTAL = re.compile(
    r"((grand|sub|sous|row|col|column) ?)?(sum|totals?|totaux)( (n|count|general|result))?"
)
# These are written by pandas, and by R's reshape. Their case matters: "ALL" is a leukaemia.
ALL = "All", "(all)"


def is_numbered(axis: pd.Index) -> bool:
    """Say whether an axis has only the numbers that pandas gives it for want of names."""
    is_range = isinstance(axis, pd.RangeIndex) and axis.start == 0 and axis.step == 1
    return is_range and axis.name is None


def is_margin(name: Hashable) -> bool:
    """Say whether this is a name that tools give to totals, or a tuple that holds one."""
    if isinstance(name, tuple):
        return any(is_margin(part) for part in name)
    if not isinstance(name, str):
        return False
    return name.strip() in ALL or TOTAL.fullmatch(_words(name)) is not None


def look_swapped(of_truth: Hashable, of_other: Hashable) -> bool:
    """Say whether the name ``of_other`` sounds more like the truth than ``of_truth`` does."""
    return _leaning(of_other, SURELY_TRUTH) > _leaning(of_truth, MAYBE_TRUTH)


def _leaning(name: Hashable, truth: re.Pattern[str]) -> int:
    """Give 1 to a name for the truth, -1 to one for predictions, and 0 to both or neither."""
    if not isinstance(name, str):
        return 0
    words = _words(name)
    says_truth = truth.search(words) is not None
    says_prediction = PREDICTION.search(words) is not None
    return int(says_truth) - int(says_prediction)


def _words(name: str) -> str:
    """Spell a name plainly: "classePrédite" and "Classe_prédite:" become "classe predite"."""
    decomposed = unicodedata.normalize("NFKD", name)
    unaccented = re.sub("[\u0300-\u036f]", "", decomposed)
    spaced = re.sub("([a-z])([A-Z])", r"\1 \2", unaccented)
    return re.sub(r"[\W_]+", " ", spaced).strip().casefold()
