"""One table of the decision as a Qt model."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from weighup.domain.arrays import Ints
from weighup.domain.decision import Part
from weighup.domain.ranking import Ranking
from weighup.domain.values.notation import Family
from weighup.domain.words import short
from weighup.gui.controller import Controller
from weighup.gui.sheet import writing
from weighup.gui.sheet.faces import Faces
from weighup.gui.sheet.layout import Layout, Slot, Spot
from weighup.gui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class SheetModel(QAbstractTableModel):
    refreshed = Signal()

    def __init__(self, controller: Controller, part: Part) -> None:
        super().__init__(controller)
        self.controller, self.part = controller, part
        self.faces = Faces(Layout(controller.ranking, part))
        self._shape = self.layout.shape
        controller.document.replaced.connect(self.unsort)
        controller.document.changed.connect(self._follow)

    @property
    def layout(self) -> Layout:
        return self.faces.layout

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not (spot := self._spot(index)):
            return Qt.ItemFlag.NoItemFlags
        is_heading = spot.feature is Slot.NAME and spot.item in self.layout.before
        return _READ_ONLY if is_heading or spot.feature is Slot.SCORE else _EDITABLE

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if not (spot := self._spot(index)):
            return None
        if role == _ROLE.DisplayRole:
            return self.faces.at(spot).text
        if role == _ROLE.EditRole:
            return self.faces.text(spot)
        if role == _ROLE.ToolTipRole:
            return tip(*self.faces.hints(spot))
        if role == _ROLE.AccessibleTextRole:
            spots = dict.fromkeys((Spot(spot.item, Slot.NAME), Spot(Slot.NAME, spot.feature), spot))
            return ", ".join(filter(None, (self.faces.at(each).text for each in spots)))
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        layout, spot = self.layout, self._spot(index)
        is_guess = spot and spot.item is Slot.BETTER and self.faces.at(spot).text.endswith("?")
        if not spot or (value == self.faces.text(spot) and not is_guess):
            return False
        name = f"Type “{short(value, 20)}”" if value else "Clear"
        return self.controller.change(
            name,
            lambda: writing.typed(layout, index.row(), index.column(), value),
            layout.place(spot),
        )

    def sort_by(self, feature: int | Slot) -> None:
        """Best first or, if it is so already, worst first. The table itself is unchanged."""
        rows = _best_first(self.layout, feature)
        is_repeat = self.layout.sorted_rows is not None and np.array_equal(rows, self.layout.order)
        self._show(self.layout.ranking, rows[::-1] if is_repeat else rows)

    def unsort(self) -> None:
        self._show(self.controller.document.ranking, None)

    def _spot(self, index: Index) -> Spot | None:
        rows, columns = self.layout.shape
        return (
            self.layout.spot(index.row(), index.column())
            if 0 <= index.row() < rows and index.column() < columns
            else None
        )

    def _follow(self) -> None:
        """A sorted view stays as it is while cells are edited, and keeps its order by name."""
        ranking, former = self.controller.document.ranking, self.layout
        rows, names = former.sorted_rows, ranking.decision.table(self.part).names
        if rows is not None and len(names) != len(rows):
            places = dict(zip(former.table.names[rows], range(len(rows)), strict=True))
            rows = np.argsort([places.get(name, len(rows)) for name in names], kind="stable")
        self._show(ranking, rows)

    def _show(self, ranking: Ranking, rows: Ints | None) -> None:
        """Lines come and go at the far end, so the cursor stays in place."""
        self.faces = Faces(Layout(ranking, self.part, rows))
        for axis, begin_insert, end_insert, begin_remove, end_remove in (
            (0, self.beginInsertRows, self.endInsertRows, self.beginRemoveRows, self.endRemoveRows),
            (
                1,
                self.beginInsertColumns,
                self.endInsertColumns,
                self.beginRemoveColumns,
                self.endRemoveColumns,
            ),
        ):
            old, new = self._shape[axis], self.layout.shape[axis]
            if old != new:
                (begin_insert if new > old else begin_remove)(
                    ROOT, min(old, new), max(old, new) - 1
                )
                self._shape = (new, self._shape[1]) if axis == 0 else (self._shape[0], new)
                (end_insert if new > old else end_remove)()
        self.refreshed.emit()


def _best_first(layout: Layout, feature: int | Slot) -> Ints:
    ranking = layout.ranking
    if feature is Slot.SCORE:
        return ranking.everyone
    if not isinstance(feature, int):
        return _by_text(layout.table.names.tolist())
    column = layout.columns[feature]
    if column.notation.family is Family.WORDS:
        shares = column.word_shares
        return (
            _by_text(column.cells.shown()) if shares is None else np.argsort(-shares, kind="stable")
        )
    is_lower = (
        ranking.scales[feature].better
        if feature < len(ranking.scales)
        else column.characteristic.better
    ) == "lower"
    return np.argsort(column.values.middle * (1 if is_lower else -1), kind="stable")


def _by_text(texts: list[str]) -> Ints:
    keys = list(map(str.casefold, texts))
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=int)
