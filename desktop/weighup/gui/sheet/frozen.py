"""A table view whose names and results stay in sight while the rest scrolls.

It draws its own cells in one pass, which is several times quicker than being asked for each
cell's every role, and it has no headers, which would make selecting a long table take seconds.
"""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QScrollBar, QTableView

from weighup.gui import theme
from weighup.gui.sheet.model import Index, SheetModel
from weighup.gui.sheet.painting import Brush

_FITTED_COLUMNS, _FITTED_ROWS = 40, 14
_NARROWEST, _WIDEST, _WIDEST_NAMES = 54, 170, 280


class Axis(NamedTuple):
    """The rows or the columns on screen. The first is pinned, and the last may be."""

    header: QHeaderView
    bar: QScrollBar
    extent: int
    pins_last: bool

    def span(self, line: int) -> tuple[int, int]:
        size, start = (
            self.header.sectionSize(line),
            self.header.sectionPosition(line) - self.bar.value(),
        )
        if self.pins_last and line == self.header.count() - 1:
            return min(start, self.extent - size), size
        return start if line else 0, size

    @property
    def pinned(self) -> list[int]:
        return [self.header.count() - 1, 0] if self.pins_last else [0]

    @property
    def room(self) -> tuple[int, int]:
        """Where the lines that scroll can be seen."""
        return self.header.sectionSize(0), self.span(self.pinned[0])[
            0
        ] if self.pins_last else self.extent

    def line_at(self, pixel: int) -> int:
        """The line there or, past either end, the nearest."""
        for line in reversed(self.pinned):
            start, size = self.span(line)
            if start <= pixel < start + size:
                return line
        found = self.header.logicalIndexAt(max(pixel, -self.bar.value()))
        return found if found >= 0 else self.header.count() - 1

    def visible(self) -> list[int]:
        """In the order of painting, so the pinned lines come last."""
        first, last = (self.header.logicalIndexAt(pixel) for pixel in (0, self.extent))
        lines = range(max(first, 0), last + 1 if last >= 0 else self.header.count())
        pinned = self.pinned
        return [*(line for line in lines if line not in pinned), *pinned]

    def reveal(self, line: int) -> None:
        if line not in self.pinned:
            (start, size), (near, far) = self.span(line), self.room
            self.bar.setValue(self.bar.value() + min(start - near, max(start + size - far, 0)))


class FrozenView(QTableView):
    def __init__(self, model: SheetModel) -> None:
        super().__init__()
        self.sheet = model
        self.anchor = self.reach = (0, 0)  # the cursor, and the far corner of the selection
        self.widths: dict[int, int] = {}  # that the user has set
        self._brush = Brush(theme.colours(), self.font())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setAutoScroll(False)
        for header, size in (
            (self.verticalHeader(), self.fontMetrics().height() + 12),
            (self.horizontalHeader(), 96),
        ):
            header.hide()
            header.setDefaultSectionSize(size)
        self.setModel(model)
        self.fit_columns()

    @property
    def axes(self) -> tuple[Axis, Axis]:
        across, size = self.sheet.layout.across, self.viewport().size()
        return (
            Axis(self.verticalHeader(), self.verticalScrollBar(), size.height(), across),
            Axis(self.horizontalHeader(), self.horizontalScrollBar(), size.width(), not across),
        )

    def selected(self) -> tuple[range, range]:
        """The rows and the columns of the selection."""
        rows, columns = (
            range(min(ends), max(ends) + 1) for ends in zip(self.anchor, self.reach, strict=True)
        )
        return rows, columns

    def fit_columns(self) -> None:
        layout, faces = self.sheet.layout, self.sheet.faces
        height, width = layout.shape
        rows = {*range(min(height, _FITTED_ROWS)), height - 2, height - 1}
        for column in {*range(min(width, _FITTED_COLUMNS)), width - 2, width - 1}:
            needed = max(self._brush.width(faces.at(layout.spot(row, column))) for row in rows)
            is_setting = layout.across and 0 < column < len(layout.before)
            fitted = min(
                max(needed, _NARROWEST if is_setting else _NARROWEST + 24),
                _WIDEST if column else _WIDEST_NAMES,
            )
            self.setColumnWidth(column, self.widths.get(column, fitted))

    def visualRect(self, index: Index) -> QRect:
        if not index.isValid():
            return QRect()
        (y, height), (x, width) = (
            axis.span(line)
            for axis, line in zip(self.axes, (index.row(), index.column()), strict=True)
        )
        return QRect(x, y, width, height)

    def indexAt(self, point: QPoint) -> QModelIndex:
        rows, columns = self.axes
        index = self.sheet.index(rows.line_at(point.y()), columns.line_at(point.x()))
        return index if self.visualRect(index).contains(point) else QModelIndex()

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        self.updateGeometries()
        rows, columns = self.axes
        rows.reveal(index.row())
        columns.reveal(index.column())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.horizontalHeader().setOffset(self.horizontalScrollBar().value())
        self.verticalHeader().setOffset(self.verticalScrollBar().value())
        self.updateEditorGeometries()
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._brush = Brush(theme.colours(), self.font())
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        layout, faces, (rows, columns) = self.sheet.layout, self.sheet.faces, self.axes
        tint = QColor(self._brush.colours.accent)
        tint.setAlpha(46)
        chosen_rows, chosen_columns = self.selected()
        spans = [(column, *columns.span(column)) for column in columns.visible()]
        with QPainter(self.viewport()) as painter:
            for row in rows.visible():
                y, height = rows.span(row)
                for column, x, width in spans:
                    rect = QRect(x, y, width, height)
                    self._brush.paint(
                        painter, rect, faces.at(layout.spot(row, column)), at_left=not column
                    )
                    if (row, column) == self.anchor:
                        self._paint_cursor(painter, rect)
                    elif row in chosen_rows and column in chosen_columns:
                        painter.fillRect(rect, tint)

    def _paint_cursor(self, painter: QPainter, rect: QRect) -> None:
        colours = self._brush.colours
        pen = QPen(QColor(colours.accent if self.hasFocus() else colours.muted), 2)
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect.adjusted(1, 1, -2, -2))
