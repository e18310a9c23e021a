"""The Weights tab: what mattered in the history, by each way of weighing."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtWidgets import QWidget

from weighup.domain.decision import Method
from weighup.domain.learning.resampling import Resampling
from weighup.domain.learning.study import Study
from weighup.domain.ranking import Ranking
from weighup.domain.words import short
from weighup.gui import markup, theme
from weighup.gui.controller import Controller
from weighup.gui.panels.learning import LearningPanel
from weighup.gui.plots.weights import Series, WeightsPlot, style_of
from weighup.gui.widgets import STRETCH, Choice, Prose, column, label, row, tip

_SHOWN = {"the main methods": False, "every method": True}
_DOUBTS = {
    "other mixes of cases": Resampling.BOOTSTRAP,
    "small errors in the data": Resampling.NOISE,
    "parts of the history": Resampling.SLICES,
}
_ABOUT_DOUBTS = (
    "A line shows how far a weight moves when it is learned again in this way.",
    "Other mixes (the bootstrap) and small errors (added noise) give 95% intervals.",
    "Parts (slices) give the lowest and highest of up to ten fits.",
)
_HOW_TO_READ = (
    "The further right a mark is, the more that mattered; a long line means doubt. "
    "Point at a mark to see it in your own units."
)
_LEADERS = 4


class WeightsPanel(LearningPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._drawn: tuple[object, ...] = ()
        self.plot, self.text = WeightsPlot(), Prose("About the weights")
        self.methods = Choice("Methods shown", lambda _: self.refresh(), _SHOWN.items())
        self.intervals = Choice("Doubt from", self._choose_intervals, _DOUBTS.items())
        self.intervals.setToolTip(tip(*_ABOUT_DOUBTS))
        self._controls = QWidget()
        self._controls.setLayout(row("Show", self.methods, STRETCH, "Doubt from", self.intervals))
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 22)
        self.finding = label(bold=True, wraps=True)
        self.setLayout(column(self.finding, self._controls, self.plot, self.text, margin=10))

    def _choose_intervals(self, resampling: Resampling) -> None:
        self.controller.want_study(resampling)
        self.refresh()

    def refresh(self) -> None:
        self.controller.want_study()
        ranking, study = self.controller.ranking, self.controller.study
        now = ranking, id(study), self.methods.value, theme.colours(), self.width()
        if now == self._drawn:
            return
        self._drawn = now
        self._controls.setVisible(ranking.history is not None)
        self.finding.setText(_finding(study) if study else "")
        self.finding.setVisible(bool(self.finding.text()))
        if study:
            self._draw_learned(study, list(Method) if self.methods.value else self.main_methods())
            self.text.show_markup(_about(study))
        else:
            self._draw_stated(ranking)
            self.text.say(self.why_no_study())

    def _draw_stated(self, ranking: Ranking) -> None:
        if ranking.history and ranking.history.cases.teach:  # the study is on its way
            self.plot.begin()
            return
        stated = [ranking.decision.characteristics[n] for n in ranking.counted]
        own = np.array([each.weight for each in stated])
        series = [
            Series(method.label, style_of(method), 100 * weights / (weights.sum() or 1))
            for method, weights in ((Method.UNIT, np.ones(len(own))), (Method.OWN, own))
        ]
        self.plot.draw([each.name for each in stated], series, "Percent of all the weight")

    def _draw_learned(self, study: Study, methods: list[Method]) -> None:
        def describe(n: int, position: int) -> list[str]:
            return [methods[n].label, study.in_own_units(methods[n], position)]

        series = [
            Series(m.label, style_of(m), study.weights(m), study.intervals[m]) for m in methods
        ]
        outcome = short(study.ranking.decision.outcome.name, 20)
        self.plot.draw(study.names, series, f"Gain in {outcome}, from worst to best", describe)


def _about(study: Study) -> str:
    sentences = [sentence for _, sentence in study.contradictions()]
    if expected := list(_expected(study)):
        outcome = short(study.ranking.decision.outcome.name)
        sentences.append(f"Expected {outcome}: {'; '.join(expected)}.")
    return markup.paragraphs(sentences) + markup.small_print(_HOW_TO_READ, theme.colours())


def _finding(study: Study) -> str:
    method = study.ranking.method if study.ranking.model else Method.BLEND
    sizes = np.abs(study.weights(method))
    if not np.ptp(sizes):
        return ""
    first, second = (short(study.names[n], 24) for n in np.argsort(-sizes)[:2])
    return f"In your history {first} seems to matter most, and then {second}."


def _expected(study: Study) -> Iterator[str]:
    """The leading candidates' predicted outcomes, with their intervals."""
    ranking = study.ranking
    for candidate in ranking.order[:_LEADERS]:
        if ends := ranking.outcome_interval(candidate, study.by):
            low, high = map(study.history.show, ends)
            name = short(ranking.names[candidate], 24)
            yield f"{name} {ranking.show(candidate)} ({low} to {high})"
