"""The Why tab: the leader against a rival."""

from weighup.domain.advice.why import duel
from weighup.domain.words import short
from weighup.gui import markup, theme
from weighup.gui.advice_markup import two_columns
from weighup.gui.controller import Controller
from weighup.gui.panels.panel import Panel, RivalChoice
from weighup.gui.widgets import STRETCH, Prose, column, label, row


class WhyPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._leader, self.rival, self.text = label(), RivalChoice(self), Prose("Why")
        self.setLayout(column(row(self._leader, self.rival, STRETCH), self.text, margin=10))

    def refresh(self) -> None:
        ranking, advice = self.controller.ranking, self.controller.advice
        self._leader.setText(f"{short(ranking.name(ranking.leader), 26)} against")
        text = two_columns(ranking, duel(ranking, self.rival.row_in(ranking)), theme.colours())
        if advice and advice.remarks:
            text += markup.heading("Worth knowing") + markup.paragraphs(advice.remarks)
        self.text.show_markup(text)
