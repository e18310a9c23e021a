"""The search for the nearest round value at which a rival catches up with the leader."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import extent
from weighup.domain.columns import Column
from weighup.domain.ranking import Ranking
from weighup.domain.scales import Scale
from weighup.domain.values.notation import Family
from weighup.domain.values.units import is_money
from weighup.domain.words import magnitude

_FURTHEST = 3  # spans of its scale that a measurement is allowed to move
_HALVINGS = 60


class Move(NamedTuple):
    start: float
    value: float
    step: float  # back toward the start; one such step less is not enough


def least_move(ranking: Ranking, rival: int, n: int) -> Move | None:
    """None if no change to this one value of the rival's would do."""
    column, scale = ranking.columns[n], ranking.scales[n]
    span = scale.best - scale.worst
    start = scale.worst + float(ranking.column_shares(n)[rival]) * span
    way = math.copysign(1, span * ranking.worth[n])
    near, far = start, _furthest(column, scale, start, way)
    catches_up = _catches_up(ranking, rival, n)
    if (far - near) * way <= 0 or not catches_up(far):
        return None
    if catches_up(near):  # merely pinning down a range that set an end can be enough
        near = float((column.values.low if way > 0 else column.values.high)[rival])
        if math.isnan(near) or catches_up(near):
            return None
    for _ in range(_HALVINGS):
        middle = (near + far) / 2
        near, far = (near, middle) if catches_up(middle) else (middle, far)
    step = way * _round_step(column, scale, abs(far - start))
    return Move(start, rounded_on(far, step), -step)


def rounded_on(number: float, step: float) -> float:
    """The first multiple of `step` that is reached from `number`, going the way of `step`."""
    return float(f"{math.ceil(number / step - 1e-6) * step:.12g}")


def _furthest(column: Column, scale: Scale, start: float, way: float) -> float:
    if scale.is_rating:
        return scale.high if way > 0 else scale.low
    furthest = start + way * (scale.high - scale.low) * _FURTHEST
    least, _ = extent(column.values.low, column.values.high)
    return max(furthest, 0) if least >= 0 else furthest


def _round_step(column: Column, scale: Scale, distance: float) -> float:
    """Two digits of the distance, but no finer than people speak of such things."""
    notation, span = column.notation, scale.high - scale.low
    is_counted = not column.shows_unit and scale.high > 1  # no flat has 2.8 bedrooms
    is_whole = column.is_whole and (is_counted or span >= 10)
    if is_whole or notation.family is Family.DATES or (is_money(notation.unit) and distance >= 2):
        return 1.0
    step = min(1.0, 10.0 ** (magnitude(max(distance, span * 1e-6)) - 1))
    return max(step, 10.0 ** (magnitude(span) - 2)) if scale.is_rating else step


def _catches_up(ranking: Ranking, rival: int, n: int) -> Callable[[float], bool]:
    """Whether the rival is level with the leader at a value, allowing for the ends it moves."""
    column, scale, leader = ranking.columns[n], ranking.scales[n], ranking.leader
    worth, shares = ranking.worth[n], ranking.column_shares(n)
    others = ranking.order[ranking.order != rival]
    least, most = extent(column.values.low[others], column.values.high[others])
    leaders_value = column.values.middle[leader]
    elsewhere = (
        ranking.merit[rival] - ranking.merit[leader] - worth * (shares[rival] - shares[leader])
    )

    def catches_up(value: float) -> bool:
        ends = np.fmin(least, value), np.fmax(most, value)
        moved = scale if ranking.model else scale.around(*ends)
        own, leaders = moved.share(np.array([value, leaders_value]))
        edge = own - (shares[leader] if np.isnan(leaders) else leaders)
        return bool(elsewhere + worth * edge >= -ranking.tolerance / 2)

    return catches_up
