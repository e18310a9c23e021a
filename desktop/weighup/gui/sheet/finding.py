"""The find bar."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from weighup.domain.arrays import Bools, Ints
from weighup.domain.memo import remembered
from weighup.domain.values.cells import Cells
from weighup.gui.sheet.layout import Layout
from weighup.gui.sheet.view import SheetView
from weighup.gui.widgets import button, configured, label, row


def matches(layout: Layout, wanted: str) -> Ints:
    """The cells whose text or note holds `wanted`, each as row * width + column, in order."""
    wanted, first = wanted.casefold(), len(layout.before)
    found = np.zeros(layout.cell(*layout.shape), dtype=bool)
    names = zip(layout.table.names, layout.table.notes, strict=True)
    found[first:-1, 0] = np.array(
        [wanted in f"{name}\n{note}".casefold() for name, note in names], dtype=bool
    )[layout.order]
    for feature, column in enumerate(layout.columns, start=1):
        found[0, feature] = wanted in f"{column.name}\n{column.characteristic.note}".casefold()
        found[first:-1, feature] = _holding(column.cells, column.notation.mark, wanted)[
            layout.order
        ]
    return np.flatnonzero(found.T if layout.across else found)


def _holding(cells: Cells, mark: str, wanted: str) -> Bools:
    looks = "".join(
        f"{form.look.prefix}{form.look.suffix}" for form in cells.forms if form.stored and form.look
    )
    could_be_number = set(wanted) <= set(f"0123456789.,-{looks.casefold()}")
    texts = cells.shown(mark) if could_be_number else cells.texts.tolist()
    holds = np.array([wanted in text.casefold() for text in texts], dtype=bool)
    holds[[row for row, note in cells.notes.items() if wanted in note.casefold()]] = True
    return holds


class FindBar(QWidget):
    def __init__(self, view: SheetView) -> None:
        super().__init__(visible=False)
        self._view, self._count = view, label(muted=True)
        self._field = configured(
            QLineEdit(), placeholderText="Find in names, values and notes", accessibleName="Find"
        )
        self.setLayout(
            row(
                self._field,
                self._count,
                button("Previous", lambda: self.step(-1)),
                button("Next", self.step),
                button("Close", self._leave),
                margin=4,
            )
        )

    def open(self) -> None:
        self.show()
        self._field.setFocus()
        self._field.selectAll()

    def step(self, way: int = 1) -> None:
        if not (wanted := self._field.text()):
            self.open()
            return
        layout, (top, left) = self._view.sheet.layout, self._view.anchor
        found, width = (
            remembered(layout, "matches", wanted, lambda: matches(layout, wanted)),
            layout.shape[1],
        )
        if not len(found):
            self._count.setText("Not found")
            return
        position = int(np.searchsorted(found, top * width + left + (way > 0)) - (way < 0)) % len(
            found
        )
        self._count.setText(f"{position + 1:,} of {len(found):,}")
        self._view.select(divmod(int(found[position]), width))

    def _leave(self) -> None:
        self.hide()
        self._view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)
