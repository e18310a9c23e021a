"""Which cells are saved as real numbers. The rest are saved as the text that was typed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.columns import Column
from weighup.domain.values.dates import show_date
from weighup.domain.values.forms import Form, Sort
from weighup.domain.values.looks import Look, look_of

_DATE_FORMAT = "yyyy-mm-dd"
_FIRST_SAFE_DAY = 61  # before March 1900, spreadsheets disagree about dates

_Numbers = Iterator[tuple[int, float, str]]  # a row, its number and its number format


class Saved(NamedTuple):
    """One column, as it goes into the workbook."""

    values: list[Any]  # floats and strings
    formats: list[str]  # for the floats
    look: Look | None  # the one look of a large table's column


def saved(column: Column, *, one_look: bool) -> Saved:
    """With `one_look`, only the cells that have the column's commonest look become numbers."""
    cells = column.cells
    mark = column.characteristic.mark
    forms = sorted(cells.counts, key=lambda form: -cells.counts[form])
    only = next((look for form in forms for look in _looks(form)), None) if one_look else None
    # A cell that proves the other decimal mark must stay as text, to go on proving it.
    keeps_text = any(form.mark not in ("", mark) for form in forms)
    values = cells.texts.copy()
    formats = np.full(len(cells), "", dtype=object)
    for form in forms:
        rows = np.flatnonzero(cells.having({form}))
        looks = [look for look in _looks(form) if only in (None, look)]
        if form.stored and looks:
            values[rows] = cells.first[rows].tolist()
            formats[rows] = looks[0].number_format()
        elif form.stored:
            values[rows] = cells.take(rows).shown(mark, whole=True)
        elif not keeps_text:
            is_date = form.sort is Sort.DATE
            typed = _typed_dates(column, rows) if is_date else _typed_numbers(column, rows, looks)
            for row, number, number_format in typed:
                values[row] = number
                formats[row] = number_format
    return Saved(values.tolist(), formats.tolist(), only)


def _typed(column: Column, rows: Ints) -> Iterator[tuple[int, str, float]]:
    """Each row with its text, and the value that is scored: 1000 for 1 TB among gigabytes."""
    numbers = column.values.low[rows].tolist()
    return zip(rows.tolist(), column.cells.texts[rows], numbers, strict=True)


def _typed_dates(column: Column, rows: Ints) -> _Numbers:
    for row, text, day in _typed(column, rows):
        if day >= _FIRST_SAFE_DAY and not day % 1 and show_date(day) == text:
            yield row, day, _DATE_FORMAT


def _typed_numbers(column: Column, rows: Ints, looks: list[Look]) -> _Numbers:
    """The rows whose value, in one of these looks, shows just as it was typed."""
    if not looks:
        return
    mark = column.characteristic.mark
    formats = [(look, look.number_format()) for look in looks]
    for row, text, number in _typed(column, rows):
        for look, number_format in formats:
            if look.show(number, mark) == text:
                yield row, number, number_format
                break


def _looks(form: Form) -> list[Look]:
    """The looks to try, of those that a number format can give back."""
    if form.sort is not Sort.NUMBER or not form.look:
        return []
    looks = [form.look]
    if not (form.stored or form.look.grouped or form.look.percent):
        # With no set decimals, a value that is changed in a spreadsheet shows in full.
        looks.insert(0, form.look._replace(decimals=None))
    return [look for look in looks if look_of(look.number_format()) == look]
