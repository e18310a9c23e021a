"""Finding weights, weighted scores and totals by arithmetic, which works in any language."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.files.finding import habits, labels, sums
from weighup.files.finding.plan import Plan, Role

_SAMPLE = 60  # candidates that are checked
_NEAR_THE_END = 6  # columns that may be unlabelled summaries
_MOST_COLUMNS = 150


class Proof(NamedTuple):
    plan: Plan
    strength: float  # as evidence that the plan is the right way round


def prove(plan: Plan) -> Proof:
    """Try each row that could be the weights, and keep the one that explains most."""
    if not 0 < len(plan.columns(Role.DATA)) <= _MOST_COLUMNS or not len(plan.rows(Role.DATA)):
        return Proof(plan, 0)
    stated = plan.rows(Role.WEIGHT).tolist()
    rows, cleared = plan.rows(Role.DATA), plan.with_rows(stated, Role.IGNORED)
    suspects = stated or [
        row
        for row in dict.fromkeys([*rows[:2].tolist(), *rows[-2:].tolist()])
        if len(rows) > 2 and habits.could_be_weights(plan, row)
    ]
    proofs = [] if stated else [_explain(plan)]
    for row in suspects:
        proof = _explain(cleared.with_rows([row], Role.WEIGHT))
        if stated or proof.strength or (row == rows[0] and _adds_up_to_one(proof.plan)):
            proofs.append(proof._replace(strength=proof.strength or (0 if stated else 2)))
    return max(proofs, key=lambda proof: proof.strength)


def _adds_up_to_one(plan: Plan) -> bool:
    """Shares of 1 or of 100 above ratings that are nothing of the kind."""
    columns = plan.columns(Role.DATA)
    weights = sums.weights_of(plan, columns)
    if weights is None or len(columns) < 3 or not (weights > 0).all():
        return False
    others = np.nan_to_num(sums.matrix(plan, plan.rows(Role.DATA)[:_SAMPLE], columns))
    return (
        any(
            abs(weights.sum() - whole) < whole / 1000
            and (np.abs(others.sum(axis=1) - whole) > whole / 4).all()
            for whole in (1, 100)
        )
        and others.max() <= 10
    )


def _explain(plan: Plan) -> Proof:
    weighted = _weighted_rows(_weighted_columns(plan))
    found = (
        len(plan.rows(Role.DATA))
        + len(plan.columns(Role.DATA))
        - len(weighted.rows(Role.DATA))
        - len(weighted.columns(Role.DATA))
    )
    if found < 2:  # one may be chance
        weighted, found = plan, 0
    totals = max(_totals(weighted), key=lambda proof: proof.strength, default=Proof(weighted, 0))
    return Proof(totals.plan, totals.strength + (6 if found else 0))


def _is_product(product: Floats, ratings: Floats, weights: Floats | float) -> bool:
    known = ~np.isnan(ratings * weights)
    fits = (sums.is_close(ratings * weights * factor, product)[known] for factor in (1, 0.01))
    return (
        known.sum() >= 2
        and bool(np.nan_to_num(product)[known].any())
        and any(fit.mean() > 0.75 for fit in fits)
    )


def _weighted_columns(plan: Plan) -> Plan:
    """A column that is an earlier one times its weight, and has no weight of its own."""
    columns = plan.columns(Role.DATA)
    if (weights := sums.weights_of(plan, columns)) is None or not np.isnan(weights).any():
        return plan
    values, weighted = (
        sums.matrix(plan, plan.rows(Role.DATA)[:_SAMPLE], columns),
        np.flatnonzero(~np.isnan(weights)),
    )
    found = [
        columns[n]
        for n in np.flatnonzero(np.isnan(weights))
        if any(_is_product(values[:, n], values[:, k], weights[k]) for k in weighted[weighted < n])
    ]
    return _with_likes(plan, found)


def _weighted_rows(plan: Plan) -> Plan:
    """A row that is an earlier one times the weights."""
    rows, columns = plan.rows(Role.DATA)[:_SAMPLE], plan.columns(Role.DATA)
    if (weights := sums.weights_of(plan, columns)) is None or np.all(
        weights[~np.isnan(weights)] == 1
    ):
        return plan
    values, found = sums.matrix(plan, rows, columns), list[int]()
    for n in range(1, len(rows)):
        if any(
            _is_product(values[n], values[k], weights)
            for k in {n - 1, n - len(rows) // 2}
            if k >= 0 and rows[k] not in found
        ):
            found.append(rows[n])
    return _with_likes(plan.T, found).T


def _with_likes(plan: Plan, found: list[int]) -> Plan:
    """Columns with the same sub-heading are of the same sort, even where an empty slot hides it."""
    columns = habits.ends_of(plan.columns(Role.DATA))
    inner = {
        int(c): label[-1]
        for c, label in zip(columns, labels.keys(plan, columns), strict=True)
        if len(label) > 1
    }
    proven = {inner[column] for column in found if column in inner}
    likes = [column for column, label in inner.items() if label in proven]
    return plan.with_columns([*found, *likes] if len(likes) < len(columns) else found, Role.TOTAL)


def _totals(plan: Plan) -> Iterator[Proof]:
    rows, columns = plan.rows(Role.DATA)[:_SAMPLE], plan.columns(Role.DATA)
    values, stated = sums.matrix(plan, rows, columns), sums.weights_of(plan, columns)
    weights = np.ones(len(columns)) if stated is None else stated
    strength = 1.5 if stated is None or len(set(stated[~np.isnan(stated)])) < 2 else 6
    named = [
        column for column in plan.columns(Role.TOTAL).tolist() if column not in labels.owners(plan)
    ]
    for column in named[:_NEAR_THE_END]:
        if (found := sums.agreement(values, weights, _column(plan, rows, column))).share >= 0.5:
            yield Proof(_with_ranks(plan, rows, column), strength + found.share / 10)
    for n in (*range(max(len(columns) - _NEAR_THE_END, 2), len(columns)), 0):
        parts = slice(0, n) if n else slice(1, None)
        totals = _column(plan, rows, columns[n])
        if _is_convincing(
            found := sums.agreement(values[:, parts], weights[parts], totals),
            values[:, parts],
            totals,
            strength > 2,
        ):
            with_total = plan.with_columns([columns[n]], Role.TOTAL)
            yield Proof(
                _with_ranks(with_total, rows, int(columns[n])),
                strength + found.share / 10 - n / 1000,
            )


def _column(plan: Plan, rows: Ints, column: int) -> Floats:
    return sums.numbers_of(labels.along(plan.T, column, rows))


def _is_convincing(found: sums.Agreement, parts: Floats, totals: Floats, is_weighted: bool) -> bool:
    """With no label to go by, a few small numbers may add up by chance."""
    agreed = totals[found.agrees]
    if (
        found.share < (0.6 if len(agreed) > 2 else 1)
        or np.count_nonzero(agreed) < 2
        or (np.nan_to_num(parts).any(axis=0)).sum() < 2
    ):
        return False
    stands_out = (
        np.abs(agreed).max() > max(np.nanmax(np.abs(parts)), 5)
        or (agreed % 1).any() > (np.nan_to_num(parts) % 1).any()
    )
    return bool(stands_out or (len(set(agreed)) >= (3 if is_weighted else 4) and found.share > 0.8))


def _with_ranks(plan: Plan, rows: Ints, total: int) -> Plan:
    """After the total, whatever rises or falls with it is a rank or a percentage of it."""
    totals, found = _column(plan, rows, total), []
    later = plan.columns(Role.DATA)[plan.columns(Role.DATA) > total]
    for column in later if len(later) < len(plan.columns(Role.DATA)) else later[:0]:
        values = _column(plan, rows, column)
        pairs = np.sign(np.subtract.outer(totals, totals) * np.subtract.outer(values, values))
        if len(set(pairs[np.abs(pairs) == 1])) == 1:
            found.append(int(column))
    return plan.with_columns(found, Role.TOTAL)
