"""Tipping points: the least change to one value, or one weight, that puts a rival first."""

import math
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import extent, ratio
from weighup.domain.decision import Kind, Method, Part
from weighup.domain.edits import Edit, Restate, applied
from weighup.domain.gestures import put_entries
from weighup.domain.ranking import Ranking, rank
from weighup.domain.values.notation import Family
from weighup.domain.values.units import is_money
from weighup.domain.words import figure, short

_MOST = 5  # of each sort
_FURTHEST = 3  # spans of its scale that a measurement is allowed to move


class Tip(NamedTuple):
    column: int
    of_weight: bool
    typed: str  # what to type in the cell, or as the weight
    value: float  # the same as a number
    step: float  # toward the present value, by which `value` was rounded; 0 for a word
    effort: float  # for putting the nearest first
    condition: str  # `at £46 less Rent (£1,054)`
    edit: Edit
    sentence: str = ""


def tipping(ranking: Ranking, rival: int) -> Generator[None, None, list[Tip]]:
    """Each is tried out on the real ranking, and kept only if the rival does come first."""
    if ranking.ranks[rival] <= 1:
        return []
    counted = ranking.counted
    values: list[Tip] = []
    for n in counted:
        yield None
        if not ranking.decision.pros_and_cons:  # a reason cannot change sides
            values += _value_tips(ranking, rival, n)
    weights = (
        []
        if ranking.model or ranking.method is Method.UNIT
        else [t for n in counted for t in _weight_tips(ranking, rival, n)]
    )
    tips = []
    for group in values, weights:
        for tip in sorted(group, key=lambda tip: tip.effort)[:_MOST]:
            yield None
            after = rank(applied(tip.edit, ranking.decision), ranking.method)
            if after.ranks[rival] == 1:
                verb = "draws level" if (after.ranks == 1).sum() > 1 else "wins"
                tips.append(tip._replace(sentence=f"{ranking.name(rival)} {verb} {tip.condition}."))
    return tips


def _value_tips(ranking: Ranking, rival: int, n: int) -> Iterator[Tip]:
    column, scale, name = ranking.columns[n], ranking.scales[n], short(ranking.columns[n].name)
    now = float(ranking.column_shares(n)[rival])

    def tip(typed: str, value: float, step: float, share: float, condition: str) -> Tip:
        edit = put_entries(ranking.decision, Part.CANDIDATES, n, np.array([rival]), [typed])
        return Tip(n, False, typed, value, step, abs(share - now), condition, edit)

    if scale.kind in (Kind.YES_NO, Kind.CHOICE):
        gap = ranking.merit[ranking.leader] - ranking.merit[rival] - ranking.tolerance
        enough = [
            (abs(s - now), s, word)
            for word, s in _words(ranking, n).items()
            if ranking.worth[n] * (s - now) >= gap
        ]
        for _, share, word in sorted(enough)[:1]:
            yield tip(word, share, 0, share, f"if its {name} is “{short(word) or 'no'}”")
    elif found := _least_value(ranking, rival, n):
        value, step, start = found
        typed, is_known = (
            column.notation.show(value),
            column.values.low[rival] == column.values.high[rival],
        )
        way = ("later", "earlier") if column.notation.family is Family.DATES else ("more", "less")
        condition = f"if its {name} is {typed} or {way[step > 0]}"
        has_unit = column.notation.look.prefix or column.notation.look.suffix
        if is_known and has_unit and scale.kind is Kind.MEASUREMENT:
            condition = (
                f"at {column.notation.show_amount(abs(value - start), 9)} "
                f"{way[step > 0]} {name} ({typed})"
            )
        yield tip(typed, value, step, float(scale.share(np.array(value))), condition)


def _words(ranking: Ranking, n: int) -> dict[str, float]:
    column, scale = ranking.columns[n], ranking.scales[n]
    if scale.kind is Kind.CHOICE:
        return {
            column.words.written.get(w, w): s
            for w, s in column.characteristic.words.items()
            if s is not None
        }
    yes, no = column.yes_and_no
    return {yes: float(scale.best == 1), no: float(scale.best == 0)}


