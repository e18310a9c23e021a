"""Beyond the chance of being best: the safest choice, split votes, and what a win would take."""

from typing import NamedTuple

import numpy as np

from weighup.domain.simulation.chances import Chances
from weighup.domain.simulation.field import field_of
from weighup.domain.simulation.priorities import Priorities
from weighup.domain.words import listed, percent

BAD_CASE = 0.95  # the regret that is passed one time in twenty
_DRAWS = 4000
_CONTENDERS = 60


class Safest(NamedTuple):
    row: int
    sentence: str


def bad_case_regrets(chances: Chances, priorities: Priorities, seed: int) -> dict[int, float]:
    """For the top scorers and the likeliest winners.

    The top scorer nearly always has the least mean regret, so safety is judged on bad cases.
    """
    ranking, rng = chances.ranking, np.random.default_rng(seed)
    likely = np.argsort(-chances.best[ranking.order], kind="stable")[: 3 * _CONTENDERS]
    rows = ranking.order[np.union1d(likely, np.arange(min(_CONTENDERS, len(ranking.order))))]
    field = field_of(ranking, rows)
    merits = field.merits(rng, priorities(rng, _DRAWS))
    regrets = np.quantile(merits.max(axis=0) - merits, BAD_CASE, axis=1)
    return dict(zip(rows.tolist(), regrets[field.runner_of].tolist(), strict=True))


def safest(chances: Chances, regrets: dict[int, float]) -> Safest | None:
    """The candidate that falls least far short in a bad case, if that is clearly not the leader."""
    ranking, row = chances.ranking, min(regrets, key=regrets.__getitem__)
    if regrets[row] >= 0.93 * regrets[ranking.leader]:
        return None
    own, leaders = (ranking.show_points(regrets[each]) for each in (row, ranking.leader))
    return Safest(
        row,
        f"{ranking.name(row)} is the safest choice: if your weights prove wrong it may fall "
        f"{own} short of the "
        f"best, and {ranking.name(ranking.leader)} {leaders}.",
    )


def split_vote(chances: Chances) -> str:
    """Why the top scorer is not the likeliest best; blank if it is."""
    ranking, likeliest = chances.ranking, chances.likeliest
    leader = ranking.leader
    if (
        ranking.ranks[likeliest] == 1
        or chances.best[likeliest] - chances.best[leader] <= 2 * chances.margin
    ):
        return ""
    rivals = ranking.order[1:][chances.best[ranking.order[1:]] > 0][:2000]
    distances = np.abs(
        ranking.contributions(rivals) - ranking.contributions(ranking.order[:1])
    ).sum(axis=1)
    alike = rivals[distances < distances[rivals == likeliest].max(initial=0) / 3]
    opening = f"{ranking.name(likeliest)} is best more often than {ranking.name(leader)}"
    together = chances.best[leader] + chances.best[alike].sum()
    if together > chances.best[likeliest]:
        names = listed([ranking.names[row] for row in alike])
        return (
            f"{opening}, which shares its wins with the very similar {names}: together they "
            f"have {percent(together)}."
        )
    return (
        f"{opening}, which is more of an all-rounder: it does better on the whole, but "
        "is less often top."
    )


def beliefs(chances: Chances, row: int) -> str:
    """What one would have to believe for a candidate to win."""
    ranking = chances.ranking
    name = ranking.name(row)
    if not ranking.running[row]:
        return f"{name} is out of the running: {ranking.why_out(row)}."
    if not chances.best[row]:
        return f"{name} won under none of the {chances.draws:,} sets of priorities that were tried."
    shifts = (chances.winning_weights[row] - chances.mean_weights) / np.abs(
        chances.mean_weights
    ).sum()
    order, notable = np.argsort(-shifts), 0.12 / len(ranking.counted)
    more = [ranking.columns[n].name for n in order[:2] if shifts[n] > notable]
    less = [ranking.columns[n].name for n in order[::-1][:2] if shifts[n] < -notable]
    clauses = [
        f"{way} about {listed(names)}" for way, names in (("more", more), ("less", less)) if names
    ]
    if clauses:
        return f"{name} wins if you care {', and '.join(clauses)}."
    luck = "" if row == ranking.leader else ", when the unknowns fall its way"
    return f"{name} wins with priorities much like yours{luck if len(ranking.doubts.rows) else ''}."
