"""Must-haves: `at most £1,500`, `2-3`, `yes`, `Garage or Street`, `not None`."""

import re
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Bools
from weighup.domain.columns import Column
from weighup.domain.decision import Better
from weighup.domain.directions import guess_direction
from weighup.domain.values.cells import Cells
from weighup.domain.values.notation import YES_OR_NO, Family, Notation
from weighup.domain.values.reading import read_typed
from weighup.domain.words import key, short

# How each is written, which side it limits (-1 the lower, 1 the upper), and if the limit is out.
_BOUNDS = (
    (r"(?:<=|≤|at most|max(?:imum|\.)?|up to|no more than|by)(.+)|(.+) or "
r"(?:less|fewer|earlier)", 1, False),
    (r"(?:>=|≥|at least|min(?:imum|\.)?|from|no less than)(.+)|(.+)(?: or "
r"(?:more|later)|\+)", -1, False),
    (r"(?:<|under|below|less than|fewer than|before)(.+)", 1, True),
    (r"(?:>|over|above|more than|after)(.+)", -1, True),
    (r"(?:=|exactly)(.+)", 0, False),
)  # fmt: skip
_ROUNDING = 1e-12


class Limits(NamedTuple):
    """The least and the greatest value that will do."""

    least: float
    most: float


class Check(NamedTuple):
    fails: Bools
    might_fail: Bools


def limits_of(column: Column) -> Limits | None:
    """The limits that a must-have on values sets; None if it cannot be read."""
    text = column.characteristic.must_have.strip()
    side, strict = None, False
    for pattern, limited, is_strict in _BOUNDS:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            text, side, strict = found[found.lastindex or 0], limited, is_strict
            break
    # A yes or a no also suits a column of ones and zeros.
    is_word = (
        Cells.of([text]).form(0).sort in YES_OR_NO and column.notation.family is Family.NUMBERS
    )
    notation = Notation(Family.YES_NO) if is_word else column.notation
    values = read_typed([text], notation)
    least, most = float(values.low[0]), float(values.high[0])
    if np.isnan(least):
        return None
    if side is None:  # a bare value is the worst that will do
        exact = least != most or notation.family is Family.YES_NO
        better = column.characteristic.better or guess_direction(column.name)
        lower = better is Better.LOWER and column.notation.family in (Family.NUMBERS, Family.DATES)
        side = 0 if exact else 1 if lower else -1
    slack = _ROUNDING * (max(abs(least), abs(most)) or 1) * (-1 if strict else 1)
    return Limits(-np.inf if side > 0 else least - slack, np.inf if side < 0 else most + slack)


def rule_of(column: Column) -> str:
    """`Rent must be at most 1200`, also where the user typed only the number."""
    text, limits = column.characteristic.must_have, limits_of(column)
    bound = ""
    if limits and not any(re.fullmatch(pattern, text, re.IGNORECASE) for pattern, _, _ in _BOUNDS):
        bound = "at most " * (limits.least == -np.inf) + "at least " * (limits.most == np.inf)
    return f"{short(column.name)} must be {bound}{short(text)}"


def words_allowed(column: Column) -> dict[str, float] | None:
    """For each word of a choice, 1 if it will do and 0 if not; None if no word is named."""
    text, words = key(column.characteristic.must_have), column.words.written
    barring = text.startswith("not ") and text not in words
    text = text.removeprefix("not ") if barring else text
    named = {text} if text in words else {*re.split(r"\s*[,;]\s*(?:or )?| or ", text)}
    if named.isdisjoint(words):
        return None
    return {word: float((word in named) != barring) for word in words}


def check(column: Column) -> Check | None:
    """Who fails this column's must-have and who might; None if it has none that can be read."""
    if not column.characteristic.must_have or column.characteristic.aside:
        return None
    if column.notation.family is Family.WORDS:
        if (allowed := words_allowed(column)) is None:
            return None
        passes = column.words.spread(allowed)
        return Check(passes == 0, np.isnan(passes))
    if (limits := limits_of(column)) is None:
        return None
    low, high, _ = column.values
    fails = (low > limits.most) | (high < limits.least)
    return Check(fails, ~fails & ~((low >= limits.least) & (high <= limits.most)))
