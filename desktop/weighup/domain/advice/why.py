"""Why one candidate is ahead of another, and what in the table pulls no weight."""

from typing import NamedTuple

import numpy as np

from weighup.domain.advice.beaten import Comparison
from weighup.domain.arrays import ratio
from weighup.domain.ranking import Ranking
from weighup.domain.words import listed, short

SHOWN = 12  # candidates that are discussed one by one


class Reason(NamedTuple):
    column: int
    name: str
    leader_has: str
    rival_has: str
    margin: float  # in the leader's favour; 0 where the two are level


class Duel(NamedTuple):
    """Franklin's two columns: what speaks for each, largest first, and what cancels out."""

    leader: int
    rival: int
    for_leader: list[Reason]
    for_rival: list[Reason]
    shared: list[Reason]
    sentence: str


def duel(ranking: Ranking, rival: int) -> Duel:
    leader = ranking.leader
    ours, theirs = ranking.contributions(np.array([leader, rival]))
    margins = np.where(np.abs(ours - theirs) > ranking.tolerance, ours - theirs, 0)
    reasons = [
        Reason(
            int(n),
            ranking.columns[n].name,
            _has(ranking, leader, n),
            _has(ranking, rival, n),
            float(margins[n]),
        )
        for n in np.argsort(-np.abs(margins), kind="stable")
        if ranking.worth[n]
    ]
    pros, cons = [r for r in reasons if r.margin > 0], [r for r in reasons if r.margin < 0]
    clauses = [
        f"{ranking.name(row)} is ahead on {listed([reason.name for reason in side])}"
        for row, side in ((leader, pros), (rival, cons))
        if side
    ]
    level = f"{ranking.name(leader)} and {ranking.name(rival)} are level on everything"
    return Duel(
        leader,
        rival,
        pros,
        cons,
        [r for r in reasons if not r.margin],
        f"{'; '.join(clauses) or level}.",
    )


def _has(ranking: Ranking, row: int, position: int) -> str:
    column = ranking.columns[position]
    return column.text(row).strip(" ?") or ("no" if column.values.low[row] == 0 else "unknown")


def beaten(ranking: Ranking) -> dict[int, int]:
    """The candidates shown that another beats on everything, each with the best that does."""
    comparison, shown = Comparison(ranking), ranking.order[:SHOWN]
    betters = {int(row): comparison.better_than(row, shown) for row in shown}
    return {row: int(rows[0]) for row, rows in betters.items() if len(rows)}


def idle(ranking: Ranking) -> list[int]:
    """The characteristics on which all in the running are alike."""
    unsure = set(np.unique(ranking.doubts.columns))
    return [
        int(n)
        for n in ranking.counted
        if n not in unsure and not np.ptp(ranking.column_shares(n)[ranking.order])
    ]


def about_idle(ranking: Ranking, columns: list[int]) -> str:
    names, verb = (
        listed([ranking.columns[n].name for n in columns]),
        "make" if len(columns) > 1 else "makes",
    )
    return f"{names} {verb} no difference: all are alike there."


def doubled(ranking: Ranking) -> list[tuple[int, int]]:
    """Pairs of characteristics that rise and fall together by more than chance would have it."""
    counted = ranking.counted
    shares = ranking.shares(np.flatnonzero(ranking.running)[:: len(ranking.order) // 3000 + 1])[
        :, counted
    ]
    if len(shares) < 4 or ranking.model:  # a learned scorer allows for such overlap by itself
        return []
    centred = shares - shares[0]
    centred -= centred.mean(axis=0)
    standard = ratio(centred, np.linalg.norm(centred, axis=0))
    # Two columns of few distinct values agree easily, so they need more candidates to show it.
    varied = np.array([len(np.unique(column)) > 2 or len(column) >= 10 for column in shares.T])
    alike = np.triu(standard.T @ standard, 1) * np.outer(varied, varied)
    pairs = np.argwhere(alike >= max(0.9, np.tanh(4 / np.sqrt(len(shares) - 3))))
    pairs = pairs[np.argsort(-alike[tuple(pairs.T)], kind="stable")[:3]]
    return [(int(counted[a]), int(counted[b])) for a, b in pairs]


def remarks(ranking: Ranking) -> list[str]:
    names = [short(column.name) for column in ranking.columns]
    losers: dict[int, list[str]] = {}
    for row, better in beaten(ranking).items():
        losers.setdefault(better, []).append(ranking.names[row])
    sentences = [
        f"{ranking.name(better)} beats or matches {listed(rows)} on everything."
        for better, rows in losers.items()
    ]
    if same := idle(ranking):
        sentences.append(about_idle(ranking, same))
    return sentences + [
        f"{names[a]} and {names[b]} rise and fall together, so they may count one thing twice."
        for a, b in doubled(ranking)
    ]
