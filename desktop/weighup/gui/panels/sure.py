"""The How sure tab: the simulation as it runs, and what it found."""

from weighup.domain.decision import Sureness
from weighup.domain.edits import Set
from weighup.gui import markup, theme
from weighup.gui.controller import Controller
from weighup.gui.panels.panel import WORKING, Panel
from weighup.gui.plots.convergence import ConvergencePlot
from weighup.gui.widgets import STRETCH, Choice, Prose, button, column, row


class SurePanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.plot, self.text = ConvergencePlot(), Prose("How sure")
        self.sureness = Choice(
            "How sure the weights are",
            lambda sureness: controller.change(
                "Change sureness", lambda: Set({"sureness": sureness})
            ),
        )
        self.run = button(
            "Keep going", self._start_or_stop, "Go on trying priorities until you stop it"
        )
        self.setLayout(
            layout := column(
                row("My weights are", self.sureness, STRETCH, self.run),
                self.plot,
                self.text,
                margin=10,
            )
        )
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        controller.simulation.busy_changed.connect(self._name_button)

    def _start_or_stop(self) -> None:
        if self.controller.simulation.is_busy:
            self.controller.stop()
        else:
            self.controller.keep_going()

    def _name_button(self) -> None:
        self.run.setText("Stop" if self.controller.simulation.is_busy else "Keep going")

    def refresh(self) -> None:
        ranking, advice = self.controller.ranking, self.controller.advice
        self.sureness.offer(
            [("learned from the history", None)]
            if ranking.model
            else [(str(each), each) for each in Sureness]
        )
        self.sureness.show_value(ranking.decision.sureness)
        self.sureness.setEnabled(not ranking.model)
        self.plot.draw(self.controller.chances)
        if advice:
            self.text.write(
                lambda _: (
                    markup.places(advice, theme.colours(), 6)
                    + markup.paragraphs(markup.how_sure(advice))
                )
            )
        else:
            self.text.say(
                WORKING if self.controller.is_working else "Stopped before the first result."
            )
