"""Which cells are saved as real numbers. The rest are saved as the text that was typed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from weighup.domain.arrays import Ints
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
    cells, mark = column.cells, column.characteristic.mark
    forms = sorted(cells.counts, key=lambda form: -cells.counts[form])
    only = next((look for form in forms for look in _looks(form)), None) if one_look else None
    values, formats = cells.texts.copy(), np.full(len(cells), "", dtype=object)
    # A cell that proves the other decimal mark must stay as text, to go on proving it.
    keeps_text = any(form.mark not in ("", mark) for form in forms)
    for form in forms:
        rows = np.flatnonzero(cells.having({form}))
        looks = [look for look in _looks(form) if only in (None, look)]
        if form.stored and looks:
            values[rows], formats[rows] = cells.first[rows].tolist(), looks[0].number_format()
        elif form.stored:
            values[rows] = cells.take(rows).shown(mark, whole=True)
        elif not keeps_text:
            for row, number, code in _typed_numbers(column, rows, form, looks):
                values[row], formats[row] = number, code
    return Saved(values.tolist(), formats.tolist(), only)


def _typed_numbers(
    column: Column, rows: Ints, form: Form, looks: list[Look]
) -> Iterator[tuple[int, float, str]]:
    """The rows whose value, in some number format, shows just as it was typed.

    The value is the one that is scored, so 1 TB among gigabytes stays as text.
    """
    mark, codes = column.characteristic.mark, [look.number_format() for look in looks]
    texts, numbers = column.cells.texts[rows], column.values.low[rows].tolist()
    for row, text, number in (
        zip(rows.tolist(), texts, numbers, strict=True) if looks or form.sort is Sort.DATE else ()
    ):
        if (
            form.sort is Sort.DATE
            and number >= _FIRST_SAFE_DAY
            and not number % 1
            and show_date(number) == text
        ):
            yield row, number, DATE_FORMAT
        for look, code in zip(looks, codes, strict=True):
            if look.show(number, mark) == text:
                yield row, number, code
                break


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
