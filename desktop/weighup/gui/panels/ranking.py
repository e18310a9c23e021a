"""The Ranking tab."""

from weighup.domain.decision import Method
from weighup.domain.edits import Set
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


class RankingPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plot, self.sliders, self._caption = (
            RankingPlot(),
            Sliders(controller),
            label(muted=True),
        )
        self.method = Choice(
            "Rank by",
            lambda method: controller.change(
                f"Rank by {method.label}", lambda: Set({"method": method})
            ),
        )
        self.method.setToolTip(tip(*_ABOUT))
        self.plot.chosen.connect(controller.place_wanted)
        self.setLayout(
            column(
                row("Rank by", self.method, STRETCH, self._caption),
                self.plot,
                self.sliders,
                margin=10,
            )
        )

    def refresh(self) -> None:
        ranking = self.controller.ranking
        self.method.offer(
            (method.label, method)
            for method in Method
            if ranking.history or not method.learns or method is ranking.method
        )
        self.method.show_value(ranking.method)
        self._caption.setText(
            f"{'Expected' if ranking.model else 'Score'}  ·  chance of being best"
        )
        self.sliders.refresh()
        self.plot.draw(ranking, self.controller.chances)
