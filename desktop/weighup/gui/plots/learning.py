"""How the scorers did on cases that they had not seen."""

from collections.abc import Sequence

import numpy as np

from weighup.domain.decision import Method
from weighup.domain.learning.study import Study
from weighup.domain.words import short
from weighup.gui.plots.plot import DASHED, Plot
from weighup.gui.plots.weights import style_of


class PredictionPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Predicted against actual")

    def draw(self, study: Study, method: Method) -> None:
        self.begin()
        actual, predicted = (
            study.history.turned(each[:1000])
            for each in (study.scoreboard.actual, study.scoreboard.predicted[method])
        )
        margin = 0.15 * np.ptp(actual) or 1.0
        ends = np.array([actual.min() - margin, actual.max() + margin])
        self.line(ends, ends, self.colours.muted, DASHED, 1)
        self.dots(
            actual,
            np.clip(predicted, *ends),
            self.colours.of(style_of(method)),
            size=7 if len(actual) < 100 else 4,
        )
        self.limits(tuple(ends), tuple(ends))
        self.title("bottom", f"Actual {short(study.ranking.decision.outcome.name, 20)}")
        self.title("left", "Predicted")
        self.show_key([(self.colours.of(style_of(method)), "●", method.label)])


class LearningCurvePlot(Plot):
    def __init__(self) -> None:
        super().__init__("Learning curve")

    def draw(self, study: Study, methods: Sequence[Method]) -> None:
        self.begin()
        board = study.scoreboard
        x, curves = np.log10(board.sizes), np.array([board.curve[method] for method in methods])
        for method, curve in zip(methods, curves, strict=True):
            self.line(x, curve, self.colours.of(style_of(method)))
            self.dots(x, curve, self.colours.of(style_of(method)), size=5)
        low, high = np.floor(curves.min() * 10), np.ceil(curves.max() * 10)
        self.limits((x[0] - 0.06, x[-1] + 0.06), (low / 10 - 0.02, high / 10 + 0.02))
        self.title("bottom", "Cases learned from")
        self.title("left", "Pairs right")
        apart = np.r_[np.diff(x) > np.ptp(x) / 9, True]
        self.ticks(
            "bottom",
            [
                (at, f"{size:,}")
                for at, size, fits in zip(x, board.sizes, apart, strict=True)
                if fits
            ],
        )
        self.ticks(
            "left", [(tenth / 10, f"{tenth / 10:.0%}") for tenth in np.arange(low, high + 1)]
        )
        self.show_key(
            [(self.colours.of(style_of(method)), "━", method.label) for method in methods]
        )
