"""Franklin's own layout: a column of reasons for, beside a column of reasons against."""

from itertools import pairwise

import numpy as np

from weighup.domain.decision import Characteristic, Decision
from weighup.domain.franklin import pros_and_cons
from weighup.domain.values.forms import Sort
from weighup.domain.words import spaced
from weighup.files.finding import labels, vocabulary
from weighup.files.finding.plan import LISTED, Plan, Role
from weighup.files.reading.grid import Grid

_TOP, _WIDEST, _LONGEST = 30, 12, 600


def find(grid: Grid) -> Plan | None:
    used = np.flatnonzero(grid.filled.any(axis=0)).tolist()
    if len(used) > _WIDEST or grid.filled.any(axis=1).sum() > _LONGEST:
        return None
    for row in np.flatnonzero(grid.filled.sum(axis=1) >= 2)[:_TOP].tolist():
        headings = {column: spaced(grid.text(row, column)) for column in used}
        pros, cons = (
            [c for c, text in headings.items() if pattern.match(text)]
            for pattern in (vocabulary.PRO, vocabulary.CON)
        )
        below = row + 1 + np.flatnonzero(grid.filled[row + 1 :].any(axis=1))
        words = {c for c in headings if grid.worded[below, c].sum() > grid.valued[below, c].sum()}
        # Where other words stand to their left, they are the pros and cons of several candidates.
        if len(pros) == len(cons) == 1 and words and min(words) in (*pros, *cons):
            body = [
                r
                for r in below.tolist()
                if not any(vocabulary.TOTAL.match(spaced(grid.text(r, c))) for c in used)
            ]
            weights = [
                c + 1
                for c in (*pros, *cons)
                if c + 1 in headings and (grid.sorts[body, c + 1] == Sort.NUMBER).any()
            ]
            plan = Plan.empty(grid).with_rows([row], Role.LABEL).with_rows(body, Role.DATA)
            return (
                plan.with_columns(weights, Role.WEIGHT)
                .with_columns(pros, Role.PRO)
                .with_columns(cons, Role.CON)
            )
    return None


def under_cons(plan: Plan) -> list[int]:
    """Where candidates share one list of reasons, those that follow the section title Cons."""
    rows, listed = plan.rows(*LISTED), plan.columns(*LISTED)
    others = plan.columns(Role.IGNORED, Role.NOTE)[:_LONGEST]
    titles = labels.by_column(plan, others[~plan.grid.filled[:, others][rows].any(axis=0)])
    titles = {column: label for column, label in titles.items() if label}
    return [
        int(column)
        for start, stop in pairwise([*titles, plan.grid.shape[1]])
        if vocabulary.CON.match(titles[start][-1])
        for column in listed[(listed > start) & (listed < stop)]
    ]


def build(plan: Plan, mark: str) -> Decision:
    grid, sides = plan.grid, []
    for role in Role.PRO, Role.CON:
        reasons = []
        for column in plan.columns(role).tolist():
            for row in plan.rows(Role.DATA).tolist():
                is_weighted = (
                    column + 1 in plan.columns(Role.WEIGHT)
                    and grid.sorts[row, column + 1] == Sort.NUMBER
                )
                weight = abs(float(grid.take(row, column + 1).first[0])) if is_weighted else 1.0
                if name := grid.text(row, column).lstrip("-+•* "):
                    reasons.append(
                        Characteristic(name, weight, note=grid.note(row, column), mark=mark)
                    )
        sides.append(reasons)
    return pros_and_cons(sides[0], sides[1], mark)
