"""Steps that find what a sheet works out from its own cells, so that it is not counted twice."""

import numpy as np

from weighup.domain.arrays import Bools, Floats, Ints
from weighup.domain.values.forms import Sort
from weighup.domain.values.units import NO_UNIT, PERCENT
from weighup.files.finding import labels, sums, vocabulary
from weighup.files.finding.plan import Plan, Role

_SAMPLE = 60  # rows that are checked
_MOST_COLUMNS = 150
_MOST_TALLIES = 7


def by_label(plan: Plan) -> Plan:
    """Totals, averages and ranks, unless their values show that they only share the name."""
    columns = labels.ends_of(plan.columns(Role.DATA))
    headed = labels.by_column(plan, columns)
    named = {*labels.matching(plan, vocabulary.TOTAL), *labels.matching(plan, vocabulary.STATISTIC)}
    named -= {column for column in named if _is_under_a_banner(headed[column])}
    named |= {c for c, label in headed.items() if label and vocabulary.WORKED.match(label[-1])}
    others = np.setdiff1d(columns, list(named))
    if not len(others):
        return plan
    found = [c for c in named if not _is_namesake(plan, c, headed[c], others, len(named) == 1)]
    return plan.with_columns(found, Role.TOTAL)


def _is_under_a_banner(label: list[str]) -> bool:
    """`Scores` over Dell, HP and Asus says what the cells are, not that they are sums."""
    return (
        len(label) > 1
        and bool(vocabulary.BANNER.match(label[0]))
        and not (vocabulary.TOTAL.match(label[-1]) or vocabulary.STATISTIC.match(label[-1]))
    )


def _is_namesake(plan: Plan, column: int, label: list[str], others: Ints, is_alone: bool) -> bool:
    """A person called Max, a firm called Total, or a university's place in a league table."""
    rows = plan.rows(Role.DATA)[:_SAMPLE]
    if len(label) > 1 or not plan.grid.valued[rows, column].any():
        return False
    ours = _numbers(plan, rows, np.array([column]))[:, 0]
    if vocabulary.RANK.match(label[0]):
        return not _could_be_places(ours[~np.isnan(ours)], len(plan.rows(Role.DATA)))
    if label[0] == "max":
        return is_alone and not _is_the_most(ours, _numbers(plan, rows, others))
    if not vocabulary.EVERYDAY.match(label[0]):
        return False
    if Role.OUTCOME in plan.column_roles:  # in a history, a score is one more thing that was known
        return True
    before = others[others < column]
    return (
        0 < len(before) < len(others)
        and not _run_adding_up_to(ours, _numbers(plan, rows, before[::-1]))
        and (len(before) == 1 or _has_units(plan, rows, before))
    )


def _numbers(
    plan: Plan, rows: Ints, columns: Ints, sorts: tuple[Sort, ...] = (Sort.NUMBER,)
) -> Floats:
    """Each cell's own number, as a column may yet turn out to be a candidate with mixed units."""
    cells = plan.grid.take(np.repeat(rows, len(columns)), np.tile(columns, len(rows)))
    numbers = np.where(np.isin(cells.sorts, sorts), cells.first, np.nan)
    return numbers.reshape(len(rows), len(columns))


def _has_units(plan: Plan, rows: Ints, columns: Ints) -> bool:
    forms = (form for column in columns for form in plan.grid.take(rows, column).counts)
    return any(form.unit not in (NO_UNIT, PERCENT) for form in forms)


def _could_be_places(numbers: Floats, candidates: int) -> bool:
    has_few_ties = len(numbers) < 10 or len(set(numbers)) > len(numbers) / 3
    return has_few_ties and bool(numbers.max(initial=0) <= 2 * candidates)


def _is_the_most(ours: Floats, others: Floats) -> bool:
    """The most that any of the others has, or the most points that they could have had."""
    most = np.fmax.reduce(others, axis=1)
    known = ~np.isnan(ours + most)
    ours, most = ours[known], most[known]
    if not len(ours) or (ours < most).any():
        return False
    return bool((ours == most).mean() > 0.75 or len(set(ours)) == 1 or not (ours % 5).any())


