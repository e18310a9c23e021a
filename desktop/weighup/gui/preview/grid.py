"""The original sheet, in which a click on a heading changes what its row or column is."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTableView

from weighup.files.finding.plan import Role
from weighup.gui.preview.model import PreviewModel
from weighup.gui.widgets import configured

_ROWS, _COLUMNS = Qt.Orientation.Vertical, Qt.Orientation.Horizontal


class PreviewGrid(QTableView):
    replanned = Signal(object)  # the Plan that the user asks for

    def __init__(self, model: PreviewModel) -> None:
        super().__init__()
        self._model = model
        configured(self, accessibleName="The sheet", tabKeyNavigation=False, wordWrap=False)
        self.setModel(model)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_both)
        width = self.fontMetrics().horizontalAdvance("Characteristic ▾") + 16
        self.horizontalHeader().setDefaultSectionSize(width)
        for header in self.horizontalHeader(), self.verticalHeader():
            header.setHighlightSections(False)
            header.sectionClicked.connect(partial(self._offer_roles, header.orientation()))

    def _offer_roles(self, orientation: Qt.Orientation, section: int) -> None:
        self._roles_menu(orientation, section, "").popup(QCursor.pos())

    def _offer_both(self, point: QPoint) -> None:
        """The context menu, which the keyboard can reach too."""
        if (index := self.currentIndex()).isValid():
            menu = QMenu(self)
            menu.addMenu(self._roles_menu(_ROWS, index.row(), "This &row is"))
            menu.addMenu(self._roles_menu(_COLUMNS, index.column(), "This &column is"))
            menu.popup(self.viewport().mapToGlobal(point))

    def _roles_menu(self, orientation: Qt.Orientation, section: int, title: str) -> QMenu:
        menu = QMenu(title, self)
        for role, name in self._model.choices(orientation).items():
            action = menu.addAction(name, partial(self._give_role, orientation, section, role))
            action.setCheckable(True)
            action.setChecked(role is self._model.role_of(orientation, section))
        return menu

    def _give_role(self, orientation: Qt.Orientation, section: int, role: Role) -> None:
        self.replanned.emit(self._model.with_role(orientation, section, role))
