"""Cells that could not be read, or that might have been meant another way."""

from collections.abc import Iterator

import numpy as np

from weighup.domain.arrays import Objects
from weighup.domain.columns import Column
from weighup.domain.decision import Part
from weighup.domain.edits import PutCells, Restate
from weighup.domain.notices import Fix, Notice, Place
from weighup.domain.values.cells import Cells
from weighup.domain.values.dates import show_date
from weighup.domain.values.forms import Sort
from weighup.domain.values.notation import NUMERIC, Family, proven_mark
from weighup.domain.values.reading import convert, misreads_by_mark
from weighup.domain.values.shapes import NOT_COMPUTED
from weighup.domain.values.units import NO_UNIT
from weighup.domain.words import counted, short

_MOST_STRAYS = 3  # words named for one characteristic; the next appear as these are settled
_EXPECTED = {Family.YES_NO: "a yes or a no", Family.DATES: "a date", Family.NUMBERS: "a number"}


def cell_notices(column: Column, position: int, part: Part, names: Objects) -> Iterator[Notice]:
    for check in _strays, _converted, _decimal_mark, _date_order:
        for text, row, fixes, is_problem in check(column, position, part):
            where = f"{short(names[row])}’s {short(column.name)}"
            yield Notice(f"{where}: {text}", Place(row, position, part), fixes, is_problem)


Finding = tuple[str, int, list[Fix], bool]


def _strays(column: Column, position: int, part: Part) -> Iterator[Finding]:
    if column.notation.family is Family.WORDS or not column.values.stray.any():
        return
    words, settled = column.words, column.characteristic.words
    open_ = [(n, word) for n, word in enumerate(words.written) if word not in settled]
    for n, word in open_[:_MOST_STRAYS]:
        rows = np.flatnonzero(words.which == n)
        often = f" ({counted(len(rows), 'time')})" if len(rows) > 1 else ""
        fixes = [
            Fix(label, Restate(position, {"words": {**settled, word: share}}))
            for label, share in (("Worst", 0.0), ("Best", 1.0), ("Unknown", None))
        ]
        text = f"{_why_stray(column, int(rows[0]))}{often}, so it counts as unknown."
        yield text, int(rows[0]), fixes, True


def _why_stray(column: Column, row: int) -> str:
    text, sort = short(column.text(row)), column.cells.form(row).sort
    if text == NOT_COMPUTED:
        return "this is a formula with no stored value"
    if sort is Sort.ERROR:
        return f"this is the spreadsheet error {text}"
    if sort in NUMERIC and column.notation.family is Family.NUMBERS:
        return f"“{text}” is not in the same unit as the others"
    return f"“{text}” is not {_EXPECTED.get(column.notation.family, 'a rating')}"


def _converted(column: Column, position: int, part: Part) -> Iterator[Finding]:
    """Among several units, a number with none has been given one of them."""
    counts = column.cells.counts
    units = {form.unit for form in counts if form.sort in NUMERIC}
    sizes = {convert(unit, column.notation) for unit in units - {NO_UNIT}}
    if column.notation.family is Family.NUMBERS and NO_UNIT in units and len(sizes) > 1:
        bare = column.cells.having({f for f in counts if f.sort in NUMERIC and f.unit == NO_UNIT})
        for row in np.flatnonzero(bare & ~column.values.stray)[:1].tolist():
            taken = column.notation.show(column.values.middle[row])
            yield f"“{column.text(row)}” has no unit, and is taken as {taken}.", row, [], True


def _decimal_mark(column: Column, position: int, part: Part) -> Iterator[Finding]:
    mark = column.notation.mark
    if not proven_mark(column.cells.counts) and misreads_by_mark(column.cells, mark):
        row = int(column.cells.having({f for f in column.cells.counts if f.doubts[0]}).argmax())
        other = "," if mark == "." else "."
        fix = Fix("Read it the other way", Restate(position, {"mark": other}))
        taken = f"{column.values.low[row]:g}".replace(".", mark)
        yield (
            f"“{column.text(row)}” is read as {taken}, which is far from the others.",
            row,
            [fix],
            True,
        )


def _date_order(column: Column, position: int, part: Part) -> Iterator[Finding]:
    cells = column.cells
    if column.notation.family is not Family.DATES:
        return
    dates = cells.sorts == Sort.DATE
    if (np.isnan(cells.first) != np.isnan(cells.second))[dates].any():
        return  # a 13th or later has settled it
    if len(rows := np.flatnonzero(dates & (np.abs(cells.first - cells.second) > 0))):
        notes = cells.take(rows).notes
        fixes = [
            Fix(label, PutCells(part, position, rows, Cells.of(map(show_date, days[rows]), notes)))
            for label, days in (("Day first", cells.first), ("Month first", cells.second))
        ]
        row = int(rows[0])
        taken = show_date(column.values.low[row])
        yield (
            f"“{column.text(row)}” could have the day or the month first; it is read as {taken}.",
            row,
            fixes,
            True,
        )