def _least_value(ranking: Ranking, rival: int, n: int) -> tuple[float, float, float] | None:
    """The nearest round value at which the rival catches up, its rounding step, and the start."""
    column, scale = ranking.columns[n], ranking.scales[n]
    span = scale.best - scale.worst
    start = scale.worst + float(ranking.column_shares(n)[rival]) * span
    way = math.copysign(1, span * ranking.worth[n])
    limit = start + way * abs(span) * _FURTHEST
    if scale.kind is Kind.RATING:
        limit = scale.high if way > 0 else scale.low
    elif extent(*column.values[:2])[0] >= 0:
        limit = max(limit, 0)
    catches_up = _catches_up(ranking, rival, n)
    if (limit - start) * way <= 0 or not catches_up(limit):
        return None
    near, far = start, limit
    if catches_up(near):  # merely pinning down a range that set an end can be enough
        near = float(
            np.minimum(way * column.values.low[rival], way * column.values.high[rival]) * way
        )
        if math.isnan(near) or catches_up(near):
            return None
    for _ in range(60):
        middle = (near + far) / 2
        near, far = (near, middle) if catches_up(middle) else (middle, far)
    step = (
        1.0
        if column.notation.family is Family.DATES
        else min(1.0, _second_digit(max(abs(far - start), abs(span) * 1e-6)))
    )
    if scale.kind is Kind.RATING:
        step = max(step, _second_digit(abs(span)) / 10)
    if is_money(column.notation.unit) and abs(far - start) >= 2:
        step = 1.0
    value = way * math.ceil(way * far / step - 1e-6) * step
    return float(f"{value:.12g}"), step * -way, start


def _catches_up(ranking: Ranking, rival: int, n: int) -> Callable[[float], bool]:
    """Whether the rival is level with the leader at a value, allowing for the ends it moves."""
    column, scale, leader = ranking.columns[n], ranking.scales[n], ranking.leader
    others = ranking.order[ranking.order != rival]
    least, most = extent(column.values.low[others], column.values.high[others])
    shares, leaders_value = ranking.column_shares(n), column.values.middle[leader]
    rest = (
        ranking.merit[rival]
        - ranking.merit[leader]
        - ranking.worth[n] * (shares[rival] - shares[leader])
    )

    def catches_up(value: float) -> bool:
        moved = (
            scale if ranking.model else scale.around(np.fmin(least, value), np.fmax(most, value))
        )
        own, leaders = moved.share(np.array([value, leaders_value]))
        gap = own - (shares[leader] if np.isnan(leaders) else leaders)
        return bool(rest + ranking.worth[n] * gap >= -ranking.tolerance / 2)

    return catches_up


def _second_digit(number: float) -> float:
    return float(10.0 ** (math.floor(math.log10(number)) - 1))


def _weight_tips(ranking: Ranking, rival: int, n: int) -> Iterator[Tip]:
    shares, leader = ranking.column_shares(n), ranking.leader
    edge = ranking.worth[n] * (shares[rival] - shares[leader])
    if abs(edge) <= ranking.tolerance:
        return
    exact = 1 + float(ratio(ranking.merit[leader] - ranking.merit[rival], edge))
    if not -1e-9 <= exact <= 100:
        return
    way, step = (
        math.copysign(1, edge),
        min(_second_digit(abs(exact - 1)) * 10, 0.1 if exact > 1 else 0.01),
    )
    factor = float(f"{max(way * math.ceil(way * exact / step - 1e-6) * step, 0):.12g}")
    name, mark = short(ranking.columns[n].name), ranking.decision.mark
    stated = ranking.decision.characteristics[n].weight
    weight = stated * factor
    condition = (
        f"if {name} mattered {figure(factor, mark, 9)} times as much"
        if factor
        else f"if {name} did not matter"
    )
    effort = abs(math.log(max(factor, 0.01)))
    yield Tip(
        n,
        True,
        figure(weight, mark, 12),
        weight,
        -way * step * stated,
        effort,
        condition,
        Restate(n, {"weight": weight}),
    )
