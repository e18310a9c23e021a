"""Numbers with their currency, unit or multiplier; ranges of them; and durations."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.forms import Form, Pair, Recipe, Sort
from weighup.domain.values.looks import Look
from weighup.domain.values.numerals import NUMERAL, Numeral, numeral_at
from weighup.domain.values.units import (
    CURRENCY,
    METRE,
    MINUTE,
    NO_UNIT,
    PERCENT,
    Unit,
    is_known,
    unit_named,
)

_QUANTITY = re.compile(
    rf"\s*(?P<about>(?:[~≈<>≤≥]=?|about|approx\.?|around|ca?\.|up to|from)\s*)?(?P<bracket>\()?"
    rf"(?P<sign>[-−–+])?\s*(?P<prefix>(?:{CURRENCY})\s*)?(?P<late_sign>[-−])?(?P<numeral>{NUMERAL})"
    rf"(?P<times>\s?(?:k|mn|mio\.?|million|bn|billion|(?-i:M))(?![^\W\d]))?(?P<tail>[.,]-|\+)?"
    rf"(?P<suffix>\s*[^\d()\[\]=:;,*+?!–—-]*?(?:(?<=[mt])9)?)\s*(?(bracket)\))\s*",
    re.IGNORECASE,
)
_TIMES = {"k": 1e3, "m": 1e6, "b": 1e9}
_BETWEEN = re.compile(r"(?<=\S)\s*(?:[-–—]|\.\.+|…|\sto\s|\sbis\s)\s*", re.IGNORECASE)
_COMPOUND = re.compile(r"\s*(\d+)\s*([^\W\d]+|['′])\s*(\d+)\s*([^\W\d]*|[\"″])\s*")
_CLOCK = re.compile(r"\s*(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*(h|hrs?|min)?\s*")


class _Quantity(NamedTuple):
    numeral: Numeral
    sign: int
    times: float
    unit: Unit
    look: Look | None

    def read(self, texts: Sequence[str]) -> Floats:
        return self.numeral.read(texts) * (self.sign * self.times)


def _quantity(shape: str, start: int, stop: int) -> _Quantity | None:
    found = _QUANTITY.fullmatch(shape, start, stop)
    if not found or not (numeral := numeral_at(shape, *found.span("numeral"))):
        return None
    prefix, times = found["prefix"] or "", (found["times"] or "").strip().lower()
    suffix = found["suffix"].replace("9", "2")  # the one digit that units have, as in m2
    if prefix and suffix.strip() == "m":
        times, suffix = "m", ""
    unit = unit_named(f"{prefix} {suffix}".strip())
    is_mistyped = re.match(r"[Oo]+(?![^\W\d])", suffix)  # the letter O for a zero
    if is_mistyped or (not is_known(unit) and not _could_be_unit(suffix)):
        return None
    sign = found["sign"] or found["late_sign"] or "+"
    negative = sign != "+" or bool(found["bracket"])
    look = Look(prefix, suffix, numeral.decimals, bool(numeral.separators), unit == PERCENT)
    return _Quantity(numeral, -1 if negative else 1, _TIMES.get(times[:1], 1.0), unit, look)


def _could_be_unit(suffix: str) -> bool:
    """True of `rooms` and `MPGe`; false of `High Street`, `th` and the rest of `1Password`."""
    is_name = re.fullmatch(r"[A-Z][a-z]{3,}|(?i:st|nd|rd|th)", suffix)
    return len(suffix.split()) <= 1 and len(suffix) <= 14 and not is_name


def _per_cent(numbers: Floats, unit: Unit) -> Floats:
    return numbers / 100 if unit == PERCENT else numbers


def number(shape: str) -> Recipe | None:
    if not (found := _quantity(shape, 0, len(shape))):
        return None

    def numbers(texts: Sequence[str]) -> Pair:
        values = _per_cent(found.read(texts), found.unit)
        return values, values

    doubt = found.numeral.doubt
    return Recipe(
        Form(Sort.NUMBER, found.unit, found.look, found.numeral.mark, (doubt, doubt)), numbers
    )


def number_range(shape: str) -> Recipe | None:
    """900-1100, £1k to £1.2k, 45 min - 1 h."""
    for between in _BETWEEN.finditer(shape):
        low, high = (
            _quantity(shape, 0, between.start()),
            _quantity(shape, between.end(), len(shape)),
        )
        if low and high and (recipe := _range_of(low, high)):
            return recipe
    return None


def _range_of(low: _Quantity, high: _Quantity) -> Recipe | None:
    main = low if high.unit == NO_UNIT else high
    if not main.unit.measure.startswith(low.unit.measure):
        return None
    convert = low.unit.size / main.unit.size if low.unit.measure == main.unit.measure else 1.0

    def numbers(texts: Sequence[str]) -> Pair:
        first, second = low.read(texts) * convert, high.read(texts)
        if low.times == 1:  # the k of 1-1.5k serves both numbers, but not that of 900-1.1k
            first = np.where(first * high.times <= second, first * high.times, first)
        return _per_cent(first, main.unit), _per_cent(second, main.unit)

    mark, doubts = low.numeral.mark or high.numeral.mark, (low.numeral.doubt, high.numeral.doubt)
    return Recipe(Form(Sort.RANGE, main.unit, main.look, mark, doubts), numbers)


def give_or_take(shape: str) -> Recipe | None:
    """1000 ± 100."""
    if not (sign := re.search(r"±|\+/-", shape)):
        return None
    middle, margin = _quantity(shape, 0, sign.start()), _quantity(shape, sign.end(), len(shape))
    if not middle or not margin or "." in (middle.numeral.doubt, margin.numeral.doubt):
        return None
    relative = margin.unit == PERCENT != middle.unit
    main = middle if relative or margin.unit == NO_UNIT else margin
    if middle.unit not in (NO_UNIT, main.unit):
        return None

    def numbers(texts: Sequence[str]) -> Pair:
        centre = middle.read(texts)
        reach = margin.read(texts) * (centre / 100 if relative else 1)
        return _per_cent(centre - reach, main.unit), _per_cent(centre + reach, main.unit)

    return Recipe(Form(Sort.RANGE, main.unit, main.look), numbers)


def compound(shape: str) -> Recipe | None:
    """1 h 30 min, 1h30, 5 ft 11 in."""
    if not (found := _COMPOUND.fullmatch(shape)):
        return None
    large, name = unit_named(found[2]), found[4]
    if large == Unit("time", 3600) and unit_named(name) in (NO_UNIT, METRE):
        name = "min"
    small = unit_named(name)
    if large.measure != small.measure or large.size <= small.size:
        return None
    return _sum_of(found, {1: large.size / small.size, 3: 1.0}, small, name)


def clock(shape: str) -> Recipe | None:
    """1:30 and 1:30:00 are both 90 minutes; 1:30 min is a minute and a half."""
    if not (found := _CLOCK.fullmatch(shape)):
        return None
    sizes = {1: 1.0, 2: 1 / 60} if found[4] == "min" else {1: 60.0, 2: 1.0, 3: 1 / 60}
    return _sum_of(found, sizes, MINUTE, "min")


def _sum_of(found: re.Match[str], sizes: dict[int, float], unit: Unit, name: str) -> Recipe:
    parts = [
        (Numeral(*found.span(n), "", "", "", 0), size) for n, size in sizes.items() if found[n]
    ]

    def numbers(texts: Sequence[str]) -> Pair:
        total = np.sum([part.read(texts) * size for part, size in parts], axis=0)
        return total, total

    return Recipe(Form(Sort.NUMBER, unit, Look(suffix=f" {name}", decimals=0)), numbers)
