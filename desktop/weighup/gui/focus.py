"""Showing where the keyboard is, and moving it from one part of the window to the next."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemView, QApplication, QMenuBar, QTabBar, QWidget

from weighup.gui import theme


class _Ring(QWidget):
    """Lies over its parent. The style's own mark is too faint to find, most of all in the dark."""

    # A parent that Qt made for itself, such as a tab bar, does not keep a Python child alive.
    latest: ClassVar["_Ring | None"] = None

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._owner = parent
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(parent.size())
        parent.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self._owner.size())
        elif event.type() == QEvent.Type.FocusOut:
            watched.removeEventFilter(self)
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        owner = self._owner
        rect = owner.tabRect(owner.currentIndex()) if isinstance(owner, QTabBar) else self.rect()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colours().accent), 2))
            painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), 3, 3)


def ring(_: QWidget | None, focus: QWidget | None) -> None:
    """Listens to the application's changes of focus. A click needs no ring, nor a grid's cursor."""
    if not focus or QApplication.mouseButtons():
        return
    owner = focus.parentWidget()
    is_editor = owner is not None and isinstance(owner.parentWidget(), QAbstractItemView)
    if not (is_editor or isinstance(focus, QAbstractItemView | QMenuBar)):
        _Ring.latest = _Ring(focus)


def focus_next(parts: Sequence[QWidget], way: int) -> None:
    """Go to the first control of the next part that has one in sight."""
    focus = parts[0].window().focusWidget()
    here = next((n for n, part in enumerate(parts) if part.isAncestorOf(focus) or part is focus), 0)
    for step in range(1, len(parts) + 1):
        if control := _first_control(parts[(here + step * way) % len(parts)]):
            control.setFocus(Qt.FocusReason.TabFocusReason)
            return


def _first_control(part: QWidget) -> QWidget | None:
    controls = (w for w in (part, *part.findChildren(QWidget)) if w.isVisible() and w.isEnabled())
    return next((w for w in controls if w.focusPolicy() & Qt.FocusPolicy.TabFocus), None)
