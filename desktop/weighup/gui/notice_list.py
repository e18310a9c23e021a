"""The notices under the grid. They take the room that they need, if the grid can spare it."""

from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent

from weighup.gui.controller import Controller
from weighup.gui.notice_markup import notices_markup
from weighup.gui.widgets import Link, Prose

_LEAST_LINES = 5  # that notices may take from a table that would fill the window
_MOST_FOLDED = 8


class NoticeList(Prose):
    """Shows whole notices only. A link unfolds those that do not fit."""

    clicked = Signal()  # on a link, with the mouse

    def __init__(self, controller: Controller) -> None:
        super().__init__("Notices")
        self._controller, self._is_unfolded = controller, False
        self._room = self._most_room = 0
        self.viewport().setAutoFillBackground(False)
        self.document().setDocumentMargin(6)
        self.hide()
        controller.noticed.connect(self.refresh)
        controller.document.replaced.connect(partial(self._unfold, False))

    def offer_room(self, spare: int, most: int) -> None:
        """In pixels: what the grid does not need, and the most that it can give up."""
        least = _LEAST_LINES * (self.fontMetrics().lineSpacing() + 2) + 12
        if (rooms := (min(max(spare, least), most), most)) != (self._room, self._most_room):
            self._room, self._most_room = rooms
            self.refresh()

    def refresh(self) -> None:
        count = len(self._controller.notices)
        self.setVisible(count > 0)
        if self._is_unfolded:
            self._write(count)
        else:
            shown = min(count, _MOST_FOLDED)
            while self._write(shown) > self._room and shown > 1:
                shown -= 1
        self.setFixedHeight(min(self._height(), self._most_room))

    def _write(self, count: int) -> int:
        """Shows so many notices, and gives the height that they take."""
        self.write(partial(self._compose, count))
        return self._height()

    def _height(self) -> int:
        self.document().setTextWidth(self.viewport().width())
        return round(self.document().size().height()) + 1

    def _compose(self, count: int, link: Link) -> str:
        controller, last = self._controller, ""
        if self._is_unfolded:
            last = link("Show fewer", partial(self._unfold, False))
        elif hidden := len(controller.notices) - count:
            last = link(f"Show {hidden:,} more", partial(self._unfold, True))
        shown = controller.notices[:count]
        return notices_markup(shown, link, controller.use_fix, controller.place_wanted.emit, last)

    def _unfold(self, is_unfolded: bool) -> None:
        self._is_unfolded = is_unfolded
        self.refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_on_link = bool(self.anchorAt(event.position().toPoint()))
        super().mouseReleaseEvent(event)
        if is_on_link:
            self.clicked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()
        super().changeEvent(event)
