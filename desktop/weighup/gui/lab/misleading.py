"""How often does a pro/con list mislead?"""

from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QCheckBox

from weighup.domain.arrays import Floats
from weighup.domain.jobs import finish
from weighup.domain.lab import misleading as theory
from weighup.domain.lab.misleading import Features, Misleading, misleading
from weighup.domain.simulation.chances import margin_of
from weighup.gui.controller import Controller
from weighup.gui.jobs import Job
from weighup.gui.lab.experiment import Experiment
from weighup.gui.plots.plot import DASHED, DOTTED, Plot
from weighup.gui.widgets import STRETCH, label, row

_EXPLANATION = (
    "Suppose that you have true weights, but do not know them, and simply count pros. How "
    "often would you put two "
    "candidates in the wrong order? Here the true weights and both candidates are drawn at "
    "random, again and again. "
    "On average the list is wrong less than one time in four, however many characteristics "
    "there are. If nearly all "
    "the weight is on one of them, it does far worse."
)
_COUNTS = range(2, 101)


class _Results(NamedTuple):
    curves: Misleading
    own: Misleading | None


def _both(seed: int, truth: Sequence[float] | None) -> Generator[_Results, None, _Results]:
    own = finish(misleading(seed=seed, truth=truth)) if truth else None
    curves = misleading(seed=seed)
    while True:
        try:
            yield _Results(next(curves), own)
        except StopIteration as end:
            return _Results(end.value, own)


class MisleadingPlot(Plot):
    def __init__(self) -> None:
        super().__init__("How often a pro-con list misleads")
        self._exact = np.array([theory.exact_yes_no(count) for count in _COUNTS]).T
        self.item.showGrid(y=True, alpha=0.5)

    def draw(self, curves: Misleading, own: Misleading | None = None, count: int = 0) -> None:
        """`count` is the open decision's number of characteristics."""
        self.begin()
        colours, every, x = self.colours, np.log10(_COUNTS), np.log10(curves.sizes)
        key = []
        for name, rates, colour, style, glyph in (
            ("worst case", list(map(theory.worst_case, _COUNTS)), colours.problem, DASHED, "╌╌"),
            ("1/4 limit", [theory.LIMIT] * len(_COUNTS), colours.muted, DOTTED, "┈┈"),
            ("arctan bound", list(map(theory.bound, _COUNTS)), colours.text, DASHED, "╌╌"),
            ("yes/no, exact", self._exact[0], colours.of(0), DOTTED, "┈┈"),
            ("tied lists, exact", self._exact[1], colours.of(4), DOTTED, "┈┈"),
        ):
            self.line(every, np.array(rates), colour, style, 1.5)
            key.append((colour, glyph, name))
        series = [
            *(
                (str(features), rates, n)
                for n, (features, rates) in enumerate(curves.errors.items())
            ),
            ("tied lists", curves.ties, 4),
        ]
        for (name, rates, n), (symbol, glyph) in zip(
            series, (("o", "●"), ("s", "■"), ("t1", "▲"), ("d", "◆")), strict=True
        ):
            margin = margin_of(rates, curves.draws)
            self.band(x, rates - margin, rates + margin, colours.of(n))
            self.dots(x, rates, colours.of(n), symbol, 8)
            key.append((colours.of(n), glyph, name))
        if count >= 2:
            at = np.full(2, np.log10(min(count, 100)))
            self.line(at, np.array([0, 0.5]), colours.accent, width=1)
            key.append((colours.accent, "│", "your decision"))
            for n, rates in enumerate(own.errors.values() if own else ()):
                self.dots(at[:1], rates, colours.of(n), "star", 18)
            key += [(colours.text, "★", "your weights as the truth")] * bool(own)
        self.limits((every[0] - 0.02, every[-1] + 0.02), (-0.01, 0.51))
        self.title("bottom", "Number of characteristics")
        self.title("left", "Pairs put in the wrong order")
        self.ticks("bottom", [(np.log10(n), str(n)) for n in (2, 3, 5, 7, 10, 20, 50, 100)])
        self.ticks("left", [(n / 10, f"{n / 10:.0%}") for n in range(6)])
        self.show_key(key)


class MisleadingExperiment(Experiment):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self.plot, self._own_rate = controller, MisleadingPlot(), label()
        self.use_own = QCheckBox("Try my decision’s weights as the truth")
        self.use_own.toggled.connect(lambda: self.start())
        self.lay_out(_EXPLANATION, row(self.use_own, self._own_rate, STRETCH), self.plot)

    def _weights(self) -> list[float]:
        return [abs(weight) for weight in self._controller.ranking.weights.tolist() if weight]

    def job(self) -> Job:
        weights = self._weights()
        self.use_own.setEnabled(len(weights) > 1)
        return _both(
            self.seed.value(), weights if self.use_own.isChecked() and len(weights) > 1 else None
        )

    def draw(self) -> None:
        curves, own = self.result
        self.plot.draw(curves, own, len(self._weights()))
        self.status.setText(f"{curves.draws:,} pairs at each point")
        self._own_rate.setText(
            f"A plain list would misorder {own.errors[Features.NORMAL][0]:.1%} of pairs."
            if own
            else ""
        )

    def numbers(self) -> tuple[str, Sequence[object], Mapping[str, Floats]]:
        return "characteristics", self.result.curves.sizes.tolist(), self.result.curves.columns()
