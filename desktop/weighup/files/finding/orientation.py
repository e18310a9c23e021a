"""Evidence that a plan is the right way round: candidates in its rows, not in its columns."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Sort
from weighup.domain.words import spaced
from weighup.files.finding import labels, vocabulary
from weighup.files.finding.plan import Plan, Role

_SAMPLE = 40  # lines each way
_CLASSES = dict.fromkeys(
    (Sort.YES, Sort.NO, Sort.TICK, Sort.CROSS, Sort.SIGN, Sort.LEVEL, Sort.DASH), "mark"
) | {Sort.RANGE: "NUMBER", Sort.NONE: "WORD"}


def lead(upright: Plan, turned: Plan, named: Collection[str]) -> float:
    """How much likelier it is that the sheet has a row, and not a column, for each candidate."""
    rows = np.intersect1d(upright.rows(Role.DATA), turned.columns(Role.DATA))
    columns = np.intersect1d(upright.columns(Role.DATA), turned.rows(Role.DATA))
    ours, theirs = (
        _by_labels(plan, named) + _by_special_lines(plan) + _by_likeness(plan, *lines)
        for plan, lines in ((upright, (rows, columns)), (turned, (columns, rows)))
    )
    return ours - theirs + _by_shape(upright, len(rows), len(columns))


def _by_shape(upright: Plan, rows: int, columns: int) -> float:
    """Most tables have a row for each candidate; a long or a nameless one all but surely."""
    is_nameless = Role.LABEL not in upright.column_roles
    is_long, is_wide = rows > max(40, 3 * columns), columns > max(40, 3 * rows)
    return 0.4 + 5 * is_nameless + 3 * is_long - 3 * is_wide


def _by_labels(plan: Plan, named: Collection[str]) -> float:
    """`named` are characteristics that the user has mentioned."""
    columns = plan.columns(Role.DATA, Role.OUTCOME)[:500]
    across = [spaced(name) for name in labels.names(plan, columns, innermost=True)]
    down = [spaced(name) for name in labels.names(plan.T, plan.rows(Role.DATA)[:_SAMPLE])]
    qualities = np.mean([bool(vocabulary.QUALITY.search(name)) for name in across] or [False])
    are_letters = all(len(name) == 1 for name in down)
    is_named = any(spaced(name) in across for name in named)
    by_names = 3 * qualities + _are_numbered_options(down) + 0.3 * are_letters + 20 * is_named
    return float(by_names + _by_corner(plan))


def _are_numbered_options(names: list[str]) -> bool:
    """Option A, Option B, Option C."""
    stems = {name.partition(" ")[0] if " " in name else "" for name in names}
    return len(names) > 1 and len(stems) == 1 and bool(vocabulary.CANDIDATES.match(stems.pop()))


def _by_corner(plan: Plan) -> float:
    """A corner names the lines beneath it, in the sheet as it was written."""
    sheet = plan.T if plan.grid.turned else plan
    corners = [
        spaced(re.split(r"[/\\]", sheet.grid.text(row, column))[0])  # as in Criteria / Options
        for row in sheet.rows(Role.LABEL)
        for column in sheet.columns(Role.LABEL)
    ]
    pattern = vocabulary.CHARACTERISTICS if plan.grid.turned else vocabulary.CANDIDATES
    return (3.0 if plan.grid.turned else 1.5) * any(pattern.match(corner) for corner in corners)


def _by_special_lines(plan: Plan) -> float:
    """Weights and directions run along the characteristics; totals and outcomes do not."""
    score = 4.0 * (Role.DIRECTION in plan.row_roles) + 4.0 * (Role.OUTCOME in plan.column_roles)
    totals = labels.keys(plan, plan.columns(Role.TOTAL)[:_SAMPLE])
    score += 1.5 * any(label and vocabulary.TOTAL.match(label[0]) for label in totals)
    rows = plan.rows(Role.DATA)
    for row, label in labels.by_column(plan.T, plan.rows(Role.WEIGHT)).items():
        if not (label and vocabulary.MAYBE_NOT_WEIGHT.match(label[0])):
            score += 3.0
        elif not len(rows) or not rows[0] < row < rows[-1]:
            score += 2.0
    return score


def _by_likeness(plan: Plan, rows: Ints, columns: Ints) -> float:
    """A characteristic's values are alike in sort, unit and size; a candidate's need not be."""
    if len(rows) < 2 or len(columns) < 1:
        return -4.0  # one candidate is no decision
    lines = [plan.grid.take(rows[:_SAMPLE], column) for column in columns[:_SAMPLE]]
    kinds = [found for found in map(_kinds, lines) if found.total() > 1]
    mixed = np.mean([1 - max(found.values()) / found.total() for found in kinds] or [0])
    sizes = [np.abs(cells.first[cells.sorts == Sort.NUMBER]) for cells in lines]
    sizes = [found for found in sizes if len(found) > 1]
    are_ratings = all(found.max() <= 10 for found in sizes)
    spread = 0 if are_ratings else sum(np.log10(found + 0.3).std(ddof=1) for found in sizes)
    return float(-14 * mixed - 5 * min(spread / max(len(kinds), 1), 1.0))


def _kinds(cells: Cells) -> Counter[tuple[str, str]]:
    """How many cells there are of each sort and unit."""
    has_only_zeros = not cells.first[cells.sorts == Sort.NUMBER].any()
    has_signs = np.isin(cells.sorts, (Sort.SIGN, Sort.DASH)).any()
    classes = _CLASSES | {Sort.NUMBER: "mark"} if has_signs and has_only_zeros else _CLASSES
    found: Counter[tuple[str, str]] = Counter()
    for form, count in cells.counts.items():
        if form.sort > Sort.ERROR:
            found[classes.get(form.sort, form.sort.name), form.unit.measure] += count
    return found
