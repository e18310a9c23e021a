"""Cells that could not be read, or that might have been meant another way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.columns import Column
from weighup.domain.decision import Decision
from weighup.domain.edits import Deferred, Edit, Restate
from weighup.domain.gestures import put_entries
from weighup.domain.notices import Fix, Notice, Place
from weighup.domain.ranking import Ranking
from weighup.domain.tables import Part
from weighup.domain.values.dates import show_date
from weighup.domain.values.forms import Sort
from weighup.domain.values.notation import NUMERIC, Family, proven_mark
from weighup.domain.values.reading import convert, misreads_by_mark, read
from weighup.domain.values.shapes import NOT_COMPUTED
from weighup.domain.values.units import NO_UNIT, unit_in_name
from weighup.domain.words import counted, short

T = TypeVar("T")

_MOST_STRAYS = 3  # words named for one characteristic; the next appear as these are settled
_EXPECTED = {Family.YES_NO: "a yes or a no", Family.DATES: "a date", Family.NUMBERS: "a number"}
_MEANINGS = {"Worst": 0.0, "Best": 1.0, "Unknown": None}


class _Finding(NamedTuple):
    text: str
    row: int
    fixes: Sequence[Fix] = ()


def misread(ranking: Ranking) -> Iterator[Notice]:
    for part, columns in (Part.CANDIDATES, ranking.columns), (Part.HISTORY, ranking.past_columns):
        names = ranking.decision.table(part).names
        for position, column in enumerate(columns):
            if not len(names) or column.characteristic.aside:
                continue
            for text, row, fixes in _Proofreader(column, position, part).findings():
                where = f"{short(names[row])}’s {short(column.name)}"
                yield Notice(f"{where}: {text}", Place(row, position, part), fixes, is_problem=True)


class _Proofreader(NamedTuple):
    column: Column
    position: int
    part: Part

    def findings(self) -> Iterator[_Finding]:
        family = self.column.notation.family
        if family is not Family.WORDS and self.column.values.stray.any():
            yield from self._strays()
        if family is Family.NUMBERS:
            yield from self._missing_unit()
        yield from self._decimal_mark()
        if family is Family.DATES:
            yield from self._date_order()

    def _strays(self) -> Iterator[_Finding]:
        words, settled = self.column.words, self.column.characteristic.words
        unsettled = [(n, word) for n, word in enumerate(words.written) if word not in settled]
        for n, word in unsettled[:_MOST_STRAYS]:
            rows = np.flatnonzero(words.which == n)
            row = int(rows[0])
            often = f" ({counted(len(rows), 'time')})" if len(rows) > 1 else ""
            fixes = [
                Fix(label, Restate(self.position, {"words": {**settled, word: share}}))
                for label, share in _MEANINGS.items()
            ]
            text = f"{_why_stray(self.column, row)}{often}, so it counts as unknown."
            yield _Finding(text, row, [*self._ignoring_unit(row), *fixes])

    def _ignoring_unit(self, row: int) -> Iterator[Fix]:
        """Rewrites every number that has this cell's odd unit in the unit of the others."""
        cells, notation = self.column.cells, self.column.notation
        sort, unit = cells.form(row).sort, cells.form(row).unit
        if sort is Sort.NUMBER and notation.family is Family.NUMBERS and unit != NO_UNIT:
            alike = {form for form in cells.counts if (form.sort, form.unit) == (sort, unit)}
            rows = np.flatnonzero(cells.having(alike))
            numbers = read(cells.take(rows), notation._replace(unit=unit)).middle
            yield self._retyping("Ignore the unit", rows, numbers, notation.show)

    def _missing_unit(self) -> Iterator[_Finding]:
        """Among several units, a number with none has been given one of them."""
        column = self.column
        forms = [form for form in column.cells.counts if form.sort in NUMERIC]
        bare = {form for form in forms if form.unit == NO_UNIT}
        sizes = {convert(form.unit, column.notation) for form in forms if form not in bare}
        if len(sizes) < 2 or unit_in_name(column.name):
            return
        if len(rows := np.flatnonzero(column.cells.having(bare) & ~column.values.stray)):
            row, show = int(rows[0]), column.notation.show
            low, high = column.values.low[row], column.values.high[row]
            taken = show(low) if low == high else f"{show(low)} to {show(high)}"
            text = f"“{column.text(row)}” has no unit, and is taken as {taken}."
            yield _Finding(text, row, [self._retyping("That’s right", rows[:1], [taken], str)])

    def _decimal_mark(self) -> Iterator[_Finding]:
        cells, mark = self.column.cells, self.column.notation.mark
        if proven_mark(cells.counts) or not misreads_by_mark(cells, mark):
            return
        row = int(cells.having({form for form in cells.counts if form.doubts[0]}).argmax())
        taken = f"{self.column.values.low[row]:g}".replace(".", mark)
        text = f"“{self.column.text(row)}” is read as {taken}, which is far from the others."
        other_mark = Restate(self.position, {"mark": "," if mark == "." else "."})
        yield _Finding(text, row, [Fix("Read it the other way", other_mark)])

    def _date_order(self) -> Iterator[_Finding]:
        cells = self.column.cells
        dates = cells.sorts == Sort.DATE
        if (np.isnan(cells.first) != np.isnan(cells.second))[dates].any():
            return  # a 13th or later has settled it
        if not len(rows := np.flatnonzero(dates & (np.abs(cells.first - cells.second) > 0))):
            return

        row = int(rows[0])
        text = (
            f"“{self.column.text(row)}” could have the day or the month first; "
            f"it is read as {show_date(self.column.values.low[row])}."
        )
        fixes = [
            self._retyping("Day first", rows, cells.first[rows], show_date),
            self._retyping("Month first", rows, cells.second[rows], show_date),
        ]
        yield _Finding(text, row, fixes)

    def _retyping(
        self, label: str, rows: Ints, values: Iterable[T], show: Callable[[T], str]
    ) -> Fix:
        def retyped(decision: Decision) -> Edit:
            return put_entries(decision, self.part, self.position, rows, list(map(show, values)))

        return Fix(label, Deferred(retyped))


def _why_stray(column: Column, row: int) -> str:
    text, sort = short(column.text(row)), column.cells.form(row).sort
    if text == NOT_COMPUTED:
        return "this is a formula with no stored value"
    if sort is Sort.ERROR:
        return f"this is the spreadsheet error {text}"
    if sort in NUMERIC and column.notation.family is Family.NUMBERS:
        return f"“{text}” is not in the same unit as the others"
    return f"“{text}” is not {_EXPECTED.get(column.notation.family, 'a rating')}"
