"""The Weights and Scoreboard tabs: what the history teaches, and which scorer to trust."""

from html import escape

import numpy as np
from PySide6.QtWidgets import QWidget

from weighup.domain.decision import Method
from weighup.domain.edits import Set
from weighup.domain.learning.resampling import Resampling
from weighup.domain.learning.study import Study
from weighup.domain.ranking import Ranking
from weighup.domain.words import figure, short
from weighup.gui import markup, theme
from weighup.gui.controller import Controller
from weighup.gui.panels.panel import WORKING, Panel
from weighup.gui.plots.learning import LearningCurvePlot, PredictionPlot
from weighup.gui.plots.weights import Series, WeightsPlot, style_of
from weighup.gui.widgets import STRETCH, Choice, Link, Prose, column, row, tip

_MAIN = (Method.UNIT, Method.JACKKNIFE, Method.OLS, Method.BLEND)
_INTERVALS = {
    "reshuffled cases": Resampling.BOOTSTRAP,
    "added noise": Resampling.NOISE,
    "separate slices": Resampling.SLICES,
}


def _main_methods(ranking: Ranking) -> list[Method]:
    return [method for method in Method if method in _MAIN or method is ranking.method]


def _why_no_study(ranking: Ranking) -> str:
    if not ranking.history:
        return (
            "Add past cases and how they turned out on the History tab, and Weighup will show "
            "here what really mattered."
        )
    return (
        WORKING
        if ranking.history.cases.teach
        else next(ranking.history.cases.oddities(), "There is nothing to learn from yet.")
    )


class _LearningPanel(Panel):
    def is_wanted(self) -> bool:
        return super().is_wanted() or self.controller.ranking.history is not None


class WeightsPanel(_LearningPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plot, self.text, self._drawn = (
            WeightsPlot(),
            Prose("About the weights"),
            tuple[object, ...](),
        )
        self.scorers = Choice(
            "Scorers shown",
            lambda _: self.refresh(),
            [("main scorers", False), ("all scorers", True)],
        )
        self.intervals = Choice("Ranges from", self._choose_intervals, _INTERVALS.items())
        self.intervals.setToolTip(
            tip(
                "The bootstrap, or refits with noise added: 95% intervals.",
                "Slices: the lowest and highest of up to ten fits.",
            )
        )
        self._controls = QWidget()
        self._controls.setLayout(row("Show", self.scorers, STRETCH, "Ranges from", self.intervals))
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 18)
        self.setLayout(column(self._controls, self.plot, self.text, margin=10))

    def _choose_intervals(self, resampling: Resampling) -> None:
        self.controller.want_study(resampling)
        self.refresh()

    def refresh(self) -> None:
        self.controller.want_study()
        ranking, study = self.controller.ranking, self.controller.study
        if self._drawn == (
            now := (ranking, id(study), self.scorers.value, theme.colours(), self.width())
        ):
            return
        self._drawn = now
        self._controls.setVisible(ranking.history is not None)
        if study:
            self._draw_learned(
                study, list(Method) if self.scorers.value else _main_methods(ranking)
            )
            self.text.write(
                lambda _: markup.paragraphs(
                    [*(sentence for _, sentence in study.contradictions()), _expected(study)]
                )
            )
        else:
            self._draw_stated(ranking)
            self.text.say(_why_no_study(ranking))

    def _draw_stated(self, ranking: Ranking) -> None:
        if ranking.history and ranking.history.cases.teach:
            self.plot.begin()
            return
        counted = np.flatnonzero(ranking.weights)
        own = np.array([ranking.decision.characteristics[n].weight for n in counted])
        series = [
            Series(m.label, style_of(m), 100 * w / (w.sum() or 1))
            for m, w in ((Method.UNIT, np.ones(len(own))), (Method.OWN, own))
        ]
        self.plot.draw(
            [ranking.columns[n].name for n in counted],
            series,
            "Percent of all the weight",
            lambda *_: [],
        )

    def _draw_learned(self, study: Study, methods: list[Method]) -> None:
        series = [
            Series(m.label, style_of(m), study.weights(m), study.intervals[m]) for m in methods
        ]
        title = f"Gain in {short(study.ranking.decision.outcome.name, 20)} from worst end to best"
        self.plot.draw(
            study.names,
            series,
            title,
            lambda n, position: [methods[n].label, study.in_own_units(methods[n], position)],
        )


def _expected(study: Study) -> str:
    """The leading candidates' predicted outcomes, with their intervals."""
    ranking, parts = study.ranking, []
    for candidate in ranking.order[:6]:
        if ends := ranking.outcome_interval(candidate, study.by):
            low, high = map(study.history.show, ends)
            parts.append(
                f"{short(ranking.names[candidate], 24)} {ranking.show(candidate)} ({low} to {high})"
            )
    if not parts:
        return "Point at a mark to see it in your own units."
    return f"Expected {short(ranking.decision.outcome.name)}: {'; '.join(parts)}."


class ScoreboardPanel(_LearningPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.text, self.predictions, self.curve = (
            Prose("Scoreboard"),
            PredictionPlot(),
            LearningCurvePlot(),
        )
        self._plots = QWidget()
        self._plots.setLayout(row(self.predictions, self.curve))
        self.setLayout(layout := column(self.text, self._plots, margin=10))
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)

    def refresh(self) -> None:
        self.controller.want_study()
        ranking, study = self.controller.ranking, self.controller.study
        self._plots.setVisible(bool(study and study.scoreboard.marks))
        if not study:
            self.text.say(_why_no_study(ranking))
            return
        self.text.write(lambda link: self._advice(study, link) + _marks(study))
        if study.scoreboard.marks:
            self.predictions.draw(study, ranking.method)
            self.curve.draw(study, _main_methods(ranking))

    def _advice(self, study: Study, link: Link) -> str:
        best = study.scoreboard.recommended
        use = link(
            "Use it",
            lambda: self.controller.change(f"Rank by {best.label}", lambda: Set({"method": best})),
        )
        return markup.paragraph(
            f"<b>{escape(study.scoreboard.advice)}</b> "
            f"{'' if best is study.ranking.method else use}"
        )


def _marks(study: Study) -> str:
    board, mark = study.scoreboard, study.ranking.decision.mark
    if not board.against_ols:
        return ""
    rows = [["On unseen cases", "Pairs in order", "Typical miss", "Correlation"]]
    rows += [
        [m.label, f"{pairs:.0%}", figure(miss, mark, 2), figure(round(r, 2), mark)]
        for m, (pairs, miss, r) in board.marks.items()
    ]
    ratio, between, variance = (figure(measure, mark) for measure in board.against_ols)
    compared = (
        f"Jackknife against OLS: {ratio} times the correlation with the outcome, {between} "
        f"correlation with each other, {variance} times the residual variance."
    )
    return markup.table(rows, theme.colours()) + markup.paragraph(
        markup.muted(compared, theme.colours())
    )
