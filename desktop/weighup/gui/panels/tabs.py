"""The tabs under the verdict."""

from PySide6.QtWidgets import QTabWidget

from weighup.gui.controller import Controller
from weighup.gui.panels.choosing import ChoosingPanel
from weighup.gui.panels.learning import ScoreboardPanel, WeightsPanel
from weighup.gui.panels.ranking import RankingPanel
from weighup.gui.panels.sure import SurePanel
from weighup.gui.panels.what_if import WhatIfPanel
from weighup.gui.panels.why import WhyPanel
from weighup.gui.plots.plot import Plot
from weighup.gui.widgets import configured


class Tabs(QTabWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        configured(self, documentMode=True, accessibleName="Results")
        self.ranking, self.why, self.sure = (
            RankingPanel(controller),
            WhyPanel(controller),
            SurePanel(controller),
        )
        self.what_if, self.choosing = WhatIfPanel(controller), ChoosingPanel(controller)
        self.weights, self.scoreboard = WeightsPanel(controller), ScoreboardPanel(controller)
        for panel, title in (
            (self.ranking, "Ranking"),
            (self.why, "Why"),
            (self.sure, "How sure"),
            (self.what_if, "What if"),
            (self.choosing, "Help me choose"),
            (self.weights, "Weights"),
            (self.scoreboard, "Scoreboard"),
        ):
            self.addTab(panel, title)
        self.tabBarClicked.connect(controller.commit_wanted)
        self.choosing.finished.connect(lambda: self.setCurrentWidget(self.ranking))

    def follow(self, has_contest: bool, has_history: bool) -> None:
        """Offer only the tabs that have something to show."""
        wanted = [has_contest] * (self.count() - 2) + [True, has_history]
        for position, is_wanted in enumerate(wanted):
            if self.isTabVisible(position) != is_wanted:
                self.setTabVisible(position, is_wanted)
                self.setCurrentIndex(wanted.index(True))

    def plots(self) -> list[Plot]:
        return [plot for plot in self.currentWidget().findChildren(Plot) if plot.isVisible()]
