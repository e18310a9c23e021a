"""The Help me choose tab."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from weighup.domain.advice.questions import SETTLED, Interview, interview
from weighup.domain.decision import Reply
from weighup.domain.edits import Set
from weighup.domain.notices import Place
from weighup.domain.words import counted, percent, short
from weighup.gui import markup, theme
from weighup.gui.controller import Controller
from weighup.gui.panels.panel import Panel
from weighup.gui.widgets import STRETCH, Prose, button, column, label, literal, row


class ChoosingPanel(Panel):
    finished = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._interview: Interview | None = None
        self._asked_of: object = None
        self.prompt, self.text = (
            label(scale=1.15, bold=True, wraps=True),
            Prose("Chances given your answers"),
        )
        self.replies = {
            reply: button(reply.capitalize(), partial(self._answer, reply)) for reply in Reply
        }
        for reply in Reply.FIRST, Reply.SECOND:
            self.replies[reply].setMinimumHeight(46)
        self._choices = QWidget()
        self._choices.setLayout(
            column(
                self.replies[Reply.FIRST],
                self.replies[Reply.SECOND],
                row(self.replies[Reply.EQUAL], self.replies[Reply.SKIP]),
            )
        )
        self.back = button("Back", self._take_back, "Take back the last answer")
        self.adopt = button(
            "Use these weights", self._adopt, "Put weights that fit your answers into the table"
        )
        hint = label(
            "Your answers change the ranking only once you use their weights.",
            wraps=True,
            muted=True,
        )
        self.setLayout(
            column(
                self.prompt,
                self._choices,
                self.text,
                hint,
                row(self.back, STRETCH, self.adopt),
                margin=12,
            )
        )

    def refresh(self) -> None:
        decision = self.controller.ranking.decision
        if self._asked_of is not decision:
            self._asked_of, self._interview = decision, interview(decision)
        found = self._interview
        self._choices.setVisible(bool(found and found.question))
        self.back.setEnabled(bool(decision.answers))
        self.adopt.setEnabled(bool(found and decision.answers))
        if not found:
            self.prompt.setText("There is nothing to ask until something has a weight.")
            self.text.say("")
            return
        self.prompt.setText(_prompt(found))
        for reply, side in zip((Reply.FIRST, Reply.SECOND), found.question or (), strict=False):
            self.replies[reply].setText(
                literal("\nand ".join(found.describe((gain,)) for gain in side))
            )
        rows = [
            [short(found.ranking.names[row]), percent(chance)]
            for row, chance in found.chances.items()
        ]
        title = (
            f"After {counted(len(decision.answers), 'answer')}"
            if decision.answers
            else "Before any answers"
        )
        self.text.write(
            lambda _: markup.table(
                [[title, "Chance of being best for you"], *rows],
                theme.colours(),
                [[c] for c in found.chances.values()],
            )
        )

    def _answer(self, reply: Reply) -> None:
        if self._interview and (question := self._interview.question):
            self.controller.change(
                "Answer", lambda: question.answered(self.controller.ranking.decision, reply)
            )

    def _take_back(self) -> None:
        self.controller.change(
            "Take back an answer",
            lambda: Set({"answers": self.controller.ranking.decision.answers[:-1]}),
        )

    def _adopt(self) -> None:
        if self._interview:
            self.controller.change("Use the weights from the answers", self._interview.adopt)
            self.finished.emit()
            self.controller.place_wanted.emit(Place(None, 0))


def _prompt(found: Interview) -> str:
    favourite = found.ranking.name(found.favourite)
    if found.question:
        return "All else being equal, which would you rather have?"
    if found.chances[found.favourite] >= SETTLED:
        return (
            f"That settles it: {favourite}."
            if found.ranking.decision.answers
            else f"There is no need to ask: {favourite} wins on nearly any priorities."
        )
    return f"No further question would help. {favourite} is the likeliest best for you."
