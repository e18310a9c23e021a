"""The names of a plan's columns, and which columns belong together. For rows, turn the plan."""

from collections import Counter

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Sort
from weighup.domain.values.units import is_known, unit_named
from weighup.domain.words import spaced
from weighup.files.finding import vocabulary
from weighup.files.finding.plan import LISTED, Plan, Role


def levels(plan: Plan, columns: Ints) -> list[list[str]]:
    """The labels of these columns, a list for each row of headings, outermost first.

    An upper heading reaches rightward over blanks, as a merged cell does.
    """
    headings, found = plan.rows(Role.LABEL), []
    body = np.flatnonzero(plan.column_roles != Role.LABEL)
    for n, row in enumerate(headings):
        sources = columns
        if n < len(headings) - 1:
            starts = body[plan.grid.filled[row, body]]
            nearest = np.r_[-1, starts][np.searchsorted(starts, columns, side="right")]
            spanned = (nearest >= 0) & plan.grid.filled[headings[n + 1 :]][:, columns].any(axis=0)
            sources = np.where(spanned, nearest, columns)
        found.append(list(map(str.strip, plan.grid.take(row, sources).shown())))
    return found


def keys(plan: Plan, columns: Ints) -> list[list[str]]:
    """For each column, its labels as they are matched against the vocabulary."""
    texts = [[spaced(text[:200]) for text in level] for level in levels(plan, columns)]
    return [[level[n] for level in texts if level[n]] for n in range(len(columns))]


def names(plan: Plan, columns: Ints, *, innermost: bool = False) -> list[str]:
    """With `innermost`, headings over groups are dropped if the ones beneath are enough."""
    found = [level for level in levels(plan, columns) if any(level)]
    if len(found) > 1:
        found = [_as_units(level) for level in found]
        telling = [level for level in found if len({spaced(text) for text in level}) > 1]
        found = (
            telling
            if telling and len(columns) > 1 and len(plan.columns(Role.NOTE, Role.TOTAL)) > 1
            else found
        )
        if (
            innermost
            and all(found[-1])
            and len(set(found[0])) < len(set(found[-1])) == len(columns)
            and found[-1][0][0] != "("
        ):
            found = found[-1:]
    joined = (
        found[0]
        if len(found) == 1
        else [" ".join(filter(None, parts)) for parts in zip(*found, strict=True)]
    )
    joined = [" ".join(name.split()) for name in joined] or [""] * len(columns)
    for n in (n for n, name in enumerate(joined) if not name and found):
        if (
            columns[n] and plan.column_roles[columns[n] - 1] == Role.NOTE
        ):  # one heading over a reason and a rating
            joined[n] = plan.grid.text(plan.rows(Role.LABEL)[0], columns[n] - 1)
    return joined


def _as_units(level: list[str]) -> list[str]:
    units = [text.strip("()[]- ") for text in level]
    if all(is_known(unit_named(unit)) for unit in units if unit):
        return [f"({unit})" if unit else "" for unit in units]
    return level


def owners(plan: Plan) -> dict[int, int]:
    """For each column of reasons or weighted scores, the column of values that it goes with."""
    listed, helpers = plan.columns(*LISTED), plan.columns(Role.NOTE, Role.TOTAL)
    if not len(listed) or not len(helpers):
        return {}
    labels = dict(zip(helpers.tolist(), keys(plan, helpers), strict=True))
    uses = Counter(tuple(label[-1:]) for label in labels.values())
    found = {}
    for helper, label in labels.items():
        after = int(np.searchsorted(listed, helper))
        near = listed[max(after - 30, 0) : after + 1]
        theirs = dict(zip(near.tolist(), keys(plan, near), strict=True))
        by_closeness = sorted(theirs, key=lambda column: (abs(column - helper), column))
        leads = any(labels[int(first)][-1:] == label[-1:] for first in helpers[helpers < listed[0]])
        neighbour = int(listed[min(after, len(listed) - 1)] if leads else listed[max(after - 1, 0)])
        if kin := [
            column for column in by_closeness if _is_kin(label, theirs[column], column - helper)
        ]:
            found[helper] = kin[0]
        elif (
            len(label) < 2
            and (not label or uses[tuple(label)] > 1)
            and abs(neighbour - helper) <= 2
        ):
            found[helper] = neighbour
    return found


def _is_kin(helper: list[str], listed: list[str], distance: int) -> bool:
    """They share an upper heading, or the helper is named after the column."""
    if not helper or not listed:
        return bool(helper) and distance == 1 and not vocabulary.NOTE.match(helper[0])
    return helper[0] == listed[0] or (f" {listed[-1]} " in f" {helper[-1]} " and len(helper) == 1)


def along(plan: Plan, row: int, columns: Ints) -> Cells:
    """A row's cells for these columns. A gap is filled from a column that goes with it."""
    return plan.grid.take(row, sources_along(plan, row, columns))


def sources_along(plan: Plan, row: int, columns: Ints) -> Ints:
    sources, sorts = columns.copy(), plan.grid.sorts[row]
    for helper, owner in owners(plan).items():
        if sorts[owner] == Sort.BLANK and sorts[helper] == Sort.NUMBER:
            sources[columns == owner] = helper
    return sources