def _run_adding_up_to(total: Floats, parts: Floats) -> int:
    """How many of the first columns add up to the total; 0 if no two or more do."""
    running = np.nancumsum(parts, axis=1)
    lengths = np.flatnonzero(np.isclose(running.T, np.nan_to_num(total)).all(axis=1)) + 1
    return next((int(length) for length in lengths if length > 1), 0)


def tallies(plan: Plan) -> Plan:
    """The counts of pluses, minuses and sames that close a Pugh matrix, whatever their labels."""
    rows, columns = plan.rows(Role.DATA)[:_SAMPLE], plan.columns(Role.DATA)[:_MOST_COLUMNS]
    numbers = _numbers(plan, rows, columns)
    signs = np.sign(_numbers(plan, rows, columns, (Sort.SIGN, Sort.LEVEL, Sort.DASH)))
    marks = np.where(np.isnan(signs), numbers, signs)
    rated = np.nan_to_num(marks[:, : len(columns) // 2 + 1]).any(axis=1)  # unlike the datum
    for n in reversed(range(max(len(columns) - _MOST_TALLIES, 2), len(columns) - 1)):
        found = _are_tallies(marks[rated, :n], np.nan_to_num(numbers[rated, n:]))
        if found[0] and found.sum() > 1:  # one may be chance
            return plan.with_columns(columns[n:][found], Role.TOTAL)
    return plan


def _are_tallies(marks: Floats, stated: Floats) -> Bools:
    are_pugh_marks = (marks < 0).any() and not (np.abs(marks) > 1).any()
    if len(marks) < 2 or not are_pugh_marks or stated.max() < 2:
        return np.zeros(stated.shape[1], dtype=bool)
    plus, minus, same = ((marks == mark).sum(axis=1) for mark in (1, -1, 0))
    counts = np.array([plus, minus, -minus, same, plus - minus])
    return np.array([(counts == line).all(axis=1).any() for line in stated.T])


def conclusions(plan: Plan) -> Plan:
    """`Continue?` or `Recommended` after the totals."""
    first_total = plan.columns(Role.TOTAL).min(initial=plan.grid.shape[1])
    found = [c for c in labels.matching(plan, vocabulary.CONCLUSION) if c > first_total]
    return plan.with_columns(found, Role.NOTE)


def ranked_score(plan: Plan) -> Plan:
    """A last column such as `TOPSIS score`, which the rank beside it follows."""
    rows, last = plan.rows(Role.DATA)[:_SAMPLE], plan.columns(Role.DATA)[-1:]
    if plan.columns(Role.TOTAL).tolist() != (last + 1).tolist() or len(rows) < 3 or not len(last):
        return plan
    [label] = labels.keys(plan, last)
    scores, ranks = _numbers(plan, rows, np.r_[last, last + 1]).T
    is_ranked = (np.diff(scores[np.argsort(ranks)]) < 0).all()
    is_score = label and label[-1].endswith(" score")
    return plan.with_columns(last, Role.TOTAL) if is_score and is_ranked else plan


def subtotals(plan: Plan) -> Plan:
    """Categories that each carry the sum of their characteristics, before or after them."""
    rows, columns = plan.rows(Role.DATA)[:_SAMPLE], plan.columns(Role.DATA)
    if len(rows) < 2 or not 6 <= len(columns) <= _MOST_COLUMNS:
        return plan
    values, weights = _numbers(plan, rows, columns), sums.weights_of(plan, columns)
    for parts in [values] if weights is None else [values * weights, values]:
        for way in (slice(None), slice(None, None, -1)):
            if len(heads := _heads_of_groups(values[:, way], parts[:, way])) > 1:
                return plan.with_columns(columns[way][heads], Role.TOTAL)
    return plan


def _heads_of_groups(values: Floats, parts: Floats) -> list[int]:
    """Empty unless every column is in a group, as a few may add up by chance."""
    heads, at = [], 0
    while at < values.shape[1]:
        size = _run_adding_up_to(values[:, at], parts[:, at + 1 :])
        if not size or not np.nan_to_num(values[:, at]).any():
            return []
        heads.append(at)
        at += size + 1
    return heads
