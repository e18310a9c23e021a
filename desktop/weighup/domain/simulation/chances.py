"""What a simulation has found so far."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.domain.frames import frame_of
from weighup.domain.ranking import Ranking

if TYPE_CHECKING:
    import pandas as pd

_DEVIATIONS_FOR_95 = 1.96


def margin_of(chances: Floats, draws: Floats | int) -> Floats:
    """Half the width of the 95% interval of a chance found in so many draws."""
    return _DEVIATIONS_FOR_95 * np.sqrt(np.maximum(chances * (1 - chances), 0) / draws)


class Trace(NamedTuple):
    """How the leading candidates' chances of being best have settled."""

    rows: Ints
    draws: Floats  # (moments,)
    chances: Floats  # (moments, rows)


@dataclass(frozen=True, eq=False)
class Chances:
    """Arrays have a row for every candidate, with zeros for those out of the running."""

    ranking: Ranking
    draws: int
    places: Floats  # (candidates, up to ten): the chance of finishing first, second, ...
    regret: Floats  # (candidates,): the mean shortfall from each draw's best
    winning_weights: Floats  # (candidates, characteristics): the mean worths when it wins, else 0
    mean_weights: Floats  # (characteristics,): the mean worths over all the draws
    trace: Trace
    settled: bool  # false while the draws go on

    @property
    def best(self) -> Floats:
        """(candidates,): the chance of being best."""
        return self.places[:, 0]

    @property
    def margin(self) -> float:
        """The widest of the margins of the chances of being best."""
        return float(self._margins.max(initial=0))

    @property
    def _margins(self) -> Floats:
        return margin_of(self.best, max(self.draws, 1))

    @property
    def likeliest(self) -> int:
        """The candidate most often best; of equals, the one with the better score."""
        order = self.ranking.order
        return int(order[self.best[order].argmax()])

    def to_frame(self) -> pd.DataFrame:
        """By name, best score first: `chance_best`, `margin`, `regret`, `place_1`, `place_2`..."""
        rows = self.ranking.everyone
        columns = {"chance_best": self.best, "margin": self._margins, "regret": self.regret}
        columns |= {f"place_{n + 1}": chances for n, chances in enumerate(self.places.T)}
        columns = {
            name: np.where(self.ranking.running, values, np.nan)[rows]
            for name, values in columns.items()
        }
        return frame_of(columns, self.ranking.decision.candidates.names[rows], "name")
