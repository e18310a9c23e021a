"""One run of digits with its separators: 1,250 or 1 250,5 or 1.2e3."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats

_SPACES = " \u00a0\u202f\u2009'’"  # these can only ever separate thousands
_DIGITS = rf"[0-9]+(?:[.,][0-9]+|[{_SPACES}][0-9]{{3}}(?![0-9]))*"
NUMERAL = rf"(?:{_DIGITS}|\.[0-9]+)(?:[eE][+-]?[0-9]{{1,3}})?"


def _well_formed(mark: str, separator: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{separator}{_SPACES}]\d{{3}})+"  # 1,250,000
    in_lakhs = rf"[1-9]\d?(?:[{separator}]\d\d)+[{separator}]\d{{3}}"  # 12,50,000
    return re.compile(rf"(?:{in_threes}|{in_lakhs}|\d*)(?:[{mark}](?P<decimals>\d+))?(?:[eE].*)?")


_WELL_FORMED = {".": _well_formed(".", ","), ",": _well_formed(",", ".")}  # by decimal mark


class Numeral(NamedTuple):
    """Where a number stands in texts of one shape, and how it is punctuated."""

    start: int
    stop: int
    separators: str = ""  # between thousands
    mark: str = ""  # the decimal mark that the punctuation proves
    doubt: str = ""  # a separator that may be either; the number is then read as a whole one
    decimals: int = 0

    def read(self, texts: Sequence[str]) -> Floats:
        """This number in each text. They are cleaned as one string, which is much quicker."""
        start, stop = self.start, self.stop
        digits = "|".join([text[start:stop] for text in texts])
        for separator in self.separators:
            digits = digits.replace(separator, "")
        return np.array(digits.replace(",", ".").split("|"), dtype=float)


def numeral_at(shape: str, start: int, stop: int) -> Numeral | None:
    """The numeral in this part of a shape; None if neither decimal mark makes sense of it."""
    text = shape[start:stop]
    readings = {mark: found for mark in ".," if (found := _WELL_FORMED[mark].fullmatch(text))}
    if not readings:
        return None
    punctuation = "".join(sorted(set(text) & {".", ",", *_SPACES}))
    if len(readings) == 2:
        return Numeral(start, stop, punctuation, doubt=punctuation.strip(_SPACES))
    [(mark, found)] = readings.items()
    decimals = len(found["decimals"] or "")
    return Numeral(start, stop, punctuation.replace(mark, ""), mark, decimals=decimals)
