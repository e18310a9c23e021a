"""Numbers with their currency, unit or multiplier, and ranges of them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.forms import Form, Pair, Recipe, Sort, single
from weighup.domain.values.looks import Look
from weighup.domain.values.numerals import NUMERAL, Numeral, numeral_at
from weighup.domain.values.units import CURRENCY, NO_UNIT, PERCENT, Unit, is_known, unit_named

_QUANTITY = re.compile(
    r"\s*(?:(?:[~≈<>≤≥]=?|about|approx\.?|around|ca?\.|up to|from)\s*)?"  # hedges are ignored
    r"(?P<bracket>\()?"  # an accountant's minus
    r"(?P<sign>[-−–+])?\s*"
    rf"(?P<prefix>(?:{CURRENCY})\s*)?"
    r"(?P<late_sign>[-−])?"  # $-2
    rf"(?P<numeral>{NUMERAL})"
    r"(?P<times>\s?(?:k|mn|mio\.?|million|bn|billion|(?-i:M))(?![^\W\d]))?"
    r"(?:[.,]-|\+)?"  # 800,- and 50+
    r"(?P<suffix>\s*[^\d()\[\]=:;,*+?!–—-]*?(?:(?<=[mt])9)?)"  # a digit only as in m2 and ft2
    r"\s*(?(bracket)\))\s*",
    re.IGNORECASE,
)
_TIMES = {"k": 1e3, "m": 1e6, "b": 1e9}  # by first letter
_BETWEEN = re.compile(r"(?<=\S)\s*(?:[-–—]|\.\.+|…|\sto\s|\sbis\s)\s*", re.IGNORECASE)
_LONGEST_UNIT = 14  # letters


class _Quantity(NamedTuple):
    """One amount within a shape, such as the £9.9k of £999-£9.9k."""

    numeral: Numeral
    sign: int
    times: float
    unit: Unit
    look: Look

    def read(self, texts: Sequence[str]) -> Floats:
        return self.numeral.read(texts) * (self.sign * self.times)


def _quantity(shape: str, start: int, stop: int) -> _Quantity | None:
    found = _QUANTITY.fullmatch(shape, start, stop)
    if not found or not (numeral := numeral_at(shape, *found.span("numeral"))):
        return None
    prefix = found["prefix"] or ""
    suffix = found["suffix"].replace("9", "2")  # the shape of m2 is m9
    times = (found["times"] or "").strip().lower()
    if prefix and suffix.strip() == "m":  # £1.5m is millions, not metres
        times, suffix = "m", ""
    unit = unit_named(f"{prefix} {suffix}".strip())
    is_mistyped = re.match(r"[Oo]+(?![^\W\d])", suffix)  # the letter O for a zero
    if is_mistyped or not (is_known(unit) or _could_be_unit(suffix)):
        return None
    is_negative = found["bracket"] or (found["sign"] or found["late_sign"] or "+") != "+"
    look = Look(prefix, suffix, numeral.decimals, bool(numeral.separators), percent=unit == PERCENT)
    return _Quantity(numeral, -1 if is_negative else 1, _TIMES.get(times[:1], 1.0), unit, look)


def _either_side(shape: str, divider: re.Match[str]) -> tuple[_Quantity | None, _Quantity | None]:
    return _quantity(shape, 0, divider.start()), _quantity(shape, divider.end(), len(shape))


def _could_be_unit(suffix: str) -> bool:
    """True of `rooms` and `MPGe`; false of `High Street`, `th` and the rest of `1Password`."""
    is_name = re.fullmatch(r"[A-Z][a-z]{3,}|(?i:st|nd|rd|th)", suffix)
    return len(suffix.split()) <= 1 and len(suffix) <= _LONGEST_UNIT and not is_name


def _as_held(numbers: Floats, unit: Unit) -> Floats:
    """Percentages are held as fractions, as a spreadsheet holds them."""
    return numbers / 100 if unit == PERCENT else numbers


def number(shape: str) -> Recipe | None:
    """1250, £1.2k, 35 min, 45%, (300)."""
    if not (amount := _quantity(shape, 0, len(shape))):
        return None
    mark, doubt = amount.numeral.mark, amount.numeral.doubt
    form = Form(Sort.NUMBER, amount.unit, amount.look, mark, (doubt, doubt))
    return single(form, lambda texts: _as_held(amount.read(texts), amount.unit))


def number_range(shape: str) -> Recipe | None:
    """900-1100, £1k to £1.2k, 45 min - 1 h."""
    for between in _BETWEEN.finditer(shape):
        low, high = _either_side(shape, between)
        if low and high and (recipe := _range_of(low, high)):
            return recipe
    return None


def _range_of(low: _Quantity, high: _Quantity) -> Recipe | None:
    """The unit is usually written last, and the low end may have less of it: £900-£1,100 pcm."""
    main = low if high.unit == NO_UNIT else high
    if not main.unit.measure.startswith(low.unit.measure):
        return None
    to_main = low.unit.size / main.unit.size if low.unit.measure == main.unit.measure else 1.0

    def numbers(texts: Sequence[str]) -> Pair:
        first, second = low.read(texts) * to_main, high.read(texts)
        if low.times == 1:  # the k of 1-1.5k serves both numbers, but not that of 900-1.1k
            first = np.where(first * high.times <= second, first * high.times, first)
        return _as_held(first, main.unit), _as_held(second, main.unit)

    mark = low.numeral.mark or high.numeral.mark
    doubts = low.numeral.doubt, high.numeral.doubt
    return Recipe(Form(Sort.RANGE, main.unit, main.look, mark, doubts), numbers)


def give_or_take(shape: str) -> Recipe | None:
    """1000 ± 100, 1000 ± 10%."""
    if not (sign := re.search(r"±|\+/-", shape)):
        return None
    middle, margin = _either_side(shape, sign)
    if not middle or not margin or "." in (middle.numeral.doubt, margin.numeral.doubt):
        return None
    relative = margin.unit == PERCENT and middle.unit != PERCENT
    main = middle if relative or margin.unit == NO_UNIT else margin
    if middle.unit not in (NO_UNIT, main.unit):
        return None

    def numbers(texts: Sequence[str]) -> Pair:
        centre = middle.read(texts)
        reach = margin.read(texts) * (centre / 100 if relative else 1)
        return _as_held(centre - reach, main.unit), _as_held(centre + reach, main.unit)

    return Recipe(Form(Sort.RANGE, main.unit, main.look), numbers)
