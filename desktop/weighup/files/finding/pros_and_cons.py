"""Franklin's own layout: a column of reasons for, beside a column of reasons against."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from weighup.domain.decision import Characteristic, Decision
from weighup.domain.franklin import pros_and_cons
from weighup.domain.values.forms import Sort
from weighup.domain.words import spaced
from weighup.files.finding import labels, vocabulary
from weighup.files.finding.plan import LISTED, Plan, Role
from weighup.files.reading.grid import Grid

_TOP = 30  # rows in which the headings are sought
_WIDEST = 12  # columns
_LONGEST = 600  # rows


def find(grid: Grid) -> Plan | None:
    """The plan of a sheet that is such a list, and None for any other."""
    used = np.flatnonzero(grid.filled.any(axis=0)).tolist()
    if len(used) > _WIDEST or grid.filled.any(axis=1).sum() > _LONGEST:
        return None
    wide = np.flatnonzero(grid.filled.sum(axis=1) >= 2)[:_TOP].tolist()
    return next(filter(None, (_headed_by(grid, row, used) for row in wide)), None)


def _headed_by(grid: Grid, heading: int, used: list[int]) -> Plan | None:
    headings = {column: spaced(grid.text(heading, column)) for column in used}
    pros = [column for column in used if vocabulary.PRO.match(headings[column])]
    cons = [column for column in used if vocabulary.CON.match(headings[column])]
    if len(pros) != 1 or len(cons) != 1:
        return None
    below = heading + 1 + np.flatnonzero(grid.filled[heading + 1 :].any(axis=1))
    is_words = grid.worded[below].sum(axis=0) > grid.valued[below].sum(axis=0)
    # Beside names, they are the pros and cons of several candidates, which `reasons` reads.
    are_first_words = is_words.any() and is_words.argmax() in pros + cons
    if not are_first_words or any(map(vocabulary.CANDIDATES.match, headings.values())):
        return None
    body = [row for row in below.tolist() if not _is_a_total(grid, row, used)]
    beside = [column + 1 for column in pros + cons if column + 1 in used]
    weights = [column for column in beside if (grid.sorts[body, column] == Sort.NUMBER).any()]
    return (
        Plan.empty(grid)
        .with_rows([heading], Role.LABEL)
        .with_rows(body, Role.DATA)
        .with_columns(weights, Role.WEIGHT)
        .with_columns(pros, Role.PRO)
        .with_columns(cons, Role.CON)
    )


def _is_a_total(grid: Grid, row: int, columns: list[int]) -> bool:
    return any(vocabulary.TOTAL.match(spaced(grid.text(row, column))) for column in columns)


def build(plan: Plan, mark: str) -> Decision:
    pros, cons = (list(_reasons(plan, side, mark)) for side in (Role.PRO, Role.CON))
    return pros_and_cons(pros, cons, mark)


def _reasons(plan: Plan, side: Role, mark: str) -> Iterator[Characteristic]:
    grid = plan.grid
    for column in plan.columns(side).tolist():
        for row in plan.rows(Role.DATA).tolist():
            if name := grid.text(row, column).lstrip("-+•* "):
                weight = _weight(plan, row, column + 1)
                yield Characteristic(name, weight, note=grid.note(row, column), mark=mark)


def _weight(plan: Plan, row: int, column: int) -> float:
    """A con's weight is often written as a negative number."""
    if column in plan.columns(Role.WEIGHT) and plan.grid.sorts[row, column] == Sort.NUMBER:
        return abs(float(plan.grid.take(row, column).first[0]))
    return 1.0


def under_cons(plan: Plan) -> list[int]:
    """Where candidates share one list of reasons, those that follow the section title Cons."""
    others = plan.columns(Role.IGNORED, Role.NOTE)[:_LONGEST]
    is_empty = ~plan.grid.filled[:, others][plan.rows(*LISTED)].any(axis=0)
    headed = labels.by_column(plan, others[is_empty])
    titles = {column: label[-1] for column, label in headed.items() if label}
    listed = plan.columns(*LISTED)
    found = []
    for start, stop in pairwise([*titles, plan.grid.shape[1]]):
        if vocabulary.CON.match(titles[start]):
            found += listed[(listed > start) & (listed < stop)].tolist()
    return found
