"""Finding the weights by what they explain, which works in any language."""

from collections.abc import Iterator

import numpy as np

from weighup.files.finding import sums, weighting
from weighup.files.finding.plan import Plan, Role
from weighup.files.finding.totals import LIKELY, PROVEN, Proof, strongest, with_total
from weighup.files.finding.weighted_scores import with_weighted_scores

_FEWEST_LINES = 3  # each way, to tell weights that have no label


def prove(plan: Plan) -> Proof:
    """Try each row that could be the weights, and keep the one that explains most."""
    if not 0 < len(plan.columns(Role.DATA)) <= sums.MOST_COLUMNS or not len(plan.rows(Role.DATA)):
        return Proof(plan, 0)
    labelled = plan.rows(Role.WEIGHT).tolist()
    if not labelled:
        return strongest([_explain(plan), *_unlabelled_weights(plan)])
    unweighted = plan.with_rows(labelled, Role.IGNORED)
    proofs = [_explain(unweighted.with_rows([row], Role.WEIGHT)) for row in labelled]
    if not proofs[0].strength and _cells_look_weighted(proofs[0].plan):
        plain_sums = _explain(unweighted)
        if plain_sums.strength:
            return Proof(plain_sums.plan, PROVEN)
    return strongest(proofs)


def _explain(plan: Plan) -> Proof:
    """The plan with its weighted scores and its total found, given its weights."""
    marked = with_weighted_scores(plan)
    if marked is None:
        return with_total(plan)
    proof = with_total(marked)
    return Proof(proof.plan, proof.strength + PROVEN)


def _cells_look_weighted(plan: Plan) -> bool:
    """Each cell is a multiple of its weight, or so many points out of it."""
    columns = plan.columns(Role.DATA)
    weights = weighting.weights_of(plan, columns)
    if weights is None or not weighting.differ(weights) or not (weights > 0).all():
        return False
    values = np.nan_to_num(sums.matrix(plan, columns))
    ratings = values / weights
    are_multiples = np.allclose(ratings, ratings.round())
    are_points = (ratings <= 1).all() and values.max() > sums.TOP_RATING
    return bool(are_multiples or are_points)


def _unlabelled_weights(plan: Plan) -> Iterator[Proof]:
    """Each of the first two and last two rows that explains something as the weights."""
    rows = plan.rows(Role.DATA).tolist()
    if min(len(rows), len(plan.columns(Role.DATA, Role.TOTAL))) < _FEWEST_LINES:
        return
    for row in dict.fromkeys([*rows[:2], *rows[-2:]]):
        weighted = plan.with_rows([row], Role.WEIGHT)
        if not weighting.could_be_weights(plan, row) or _are_pugh_marks(weighted):
            continue
        proof = _explain(weighted)
        if proof.strength:
            yield proof
        elif row == rows[0] and _weights_are_shares(proof.plan):
            yield Proof(proof.plan, LIKELY)


def _are_pugh_marks(plan: Plan) -> bool:
    """As weights, a candidate's 1, 0 and -1 would explain almost any small total."""
    weights = weighting.weights_of(plan, plan.columns(Role.DATA))
    return weights is not None and bool(np.isin(np.nan_to_num(weights), (-1, 0, 1)).all())


def _weights_are_shares(plan: Plan) -> bool:
    """They add up to 1 or to 100, and stand over ratings that do nothing of the kind."""
    columns = plan.columns(Role.DATA)
    weights = weighting.weights_of(plan, columns)
    if weights is None or len(columns) < _FEWEST_LINES or not (weights > 0).all():
        return False
    ratings = np.nan_to_num(sums.matrix(plan, columns))
    whole = 100 if weights.sum() > 10 else 1
    are_shares = abs(weights.sum() - whole) < whole / 1000
    others_are_not = (np.abs(ratings.sum(axis=1) - whole) > whole / 4).all()
    return bool(are_shares and others_are_not and ratings.max() <= sums.TOP_RATING)
