"""Automatic ends move with the candidates. This finds the cases where that changes the answer."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from weighup.domain.advice.beaten import Comparison
from weighup.domain.arrays import Bools, Ints, extent
from weighup.domain.decision import Kind
from weighup.domain.edits import Together
from weighup.domain.gestures import fix_scale
from weighup.domain.notices import Fix, Notice, Place
from weighup.domain.ranking import Ranking, rank
from weighup.domain.scales import Scale
from weighup.domain.words import listed

_MOST_SEARCHES = 2000  # for a beaten candidate's better; only huge, narrow tables come near


class Dependence(NamedTuple):
    """The lead rests on ends that only beaten candidates set."""

    columns: list[int]
    rival: int  # who would lead, or share the lead, without them
    is_level: bool
    beaten: list[int]  # a few of them


def dependence(ranking: Ranking) -> Dependence | None:
    """Adding a beaten candidate leaves the unbeaten as they were. So if every clear verdict agrees
    with the ranking of the unbeaten alone, no such candidate can turn one into another.
    """
    if not ranking.is_contest or not (beaten := _beaten_end_setters(ranking)).any():
        return None
    candidates = ranking.decision.candidates
    without = rank(
        replace(ranking.decision, candidates=replace(candidates, aside=candidates.aside | beaten)),
        ranking.method,
    )
    rivals = [
        int(row) for row in without.order[:2] if without.ranks[row] == 1 and row != ranking.leader
    ]
    moved = _moved(ranking.scales, without.scales, ranking.worth != 0)
    if not (rivals and moved):
        return None
    is_level = bool(without.ranks[ranking.leader] == 1)
    return Dependence(moved, rivals[0], is_level, np.flatnonzero(beaten)[:4].tolist())


def _beaten_end_setters(ranking: Ranking) -> Bools:
    """Enough of the beaten candidates that the worst values left are those of unbeaten ones."""
    beaten, unbeaten = np.zeros((2, len(ranking.running)), dtype=bool)
    comparison, left, searches = Comparison(ranking), ranking.order, 0
    for n in ranking.counted:
        if ranking.scales[n].kind not in (Kind.MEASUREMENT, Kind.RATING):
            continue
        low, high, _ = ranking.columns[n].values
        for values in low, -high:
            while searches < _MOST_SEARCHES and not np.isnan(values[left]).all():
                row = left[np.nanargmin(values[left])]
                if unbeaten[row] or not len(betters := comparison.better_than(row, left)):
                    unbeaten[row] = True
                    break
                beaten[comparison.worse_than(betters[0], left)] = True
                left, searches = left[~beaten[left]], searches + 1
    return beaten


def _moved(before: list[Scale], after: list[Scale], counts: Bools) -> list[int]:
    pairs = enumerate(zip(before, after, strict=True))
    return [
        n
        for n, (a, b) in pairs
        if counts[n] and b.counts and (a.kind, a.low, a.high) != (b.kind, b.low, b.high)
    ]


def reordering(before: Ranking, after: Ranking) -> Notice | None:
    """A notice if an edit reordered candidates that it did not touch, by moving an end."""
    if (
        before.model
        or after.model
        or not before.is_contest
        or not np.array_equal(before.weights, after.weights)
    ):
        return None
    # While its first values are being typed, a characteristic has no ends worth keeping.
    had_ends = [np.subtract(*extent(*column.values[:2])) < 0 for column in before.columns]
    moved = _moved(before.scales, after.scales, (after.weights != 0) & had_ends)
    if not moved or any(
        _ends_as_typed(before, n) != _ends_as_typed(after, n) for n in range(len(after.columns))
    ):
        return None
    then, now = _untouched(before, after)
    order = np.argsort(before.ranks[then], kind="stable")
    steps = np.diff(before.ranks[then][order]), np.diff(after.ranks[now][order])
    if not len(swaps := np.flatnonzero(np.sign(steps[0]) != np.sign(steps[1]))):
        return None
    pair = listed([after.names[row] for row in now[order][swaps[0] : swaps[0] + 2]])
    names = listed([after.columns[n].name for n in moved])
    keep = Together([fix_scale(before.columns[n], n, before.scales[n]) for n in moved])
    return Notice(
        f"That moved the ends of {names}, which reordered {pair}.",
        Place(None, moved[0]),
        [Fix("Keep the former ends", keep)],
        is_problem=True,
    )


def _ends_as_typed(ranking: Ranking, column: int) -> tuple[object, ...]:
    stated = ranking.decision.characteristics[column]
    return stated.name, stated.kind, stated.better, stated.worst, stated.best, stated.words


def _untouched(before: Ranking, after: Ranking) -> tuple[Ints, Ints]:
    """The rows, before and after, of those in the running whose values are as they were."""
    if before.names is after.names:
        then = now = np.flatnonzero(before.running & after.running)
    else:
        rows = dict(zip(before.names, range(len(before.names)), strict=True))
        pairs = [
            (rows[after.names[row]], row)
            for row in after.order.tolist()
            if after.names[row] in rows
        ]
        then, now = np.array(pairs, dtype=int).reshape(-1, 2).T
    same = before.running[then]
    for old, new in zip(before.columns, after.columns, strict=True):
        if old.cells is not new.cells:
            same &= (old.cells.texts[then] == new.cells.texts[now]) & (
                np.nan_to_num(old.cells.first[then]) == np.nan_to_num(new.cells.first[now])
            )
    return then[same], now[same]
