"""The dialog in which the finder's guesses are seen, and mended in a click or two."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractItemView, QDialog, QLabel, QMenu, QTableView, QWidget

from weighup.domain.advice.verdict import verdict_of
from weighup.domain.checks import notices_of
from weighup.domain.decision import Decision, position_of
from weighup.domain.edits import Edit, Restate, applied
from weighup.domain.errors import WeighupError
from weighup.domain.learning.borrowing import borrow_history
from weighup.domain.notices import Fix, Notice, problems_first
from weighup.domain.ranking import Ranking, rank
from weighup.domain.words import counted, ordinal, short
from weighup.files.finding.building import Imported
from weighup.files.finding.plan import LISTED, Plan, Role
from weighup.files.importing import Opened
from weighup.gui import markup, theme
from weighup.gui.jobs import Job, Runner, once, shut_down_jobs
from weighup.gui.notice_markup import notices_markup
from weighup.gui.preview.model import PreviewModel, shade_of
from weighup.gui.settings import decimal_mark
from weighup.gui.widgets import STRETCH, Choice, Link, Prose, button, column, configured, label, row

_KEY = {
    Role.LABEL: "names",
    Role.DATA: "values",
    Role.WEIGHT: "weights",
    Role.NOTE: "notes",
    Role.TOTAL: "totals",
    Role.OUTCOME: "outcome",
}
_LEADERS = 5


def preview(
    parent: QWidget,
    opened: Opened,
    read_sheet: Callable[[str], Job] | None = None,
    history_for: Decision | None = None,
) -> Opened | None:
    """What the user chose to import, if anything."""
    dialog = PreviewDialog(parent, opened, read_sheet, history_for)
    accepted = dialog.exec()
    shut_down_jobs(dialog)
    dialog.deleteLater()
    return dialog.opened if accepted else None


class PreviewDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        opened: Opened,
        read_sheet: Callable[[str], Job] | None,
        history_for: Decision | None,
    ) -> None:
        super().__init__(parent)
        configured(
            self, windowTitle=f"Import {opened.origin.path.name if opened.origin else 'a table'}"
        )
        self._read_sheet, self._history_for, self._runner = read_sheet, history_for, Runner(self)
        self.sheets, self.tables = (
            Choice("Sheet", self._open_sheet),
            Choice("Table", self._open_table),
        )
        self.way = Choice(
            "Where the candidates are", self._turn, [("rows", False), ("columns", True)]
        )
        self.grid, self.summary = (
            configured(
                QTableView(), accessibleName="The sheet", tabKeyNavigation=False, wordWrap=False
            ),
            Prose("What will be imported"),
        )
        self.accept_button = button("Import", self.accept)
        self.accept_button.setDefault(True)
        self._is_accepted = False
        self._lay_out()
        self._take(opened)
        self.resize(min(1120, parent.width() - 40), min(620, parent.height() - 40))
        self.accept_button.setFocus()

    def _lay_out(self) -> None:
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._offer_both)
        self.grid.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("Characteristic ▾") + 16
        )
        for header in self.grid.horizontalHeader(), self.grid.verticalHeader():
            header.setHighlightSections(False)
            header.sectionClicked.connect(partial(self._offer_roles, header.orientation()))
        self.summary.setFixedWidth(330)
        self.summary.document().setDocumentMargin(10)
        key = QLabel(
            " &nbsp;".join(
                f'<span style="background:{shade_of(role).name()}">&nbsp;{name}&nbsp;</span>'
                for role, name in _KEY.items()
            )
        )
        things = "past cases" if self._history_for else "candidates"
        top = row(
            f"The {things} are in the",
            self.way,
            self.sheets,
            self.tables,
            STRETCH,
            label("Click a heading to change what its row or column is.", muted=True),
        )
        self.setLayout(
            column(
                top,
                row(self.grid, self.summary),
                row(key, STRETCH, button("Cancel", self.reject), self.accept_button),
                margin=12,
            )
        )

    def _take(self, opened: Opened) -> None:
        assert opened.found
        self.opened, self._found = opened, opened.found
        self.sheets.offer((f"Sheet: {short(name)}", name) for name in self._found.sheets)
        self.sheets.show_value(self._found.grid.name)
        self.tables.offer(
            (f"Table at {_corner(table.plan)}", n) for n, table in enumerate(self._found.tables)
        )
        for choice in self.sheets, self.tables:
            choice.setVisible(choice.count() > 1)
        self.model = PreviewModel(self._found.tables[0].plan)
        self.grid.setModel(self.model)
        self.way.show_value(self.model.plan.grid.turned)
        if self._history_for and not len(opened.decision.history):
            self.use_plan(_with_outcome(self.model.plan, opened.decision, self._history_for))
        else:
            self._show(Imported(opened.decision, opened.notices))

    def _open_sheet(self, name: str) -> None:
        if self._read_sheet:
            self._work(self._read_sheet(name), self._take)

    def _open_table(self, position: int) -> None:
        self.use_plan(self._found.tables[position].plan)

    def _turn(self, across: bool) -> None:
        table = self._found.tables[self.tables.value]
        plans = [table.plan, table.turned or table.plan.T]
        self.use_plan(next(plan for plan in plans if plan.grid.turned == across))

    def _offer_roles(self, orientation: Qt.Orientation, section: int) -> None:
        self._roles_menu(orientation, section, "").popup(QCursor.pos())

    def _offer_both(self, point: QPoint) -> None:
        """The context menu, which the keyboard can reach too."""
        menu, index = QMenu(self), self.grid.currentIndex()
        if index.isValid():
            menu.addMenu(self._roles_menu(Qt.Orientation.Vertical, index.row(), "This row is"))
            menu.addMenu(
                self._roles_menu(Qt.Orientation.Horizontal, index.column(), "This column is")
            )
            menu.popup(self.grid.viewport().mapToGlobal(point))

    def _roles_menu(self, orientation: Qt.Orientation, section: int, title: str) -> QMenu:
        menu = QMenu(title, self)
        for role, name in self.model.choices(orientation).items():
            action = menu.addAction(
                name,
                partial(self._give_role, orientation, section, role),
            )
            action.setCheckable(True)
            action.setChecked(role is self.model.role_of(orientation, section))
        return menu

    def _give_role(self, orientation: Qt.Orientation, section: int, role: Role) -> None:
        self.use_plan(self.model.with_role(orientation, section, role))

    def use_plan(self, plan: Plan) -> None:
        self.model.show(plan)
        self.way.show_value(plan.grid.turned)
        self._work(once(self._found.build, plan, decimal_mark()), self._show)

    def _work(self, job: Job, done: Callable[..., object]) -> None:
        self._runner.start(job, done, failed=self._show_error)

    def accept(self) -> None:
        """Enter may come while the last correction is still being worked out."""
        self._is_accepted = True
        if not self._runner.is_busy:
            super().accept()

    def _show_error(self, error: WeighupError) -> None:
        self._refuse(str(error))

    def _refuse(self, why: str) -> None:
        self._is_accepted = False
        self.accept_button.setEnabled(False)
        self.summary.say(why)

    def _show(self, imported: Imported) -> None:
        self.opened = replace(self.opened, decision=imported.decision, notices=imported.notices)
        if self._history_for and not len(imported.decision.history):
            self._refuse("Which is the outcome? Click its heading, and choose Outcome.")
            return
        self.accept_button.setEnabled(True)
        self.accept_button.setFocus()
        self.summary.write(partial(self._compose, rank(imported.decision)))
        if self._is_accepted:
            self.accept()

    def _mend(self, edit: Edit, settled: Notice | None = None) -> None:
        self._show(
            Imported(
                applied(edit, self.opened.decision),
                [each for each in self.opened.notices if each is not settled],
            )
        )

    def _use_fix(self, notice: Notice, fix: Fix) -> None:
        self._mend(fix.edit, notice)

    def _compose(self, ranking: Ranking, link: Link) -> str:
        decision = ranking.decision
        counts = [
            (len(decision.candidates), "candidate"),
            (len(decision.history), "past case"),
            (len(decision.characteristics), "characteristic"),
        ]
        text = markup.paragraph(
            f"<b>{', '.join(counted(*count) for count in counts if count[0])}</b>"
        )
        if ranking.is_contest:
            leaders = [
                [f"{ordinal(ranking.ranks[n])}  {short(ranking.names[n], 30)}", ranking.show(n)]
                for n in ranking.order[:_LEADERS]
            ]
            text += markup.table([["Ranking", "Score"], *leaders], theme.colours())
        elif len(decision.candidates):
            text += markup.paragraphs([verdict_of(ranking).headline])
        problems = [notice for notice in notices_of(ranking) if notice.is_problem]
        if self._history_for:
            problems = _unmatched(self._history_for, decision) + problems
        notices = problems_first([*self.opened.notices, *problems])
        return (
            text
            + self._directions(ranking, link)
            + (
                markup.heading("Notices") + notices_markup(notices, link, self._use_fix)
                if notices
                else ""
            )
        )

    def _directions(self, ranking: Ranking, link: Link) -> str:
        guessed, lines = ranking.guessed, list[str]()
        for n, scale in enumerate(ranking.scales):
            if scale.counts and not all(scale.fixed) and len(lines) < 40:
                flip = link(
                    scale.better + "?" * (n in guessed),
                    partial(self._mend, Restate(n, {"better": scale.better.opposite})),
                )
                lines.append(f"{escape(short(ranking.columns[n].name, 30))}: {flip}")
        return (
            markup.heading("Which way is better? Click to turn one round.")
            + markup.paragraph("<br>".join(lines))
            if lines
            else ""
        )


def _unmatched(ours: Decision, theirs: Decision) -> list[Notice]:
    try:
        return borrow_history(ours, theirs)[1][1:]
    except WeighupError as error:
        return [Notice(str(error), is_problem=True)]


def _corner(plan: Plan) -> str:
    return plan.grid.address(
        int(plan.row_roles.astype(bool).argmax()), int(plan.column_roles.astype(bool).argmax())
    )


def _with_outcome(plan: Plan, found: Decision, ours: Decision) -> Plan:
    """The outcome is the column with our outcome's name, or else the last that we do not have."""
    names = [each.name for each in found.characteristics]
    extra = [
        n
        for n, name in enumerate(names)
        if position_of(name, [each.name for each in ours.characteristics]) is None
    ]
    named = position_of(ours.outcome.name, names)
    chosen = extra[-1:] if named is None else [named]
    return (
        plan.with_columns(plan.columns(*LISTED)[chosen], Role.OUTCOME)
        if not found.pros_and_cons
        else plan
    )
