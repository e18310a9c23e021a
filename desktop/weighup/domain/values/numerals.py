"""One run of digits with its separators: 1,250 or 1 250,5 or 1.2e3."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats

_SPACES = " \u00a0\u202f\u2009'’"
NUMERAL = (
    rf"(?:[0-9]+(?:[.,][0-9]+|[{_SPACES}][0-9]{{3}}(?![0-9]))*|\.[0-9]+)(?:[eE][+-]?[0-9]{{1,3}})?"
)
_VALID = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:[{group}{_SPACES}]\d{{3}})+|"
        rf"[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}|\d*)"
        rf"(?:[{mark}](?P<decimals>\d+))?(?:[eE].*)?"
    )
    for mark, group in ((".", ","), (",", r"\."))
}


class Numeral(NamedTuple):
    """Where a number stands in texts of one shape, and how it is punctuated."""

    start: int
    stop: int
    separators: str
    mark: str  # the decimal mark that the punctuation proves
    doubt: str  # a separator that may be either; the number is then read as a whole one
    decimals: int

    def read(self, texts: Sequence[str]) -> Floats:
        start, stop = self.start, self.stop
        digits = "|".join([text[start:stop] for text in texts])
        for separator in self.separators:
            digits = digits.replace(separator, "")
        return np.array(digits.replace(",", ".").split("|"), dtype=float)


def numeral_at(shape: str, start: int, stop: int) -> Numeral | None:
    text = shape[start:stop]
    valid = {mark: found for mark in ".," if (found := _VALID[mark].fullmatch(text))}
    if not valid:
        return None
    punctuation = "".join(sorted(set(text) & {".", ",", *_SPACES}))
    if len(valid) == 2:
        return Numeral(start, stop, punctuation, "", punctuation.strip(_SPACES), 0)
    [(mark, found)] = valid.items()
    decimals = len(found["decimals"] or "")
    return Numeral(start, stop, punctuation.replace(mark, ""), mark, "", decimals)
