"""The names of a plan's columns, and which columns belong together. For rows, turn the plan."""

import re
from collections import Counter

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Sort
from weighup.domain.values.units import is_known, unit_named
from weighup.domain.words import spaced
from weighup.files.finding import vocabulary
from weighup.files.finding.plan import LISTED, Plan, Role

_AT_EACH_END = 300


def ends_of(lines: Ints) -> Ints:
    """In a long table, the special lines are near its ends."""
    if len(lines) <= 2 * _AT_EACH_END:
        return lines
    return np.concatenate([lines[:_AT_EACH_END], lines[-_AT_EACH_END:]])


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
    found = [[level[n] for level in texts if level[n]] for n in range(len(columns))]
    if not texts:
        return found
    return [label or _slipped(plan, column) for label, column in zip(found, columns, strict=True)]


def _slipped(plan: Plan, column: int) -> list[str]:
    """`Total` is often written beside its numbers, in the line of the weights."""
    row = int(plan.rows(Role.LABEL)[-1]) + 1
    text = spaced(plan.grid.text(row, column)[:200]) if row < plan.grid.shape[0] else ""
    return [text] if vocabulary.names_a_summary(text) else []


def by_column(plan: Plan, columns: Ints) -> dict[int, list[str]]:
    return dict(zip(columns.tolist(), keys(plan, columns), strict=True))


def matching(plan: Plan, pattern: re.Pattern[str]) -> list[int]:
    """The data columns whose whole label, or whose heading over a group, fits the pattern."""
    headed = by_column(plan, ends_of(plan.columns(Role.DATA)))
    inner_ones_differ = len({label[-1] for label in headed.values() if label}) == len(headed)

    def fits(label: list[str]) -> bool:
        is_telling = inner_ones_differ and label[-1] != "min"  # under a heading, min is minutes
        return bool(pattern.match(label[0]) or (is_telling and pattern.match(label[-1])))

    return [column for column, label in headed.items() if label and fits(label)]


def names(plan: Plan, columns: Ints, *, innermost: bool = False) -> list[str]:
    """With `innermost`, headings over groups are dropped if the ones beneath are enough."""
    found = [level for level in levels(plan, columns) if any(level)]
    if not found:
        return [""] * len(columns)
    if len(found) > 1:
        found = _telling(plan, [_as_units(level) for level in found])
        if innermost and _only_groups(found[0], found[-1]):
            found = found[-1:]
    joined = found[0] if len(found) == 1 else map(" ".join, zip(*found, strict=True))
    return [
        " ".join(name.split()) or _shared_heading(plan, column)
        for name, column in zip(joined, columns.tolist(), strict=True)
    ]


def _telling(plan: Plan, found: list[list[str]]) -> list[list[str]]:
    """Without what all the names share: a banner such as Options, or a sub-heading like Rating."""
    varied = [level for level in found if len({spaced(text) for text in level}) > 1]
    if not varied:
        return found
    has_sub_columns = len(plan.columns(Role.NOTE, Role.TOTAL)) > 1
    banner = spaced(found[0][0])
    has_banner = vocabulary.CANDIDATES.match(banner) or vocabulary.BANNER.match(banner)
    can_stand_alone = max(map(len, varied[0])) > 2  # unlike the B of Concept B
    return varied if has_sub_columns or (has_banner and can_stand_alone) else found


def _only_groups(outer: list[str], inner: list[str]) -> bool:
    are_names = all(inner) and not inner[0].startswith("(")
    return are_names and len(set(outer)) < len(set(inner)) == len(inner)


def _shared_heading(plan: Plan, column: int) -> str:
    """One heading may stand over a reason and the rating to its right."""
    follows_a_reason = column and plan.column_roles[column - 1] == Role.NOTE
    return plan.grid.text(plan.rows(Role.LABEL)[0], column - 1) if follows_a_reason else ""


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
    headed = by_column(plan, helpers)
    uses = Counter(tuple(label[-1:]) for label in headed.values())
    # Helpers like one that comes before all the values stand to the left of their owners.
    leading = [headed[helper][-1:] for helper in helpers[helpers < listed[0]].tolist()]
    found = {}
    for helper, label in headed.items():
        after = int(np.searchsorted(listed, helper))
        side = min(after, len(listed) - 1) if label[-1:] in leading else max(after - 1, 0)
        is_one_of_many = not label or (len(label) == 1 and uses[tuple(label)] > 1)
        if kin := _kin(plan, helper, label, listed[max(after - 30, 0) : after + 1]):
            found[helper] = kin[0]
        elif is_one_of_many and abs(listed[side] - helper) <= 2:
            found[helper] = int(listed[side])
    return found


def _kin(plan: Plan, helper: int, label: list[str], near: Ints) -> list[int]:
    """The nearest first."""
    headed = by_column(plan, near)
    found = [c for c, theirs in headed.items() if _is_kin(label, theirs, c - helper)]
    return sorted(found, key=lambda column: (abs(column - helper), column))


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
