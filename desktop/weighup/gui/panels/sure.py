"""The How sure tab: the simulation as it runs, and what it found."""

from weighup.domain.decision import Sureness
from weighup.gui import theme
from weighup.gui.advice_markup import how_sure
from weighup.gui.controller import Controller
from weighup.gui.panels.panel import WORKING, Panel
from weighup.gui.plots.convergence import ConvergencePlot
from weighup.gui.widgets import STRETCH, Choice, Prose, button, column, row


class SurePanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plot, self.text = ConvergencePlot(), Prose("How sure")
        self.sureness = Choice("How sure the weights are", self._set_sureness)
        self.run = button("Keep going", self._start_or_stop, "Try more priorities, until stopped")
        top = row("My weights are", self.sureness, STRETCH, self.run)
        self.setLayout(layout := column(top, self.plot, self.text, margin=10))
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        controller.simulation.busy_changed.connect(self._name_button)

    def _set_sureness(self, sureness: Sureness) -> None:
        self.controller.set("Change sureness", sureness=sureness)

    def _start_or_stop(self) -> None:
        if self.controller.simulation.is_busy:
            self.controller.stop()
        else:
            self.controller.keep_going()

    def _name_button(self) -> None:
        self.run.setText("Stop" if self.controller.simulation.is_busy else "Keep going")

    def refresh(self) -> None:
        controller, ranking = self.controller, self.controller.ranking
        if ranking.model:
            self.sureness.offer([("learned from the history", None)])
        else:
            self.sureness.offer((str(each), each) for each in Sureness)
        self.sureness.show_value(ranking.decision.sureness)
        self.sureness.setEnabled(not ranking.model)
        self.plot.draw(controller.chances)
        if controller.advice:
            self.text.show_markup(how_sure(controller.advice, theme.colours(), most=6))
        else:
            self.text.say(WORKING if controller.is_working else "Stopped before the first result.")
