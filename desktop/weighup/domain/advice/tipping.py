"""Tipping points: the least change to one value, or one weight, that puts a rival first."""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from weighup.domain.advice.catching_up import least_move, rounded_on
from weighup.domain.characteristics import Kind
from weighup.domain.decision import Method
from weighup.domain.edits import Edit, Restate
from weighup.domain.gestures import put_entry
from weighup.domain.ranking import Ranking
from weighup.domain.words import figure, magnitude, short

_MOST = 5  # of each sort
_LARGEST_FACTOR = 100  # by which a weight may grow


class Tip(NamedTuple):
    column: int
    typed: str  # what to type in the cell, or as the weight
    value: float  # the same as a number
    effort: float  # for putting the nearest first
    condition: str  # `at £46 less Rent (£1,054)`
    edit: Edit
    step: float = 0  # toward the present value, by which `value` was rounded; 0 for a word
    of_weight: bool = False
    sentence: str = ""


def tipping(ranking: Ranking, rival: int) -> Generator[None, None, list[Tip]]:
    """Each is tried out on the real ranking, and kept only if the rival does come first."""
    if ranking.ranks[rival] <= 1:
        return []
    values, weights, tips = [], [], []
    for n in ranking.counted:
        yield None
        if not ranking.decision.pros_and_cons:  # a reason cannot change sides
            values.append((_amount if ranking.scales[n].has_ends else _word)(ranking, rival, n))
        if not ranking.model and ranking.method is not Method.UNIT:
            weights.append(_weight(ranking, rival, n))
    for group in values, weights:
        for tip in sorted(filter(None, group), key=lambda tip: tip.effort)[:_MOST]:
            yield None
            after = ranking.after(tip.edit)
            if after.ranks[rival] == 1 and _kinds(after) == _kinds(ranking):
                verb = "draws level" if (after.ranks == 1).sum() > 1 else "wins"
                tips.append(tip._replace(sentence=f"{ranking.name(rival)} {verb} {tip.condition}."))
    return tips


def _kinds(ranking: Ranking) -> list[Kind]:
    """A value that makes numbers look like ratings wins by a misreading, and is no tip."""
    return [scale.kind for scale in ranking.scales]


def _amount(ranking: Ranking, rival: int, n: int) -> Tip | None:
    if not (move := least_move(ranking, rival, n)):
        return None
    column, scale = ranking.columns[n], ranking.scales[n]
    typed, way = column.notation.show(move.value), column.more_or_less(move.step < 0)
    is_known = column.values.low[rival] == column.values.high[rival]
    if is_known and column.shows_unit and scale.kind is Kind.MEASUREMENT:
        distance = column.notation.show_amount(abs(move.value - move.start), 9)
        condition = f"at {distance} {way} {short(column.name)} ({typed})"
    else:
        condition = f"with {short(column.name)} at {typed} or {way}"
    effort = float(np.ptp(scale.share(np.array([move.start, move.value]))))
    edit = put_entry(ranking.decision, rival, n, typed)
    return Tip(n, typed, move.value, effort, condition, edit, move.step)


def _word(ranking: Ranking, rival: int, n: int) -> Tip | None:
    column, scale = ranking.columns[n], ranking.scales[n]
    shares = column.placed_words
    if scale.kind is Kind.YES_NO:
        yes, no = column.yes_and_no
        shares = {yes: float(scale.best == 1), no: float(scale.best == 0)}
    now = float(ranking.column_shares(n)[rival])
    gap = ranking.merit[ranking.leader] - ranking.merit[rival] - ranking.tolerance
    enough = {w: abs(s - now) for w, s in shares.items() if ranking.worth[n] * (s - now) >= gap}
    if not enough:
        return None
    word = min(enough, key=enough.__getitem__)
    condition = f"with “{short(word) or 'no'}” for {short(column.name)}"
    edit = put_entry(ranking.decision, rival, n, word)
    return Tip(n, word, shares[word], enough[word], condition, edit)


def _weight(ranking: Ranking, rival: int, n: int) -> Tip | None:
    shares, leader = ranking.column_shares(n), ranking.leader
    edge = float(ranking.worth[n] * (shares[rival] - shares[leader]))
    if abs(edge) <= ranking.tolerance:
        return None
    exact = 1 + float(ranking.merit[leader] - ranking.merit[rival]) / edge
    if not -1e-9 <= exact <= _LARGEST_FACTOR:
        return None
    step = math.copysign(min(10.0 ** magnitude(exact - 1), 0.1 if exact > 1 else 0.01), edge)
    factor = max(0.0, rounded_on(exact, step))
    stated, mark = ranking.decision.characteristics[n], ranking.decision.mark
    weight = stated.weight * factor
    mattered = f"mattered {figure(factor, mark, 9)} times as much" if factor else "did not matter"
    return Tip(
        column=n,
        typed=figure(weight, mark, 12),
        value=weight,
        effort=abs(math.log(max(factor, 1 / _LARGEST_FACTOR))),
        condition=f"if {short(stated.name)} {mattered}",
        edit=Restate(n, {"weight": weight}),
        step=-step * stated.weight,
        of_weight=True,
    )
