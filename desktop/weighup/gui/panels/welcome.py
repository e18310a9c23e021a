"""Ways to begin. It stands where the results will be, so the blank grid is ready beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLayout, QWidget

from weighup.files.starters import Starter, examples, templates
from weighup.gui.filing import Filing
from weighup.gui.widgets import STRETCH, button, column, label, row

_HOW = (
    "Type your candidates, and what matters to you, into the table. "
    "The ranking appears here as you go."
)


class Welcome(QWidget):
    def __init__(self, filing: Filing, start_typing: Callable[[], object]) -> None:
        super().__init__(autoFillBackground=True, accessibleName="Ways to begin")
        self.setBackgroundRole(QPalette.ColorRole.Base)
        ways = row(
            button("Blank table", start_typing),
            button("Pros and cons", filing.new_pros_and_cons, "For a yes-or-no question"),
            button("Open a file…", lambda: filing.opening.choose_and_open(), "Excel, ODS or CSV"),
        )
        layout = column(
            label("What are you weighing up?", scale=1.6, bold=True),
            label(_HOW, wraps=True),
            ways,
            label("You can also paste a table, or drop a file on this window.", muted=True),
            label("\nStart from a template", bold=True),
            _buttons(filing, templates()),
            label("\nLook at a made-up example", bold=True),
            _buttons(filing, examples()),
            STRETCH,
            label("Weighup works offline. Nothing leaves this computer.", muted=True),
            margin=22,
        )
        layout.setSpacing(10)
        self.setLayout(layout)


def _buttons(filing: Filing, starters: list[Starter]) -> QLayout:
    return row(*(button(each.label, partial(filing.start_from, each)) for each in starters))
