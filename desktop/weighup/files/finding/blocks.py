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
    heading = (counts >= 2) & (values <= counts // 4) & (np.r_[values[1:], 0] > values)
    cuts = [0]
    for at in np.flatnonzero(heading)[:_MOST_CUTS].tolist():
        start = at  # its titles and upper headings go with it
        while (
            start > cuts[-1]
            and gaps[start] <= 0
            and (counts[start - 1] == 1 or not values[start - 1])
            and at - start < 3
        ):
            start -= 1
        above = cuts[-1] + np.flatnonzero(counts[cuts[-1] : start] >= 2)
        if (
            gaps[start] > 0
            and len(above)
            and start - above[0] >= 2
            and _heads_another(grid, block, above[0], start, at, gaps[start])
        ):
            cuts.append(start)
    return (
        _trimmed(grid, block.rows[a:b], block.columns)
        for a, b in pairwise([*cuts, len(block.rows)])
    )


def _heads_another(grid: Grid, block: Block, first: int, start: int, at: int, gap: int) -> bool:
    """As opposed to a row of words, or the same headings again, in the table above."""
    ours, theirs = (_texts(grid, block.rows[n], block.columns[:_SAMPLE]) for n in (first, at))
    if ours == theirs:
        before, after = (
            _texts(grid, block.rows[n + 1 : stop][:_SAMPLE], block.columns[0])
            for n, stop in ((first, start), (at, None))
        )
        return after[0] in before or not grid.valued[block.rows[first + 1 : start]].any()
    corner = theirs[0]
    names_an_axis = vocabulary.CHARACTERISTICS.match(corner) or vocabulary.CANDIDATES.match(corner)
    other_columns = [bool(text) for text in ours[1:]] != [bool(text) for text in theirs[1:]]
    return bool(
        gap > 1
        or not corner
        or corner == ours[0]
        or (names_an_axis and corner != "address")
        or (start < at and other_columns)
        or not grid.valued[block.rows[first:start]].any()
    )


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
    """It repeats the table's names, has a corner of its own, or does not line up with it."""
    ours, theirs = (grid.filled[rows][:, columns].sum(axis=1) for columns in (left, right))
    names = set(_texts(grid, rows, left[0])) - {""}
    if any(
        len(names.intersection(_texts(grid, rows, column))) > max(len(names) / 2, 1)
        and grid.worded[rows, column].any()
        for column in right[:3]
    ):
        return True
    corner = next(filter(None, _texts(grid, rows, right[0])))
    if vocabulary.LEGEND.match(corner) or (
        len(right) > 1
        and (vocabulary.CHARACTERISTICS.match(corner) or vocabulary.CANDIDATES.match(corner))
    ):
        return True
    shared = ((ours > 0) & (theirs > 0)).sum()
    has_heading = theirs[np.flatnonzero(ours >= 2)[:1]].any() or (theirs[ours > 0] > 0).mean() > 0.6
    is_pair_of_lists = len(right) > 1 and grid.worded[rows][:, right].sum(axis=0).max() >= max(
        shared - 1, 2
    )
    return bool(
        not has_heading
        or (is_pair_of_lists and shared < 0.6 * max((ours > 0).sum(), (theirs > 0).sum()))
    )
