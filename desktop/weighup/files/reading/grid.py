"""One sheet's cells."""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Ints
from weighup.domain.errors import MOST_CANDIDATES, MOST_CELLS, MOST_CHARACTERISTICS, WeighupError
from weighup.domain.values.cells import Cells
from weighup.domain.values.entries import entry_of
from weighup.domain.values.forms import Sort
from weighup.domain.values.looks import Look
from weighup.domain.values.shapes import NOT_COMPUTED

Cell = tuple[int, int]
Progress = Generator[float, None, "Grid"]  # yields the part that is done

MOST_SPREAD = 8_000_000  # cells in the rectangle around all that a sheet holds
_MARGIN = 100  # rows allowed for titles and footnotes
_CHUNK = 200_000


class Merge(NamedTuple):
    first: Cell
    last: Cell


@dataclass
class Dress:
    """What a workbook says about its cells beyond their values."""

    looks: dict[Cell, Look] = field(default_factory=dict)
    notes: dict[Cell, str] = field(default_factory=dict)
    formulas: set[Cell] = field(default_factory=set)
    uncomputed: set[Cell] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    sampled_rows: int | None = None  # looks are known for only so many rows
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Grid:
    name: str
    cells: Cells  # row after row of the sheet as it was read
    row_numbers: Ints  # where each row and column was in the file, from 0
    column_numbers: Ints
    dress: Dress
    turned: bool = False

    @property
    def shape(self) -> tuple[int, int]:
        shape = len(self.row_numbers), len(self.column_numbers)
        return shape[::-1] if self.turned else shape

    @cached_property
    def T(self) -> Grid:
        """The same sheet with rows and columns swapped."""
        return replace(self, turned=not self.turned)

    @cached_property
    def sorts(self) -> Ints:
        sorts = self.cells.sorts.reshape(len(self.row_numbers), len(self.column_numbers))
        return sorts.T if self.turned else sorts

    @cached_property
    def filled(self) -> Bools:
        filled: Bools = self.sorts != Sort.BLANK
        return filled

    @cached_property
    def valued(self) -> Bools:
        """The cells that could be scored, as opposed to words and gaps."""
        return self.sorts >= Sort.DASH

    @cached_property
    def worded(self) -> Bools:
        worded: Bools = (self.sorts == Sort.WORD) | (self.sorts == Sort.NONE)
        return worded

    @cached_property
    def merges(self) -> list[Merge]:
        """The merged ranges that hold something, as positions in this grid."""
        found = []
        for corners in self.dress.merges:
            found_at = [
                (
                    int(np.searchsorted(self.row_numbers, row)),
                    int(np.searchsorted(self.column_numbers, column)),
                )
                for row, column in corners
            ]
            first, last = (
                (column, row) if self.turned else (row, column) for row, column in found_at
            )
            if first[0] < self.shape[0] and first[1] < self.shape[1] and self.filled[first]:
                found.append(Merge(first, last))
        return found

    def index(self, rows: Any, columns: Any) -> Any:
        """Positions in `cells`."""
        rows, columns = (columns, rows) if self.turned else (rows, columns)
        return rows * len(self.column_numbers) + columns

    def take(self, rows: Ints | int, columns: Ints | int) -> Cells:
        """Part of a column or of a row, or the cells at pairs of positions."""
        return self.cells.take(np.atleast_1d(self.index(rows, columns)).astype(int))

    def text(self, row: int, column: int) -> str:
        return self.cells.text(self.index(row, column)).strip()

    def note(self, row: int, column: int) -> str:
        return self.cells.notes.get(int(self.index(row, column)), "")

    def address(self, row: int, column: int) -> str:
        row, column = (column, row) if self.turned else (row, column)
        return f"{letters(int(self.column_numbers[column]))}{self.row_numbers[row] + 1}"

    def line_name(self, row: int) -> str:
        """`row 4`, or `column D` when the sheet is turned."""
        return (
            f"column {letters(int(self.column_numbers[row]))}"
            if self.turned
            else f"row {self.row_numbers[row] + 1}"
        )


def letters(column: int) -> str:
    more, letter = divmod(column, 26)
    return (letters(more - 1) if more else "") + chr(ord("A") + letter)


