"""Amounts that are written in parts: 1 h 30 min, 5 ft 11 in, 1:30."""

import re
from collections.abc import Sequence

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.forms import Form, Recipe, Sort, single
from weighup.domain.values.looks import Look
from weighup.domain.values.numerals import Numeral
from weighup.domain.values.units import HOUR, METRE, NO_UNIT, unit_named

_TWO_UNITS = re.compile(
    r"\s*(?P<large>\d+)\s*(?P<large_unit>[^\W\d]+|['′])"
    r"\s*(?P<small>\d+)\s*(?P<small_unit>[^\W\d]*|[\"″])\s*"
)
_CLOCK = re.compile(
    r"\s*(?P<first>\d+):(?P<second>\d\d)(?::(?P<third>\d\d(?:\.\d+)?))?\s*(?P<unit>h|hrs?|min)?\s*"
)


def two_units(shape: str) -> Recipe | None:
    """1 h 30 min, 1h30 and 5 ft 11 in, each counted in its smaller unit."""
    if not (found := _TWO_UNITS.fullmatch(shape)):
        return None
    large, small_name = unit_named(found["large_unit"]), found["small_unit"]
    if large == HOUR and unit_named(small_name) in (NO_UNIT, METRE):  # 1h30, 1h 30m
        small_name = "min"
    small = unit_named(small_name)
    if large.measure != small.measure or large.size <= small.size:
        return None
    return _total(found, small_name, large=large.size / small.size, small=1)


def clock(shape: str) -> Recipe | None:
    """1:30 and 1:30:00 are both 90 minutes; 1:30 min is a minute and a half."""
    if not (found := _CLOCK.fullmatch(shape)):
        return None
    if found["unit"] == "min":
        return _total(found, "min", first=1, second=1 / 60)
    return _total(found, "min", first=60, second=1, third=1 / 60)


def _total(found: re.Match[str], unit_name: str, **sizes: float) -> Recipe:
    """Adds up the parts that were found. `sizes` says how many of the unit each part counts."""
    parts = [(Numeral(*found.span(part)), size) for part, size in sizes.items() if found[part]]

    def read(texts: Sequence[str]) -> Floats:
        total: Floats = np.sum([numeral.read(texts) * size for numeral, size in parts], axis=0)
        return total

    look = Look(suffix=f" {unit_name}", decimals=0)
    return single(Form(Sort.NUMBER, unit_named(unit_name), look), read)
