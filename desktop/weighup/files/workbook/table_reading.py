"""Reading the Decision or the History sheet, with whatever was edited there in a spreadsheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from weighup.domain.characteristics import Better, Characteristic, Kind
from weighup.domain.directions import direction_typed
from weighup.domain.errors import WeighupError, check_size
from weighup.domain.gestures import weight_typed
from weighup.domain.tables import Table
from weighup.domain.values.cells import Cells
from weighup.domain.values.looks import PLAIN, look_of
from weighup.domain.words import key, short
from weighup.files.reading.grid import Grid
from weighup.files.workbook.additions import added_to_table
from weighup.files.workbook.layout import Heading, Line
from weighup.files.workbook.outline import Outline, outline_of


class Read(NamedTuple):
    characteristics: list[Characteristic]
    table: Table
    additions: list[str]  # what someone added, that has no place in a decision


def read_table(grid: Grid, before: Sequence[Heading]) -> Read:
    """`before` are the headings that come before the characteristics on this sheet."""
    outline = outline_of(grid, before)
    columns = outline.columns.tolist()
    outcomes = 1 if Heading.CASE in before else 0
    check_size(len(outline.rows), len(columns) - outcomes)
    characteristics = [_Settings(grid, outline, column).characteristic() for column in columns]
    return Read(characteristics, _table(grid, outline, before[0]), added_to_table(grid, outline))


def _table(grid: Grid, outline: Outline, nameless: str) -> Table:
    names = grid.take(outline.rows, 0)
    cells = [_cells(grid, outline, column) for column in outline.columns.tolist()]
    notes = np.array([names.notes.get(n, "") for n in range(len(names))], dtype=object)
    table = replace(Table.of(names.shown(), cells, nameless), notes=notes)
    if Heading.ASIDE not in outline.fixed:
        return table
    says_yes = grid.take(outline.rows, outline.fixed[Heading.ASIDE]).first == 1
    return replace(table, aside=says_yes)


def _cells(grid: Grid, outline: Outline, column: int) -> Cells:
    """Past the rows whose formats were read, a column has the one that is stated above it."""
    cells = grid.take(outline.rows, column)
    if not (sampled := grid.dress.sampled_rows):
        return cells
    row = outline.lines.get(Line.LOOK)
    look = PLAIN if row is None else look_of(grid.text(row, column))
    return cells.dressed({look: np.flatnonzero(outline.rows >= sampled)})


class _Settings:
    """The cells above one characteristic's heading. Any of their rows may have been deleted."""

    def __init__(self, grid: Grid, outline: Outline, column: int) -> None:
        self._grid = grid
        self._outline = outline
        self._column = column

    def characteristic(self) -> Characteristic:
        mark = "," if self._text(Line.MARK) == "," else "."
        better = self._better()
        weight = self._weight(mark)
        heading = self._outline.heading_row, self._column
        return Characteristic(
            name=self._grid.text(*heading),
            weight=abs(weight),
            kind=self._kind(),
            better=Better.LOWER if weight < 0 else better,
            worst=self._text(Line.WORST),
            best=self._text(Line.BEST),
            must_have=self._text(Line.MUST_HAVE),
            note=self._grid.note(*heading),
            aside=key(self._text(Line.ASIDE)).startswith("y"),
            mark=mark,
            words=self._words(),
        )

    def _better(self) -> Better | None:
        """None while it is still only our guess."""
        text = self._text(Line.BETTER)
        if text == self._text(Line.GUESS):
            return None
        better = direction_typed(text)
        if better is None and text.strip() not in ("", self._text(Line.GUESS)):
            raise self._unreadable(Line.BETTER)
        return better

    def _weight(self, mark: str) -> float:
        row = self._outline.lines.get(Line.WEIGHT)
        entry = "" if row is None else self._grid.take(row, self._column).entry(0)
        with self._reading(Line.WEIGHT):
            return weight_typed(entry, mark)

    def _kind(self) -> Kind | None:
        text = self._text(Line.KIND)
        with self._reading(Line.KIND):
            return Kind(key(text)) if text else None

    def _words(self) -> dict[str, float | None]:
        pairs = [line.rsplit(" = ", 1) for line in self._text(Line.WORDS).splitlines()]
        with self._reading(Line.WORDS):
            return {key(word): None if share == "?" else float(share) for word, share in pairs}

    def _text(self, line: Line) -> str:
        row = self._outline.lines.get(line)
        return "" if row is None else self._grid.whole_text(row, self._column)

    @contextmanager
    def _reading(self, line: Line) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise self._unreadable(line) from error

    def _unreadable(self, line: Line) -> WeighupError:
        address = self._grid.address(self._outline.lines[line], self._column)
        where = f"{self._grid.name}!{address}"
        return WeighupError(f"“{short(self._text(line))}” in {where} cannot be read as “{line}”.")
