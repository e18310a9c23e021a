"""The grid's keyboard and mouse, which follow Excel's."""

from typing import cast

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QStyledItemDelegate,
)

from weighup.domain.arrays import Bools
from weighup.gui import theme
from weighup.gui.sheet import writing
from weighup.gui.sheet.frozen import FrozenView
from weighup.gui.sheet.layout import Slot
from weighup.gui.sheet.model import SheetModel

Cell = tuple[int, int]
Key, Modifier = Qt.Key, Qt.KeyboardModifier

_ARROWS: dict[int, Cell] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}
_ENTERS, _TABS = (Key.Key_Return, Key.Key_Enter), (Key.Key_Tab, Key.Key_Backtab)
_GRIP = 4  # pixels either side of a column's edge


class _Editing(QStyledItemDelegate):
    """Keys that leave a cell first store what was typed in it."""

    def __init__(self, view: "SheetView") -> None:
        super().__init__(view)
        self._view = view

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress:
            key = cast(QKeyEvent, event).key()
            if cast(QKeyEvent, event).matches(QKeySequence.StandardKey.Undo):
                return self._view.cancel()
            if key in _ENTERS and cast(QKeyEvent, event).modifiers() & Modifier.ControlModifier:
                self._view.fill_with(cast(QLineEdit, editor).text())
                return True
            leaves = key in _ARROWS and (
                self._view.is_replacing or key in (Key.Key_Up, Key.Key_Down)
            )
            if leaves or key in _ENTERS or key in _TABS:
                self._view.commit_and_move(cast(QKeyEvent, event))
                return True
        return super().eventFilter(editor, event)


