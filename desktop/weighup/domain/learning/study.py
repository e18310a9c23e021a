"""All that a history teaches: every scorer's weights with their intervals, and the scoreboard."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.decision import Better, Kind, Method
from weighup.domain.errors import WeighupError
from weighup.domain.frames import frame_of
from weighup.domain.learning.history import History
from weighup.domain.learning.models import Interval, Model, fitted, interval
from weighup.domain.learning.resampling import Resampling
from weighup.domain.learning.scoreboard import Scoreboard, comparing
from weighup.domain.memo import remembered
from weighup.domain.ranking import Ranking
from weighup.domain.values.notation import Family
from weighup.domain.words import figure, short

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Study:
    """A weight is how much the outcome improves from a characteristic's worst end to its best."""

    ranking: Ranking
    history: History
    by: Resampling
    models: dict[Method, Model]
    intervals: dict[Method, Interval]
    scoreboard: Scoreboard

    @property
    def names(self) -> tuple[str, ...]:
        return self.history.cases.names

    def weights(self, method: Method) -> Floats:
        return self.models[method].weights

    def per_unit(self, method: Method) -> Floats:
        """The change in the outcome for one more of each characteristic's own unit."""
        scales = self.history.scales_for(self.ranking.own_scales)
        spans = [scales[n].best - scales[n].worst for n in self.history.columns]
        return np.asarray(self.history.sign * self.weights(method) / np.array(spans))

    def in_own_units(self, method: Method, position: int) -> str:
        """`£100 more Rent: Happiness changes by -0.4`."""
        column = self.ranking.columns[self.history.columns[position]]
        scale = self.history.scales_for(self.ranking.own_scales)[self.history.columns[position]]
        step = (
            1.0
            if scale.kind is not Kind.MEASUREMENT
            else 10 ** np.floor(np.log10(scale.high - scale.low))
        )
        cause = {
            Kind.YES_NO: f"A yes for {short(column.name)}",
            Kind.CHOICE: f"The best {short(column.name)} instead of the worst",
        }.get(scale.kind, f"{column.notation.show_amount(step)} more in {short(column.name)}")
        effect = float(self.per_unit(method)[position] * step)
        outcome, notation = short(self.ranking.decision.outcome.name), self.history.outcome
        if self.history.cases.yes_no:
            return (
                f"{cause}: about {abs(effect):.0%} {'more' if effect > 0 else 'less'} "
                f"chance of {outcome}"
            )
        amount = (
            notation.show_amount(abs(effect), 2)
            if notation.family is not Family.WORDS
            else figure(abs(effect))
        )
        return f"{cause}: {outcome} {'up' if effect > 0 else 'down'} by {amount}"

    def contradictions(self) -> list[tuple[int, str]]:
        """The characteristics whose direction the history goes against, each with a sentence."""
        model = self.models[Method.BLEND]
        high = model.weight_intervals().high
        found = []
        for position in np.flatnonzero((high < 0) & (model.weights < 0)):
            column = self.history.columns[position]
            scale = self.history.scales[column]
            sides = ("yes", "no") if scale.kind is Kind.YES_NO else ("higher", "lower")
            stated, seen = sides if scale.better is Better.HIGHER else sides[::-1]
            name = short(self.names[position])
            found.append(
                (
                    column,
                    f"You have “{stated}” as better for {name}, but in your history “{seen}” "
                    "turned out better.",
                )
            )
        return found

    def to_frame(self) -> pd.DataFrame:
        """A row for each characteristic and a column of weights for each scorer."""
        return frame_of(
            {str(m): self.weights(m) for m in self.models}, self.names, "characteristic"
        )


def studying(ranking: Ranking, by: Resampling, seed: int = 0) -> Generator[None, None, Study]:
    if not (history := ranking.history):
        raise WeighupError("There is no history to learn from.")
    if not history.cases.teach:
        raise WeighupError(next(history.cases.oddities(), "There is nothing to learn from."))
    models = {method: fitted(history.cases, method) for method in Method}
    intervals = {}
    for method, model in models.items():
        refits = yield from model.refitting(by, seed)
        intervals[method] = interval(refits.weights, by)
    yield from models[Method.BLEND].refitting(Resampling.BOOTSTRAP)
    boards: dict[int, Scoreboard] = remembered(history.cases, "scoreboard", None, dict)
    if seed not in boards:
        boards[seed] = yield from comparing(history.cases, seed)
    return Study(ranking, history, by, models, intervals, boards[seed])
