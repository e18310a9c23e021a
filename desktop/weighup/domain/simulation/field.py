"""The candidates in the running, arranged for quick and exact simulation.

Candidates that must tie in every draw run as one runner, so that ties are exact although the
draws are in float32. All other runners tie with probability zero.
"""

from dataclasses import dataclass

import numpy as np

from weighup.domain.arrays import Bools, Floats, Ints
from weighup.domain.decision import Sureness
from weighup.domain.ranking import Ranking
from weighup.domain.simulation.priorities import uniforms


@dataclass(frozen=True)
class Field:
    """Runners are in the ranking's order, and their shares are relative to the leader's."""

    rows: Ints  # the candidates, best first
    runner_of: Ints  # for each of those, its runner
    sizes: Ints  # how many candidates each runner stands for
    middles: Floats  # (runners, characteristics that count)
    reaches: Floats  # the same shape: how far a share may lie to either side of its middle
    unsure: Bools  # which runners have any reach
    weights_are_positive: bool

    def luck(self, rng: np.random.Generator, runners: Ints, weights: Floats) -> Floats:
        """What the unknowns add for each of `runners`, under its own row of `weights`."""
        swings = uniforms(rng, *weights.shape)
        swings -= np.float32(0.5)
        swings *= self.reaches[runners]
        result: Floats = 2 * np.einsum("ij,ij->i", swings, weights)
        return result

    def merits(self, rng: np.random.Generator, weights: Floats) -> Floats:
        """(runners, draws) merits under (characteristics, draws) weights, unknowns drawn too."""
        merits = self.middles @ weights
        for column in np.flatnonzero(self.reaches.any(axis=0)):
            runners = np.flatnonzero(self.reaches[:, column])
            swings = uniforms(rng, len(runners), weights.shape[1])
            swings -= np.float32(0.5)
            swings *= weights[column]
            swings *= 2 * self.reaches[runners, column, None]
            merits[runners] += swings
        return merits


def field_of(ranking: Ranking, rows: Ints) -> Field:
    counted = ranking.counted
    middles = ranking.shares(rows)[:, counted]
    middles -= middles[0]
    position = np.full(len(ranking.running), -1)
    position[rows] = np.arange(len(rows))
    reaches = np.zeros(middles.shape, dtype=np.float32)
    doubts = ranking.doubts
    here = position[doubts.rows] >= 0
    cells = position[doubts.rows[here]], np.searchsorted(counted, doubts.columns[here])
    reaches[cells] = (doubts.high - doubts.low)[here] / 2
    firsts, runner_of = _runners(ranking, rows, middles, cells[0])
    middles = np.clip(middles, -1e15, 1e15, out=middles).astype(np.float32)
    reaches = reaches[firsts]
    return Field(
        rows,
        runner_of,
        np.bincount(runner_of),
        np.ascontiguousarray(middles[firsts]),
        reaches,
        np.count_nonzero(reaches, axis=1) > 0,
        ranking.model is None,
    )


def _runners(ranking: Ranking, rows: Ints, middles: Floats, unsure: Ints) -> tuple[Ints, Ints]:
    """The first candidate of each runner, and each candidate's runner."""
    ranks = ranking.ranks[rows]
    alone = np.zeros(len(rows), dtype=int)
    alone[unsure] = unsure + 1
    twins = np.zeros(len(rows))
    if ranking.model or ranking.decision.sureness is not Sureness.EXACT:
        # Only like shares give like sums under weights that are picked at random.
        probe = 1 + np.random.default_rng(0).random(middles.shape[1])
        tied = np.flatnonzero(np.bincount(ranks)[ranks] > 1)
        twins[tied] = (np.round(middles[tied], 11) * probe).sum(axis=1)
    order = np.lexsort((twins, alone, ranks))
    keys = np.column_stack([ranks, alone, twins])[order]
    starts = np.r_[True, (keys[1:] != keys[:-1]).any(axis=1)]
    runner_of = np.empty(len(rows), dtype=int)
    runner_of[order] = np.cumsum(starts) - 1
    return order[starts], runner_of
