"""Weights that stand in a small table of their own, above or beside the ratings."""

from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.domain.words import spaced
from weighup.files.finding import labels, sums, vocabulary
from weighup.files.finding.plan import LISTED, Plan, Role

_MOST_LABELS = 200  # outside the table


class SideWeights(NamedTuple):
    weights: Floats  # for each characteristic; NaN where there is none
    plan: Plan  # with their lines marked, so that they are not reported as left out


def find(plan: Plan) -> SideWeights | None:
    """From the first cell outside the table that says Weight, and has weights under or after it."""
    names = [spaced(name) for name in labels.names(plan, plan.columns(*LISTED), innermost=True)]
    is_outside = (plan.row_roles == Role.IGNORED)[:, None] | (plan.column_roles == Role.IGNORED)
    for row, column in np.argwhere(is_outside & plan.grid.worded)[:_MOST_LABELS].tolist():
        if not vocabulary.WEIGHT.match(vocabulary.as_label(plan.grid.text(row, column))):
            continue
        if found := _beneath(plan, row, column, names):
            return found
        if found := _beneath(plan.T, column, row, names):
            return SideWeights(found.weights, found.plan.T)
    return None


def _beneath(plan: Plan, row: int, column: int, names: list[str]) -> SideWeights | None:
    """The numbers under this heading, if the characteristics are named to their left."""
    rows = np.arange(row + 1, min(row + 1 + len(names), plan.grid.shape[0]))
    if not column or not len(rows):
        return None
    is_in_the_table = Role.IGNORED not in (plan.row_roles[rows[0]], plan.column_roles[column - 1])
    if is_in_the_table:
        return None
    beside = map(spaced, plan.grid.texts(rows, column - 1))
    given = dict(zip(beside, sums.numbers_of(plan.grid.take(rows, column)), strict=True))
    weights = np.array([given.get(name, np.nan) for name in names])
    if np.isfinite(weights).sum() <= len(names) / 2:
        return None
    return SideWeights(weights, _marked(plan, np.r_[row, rows], np.array([column - 1, column])))


def _marked(plan: Plan, rows: Ints, columns: Ints) -> Plan:
    plan = plan.with_rows(rows[plan.row_roles[rows] == Role.IGNORED], Role.WEIGHT)
    return plan.with_columns(columns[plan.column_roles[columns] == Role.IGNORED], Role.WEIGHT)
