"""Finding the lines that are ratings times their weights, whatever their labels."""

import numpy as np

from weighup.domain.arrays import Floats
from weighup.files.finding import labels, sums
from weighup.files.finding.plan import Plan, Role
from weighup.files.finding.weighting import weights_of

_NEARLY_ALL = 0.75  # of the cells must fit, as a few may be slips


def with_weighted_scores(plan: Plan) -> Plan | None:
    """The plan with those lines marked as worked out, or None if it has none."""
    marked = _with_weighted_rows(_with_weighted_columns(plan))
    found = _data_lines(plan) - _data_lines(marked)
    return marked if found > 1 else None  # one may be chance


def _data_lines(plan: Plan) -> int:
    return len(plan.rows(Role.DATA)) + len(plan.columns(Role.DATA))


def _with_weighted_columns(plan: Plan) -> Plan:
    """A column that is an earlier one times its weight, and has no weight of its own."""
    columns = plan.columns(Role.DATA)
    weights = weights_of(plan, columns)
    if weights is None or not np.isnan(weights).any():
        return plan
    values = sums.matrix(plan, columns)
    found = []
    for n in np.flatnonzero(np.isnan(weights)):
        earlier = np.flatnonzero(~np.isnan(weights[:n]))
        if any(_is_product(values[:, n], values[:, k], weights[k]) for k in earlier):
            found.append(columns[n])
    return _with_their_like(plan, found)


def _with_weighted_rows(plan: Plan) -> Plan:
    """A row that is the weights times the row above it, or times its twin in a first block."""
    columns = plan.columns(Role.DATA)
    weights = weights_of(plan, columns)
    if weights is None or (weights[~np.isnan(weights)] == 1).all():
        return plan
    rows = sums.sample(plan)
    values = sums.matrix(plan, columns)
    found: list[int] = []
    for n in range(1, len(rows)):
        sources = [k for k in (n - 1, n - len(rows) // 2) if k >= 0 and rows[k] not in found]
        if any(_is_product(values[n], values[k], weights) for k in sources):
            found.append(rows[n])
    return _with_their_like(plan.T, found).T


def _is_product(product: Floats, ratings: Floats, weights: Floats | float) -> bool:
    """The weights may be in percent."""
    expected = ratings * weights
    known = ~np.isnan(expected)
    if known.sum() < 2 or not np.nan_to_num(product)[known].any():
        return False
    fits = (sums.is_close(expected * factor, product)[known] for factor in (1, 0.01))
    return any(fit.mean() > _NEARLY_ALL for fit in fits)


def _with_their_like(plan: Plan, found: list[int]) -> Plan:
    """Marks these columns, and any under the same sub-heading: an empty slot proves nothing."""
    headed = labels.of_data(plan)
    inner = {column: label[-1] for column, label in headed.items() if len(label) > 1}
    proven = {inner[column] for column in found if column in inner}
    alike = [column for column, heading in inner.items() if heading in proven]
    leaves_some = len(alike) < len(headed)
    return plan.with_columns([*found, *alike] if leaves_some else found, Role.TOTAL)
