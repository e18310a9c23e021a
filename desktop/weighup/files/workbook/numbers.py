"""Which cells are saved as real numbers. The rest are saved as the text that was typed."""

from typing import Any, NamedTuple

import numpy as np

from weighup.domain.columns import Column
from weighup.domain.values.dates import show_date
from weighup.domain.values.forms import Form, Sort
from weighup.domain.values.looks import Look, look_of

DATE_FORMAT = "yyyy-mm-dd"
_FIRST_SAFE_DAY = 61  # before March 1900, spreadsheets disagree about dates


class Exact(float):
    """XlsxWriter formats numbers to 16 digits, and some need 17 to come back the same."""

    def __format__(self, _: str) -> str:
        return repr(float(self))


class Saved(NamedTuple):
    values: list[Any]  # floats and strings
    formats: list[str]  # for the floats
    look: Look | None  # the one look of a large table's column


def saved(column: Column, *, one_look: bool) -> Saved:
    """A cell becomes a number if its format shows it just as it was typed, and if that number is
    the value that is scored: 1 TB among gigabytes stays text.
    """
    cells, mark, numbers = column.cells, column.characteristic.mark, column.values.low
    values: list[Any] = cells.texts.tolist()
    formats, forms = [""] * len(values), sorted(cells.counts, key=lambda form: -cells.counts[form])
    only = next((look for form in forms for look in _looks(form)), None) if one_look else None
    # A cell that proves the other decimal mark must stay as text to go on proving it.
    keeps_text = any(form.mark not in ("", mark) for form in forms)
    for form in forms:
        rows = np.flatnonzero(cells.having({form}))
        is_scored = (
            numbers[rows] == cells.first[rows]
            if not any(form.doubts)
            else ~np.isnan(numbers[rows])
            & np.isin(numbers[rows], (cells.first[rows], cells.first[rows] / 1000))
        )
        for row in rows.tolist() if form.stored else ():
            values[row] = None
        waiting = rows[is_scored].tolist() if form.stored or not keeps_text else []
        for look in (each for each in _looks(form) if only in (None, each)):
            code = look.number_format()
            for row, number in zip(waiting, numbers[waiting].tolist(), strict=True):
                if not formats[row] and (form.stored or look.show(number, mark) == values[row]):
                    values[row], formats[row] = number, code
        for row in waiting if form.sort is Sort.DATE else ():
            if (
                numbers[row] >= _FIRST_SAFE_DAY
                and not numbers[row] % 1
                and show_date(numbers[row]) == values[row]
            ):
                values[row], formats[row] = float(numbers[row]), DATE_FORMAT
    for row in [row for row, value in enumerate(values) if value is None]:
        values[row] = cells.text(row, mark, whole=True)
    return Saved(values, formats, only)


def _looks(form: Form) -> list[Look]:
    """The looks to try. With no set decimals, a value changed in a spreadsheet shows in full."""
    if form.sort is not Sort.NUMBER or not form.look:
        return []
    loose = (
        []
        if form.stored or form.look.grouped or form.look.percent
        else [form.look._replace(decimals=None)]
    )
    return [look for look in (*loose, form.look) if look_of(look.number_format()) == look]
