"""Where a saved table's parts stand now, as rows and columns may have been inserted or moved."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.errors import WeighupError
from weighup.files.reading.grid import Grid
from weighup.files.workbook.layout import TITLE_ROWS, Heading, Line

_TOP = 200  # rows in which the headings are sought


class Outline(NamedTuple):
    heading_row: int
    lines: dict[Line, int]  # the row of each setting
    fixed: dict[Heading, int]  # the column of each heading that is no characteristic
    rows: Ints  # of the candidates or the past cases
    columns: Ints  # of the characteristics


def outline_of(grid: Grid, before: Sequence[Heading]) -> Outline:
    height, width = grid.shape
    searched = range(TITLE_ROWS, min(height, _TOP)) if width else range(0)
    labels = {grid.text(row, 0): row for row in reversed(searched)}  # the first of each wins
    if before[0] not in labels:
        raise WeighupError(
            f"The sheet “{grid.name}” has lost its row of headings, "
            f"which begins with “{before[0]}”."
        )
    heading_row = labels[before[0]]
    lines = {line: labels[line] for line in Line if labels.get(line, heading_row) < heading_row}
    headings = [grid.text(heading_row, column) for column in range(width)]
    fixed = {heading: headings.index(heading) for heading in before if heading in headings}
    others = [n for n, text in enumerate(headings) if text and n not in fixed.values()]
    columns = np.array(others, dtype=int)
    return Outline(heading_row, lines, fixed, _rows(grid, heading_row + 1, columns), columns)


def _rows(grid: Grid, first: int, columns: Ints) -> Ints:
    """Rows with values; and those with only a name, unless a gap sets them apart as a remark."""
    has_values = grid.filled[first:, columns].any(axis=1)
    has_a_name = grid.filled[first:, 0]
    adjoins = np.logical_and.accumulate(has_values | has_a_name)
    return first + np.flatnonzero(has_values | adjoins)
