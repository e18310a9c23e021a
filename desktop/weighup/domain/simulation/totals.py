"""The races' tallies added up, and turned from runners' counts into candidates' chances."""

import numpy as np

from weighup.domain.arrays import Floats, ratio
from weighup.domain.ranking import Ranking
from weighup.domain.simulation.chances import Chances, Trace
from weighup.domain.simulation.field import Field
from weighup.domain.simulation.races import PLACES, Tally

_TRACED = 12  # candidates in the trace,
_WATCHED = 240  # chosen from so many of the best scores, as the likeliest are not yet known
_SPARSER = 1.1  # each moment comes this much later, which keeps the trace of a long run short


class Totals:
    """The sums of `Tally`, over every runner."""

    def __init__(self, ranking: Ranking, field: Field) -> None:
        self._ranking = ranking
        self._field = field
        runners, width = field.middles.shape
        self.draws = 0
        self.most_wins = 0  # of any one runner
        self._best = 0.0
        self._places = np.zeros((runners, PLACES), dtype=int)
        self._winning_weights = np.zeros((runners, width))
        self._weights = np.zeros(width)
        self._moments: list[tuple[int, Floats]] = []

    def add(self, draws: int, tally: Tally) -> None:
        self.draws += draws
        self._places[tally.runners] += tally.places
        self._winning_weights[tally.runners] += tally.winning_weights
        self._weights += tally.weights
        self._best += tally.best
        self.most_wins = max(self.most_wins, int(self._places[tally.runners, 0].max()))
        if not self._moments or self.draws > _SPARSER * self._moments[-1][0]:
            self._moments.append(self._moment())

    def chances(self, *, settled: bool) -> Chances:
        places = self._candidates_places()
        best = places[self._field.rows, 0]
        mean_weights = np.zeros(len(self._ranking.worth))
        mean_weights[self._ranking.counted] = self._weights / self.draws
        return Chances(
            ranking=self._ranking,
            draws=self.draws,
            places=places,
            regret=self._regret(best),
            winning_weights=self._mean_winning_weights(best),
            mean_weights=mean_weights,
            trace=self._trace(),
            settled=settled,
        )

    def _candidates_places(self) -> Floats:
        """(candidates, places) chances. Tied candidates split the places that they fill."""
        field = self._field
        by_runner = self._places / self.draws
        for size in np.unique(field.sizes[field.sizes > 1]):
            tied = field.sizes == size
            fills = np.triu(np.tri(PLACES, k=size - 1))  # from each place, it and those after it
            by_runner[tied] = by_runner[tied] @ fills / size
        shown = min(PLACES, len(field.rows))
        places = np.zeros((len(self._ranking.running), shown))
        places[field.rows] = by_runner[field.runner_of, :shown]
        return places

    def _regret(self, best: Floats) -> Floats:
        """(candidates,), given the chance of being best of each in the field."""
        field = self._field
        mean_merits = field.middles @ (self._weights / self.draws).astype(np.float32)
        shortfalls = np.maximum(self._best / self.draws - mean_merits, 0)
        regret = np.zeros(len(self._ranking.running))
        # Rounding must not leave any regret to one who always wins.
        regret[field.rows] = np.where(best < 1, shortfalls[field.runner_of], 0)
        return regret

    def _mean_winning_weights(self, best: Floats) -> Floats:
        """(candidates, characteristics), given the chance of being best of each in the field."""
        ranking, field = self._ranking, self._field
        winners = np.flatnonzero(best)
        runners = field.runner_of[winners]
        wins = self._places[runners, :1]
        means = np.zeros((len(ranking.running), len(ranking.worth)))
        cells = np.ix_(field.rows[winners], np.flatnonzero(ranking.worth))
        means[cells] = ratio(self._winning_weights[runners], wins)
        return means

    def _moment(self) -> tuple[int, Floats]:
        """The draws so far, and the share of them that each watched runner has won."""
        return self.draws, self._places[:_WATCHED, 0] / self.draws

    def _trace(self) -> Trace:
        field = self._field
        draws, by_runner = map(np.array, zip(*self._moments, self._moment(), strict=True))
        watched = np.flatnonzero(field.runner_of < _WATCHED)[:_WATCHED]
        runners = field.runner_of[watched]
        chances = by_runner[:, runners] / field.sizes[runners]
        leading = np.argsort(-chances[-1], kind="stable")[:_TRACED]
        return Trace(field.rows[watched[leading]], draws.astype(float), chances[:, leading])
