"""Finding weights, weighted scores and totals by arithmetic, which works in any language."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.files.finding import habits, labels, sums, vocabulary
from weighup.files.finding.plan import Plan, Role

_SAMPLE = 60  # candidates that are checked
_NEAR_THE_END = 6  # columns that may be unlabelled summaries
_MOST_COLUMNS = 150
_SUGGESTED, _LIKELY, _PROVEN = 1.5, 2.0, 6.0  # strengths


class Proof(NamedTuple):
    plan: Plan
    strength: float  # as evidence that the plan is the right way round


def prove(plan: Plan) -> Proof:
    """Try each row that could be the weights, and keep the one that explains most."""
    if not 0 < len(plan.columns(Role.DATA)) <= _MOST_COLUMNS or not len(plan.rows(Role.DATA)):
        return Proof(plan, 0)
    if stated := plan.rows(Role.WEIGHT).tolist():
        cleared = plan.with_rows(stated, Role.IGNORED)
        proofs = [_explain(cleared.with_rows([row], Role.WEIGHT)) for row in stated]
        if _is_already_weighted(cleared, proofs[0]):
            return Proof(_explain(cleared).plan, _PROVEN)
    else:
        proofs = [_explain(plan), *_unlabelled_weights(plan)]
    return max(proofs, key=lambda proof: proof.strength)


def _is_already_weighted(unweighted: Plan, weighted: Proof) -> bool:
    """Each cell is a multiple or a share of its weight, and the totals are plain sums."""
    rows, columns = unweighted.rows(Role.DATA)[:_SAMPLE], unweighted.columns(Role.DATA)
    weights = sums.weights_of(weighted.plan, columns)
    if weighted.strength or weights is None or not _differ(weights) or not (weights > 0).all():
        return False
    ratings = np.nan_to_num(sums.matrix(unweighted, rows, columns)) / weights
    are_multiples, are_shares = np.allclose(ratings, ratings.round()), (ratings <= 1).all()
    is_beyond_ratings = are_shares and (ratings * weights).max() > 10
    return bool((are_multiples or is_beyond_ratings) and _explain(unweighted).strength)


def _unlabelled_weights(plan: Plan) -> Iterator[Proof]:
    rows = plan.rows(Role.DATA)
    if min(len(rows), len(plan.columns(Role.DATA, Role.TOTAL))) < 3:  # too little to go by
        return
    for row in dict.fromkeys([*rows[:2].tolist(), *rows[-2:].tolist()]):
        weighted = plan.with_rows([row], Role.WEIGHT)
        if not habits.could_be_weights(plan, row) or _are_pugh_marks(weighted):
            continue
        proof = _explain(weighted)
        if proof.strength:
            yield proof
        elif row == rows[0] and _adds_up_to_one(proof.plan):
            yield Proof(proof.plan, _LIKELY)


def _are_pugh_marks(plan: Plan) -> bool:
    """As weights, a candidate's 1, 0 and -1 would explain almost any small total."""
    weights = sums.weights_of(plan, plan.columns(Role.DATA))
    return weights is not None and bool(np.isin(np.nan_to_num(weights), (-1, 0, 1)).all())


def _adds_up_to_one(plan: Plan) -> bool:
    """Shares of 1 or of 100 above ratings that are nothing of the kind."""
    columns = plan.columns(Role.DATA)
    weights = sums.weights_of(plan, columns)
    if weights is None or len(columns) < 3 or not (weights > 0).all():
        return False
    ratings = np.nan_to_num(sums.matrix(plan, plan.rows(Role.DATA)[:_SAMPLE], columns))
    whole = 100 if weights.sum() > 10 else 1
    are_shares = abs(weights.sum() - whole) < whole / 1000
    others_are_not = (np.abs(ratings.sum(axis=1) - whole) > whole / 4).all()
    return bool(are_shares and others_are_not and ratings.max() <= 10)


def _explain(plan: Plan) -> Proof:
    """The plan with its weighted scores and its total found, given its weights."""
    weighted = _weighted_rows(_weighted_columns(plan))
    has_weighted = _data_lines(plan) - _data_lines(weighted) > 1  # one may be chance
    plan = weighted if has_weighted else plan
    totals = max(_totals(plan), key=lambda proof: proof.strength, default=Proof(plan, 0))
    return Proof(totals.plan, totals.strength + _PROVEN * has_weighted)


def _data_lines(plan: Plan) -> int:
    return len(plan.rows(Role.DATA)) + len(plan.columns(Role.DATA))


def _is_product(product: Floats, ratings: Floats, weights: Floats | float) -> bool:
    known = ~np.isnan(ratings * weights)
    if known.sum() < 2 or not np.nan_to_num(product)[known].any():
        return False
    fits = (sums.is_close(ratings * weights * factor, product)[known] for factor in (1, 0.01))
    return any(fit.mean() > 0.75 for fit in fits)