class SheetView(FrozenView):
    moved = Signal()

    def __init__(self, model: SheetModel) -> None:
        super().__init__(model)
        self.is_replacing = False  # typing began with no F2, so the arrows leave the cell
        self._tabbed_from: int | None = None
        self._resizing: int | None = None
        self._was_across = model.layout.across
        self.setAccessibleName(model.part.capitalize())
        self.setItemDelegate(_Editing(self))
        self.setEditTriggers(QAbstractItemView.EditTrigger.AnyKeyPressed)
        self.setMouseTracking(True)
        model.refreshed.connect(self._refresh)
        self.go_to_start()

    def go_to_start(self) -> None:
        layout = self.sheet.layout
        is_empty = not any(column.cells.sorts.any() for column in layout.columns)
        is_empty &= not (layout.ranking.decision.pros_and_cons and len(layout.table))
        self.widths.clear()
        self.select(layout.cell(len(layout.before), 0 if is_empty else 1))

    def select(self, anchor: Cell, reach: Cell | None = None, *, reveal: bool = True) -> None:
        height, width = self.sheet.layout.shape
        self.anchor, self.reach = (
            (min(max(r, 0), height - 1), min(max(c, 0), width - 1))
            for r, c in (anchor, reach or anchor)
        )
        # Qt is told of the cursor alone: it would ask for the flags of every cell in a selection.
        self.selectionModel().setCurrentIndex(
            self.sheet.index(*self.anchor), QItemSelectionModel.SelectionFlag.ClearAndSelect
        )
        if reveal:
            self.scrollTo(self.sheet.index(*self.reach))
        self.viewport().update()
        self.moved.emit()

    def selectAll(self) -> None:
        self.select((0, 0), self.sheet.layout.shape, reveal=False)

    def commit(self) -> None:
        """Store whatever is being typed."""
        if isinstance(editor := self.indexWidget(self.currentIndex()), QLineEdit):
            index, text, is_typed = self.currentIndex(), editor.text(), editor.isModified()
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
            if is_typed or text != index.data(Qt.ItemDataRole.EditRole):
                self.sheet.setData(index, text)

    def commit_and_move(self, event: QKeyEvent) -> None:
        """Tab from a new characteristic's name goes straight to its values."""
        before = self.sheet.layout
        is_new = before.across and before.spot(*self.anchor) == (Slot.NAME, Slot.SPARE)
        self.commit()
        self.keyPressEvent(event)
        if is_new and event.key() == Key.Key_Tab and self.sheet.layout is not before:
            self.select((self.anchor[0], len(before.before)))

    def cancel(self) -> bool:
        """Drop whatever is being typed. False if nothing is."""
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        return editor is not None

    def fill_with(self, text: str) -> None:
        self.cancel()
        layout = self.sheet.layout
        area = layout.area(*self.selected())
        self.sheet.controller.change("Fill", lambda: writing.pasted(layout, area, [[text]]))

    def begin_editing(self, *, blank: bool = False, selected: bool = False) -> None:
        if self.sheet.flags(self.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
            self.is_replacing = blank
            self.scrollTo(self.currentIndex())
            self.edit(self.currentIndex())
            editor = cast(QLineEdit, self.indexWidget(self.currentIndex()))
            editor.setStyleSheet(f"border: 2px solid {theme.colours().warm}")
            if blank:
                editor.clear()
            elif not selected:
                editor.end(False)

    def toggle(self) -> bool:
        if edit := writing.toggled(self.sheet.faces, *self.anchor):
            self.sheet.controller.change(
                "Turn round"
                if self.sheet.layout.spot(*self.anchor).item is Slot.BETTER
                else "Toggle",
                lambda: edit,
            )
        return edit is not None

    def _refresh(self) -> None:
        self.cancel()  # its cell may now be another candidate's
        turn = 1 if self._was_across == self.sheet.layout.across else -1
        self._was_across = self.sheet.layout.across
        if turn < 0:
            self.widths.clear()
        if self.isVisible():
            self.fit_columns()
        self.select(
            cast(Cell, self.anchor[::turn]), cast(Cell, self.reach[::turn]), reveal=turn < 0
        )

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.KeyPress
            and cast(QKeyEvent, event).key() in _TABS
            and not cast(QKeyEvent, event).modifiers() & Modifier.ControlModifier
        ):
            self.keyPressEvent(cast(QKeyEvent, event))
            return True
        if event.type() == QEvent.Type.Show:
            self.fit_columns()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shift, control = (
            event.key(),
            bool(event.modifiers() & Modifier.ShiftModifier),
            bool(event.modifiers() & Modifier.ControlModifier),
        )
        if key in _ENTERS or key in _TABS:
            self._step(key in _TABS, -1 if shift or key == Key.Key_Backtab else 1)
        elif target := self._target(key, self.reach if shift else self.anchor, control):
            self._tabbed_from = None
            self.select(self.anchor if shift else target, target)
        elif key == Key.Key_Space and (shift or control):
            (row, column), (height, width) = self.anchor, self.sheet.layout.shape
            self.select(
                *(((row, 0), (row, width)) if shift else ((0, column), (height, column))),
                reveal=False,
            )
        elif key in (Key.Key_F2, Key.Key_Backspace):
            self.begin_editing(blank=key == Key.Key_Backspace)
        elif key == Key.Key_Escape:
            self.select(self.anchor)
        elif key == Key.Key_Space:
            self.toggle()
        elif event.text() and event.text().isprintable():
            self.begin_editing(blank=True)
            if editor := self.indexWidget(self.currentIndex()):
                QApplication.sendEvent(editor, event)
        else:
            event.ignore()

    def _step(self, along: bool, way: int) -> None:
        """After a run of tabs, Enter goes back to the column in which it began."""
        row, column = self.anchor
        if along:
            self._tabbed_from = column if self._tabbed_from is None else self._tabbed_from
            self.select((row, column + way))
            return
        column, self._tabbed_from = column if self._tabbed_from is None else self._tabbed_from, None
        layout = self.sheet.layout
        reaches_score = layout.across and row + way == layout.shape[0] - 1
        self.select((row if reaches_score else row + way, column))

    def _target(self, key: int, start: Cell, control: bool) -> Cell | None:
        (row, column), (height, width) = start, self.sheet.layout.shape
        page = max(self.viewport().height() // self.rowHeight(0) - 2, 1)
        if key in _ARROWS:
            down, along = _ARROWS[key]
            if not control:
                return row + down, column + along
            edge = _edge(
                self.sheet.layout.filled(row, column, down=bool(down)),
                row if down else column,
                down + along,
            )
            return (edge, column) if down else (row, edge)
        if key == Key.Key_Home:
            self.horizontalScrollBar().setValue(0)
            self.verticalScrollBar().setValue(0 if control else self.verticalScrollBar().value())
        targets: dict[int, Cell] = {
            Key.Key_PageUp: (row - page, column),
            Key.Key_PageDown: (row + page, column),
            Key.Key_Home: (0 if control else row, 0),
            Key.Key_End: (height if control else row, width),
        }
        return None if control and key in (Key.Key_PageUp, Key.Key_PageDown) else targets.get(key)

    def _cell_at(self, point: QPoint) -> Cell:
        rows, columns = self.axes
        return rows.line_at(point.y()), columns.line_at(point.x())

    def _edge_at(self, point: QPoint) -> int | None:
        """The column whose right edge is under the mouse, in the row of names."""
        row, column = self._cell_at(point - QPoint(_GRIP, 0))
        return (
            column
            if row == 0 and abs(sum(self.axes[1].span(column)) - point.x()) <= _GRIP
            else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.commit()
        point, self._tabbed_from = event.position().toPoint(), None
        cell, (rows, columns), self._resizing = (
            self._cell_at(point),
            self.selected(),
            self._edge_at(point),
        )
        keeps = (
            event.button() != Qt.MouseButton.LeftButton and cell[0] in rows and cell[1] in columns
        )
        if self._resizing is None and not keeps:
            self.select(self.anchor if event.modifiers() & Modifier.ShiftModifier else cell, cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self.viewport().setCursor(
                Qt.CursorShape.ArrowCursor
                if self._edge_at(point) is None
                else Qt.CursorShape.SplitHCursor
            )
        elif self._resizing is None:
            self.select(self.anchor, self._cell_at(point))
        else:
            self.widths[self._resizing] = max(point.x() - self.axes[1].span(self._resizing)[0], 30)
            self.setColumnWidth(self._resizing, self.widths[self._resizing])
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._resizing = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self._resizing is not None:
            self.widths.pop(self._resizing, None)
            self.fit_columns()
        elif self.sheet.layout.spot(*self.anchor).item is not Slot.BETTER or not self.toggle():
            self.begin_editing()


def _edge(filled: Bools, start: int, way: int) -> int:
    """Where Ctrl and an arrow stop: where this run of filled cells ends, or the next begins."""
    ahead = filled[start + 1 :] if way > 0 else filled[: min(start, len(filled))][::-1]
    if not len(ahead):
        return start + way
    if start >= len(filled):
        return len(filled) - 1
    in_run = filled[start] and ahead[0]
    stops = np.flatnonzero(~ahead if in_run else ahead)
    return start + way * (int(stops[0]) + (not in_run) if len(stops) else len(ahead))
