"""Reading the Decision or the History sheet, with whatever was edited there in a spreadsheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Ints
from weighup.domain.decision import Better, Characteristic, Kind, Table
from weighup.domain.directions import direction_typed
from weighup.domain.errors import WeighupError, check_size
from weighup.domain.gestures import weight_typed
from weighup.domain.values.cells import Cells
from weighup.domain.values.looks import PLAIN, look_of
from weighup.domain.words import key, short
from weighup.files.reading.grid import Grid
from weighup.files.workbook.layout import OUT, Heading, Line


class Read(NamedTuple):
    characteristics: list[Characteristic]
    table: Table
    additions: list[str]  # what someone added, that has no place in a decision


def read_table(grid: Grid, before: Sequence[Heading]) -> Read:
    labels = [grid.text(row, 0) for row in range(min(grid.shape[0], 200))] if grid.shape[1] else []
    top = next((row for row, label in enumerate(labels) if row > 1 and label == before[0]), None)
    if top is None:
        raise WeighupError(
            f"The sheet “{grid.name}” has lost its row of headings, which begins "
            f"with “{before[0]}”."
        )
    lines = {line: labels.index(line, 2, top) for line in Line if line in labels[2:top]}
    headings = [grid.text(top, column) for column in range(grid.shape[1])]
    fixed = {heading: headings.index(heading) for heading in before if heading in headings}
    columns = np.array(
        [n for n, text in enumerate(headings) if text and n not in fixed.values()], dtype=int
    )
    rows = _rows(grid, top, columns)
    check_size(len(rows), len(columns) - (Heading.CASE in before))
    cells = [_cells(grid, rows, column, lines) for column in columns.tolist()]
    names = grid.take(rows, 0)
    aside = (
        grid.take(rows, fixed[Heading.ASIDE]).first == 1
        if Heading.ASIDE in fixed
        else np.zeros(len(rows), bool)
    )
    notes = np.array([names.notes.get(n, "") for n in range(len(rows))], dtype=object)
    table = replace(Table.of(names.shown(), cells, before[0]), aside=aside, notes=notes)
    kept = np.zeros(grid.shape, dtype=bool)
    kept[:2, 0] = kept[top] = True
    kept[np.ix_([*lines.values(), *rows], [0, *columns])] = True
    for column in fixed.values():  # scores are ours; a remark typed in their place is not
        kept[top:, column] |= column > 0 and ~grid.worded[top:, column] | (
            grid.take(np.arange(top, len(kept)), column).texts == OUT
        )
    characteristics = [_characteristic(grid, top, column, lines) for column in columns.tolist()]
    return Read(characteristics, table, _additions(grid, kept, top, rows, columns))


def _rows(grid: Grid, top: int, columns: Ints) -> Ints:
    """Rows with values; and those with only a name, unless a gap sets them apart as a remark."""
    has_values, has_name = grid.filled[top + 1 :][:, columns].any(axis=1), grid.filled[top + 1 :, 0]
    adjoins = np.logical_and.accumulate(has_values | has_name)
    return top + 1 + np.flatnonzero(has_values | adjoins)


def _cells(grid: Grid, rows: Ints, column: int, lines: dict[Line, int]) -> Cells:
    cells, sampled = grid.take(rows, column), grid.dress.sampled_rows
    if not sampled:
        return cells
    look = look_of(grid.text(lines[Line.LOOK], column)) if Line.LOOK in lines else PLAIN
    return cells.dressed({look: np.flatnonzero(rows >= sampled)})


def _characteristic(grid: Grid, top: int, column: int, lines: dict[Line, int]) -> Characteristic:
    def text(line: Line) -> str:
        return grid.cells.text(grid.index(lines[line], column), whole=True) if line in lines else ""

    def unreadable(line: Line) -> WeighupError:
        return WeighupError(
            f"“{short(text(line))}” in {grid.name}!{grid.address(lines[line], column)} cannot "
            f"be read as “{line}”."
        )

    mark = "," if text(Line.MARK) == "," else "."
    better = None if text(Line.BETTER) == text(Line.GUESS) else direction_typed(text(Line.BETTER))
    if better is None and text(Line.BETTER).strip() not in ("", text(Line.GUESS)):
        raise unreadable(Line.BETTER)
    line = Line.WEIGHT
    try:
        weight = weight_typed(
            grid.cells.entry(grid.index(lines[line], column)) if line in lines else "", mark
        )
        line = Line.KIND
        kind = Kind(key(text(line))) if text(line) else None
        line = Line.WORDS
        pairs = [entry.rsplit(" = ", 1) for entry in text(line).splitlines()]
        words = {key(word): None if share == "?" else float(share) for word, share in pairs}
    except ValueError as error:
        raise unreadable(line) from error
    return Characteristic(
        grid.text(top, column),
        abs(weight),
        kind,
        Better.LOWER if weight < 0 else better,
        text(Line.WORST),
        text(Line.BEST),
        text(Line.MUST_HAVE),
        grid.note(top, column),
        key(text(Line.ASIDE)).startswith("y"),
        mark,
        words,
    )


def _additions(grid: Grid, kept: Bools, top: int, rows: Ints, columns: Ints) -> list[str]:
    def named(what: str, cells: Sequence[Sequence[int]]) -> list[str]:
        return [f"the {what} {grid.name}!{grid.address(*cell)}" for cell in cells[:5]]

    body, ours = set(rows.tolist()), set(columns.tolist())
    notes = [divmod(position, grid.shape[1]) for position in grid.cells.notes]
    stray_notes = [
        (r, c)
        for r, c in notes
        if not ((r in body and (c == 0 or c in ours)) or (r == top and c in ours))
    ]
    formulas = [(r, c) for r, c in sorted(grid.dress.formulas) if c in ours and r < grid.shape[0]]
    return [
        *named("cell", np.argwhere(grid.filled & ~kept).tolist()),
        *named("comment on", stray_notes),
        *named("formula in", formulas),
    ]
