"""The original sheet as a Qt model, with each cell's role."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from weighup.files.finding.plan import Plan, Role
from weighup.files.reading.grid import letters
from weighup.gui import theme
from weighup.gui.sheet.model import ROOT, Index
from weighup.gui.widgets import tip

_ROLE = Qt.ItemDataRole
_MOST_SHOWN = 2000  # rows or columns; of more, those at each end
# What a line can be: along the candidates' axis, and along the characteristics'.
CANDIDATE_ROLES = {
    Role.DATA: "Candidate",
    Role.ASIDE: "Candidate, set aside",
    Role.LABEL: "Headings",
    Role.WEIGHT: "Weights",
    Role.DIRECTION: "Which way is better",
    Role.NOTE: "Notes",
    Role.TOTAL: "Worked out",
    Role.IGNORED: "Left out",
}
CHARACTERISTIC_ROLES = {
    Role.DATA: "Characteristic",
    Role.ASIDE: "Set aside",
    Role.LABEL: "Names",
    Role.OUTCOME: "Outcome",
    Role.NOTE: "Notes",
    Role.TOTAL: "Total",
    Role.IGNORED: "Left out",
}
LIST_ROWS = {Role.DATA: "Reasons", Role.LABEL: "Headings", Role.IGNORED: "Left out"}
LIST_COLUMNS = {
    Role.PRO: "For",
    Role.CON: "Against",
    Role.WEIGHT: "Weights",
    Role.IGNORED: "Left out",
}
# A cell takes the first of these roles that either of its lines has, and that role's series colour.
SHADES = {
    Role.IGNORED: None,
    Role.LABEL: 0,
    Role.TOTAL: 4,
    Role.WEIGHT: 1,
    Role.DIRECTION: 1,
    Role.NOTE: 5,
    Role.ASIDE: None,
    Role.OUTCOME: 3,
    Role.CON: 3,
    Role.PRO: 2,
    Role.DATA: 2,
}


def shade_of(role: Role) -> QColor:
    colours, series = theme.colours(), SHADES[role]
    return (
        QColor(colours.paper)
        if series is None
        else theme.mixed(colours.paper, colours.of(series), 0.3)
    )


class PreviewModel(QAbstractTableModel):
    """Holds the plan as the sheet lies, whichever way round its candidates are."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        self._sheet = plan.T if plan.grid.turned else plan

    def line(self, orientation: Qt.Orientation, section: int) -> int:
        count = self._sheet.grid.shape[orientation is Qt.Orientation.Horizontal]
        return (
            section
            if section < _MOST_SHOWN // 2 or count <= _MOST_SHOWN
            else count - _MOST_SHOWN + section
        )

    def choices(self, orientation: Qt.Orientation) -> dict[Role, str]:
        is_rows = orientation is Qt.Orientation.Vertical
        if len(self.plan.columns(Role.PRO, Role.CON)):
            return LIST_ROWS if is_rows else LIST_COLUMNS
        return CANDIDATE_ROLES if is_rows != self.plan.grid.turned else CHARACTERISTIC_ROLES

    def role_of(self, orientation: Qt.Orientation, section: int) -> Role:
        roles = (
            self._sheet.row_roles
            if orientation is Qt.Orientation.Vertical
            else self._sheet.column_roles
        )
        return Role(roles[self.line(orientation, section)])

    def with_role(self, orientation: Qt.Orientation, section: int, role: Role) -> Plan:
        change = (
            self._sheet.with_rows
            if orientation is Qt.Orientation.Vertical
            else self._sheet.with_columns
        )
        changed = change([self.line(orientation, section)], role)
        return changed.T if self.plan.grid.turned else changed

    def show(self, plan: Plan) -> None:
        self.layoutAboutToBeChanged.emit()
        self.plan, self._sheet = plan, plan.T if plan.grid.turned else plan
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return min(self._sheet.grid.shape[0], _MOST_SHOWN)

    def columnCount(self, parent: Index = ROOT) -> int:
        return min(self._sheet.grid.shape[1], _MOST_SHOWN)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole
    ) -> Any:
        if role != _ROLE.DisplayRole:
            return None
        grid, line = self._sheet.grid, self.line(orientation, section)
        name = self.choices(orientation).get(self.role_of(orientation, section), "Left out")
        if orientation is Qt.Orientation.Vertical:
            return f"{grid.row_numbers[line] + 1}  {name} ▾"
        return f"{letters(int(grid.column_numbers[line]))}\n{name} ▾"

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        places = (Qt.Orientation.Vertical, index.row()), (Qt.Orientation.Horizontal, index.column())
        if role in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            text = self._sheet.grid.text(*(self.line(*place) for place in places))
            return " ".join(text[:200].split()) if role == _ROLE.DisplayRole else tip(text)
        if role not in (_ROLE.BackgroundRole, _ROLE.ForegroundRole):
            return None
        part = min((self.role_of(*place) for place in places), key=list(SHADES).index)
        if role == _ROLE.BackgroundRole:
            return shade_of(part)
        return QColor(theme.colours().muted if SHADES[part] is None else theme.colours().text)
