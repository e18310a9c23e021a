"""How the scorers did on cases that they had not seen."""

from collections.abc import Sequence

import numpy as np

from weighup.domain.decision import Method
from weighup.domain.learning.study import Study
from weighup.domain.words import short
from weighup.gui.plots.plot import DASHED, Plot
from weighup.gui.plots.weights import style_of

_MOST_DOTS = 1000


class PredictionPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Predicted against actual")

    def draw(self, study: Study, method: Method) -> None:
        self.begin()
        board, colour = study.scoreboard, self.colours.of(style_of(method))
        actual = study.history.turned(board.actual[:_MOST_DOTS])
        predicted = study.history.turned(board.predicted[method][:_MOST_DOTS])
        margin = 0.15 * np.ptp(actual) or 1.0
        ends = np.array([actual.min() - margin, actual.max() + margin])
        self.line(ends, ends, self.colours.muted, DASHED, 1)
        self.dots(actual, np.clip(predicted, *ends), colour, size=7 if len(actual) < 100 else 4)
        self.limits(tuple(ends), tuple(ends))
        self.title("bottom", f"Actual {short(study.ranking.decision.outcome.name, 20)}")
        self.title("left", "Predicted")
        self.show_key([(colour, "●", method.label)])


class LearningCurvePlot(Plot):
    def __init__(self) -> None:
        super().__init__("Learning curve")

    def draw(self, study: Study, methods: Sequence[Method]) -> None:
        self.begin()
        board, key = study.scoreboard, []
        x, curves = np.log10(board.sizes), np.array([board.curve[method] for method in methods])
        for method, curve in zip(methods, curves, strict=True):
            colour = self.colours.of(style_of(method))
            self.line(x, curve, colour)
            self.dots(x, curve, colour, size=5)
            key.append((colour, "━", method.label))
        tenths = np.arange(np.floor(curves.min() * 10), np.ceil(curves.max() * 10) + 1) / 10
        has_room = np.flatnonzero(np.r_[np.diff(x) > np.ptp(x) / 9, True])
        self.limits((x[0] - 0.06, x[-1] + 0.06), (tenths[0] - 0.02, tenths[-1] + 0.02))
        self.title("bottom", "Cases learned from")
        self.title("left", "Pairs in order")
        self.ticks("bottom", [(x[n], f"{board.sizes[n]:,}") for n in has_room])
        self.ticks("left", [(share, f"{share:.0%}") for share in tenths])
        self.show_key(key)
