"""The Scoreboard tab: which way of weighing would have predicted the history best."""

from functools import partial
from html import escape

from PySide6.QtWidgets import QWidget

from weighup.domain.learning.scoreboard import AgainstOls
from weighup.domain.learning.study import Study
from weighup.domain.words import figure
from weighup.gui import markup, theme
from weighup.gui.controller import Controller
from weighup.gui.panels.learning import LearningPanel
from weighup.gui.plots.learning import LearningCurvePlot, PredictionPlot
from weighup.gui.widgets import Link, Prose, column, row, tip

_TERMS = (
    "Each method learns from some past cases, and predicts the rest.",
    "Pairs in order: how often it picks the better of two.",
    "Typical miss: the mean absolute error.",
    "Match: the correlation with what happened; 1 is perfect.",
)


class ScoreboardPanel(LearningPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._shows_statistics = False
        self.text = Prose("Scoreboard")
        self.text.setToolTip(tip(*_TERMS))
        self.predictions, self.curve = PredictionPlot(), LearningCurvePlot()
        self._plots = QWidget()
        self._plots.setLayout(row(self.predictions, self.curve))
        self.setLayout(layout := column(self.text, self._plots, margin=10))
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)

    def refresh(self) -> None:
        self.controller.want_study()
        study = self.controller.study
        self._plots.setVisible(bool(study and study.scoreboard.marks))
        if not study:
            self.text.say(self.why_no_study())
            return
        self.text.write(lambda link: self._advice(study, link) + self._evidence(study, link))
        if study.scoreboard.marks:
            self.predictions.draw(study, study.ranking.method)
            self.curve.draw(study, self.main_methods())

    def _advice(self, study: Study, link: Link) -> str:
        best, text = study.scoreboard.recommended, f"<b>{escape(study.scoreboard.advice)}</b>"
        if best is not study.ranking.method:
            use = partial(self.controller.set, f"Rank by {best.label}", method=best)
            text += f" {link('Use it', use)}"
        return markup.paragraph(text)

    def _evidence(self, study: Study, link: Link) -> str:
        if not (measures := study.scoreboard.against_ols):
            return ""
        if self._shows_statistics:
            return _marks(study) + _statistics(measures, study.ranking.decision.mark)
        return _marks(study) + markup.paragraph(link("For statisticians", self._show_statistics))

    def _show_statistics(self) -> None:
        self._shows_statistics = True
        self.refresh()


def _marks(study: Study) -> str:
    mark = study.ranking.decision.mark
    rows = [["On cases it had not seen", "Pairs in order", "Typical miss", "Match"]]
    for method, (pairs, miss, match) in study.scoreboard.marks.items():
        figures = f"{pairs:.0%}", figure(miss, mark, 2), figure(round(match, 2), mark)
        rows.append([method.label, *figures])
    return markup.table(rows, theme.colours())


def _statistics(measures: AgainstOls, mark: str) -> str:
    ratio, between, variance = (figure(each, mark) for each in measures)
    text = (
        f"Jackknife against OLS: {ratio} times the correlation with the outcome, "
        f"{between} correlation with each other, {variance} times the residual variance."
    )
    return markup.small_print(text, theme.colours())
