"""The Ranking tab."""

from weighup.domain.decision import Method
from weighup.gui.controller import Controller
from weighup.gui.panels.panel import Panel
from weighup.gui.panels.sliders import Sliders
from weighup.gui.plots.bars import RankingPlot
from weighup.gui.widgets import STRETCH, Choice, column, label, row, tip

_ABOUT = (
    "Pro/con list: everything counts the same.",
    "Your weights: each counts by the weight that you gave it.",
    "Blend: starts from your weights, and follows the history as it grows.",
    "Jackknife, OLS and ridge: weights from the history alone.",
)
_GLOSSES = {Method.UNIT: " (equal weights)", Method.BLEND: " (yours and history)"}


class RankingPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plot, self.sliders = RankingPlot(), Sliders(controller)
        self.plot.chosen.connect(controller.place_wanted)
        self.method, self._caption = Choice("Rank by", self._rank_by), label(muted=True)
        self.method.setToolTip(tip(*_ABOUT))
        top = row("Rank by", self.method, STRETCH, self._caption)
        self.setLayout(column(top, self.plot, self.sliders, margin=10))

    def _rank_by(self, method: Method) -> None:
        self.controller.set(f"Rank by {method.label}", method=method)

    def refresh(self) -> None:
        ranking = self.controller.ranking
        usable = (m for m in Method if ranking.history or not m.learns or m is ranking.method)
        self.method.offer((method.label + _GLOSSES.get(method, ""), method) for method in usable)
        self.method.show_value(ranking.method)
        score = "Expected" if ranking.model else "Score"
        self._caption.setText(f"{score}  ·  chance of being best")
        self.sliders.refresh()
        self.plot.draw(ranking, self.controller.chances)
