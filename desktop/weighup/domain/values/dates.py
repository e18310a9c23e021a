"""Dates, counted in days as spreadsheets count them."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.forms import Form, Pair, Recipe, Sort
from weighup.domain.values.numerals import Numeral

_DAY_ZERO = date(1899, 12, 30)
_MONTH_NAMES = (
    "january januar", "february februar", "march märz", "april", "may mai", "june juni",
    "july juli", "august", "september", "october oktober", "november", "december dezember",
)  # fmt: skip
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (3, 4, None)
}
_YEAR, _DAY = r"(?P<year>\d{4}|\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAME = r"(?P<name>[^\W\d]{3,9})\.?"
_TIME = (
    r"(?:[T ,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::[\d.]+)?\s*(?P<half>[ap]m)?(?:Z|[+-][\d:]+)?)?"
)
_SPELLINGS = [
    re.compile(rf"\s*(?:[a-z]+day,? )?{spelling}{_TIME}\s*", re.IGNORECASE)
    for spelling in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<year>\d{4})-(?P<month>\d\d)",
        r"(?P<month>\d\d?)/(?P<year>\d{4})",
        rf"(?P<day>\d\d?)(?P<either>[-/])(?P<month>\d\d?)(?P=either){_YEAR}",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"{_DAY}[-. /]+{_NAME}[-, /]+{_YEAR}",
        rf"{_NAME} {_DAY},? (?P<year>\d{{4}})",
        rf"{_NAME}[- ](?P<year>\d{{4}})",
    )
]


def calendar_date(shape: str) -> Recipe | None:
    """A date's two numbers are the day-first and the month-first reading; NaN if impossible."""
    found = next(filter(None, (spelling.fullmatch(shape) for spelling in _SPELLINGS)), None)
    if not found:
        return None
    parts = {part: text for part, text in found.groupdict().items() if text}
    month_named = _MONTHS.get(parts.get("name", "jan").lower())
    if not month_named:
        return None

    def numbers(texts: Sequence[str]) -> Pair:
        def read(part: str, otherwise: int) -> Floats:
            if part not in parts:
                return np.full(len(texts), float(otherwise))
            return Numeral(*found.span(part), "", "", "", 0).read(texts)

        year, month, day = read("year", 0), read("month", month_named), read("day", 1)
        year += np.select([year < 70, year < 100], [2000, 1900])
        hour = read("hour", 0)
        if "half" in parts:
            hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
        time = (hour + read("minute", 0) / 60) / 24
        first = _days(year, month, day) + time
        return first, _days(year, day, month) + time if "either" in parts else first

    return Recipe(Form(Sort.DATE), numbers)


def _days(year: Floats, month: Floats, day: Floats) -> Floats:
    start = ((year - 1970) * 12 + month - 1).astype(int).astype("datetime64[M]")
    when = start + (day - 1).astype(int).astype("timedelta64[D]")
    real = (month >= 1) & (month <= 12) & (when.astype("datetime64[M]") == start)
    return np.where(real, (when - np.datetime64(_DAY_ZERO)).astype(float), np.nan)


def show_date(days: float) -> str:
    first, last = (date.min - _DAY_ZERO).days, (date.max - _DAY_ZERO).days
    return (_DAY_ZERO + timedelta(min(max(round(days), first), last))).isoformat()
