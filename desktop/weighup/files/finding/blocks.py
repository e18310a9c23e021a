"""Cutting a sheet into its tables. A blank line may part two tables, or only space out one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.words import spaced
from weighup.files.finding import vocabulary
from weighup.files.reading.grid import Grid

_MOST_CUTS = 100
_MOST_TITLES = 3
_SAMPLE = 200


class Block(NamedTuple):
    """The rows and columns of one table, with the empty ones left out."""

    rows: Ints
    columns: Ints

    def of(self, matrix: np.ndarray) -> np.ndarray:
        return matrix[self.rows][:, self.columns]


def blocks_of(grid: Grid) -> list[Block]:
    whole = _trimmed(grid, np.arange(grid.shape[0]), np.arange(grid.shape[1]))
    if not len(whole.rows):
        return []
    return [
        piece
        for band in _stacked(grid, whole)
        for side in _side_by_side(grid, band)
        for piece in _stacked(grid, side)
    ]


def _trimmed(grid: Grid, rows: Ints, columns: Ints) -> Block:
    filled = Block(rows, columns).of(grid.filled)
    return Block(rows[filled.any(axis=1)], columns[filled.any(axis=0)])


def _texts(grid: Grid, rows: Ints | int, columns: Ints | int) -> list[str]:
    return [spaced(text) for text in grid.take(rows, columns).shown()]


def _stacked(grid: Grid, block: Block) -> Iterator[Block]:
    """A new table begins where, after a gap, a row of headings stands over values."""
    counts, values = block.of(grid.filled).sum(axis=1), block.of(grid.valued).sum(axis=1)
    gaps = np.diff(block.rows, prepend=block.rows[0]) - 1
    is_heading = (counts >= 2) & (values <= counts // 4) & (np.r_[values[1:], 0] > values)
    is_title = (counts == 1) | (values == 0)
    follows_a_title = (gaps <= 0) & np.r_[False, is_title[:-1]]
    cuts = [0]
    for at in np.flatnonzero(is_heading)[:_MOST_CUTS].tolist():
        start = at  # its titles and upper headings go with it
        while start > max(cuts[-1], at - _MOST_TITLES) and follows_a_title[start]:
            start -= 1
        above = cuts[-1] + np.flatnonzero(counts[cuts[-1] : start] >= 2)
        follows_a_table = gaps[start] > 0 and len(above) and start - above[0] >= 2
        if follows_a_table and _heads_another(grid, block, above[0], start, at, gaps[start]):
            cuts.append(start)
    for first, stop in pairwise([*cuts, len(block.rows)]):
        yield _trimmed(grid, block.rows[first:stop], block.columns)


def _heads_another(grid: Grid, block: Block, first: int, start: int, at: int, gap: int) -> bool:
    """As opposed to a row of words, or the same headings again, in the table above.

    That table's headings are at `first`; the new ones are at `at`, with titles from `start`.
    """
    rows, names = block.rows, block.columns[0]
    ours, theirs = (_texts(grid, rows[n], block.columns[:_SAMPLE]) for n in (first, at))
    if ours == theirs:
        names_above = _texts(grid, rows[first + 1 : start][:_SAMPLE], names)
        starts_again = spaced(grid.text(rows[at + 1], names)) in names_above
        return starts_again or not grid.valued[rows[first + 1 : start]].any()
    corner = theirs[0]
    names_an_axis = vocabulary.names_an_axis(corner) and corner != "address"  # often a mere row
    has_a_corner = corner in ("", ours[0]) or names_an_axis
    has_other_columns = list(map(bool, ours[1:])) != list(map(bool, theirs[1:]))
    follows_no_values = not grid.valued[rows[first:start]].any()
    return bool(gap > 1 or has_a_corner or (start < at and has_other_columns) or follows_no_values)


def _side_by_side(grid: Grid, block: Block) -> Iterator[Block]:
    wide = block.rows[block.of(grid.filled).sum(axis=1) >= 2][:_SAMPLE]
    used = block.columns[grid.filled[wide][:, block.columns].any(axis=0)]
    runs = np.split(used, np.flatnonzero(np.diff(used) > 1)[:_MOST_CUTS] + 1)
    cuts = [0]
    for run in runs[1:]:
        left = used[(used >= cuts[-1]) & (used < run[0])]
        if len(left) >= 2 and _stands_alone(grid, wide, left, run):
            cuts.append(int(run[0]))
    for a, b in pairwise([*cuts, grid.shape[1]]):
        yield _trimmed(grid, block.rows, block.columns[(block.columns >= a) & (block.columns < b)])


def _stands_alone(grid: Grid, rows: Ints, left: Ints, right: Ints) -> bool:
    """Whether the columns to the right of a gap are a table of their own."""
    return (
        _repeats_the_names(grid, rows, left, right)
        or _has_a_corner(grid, rows, right)
        or not _lines_up(grid, rows, left, right)
    )


def _repeats_the_names(grid: Grid, rows: Ints, left: Ints, right: Ints) -> bool:
    names = set(_texts(grid, rows, left[0])) - {""}
    worded = [column for column in right[:3] if grid.worded[rows, column].any()]
    repeated = (names.intersection(_texts(grid, rows, column)) for column in worded)
    return any(len(found) > max(len(names) / 2, 1) for found in repeated)


def _has_a_corner(grid: Grid, rows: Ints, columns: Ints) -> bool:
    corner = next(filter(None, _texts(grid, rows, columns[0])))
    is_a_legend = vocabulary.LEGEND.match(corner)
    return bool(is_a_legend or (len(columns) > 1 and vocabulary.names_an_axis(corner)))


def _lines_up(grid: Grid, rows: Ints, left: Ints, right: Ints) -> bool:
    ours, theirs = (grid.filled[rows][:, columns].sum(axis=1) for columns in (left, right))
    has_heading = theirs[np.flatnonzero(ours >= 2)[:1]].any() or (theirs[ours > 0] > 0).mean() > 0.6
    shared = ((ours > 0) & (theirs > 0)).sum()
    most_words = grid.worded[rows][:, right].sum(axis=0).max()
    has_own_names = len(right) > 1 and most_words >= max(shared - 1, 2)
    differs_in_length = shared < 0.6 * max((ours > 0).sum(), (theirs > 0).sum())
    return bool(has_heading and not (has_own_names and differs_in_length))
