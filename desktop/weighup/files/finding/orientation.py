"""Evidence that a plan is the right way round: candidates in its rows, not in its columns."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.values.forms import Sort
from weighup.domain.words import spaced
from weighup.files.finding import labels, vocabulary
from weighup.files.finding.plan import Plan, Role

_SAMPLE = 40  # lines each way
_CLASSES = dict.fromkeys(
    (Sort.YES, Sort.NO, Sort.TICK, Sort.CROSS, Sort.SIGN, Sort.LEVEL, Sort.DASH), "mark"
) | {Sort.RANGE: "NUMBER", Sort.NONE: "WORD"}


def by_labels(plan: Plan, named: Collection[str]) -> float:
    """`named` are characteristics that the user has mentioned."""
    columns, rows = (plan.columns(Role.DATA, Role.OUTCOME)[:500], plan.rows(Role.DATA)[:_SAMPLE])
    across = [spaced(name) for name in labels.names(plan, columns, innermost=True)]
    stems = Counter(
        name.split()[0] for name in map(spaced, labels.names(plan.T, rows)) if " " in name
    )
    letters = sum(len(name) == 1 for name in labels.names(plan.T, rows))
    score = 3 * np.mean([bool(vocabulary.QUALITY.search(name)) for name in across] or [False])
    score += 1.0 * (
        len(rows) > 1
        and any(n == len(rows) and vocabulary.CANDIDATES.match(stem) for stem, n in stems.items())
    )
    score += 0.3 * (letters == len(rows))
    return float(score + 20 * any(spaced(name) in across for name in named) + _by_corner(plan))


def _by_corner(plan: Plan) -> float:
    """A corner names the lines beneath it, in the sheet as it was written."""
    sheet = plan.T if plan.grid.turned else plan
    corners = [
        spaced(sheet.grid.text(row, column))
        for row in sheet.rows(Role.LABEL)
        for column in sheet.columns(Role.LABEL)
    ]
    pattern = vocabulary.CHARACTERISTICS if plan.grid.turned else vocabulary.CANDIDATES
    return (3.0 if plan.grid.turned else 1.5) * any(pattern.match(corner) for corner in corners)


def by_special_lines(plan: Plan) -> float:
    """Weights and directions run along the characteristics; totals and outcomes do not."""
    score = 4.0 * (Role.DIRECTION in plan.row_roles) + 4.0 * (Role.OUTCOME in plan.column_roles)
    totals = labels.keys(plan, plan.columns(Role.TOTAL)[:_SAMPLE])
    score += 1.5 * any(label and vocabulary.TOTAL.match(label[0]) for label in totals)
    for row, label in zip(
        weights := plan.rows(Role.WEIGHT), labels.keys(plan.T, weights), strict=True
    ):
        rows = plan.rows(Role.DATA)
        is_at_an_end = not len(rows) or not rows[0] < row < rows[-1]
        score += (
            (2.0 if is_at_an_end else 0) if label and vocabulary.MAYBE_MASS.match(label[0]) else 3.0
        )
    return score


def by_likeness(plan: Plan, rows: Ints, columns: Ints) -> float:
    """A characteristic's values are alike in sort, unit and size; a candidate's need not be."""
    if len(rows) < 2 or len(columns) < 1:
        return -4.0  # one candidate is no decision
    purities, spreads, largest = [], [], 0.0
    for column in columns[:_SAMPLE]:
        cells = plan.grid.take(rows[:_SAMPLE], column)
        classes: Counter[tuple[str, str]] = Counter()
        for form, count in cells.counts.items():
            if form.sort > Sort.ERROR:
                classes[_CLASSES.get(form.sort, form.sort.name), form.unit.measure] += count
        if classes.total() > 1:
            purities.append(max(classes.values()) / classes.total())
        if len(sizes := np.abs(cells.first[cells.sorts == Sort.NUMBER])) > 1:
            spreads.append(np.log10(sizes + 0.3).std(ddof=1))
            largest = max(largest, sizes.max())
    spread = np.mean(spreads) if largest > 10 else 0
    return float(14 * np.mean(purities or [1]) - 5 * min(spread, 1.0) - 14)