def check_spread(rows: int, cells: int) -> None:
    """Refuse, before it is read, a sheet whose table cannot be within the limits."""
    if (
        rows > MOST_CANDIDATES + _MARGIN
        or cells > MOST_CELLS + 4 * rows + _MARGIN * MOST_CHARACTERISTICS
    ):
        raise WeighupError(
            f"This sheet is too large. Weighup takes up to {MOST_CANDIDATES:,} candidates, "
            f"{MOST_CHARACTERISTICS} characteristics and {MOST_CELLS:,} cells."
        )


def grid_of_rows(
    name: str, rows: Iterable[list[Any]], height: int, width: int, dress: Dress
) -> Progress:
    """From rows that start at A1. Short rows and missing ones are filled out with blanks."""
    for row, column in itertools.chain(dress.uncomputed, dress.notes):
        if (row + 1) * (column + 1) <= MOST_SPREAD:
            height, width = max(height, row + 1), max(width, column + 1)
    padded = itertools.islice(itertools.chain(rows, itertools.repeat([])), height)
    runs, step = [], max(1, _CHUNK // max(width, 1))
    for start in range(0, height, step):
        yield start / height
        flat: list[Any] = []
        for values in itertools.islice(padded, step):
            flat += values
            flat += [""] * (width - len(values))
        runs.append(_cells(flat))
    return _dressed(Grid(name, Cells.joined(runs), np.arange(height), np.arange(width), dress))


def grid_of_cells(name: str, values: Mapping[Cell, Any], dress: Dress) -> Grid:
    """From scattered cells. Long runs of empty rows and columns shrink to two."""
    used = [*values, *dress.uncomputed, *dress.notes]
    rows, columns = (_with_margins([cell[axis] for cell in used]) for axis in (0, 1))
    check_spread(len(rows) // 3, len(values))
    if len(rows) * len(columns) > MOST_SPREAD:
        raise WeighupError(f"The cells of “{name}” are too scattered to be a table.")
    flat = [values.get(cell, "") for cell in itertools.product(rows.tolist(), columns.tolist())]
    return _dressed(Grid(name, _cells(flat), rows, columns, dress))


def _with_margins(used: Sequence[int]) -> Ints:
    lines = np.unique(np.subtract.outer(np.unique(np.array(used, dtype=int)), range(3)))
    return lines[lines >= 0]


def _cells(values: list[Any]) -> Cells:
    usual = {str, float, int}
    if not usual.issuperset(map(type, values)):
        values = [v if type(v) in usual else entry_of(getattr(v, "value", v)) for v in values]
    return Cells.of(values)


def _dressed(grid: Grid) -> Grid:
    dress, cells = grid.dress, grid.cells

    def located(places: Iterable[Cell]) -> tuple[Bools, Ints]:
        """Which of these cells of the file are in the grid, and their positions."""
        rows, columns = np.array(list(places), dtype=int).reshape(-1, 2).T
        inside = np.isin(rows, grid.row_numbers) & np.isin(columns, grid.column_numbers)
        at = (
            np.searchsorted(grid.row_numbers, rows[inside]),
            np.searchsorted(grid.column_numbers, columns[inside]),
        )
        return inside, grid.index(*at)

    if dress.uncomputed:
        positions = located(dress.uncomputed)[1]
        cells = cells.put(positions, Cells.of([NOT_COMPUTED] * len(positions)))
    by_look: dict[Look, list[Cell]] = {}
    for cell, look in dress.looks.items():
        by_look.setdefault(look, []).append(cell)
    looks = {look: located(places)[1] for look, places in by_look.items()}
    for column, look in _carried_down(grid).items():
        rest = grid.index(np.arange(dress.sampled_rows or 0, grid.shape[0]), column)
        looks[look] = np.r_[looks[look], rest]
    inside, positions = located(dress.notes)
    notes = dict(
        zip(positions.tolist(), itertools.compress(dress.notes.values(), inside), strict=True)
    )
    return replace(grid, cells=replace(cells.dressed(looks) if looks else cells, notes=notes))


def _carried_down(grid: Grid) -> dict[int, Look]:
    """Past the rows that were sampled, a column's numbers look as most of its sampled ones do."""
    sampled, found = grid.dress.sampled_rows, {}
    if sampled and sampled >= 20:
        for column in range(grid.shape[1]):
            rows = np.flatnonzero(
                grid.take(np.arange(min(sampled, grid.shape[0])), column).stored
            ).tolist()
            looks = [grid.dress.looks.get((row, column)) for row in rows]
            if look := max(dict.fromkeys(looks), key=looks.count, default=None):
                found[column] = look
    return found
