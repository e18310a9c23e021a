"""How often does a pro/con list mislead?"""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

import numpy as np
from PySide6.QtWidgets import QCheckBox

from weighup.domain.lab.misleading import SIZES, Features, Misleading, misleading, rate_given
from weighup.domain.words import percent
from weighup.gui.controller import Controller
from weighup.gui.jobs import Job
from weighup.gui.lab.experiment import Experiment, Numbers
from weighup.gui.lab.misleading_plot import MisleadingPlot
from weighup.gui.widgets import STRETCH, row, tip

Step = TypeVar("Step")

_EXPLANATION = (
    "A pro/con list counts everything the same, though some things matter more to you than others. "
    "How often does that make you pick the worse of two candidates? "
    "To find out, the lab makes up a person’s true weights and two candidates, again and again. "
    "On average the list is wrong less than one time in four. "
    "It does far worse if just one thing really matters."
)
_USUAL_COUNT = 7  # of characteristics, to speak of when the decision has too few or too many


class _Results(NamedTuple):
    curves: Misleading
    own: Misleading | None  # with the decision's weights as the truth


class MisleadingExperiment(Experiment[_Results]):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._weights: list[float] = []  # of the open decision's characteristics that count
        self._plot = MisleadingPlot()
        self.use_own = QCheckBox("Suppose that &my decision’s weights are the true ones")
        self.use_own.setToolTip(tip("This needs a decision with at least two characteristics."))
        self.with_theory = QCheckBox("Show the &theory too")
        self._follow_decision()
        self.use_own.toggled.connect(self.start)
        self.with_theory.toggled.connect(self.redraw)
        controller.updated.connect(self._follow_decision)
        self.lay_out(_EXPLANATION, row(self.use_own, self.with_theory, STRETCH), row(self._plot))

    def job(self) -> Job:
        return _experiment(self.seed.value(), self._weights if self.use_own.isChecked() else None)

    def draw(self, result: _Results) -> None:
        curves, own = result
        count = len(self._weights)
        self._plot.draw(curves, own, count, with_theory=self.with_theory.isChecked())
        is_own = self.use_own.isChecked()
        self.finding.setText(_own_finding(self._weights) if is_own else _finding(curves, count))
        self.status.setText(f"{curves.draws:,} pairs tried for each mark")

    def numbers(self, result: _Results) -> Numbers:
        return Numbers("characteristics", result.curves.sizes.tolist(), result.curves.columns())

    def _follow_decision(self) -> None:
        """The decision can be edited while the lab is open."""
        weights = [abs(weight) for weight in self._controller.ranking.weights.tolist() if weight]
        has_changed, self._weights = weights != self._weights, weights
        can_try = len(weights) > 1
        self.use_own.setEnabled(can_try)
        if not can_try:
            self.use_own.setChecked(False)
        if has_changed and self.use_own.isChecked():
            self.start()
        elif has_changed:
            self.redraw()


def _experiment(seed: int, truth: list[float] | None) -> Generator[object, None, _Results]:
    own = None
    if truth:
        own = yield from _relayed(misleading(seed=seed, truth=truth), lambda _: None)
    curves = yield from _relayed(misleading(seed=seed), lambda so_far: _Results(so_far, own))
    return _Results(curves, own)


def _relayed(
    job: Generator[Misleading, None, Misleading], convert: Callable[[Misleading], Step]
) -> Generator[Step, None, Misleading]:
    """The job, with each of its steps converted."""
    while True:
        try:
            yield convert(next(job))
        except StopIteration as end:
            result: Misleading = end.value
            return result


def _finding(curves: Misleading, count: int) -> str:
    is_yours = min(SIZES) <= count <= max(SIZES)
    count = count if is_yours else _USUAL_COUNT
    subject = f"{count} characteristics, as you have" if is_yours else f"{count} characteristics"
    rate = float(np.interp(np.log(count), np.log(curves.sizes), curves.errors[Features.NORMAL]))
    return f"With {subject}, a list picks the worse of two {percent(rate)} of the time on average."


def _own_finding(weights: list[float]) -> str:
    if len(set(weights)) == 1:
        return "Your weights are all equal, so a list never goes against them."
    return (
        "If your weights are true, a list picks the worse of two made-up candidates "
        f"{percent(rate_given(weights))} of the time."
    )
