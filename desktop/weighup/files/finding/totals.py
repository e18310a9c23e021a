"""Holding our scores against the sheet's own totals."""

from dataclasses import replace

import numpy as np

from weighup.domain.arrays import Floats, extent
from weighup.domain.decision import Better, Decision, Kind
from weighup.domain.directions import guess_direction
from weighup.domain.notices import Notice, Place
from weighup.domain.ranking import Ranking, rank
from weighup.domain.scales import rating_scale, usual_scale
from weighup.domain.values.notation import Family
from weighup.domain.values.units import NO_UNIT, PERCENT
from weighup.domain.words import counted, figure
from weighup.files.finding import labels, sums
from weighup.files.finding.plan import LISTED, Plan, Role

_MOST_NAMED = 3


def with_totals(decision: Decision, plan: Plan) -> tuple[Decision, list[Notice]]:
    """The decision, scored as the sheet scores it if its totals show how; and how they compare."""
    rows, owned = plan.rows(*LISTED), labels.owners(plan)
    lines = [c for c in plan.columns(Role.TOTAL).tolist() if c not in owned][:8]
    sources = {line: labels.sources_along(plan.T, line, rows) for line in lines}
    totals = {line: sums.numbers_of(plan.grid.take(sources[line], line)) for line in lines}
    totals = {line: numbers for line, numbers in totals.items() if not np.isnan(numbers).all()}
    if not totals:
        return decision, []
    ranking = rank(decision)
    values = np.column_stack([column.values.middle for column in ranking.columns])
    weights = ranking.weights * [
        -1 if c.better is Better.LOWER else 1 for c in decision.characteristics
    ]
    found = {line: sums.agreement(values, weights, numbers) for line, numbers in totals.items()}
    line = max(found, key=lambda each: (found[each].share, found[each].factor == 1))
    where = f"the sheet’s own totals in {plan.grid.T.line_name(line)}"
    if found[line].share < 0.5 or not _are_ratings(ranking):
        return decision, [
            Notice(f"Our scores are worked out differently from {where}, which are not counted.")
        ]
    decision = _as_ratings(ranking, found[line].factor)
    slips = np.flatnonzero(found[line].stated & ~found[line].agrees)
    sums_ = np.nan_to_num(values) @ weights * found[line].factor
    notices = [
        Notice(
            f"The sheet’s total for {ranking.name(row)} in "
            f"{plan.grid.address(sources[line][row], line)} is "
            f"{figure(totals[line][row], decision.mark, 6)}, but its cells add up to "
            f"{figure(sums_[row], decision.mark, 6)}. "
            "The sheet’s formula may have a slip.",
            Place(int(row), None),
            is_problem=True,
        )
        for row in slips[:_MOST_NAMED]
    ]
    more = f", but for {counted(len(slips), 'candidate')}" if len(slips) else ""
    return decision, [
        *notices,
        Notice(f"{_comparison(rank(decision), sums_, values, where)}{more}."),
    ]


def _comparison(ranking: Ranking, sums_: Floats, values: Floats, where: str) -> str:
    gaps = ranking.scores - sums_
    is_whole = ~np.isnan(values[:, ranking.worth != 0]).any(axis=1)
    if np.allclose(gaps, 0, atol=1e-7):
        return f"Our scores match {where}"
    if np.allclose(gaps[is_whole], 0, atol=1e-7):
        return (
            f"Our scores match {where}, except that an unknown cell counts at the middle "
            "here and as 0 there"
        )
    if np.allclose(gaps, gaps[0]):
        return (
            f"Our scores give the same order and gaps as {where}; a negative weight shifts them all"
        )
    return f"Our scores put each characteristic on one scale, so they differ from {where}"


def _are_ratings(ranking: Ranking) -> bool:
    """Rent plus bills is a sum too, but of things of which less is better."""
    counted_ = [ranking.columns[n] for n in np.flatnonzero(ranking.weights)]
    if not counted_ or any(
        c.notation.unit not in (NO_UNIT, PERCENT) or c.notation.family is Family.DATES
        for c in counted_
    ):
        return False
    costs = sum(guess_direction(column.name) is Better.LOWER for column in counted_)
    return (
        bool(usual_scale(*_extent(ranking)))
        or len(set(ranking.weights)) > 1
        or costs < len(counted_) / 2
    )


def _extent(ranking: Ranking) -> tuple[float, float]:
    values = np.concatenate(
        [ranking.columns[n].values.middle for n in np.flatnonzero(ranking.weights)]
    )
    return extent(values, values)


def _as_ratings(ranking: Ranking, factor: float) -> Decision:
    """Weights scaled as the totals are, and bare numbers made ratings on one scale."""
    numeric = [
        n
        for n in np.flatnonzero(ranking.weights)
        if ranking.columns[n].notation.family is Family.NUMBERS
    ]
    kinds = {ranking.scales[n].kind for n in numeric}
    low, high = rating_scale(*_extent(ranking))
    characteristics = [
        replace(c, weight=float(f"{c.weight * factor:.15g}"))
        for c in ranking.decision.characteristics
    ]
    for n in numeric if Kind.MEASUREMENT in kinds else ():
        ends = [ranking.columns[n].notation.show(end) for end in (low, high)]
        worst, best = ends[::-1] if characteristics[n].better is Better.LOWER else ends
        characteristics[n] = replace(characteristics[n], kind=Kind.RATING, worst=worst, best=best)
    return replace(ranking.decision, characteristics=tuple(characteristics))