def _weighted_columns(plan: Plan) -> Plan:
    """A column that is an earlier one times its weight, and has no weight of its own."""
    columns = plan.columns(Role.DATA)
    if (weights := sums.weights_of(plan, columns)) is None or not np.isnan(weights).any():
        return plan
    values = sums.matrix(plan, plan.rows(Role.DATA)[:_SAMPLE], columns)
    weighted = np.flatnonzero(~np.isnan(weights))
    found = [
        columns[n]
        for n in np.flatnonzero(np.isnan(weights))
        if any(_is_product(values[:, n], values[:, k], weights[k]) for k in weighted[weighted < n])
    ]
    return _with_likes(plan, found)


def _weighted_rows(plan: Plan) -> Plan:
    """A row that is the weights times the row above it, or times its twin in a first block."""
    rows, columns = plan.rows(Role.DATA)[:_SAMPLE], plan.columns(Role.DATA)
    weights = sums.weights_of(plan, columns)
    if weights is None or (weights[~np.isnan(weights)] == 1).all():
        return plan
    values, found = sums.matrix(plan, rows, columns), list[int]()
    for n in range(1, len(rows)):
        sources = [k for k in (n - 1, n - len(rows) // 2) if k >= 0 and rows[k] not in found]
        if any(_is_product(values[n], values[k], weights) for k in sources):
            found.append(rows[n])
    return _with_likes(plan.T, found).T


def _with_likes(plan: Plan, found: list[int]) -> Plan:
    """Columns with the same sub-heading are of the same sort, even where an empty slot hides it."""
    columns = labels.ends_of(plan.columns(Role.DATA))
    inner = {c: label[-1] for c, label in labels.by_column(plan, columns).items() if len(label) > 1}
    proven = {inner[column] for column in found if column in inner}
    likes = [column for column, label in inner.items() if label in proven]
    return plan.with_columns([*found, *likes] if len(likes) < len(columns) else found, Role.TOTAL)


def _totals(plan: Plan) -> Iterator[Proof]:
    """Each column that is the weighted sum of the others, whether it is labelled so or not."""
    rows, columns = plan.rows(Role.DATA)[:_SAMPLE], plan.columns(Role.DATA)
    values, stated = sums.matrix(plan, rows, columns), sums.weights_of(plan, columns)
    weights = np.ones(len(columns)) if stated is None else stated
    owned, counts = labels.owners(plan), labels.matching(plan, vocabulary.COUNT)
    named = [column for column in plan.columns(Role.TOTAL).tolist() if column not in owned]
    for column in named[:_NEAR_THE_END]:
        if (found := sums.agreement(values, weights, _column(plan, rows, column))).share >= 0.5:
            yield Proof(_with_ranks(plan, rows, column), _strength(weights, found))
    for n in (*range(max(len(columns) - _NEAR_THE_END, 2), len(columns)), 0):
        column, parts = int(columns[n]), slice(0, n) if n else slice(1, None)
        totals = _column(plan, rows, column)
        found = sums.agreement(values[:, parts], weights[parts], totals)
        is_a_count = column in counts and found.share == 1
        if is_a_count or _is_convincing(found, values[:, parts], totals, _differ(weights[parts])):
            with_total = _with_ranks(plan.with_columns([column], Role.TOTAL), rows, column)
            yield Proof(with_total, _strength(weights[parts], found) - n / 1000)


def _differ(weights: Floats) -> bool:
    return len(set(weights[~np.isnan(weights)])) > 1


def _strength(weights: Floats, found: sums.Agreement) -> float:
    """A plain sum can be taken either way round, and a weighted one cannot."""
    return (_PROVEN if _differ(weights) else _SUGGESTED) + found.share / 10


def _column(plan: Plan, rows: Ints, column: int) -> Floats:
    return sums.numbers_of(labels.along(plan.T, column, rows))


def _is_convincing(found: sums.Agreement, parts: Floats, totals: Floats, is_weighted: bool) -> bool:
    """With no label to go by, a few small numbers may add up by chance."""
    agreed, parts = totals[found.agrees], np.nan_to_num(parts)
    enough_agree = found.share >= (0.6 if len(agreed) > 2 else 1) and np.count_nonzero(agreed) >= 2
    if not enough_agree or parts.any(axis=0).sum() < 2:
        return False
    is_larger = np.abs(agreed).max() > max(np.abs(parts).max(), 5)
    is_finer = (agreed % 1).any() and not (parts % 1).any()
    is_varied = len(set(agreed)) >= (3 if is_weighted else 4) and found.share > 0.8
    return bool(is_larger or is_finer or is_varied)


def _with_ranks(plan: Plan, rows: Ints, total: int) -> Plan:
    """After the total, whatever rises or falls with it is a rank or a percentage of it."""
    totals, found = _column(plan, rows, total), []
    columns = plan.columns(Role.DATA)
    if (columns > total).all():  # the total comes first
        return plan
    for column in columns[columns > total]:
        values = _column(plan, rows, column)
        pairs = np.sign(np.subtract.outer(totals, totals) * np.subtract.outer(values, values))
        if len(set(pairs[np.abs(pairs) == 1])) == 1:
            found.append(int(column))
    return plan.with_columns(found, Role.TOTAL)
