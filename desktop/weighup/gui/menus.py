"""Every command, with its name and its keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar

from weighup.domain.decision import Part
from weighup.domain.edits import Set
from weighup.files.starters import examples, templates
from weighup.gui import theme
from weighup.gui.help import Manual, show_about
from weighup.gui.settings import recent_files, settings
from weighup.gui.sheet.commands import Commands
from weighup.gui.sheet.layout import Slot
from weighup.gui.widgets import literal

if TYPE_CHECKING:
    from weighup.gui.window import Window

Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: Window) -> None:
        self._window, self._filing, self._sheets = window, window.filing, window.sheets
        self.actions: dict[str, QAction] = {}  # by name, without the shortcut's mark
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._decision(bar.addMenu("&Decision"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))
        for view in self._sheets.views.values():
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(self._pop_up)

    def fill(self, toolbar: QToolBar) -> None:
        for name, caption in (
            ("New", "New"),
            ("Open…", "Open"),
            ("Save", "Save"),
            ("Export a PDF report…", "Report"),
            ("Undo", "Undo"),
            ("Redo", "Redo"),
            ("Swap rows and columns", "Swap"),
        ):
            self.actions[name].setIconText(caption)
            toolbar.addAction(self.actions[name])

    def _add(
        self, menu: QMenu, text: str, run: Callable[[], object], *keys: str | Keys, name: str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(partial(self._run, run))
        sequences = [
            each
            for key in keys
            for each in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        action.setShortcuts(
            list({sequence.toString(): sequence for sequence in sequences}.values())
        )
        self.actions[name or text.replace("&", "")] = action
        return action

    def _run(self, command: Callable[[], object]) -> None:
        self._sheets.commit()  # a command must neither miss nor move what is being typed
        command()

    def _on_grid(self, command: Callable[..., object], *arguments: object) -> Callable[[], object]:
        return lambda: command(self._sheets.commands, *arguments)

    def _file(self, menu: QMenu) -> None:
        filing, add = self._filing, partial(self._add, menu)
        add("&New", filing.new, Keys.New)
        add("New pros and &cons list", filing.new_pros_and_cons)
        for title, starters in ("New from a &template", templates), ("E&xamples", examples):
            inner = menu.addMenu(title)
            for starter in starters():
                self._add(inner, starter.label, partial(filing.start_from, starter))
        add("New &window", self._window.open_another, "Ctrl+Shift+N")
        menu.addSeparator()
        add("&Open…", lambda: filing.opening.choose_and_open(), Keys.Open)
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        add("&Save", lambda: filing.saving.save(), Keys.Save)
        add("Save &as…", lambda: filing.saving.save_as(), Keys.SaveAs, "Ctrl+Shift+S")
        menu.addSeparator()
        add("Export a &PDF report…", lambda: filing.saving.export_report(), Keys.Print)
        add("&Export results as CSV…", lambda: filing.saving.export_results())
        add("Save the p&lot as PNG…", partial(self._window.export_plots, to_file=True))
        add("Cop&y the plot", partial(self._window.export_plots, to_file=False), "Ctrl+Shift+C")
        menu.addSeparator()
        add("Close window", self._window.close, "Ctrl+W")
        add("&Quit", self._window.quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in recent_files():
            menu.addAction(
                literal(f"{path.name}  ({path.parent})"), partial(self._filing.opening.open, path)
            )
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        stack, add, grid = self._window.document.undo_stack, partial(self._add, menu), self._on_grid
        for name, action, step, keys in (
            ("Undo", stack.createUndoAction(menu, "&Undo"), stack.undo, ["Ctrl+Z"]),
            ("Redo", stack.createRedoAction(menu, "&Redo"), stack.redo, ["Ctrl+Y", "Ctrl+Shift+Z"]),
        ):
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.triggered.disconnect()
            action.triggered.connect(partial(self._cancel_or, step))
            menu.addAction(action)
            self.actions[name] = action
        menu.addSeparator()
        add("Cu&t", grid(Commands.cut), "Ctrl+X")
        add("&Copy", grid(Commands.copy), "Ctrl+C")
        add("&Paste", self._window.paste, "Ctrl+V", "Shift+Ins")
        add("C&lear", grid(Commands.clear), "Del")
        add("Fill &down", grid(Commands.fill_down), "Ctrl+D")
        add("Select &all", lambda: self._sheets.view.selectAll(), "Ctrl+A")
        menu.addSeparator()
        add("&Find…", lambda: self._sheets.finder.open(), Keys.Find)
        add("Find ne&xt", lambda: self._sheets.finder.step(), Keys.FindNext)
        add("&Note…", grid(Commands.edit_note), "Shift+F2")
        menu.addSeparator()
        self._lines = [
            self._line_menu(menu.addMenu(title), rows)
            for title, rows in (("Cand&idate", True), ("C&haracteristic", False))
        ]

    def _cancel_or(self, step: Callable[[], object]) -> None:
        """In the middle of typing, Undo and Redo only drop what was typed."""
        if not self._sheets.view.cancel():
            step()

    def _line_menu(self, menu: QMenu, rows: bool) -> QMenu:
        """A candidate's keys are Ctrl and a letter; a characteristic's have Shift as well."""
        held, noun = ("Ctrl+", "candidate") if rows else ("Ctrl+Shift+", "characteristic")
        for text, command, key, *arguments in (
            ("&Insert", Commands.insert, "I"),
            ("&Delete", Commands.delete, "K"),
            ("D&uplicate", Commands.duplicate, "J"),
            ("&Rename", Commands.rename, "R"),
            ("&Set aside or bring back", Commands.set_aside, "E"),
            ("Move &earlier", Commands.move, "U", -1),
            ("Move &later", Commands.move, "L", 1),
        ):
            self._add(
                menu,
                text,
                self._on_grid(command, rows, *arguments),
                held + key,
                name=f"{text.replace('&', '')} {noun}",
            )
        return menu

    def _decision(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("Must-have, kind and &ends", lambda: self._sheets.details.must_have.setFocus(), "F4")
        add("&Points scale…", window.choose_points)
        menu.addSeparator()
        add("&Record how it turned out…", self._on_grid(Commands.record_outcome))
        add("&Import a history…", lambda: self._filing.opening.import_history())
        menu.addSeparator()
        add("&Keep simulating", window.controller.keep_going)
        add("&Stop simulating", window.controller.stop, "Ctrl+.")

    def _view(self, menu: QMenu) -> None:
        window, sheets, add = self._window, self._sheets, partial(self._add, menu)
        add("S&wap rows and columns", self._swap, "Ctrl+T")
        add(
            "Sort by &score",
            lambda: sheets.views[Part.CANDIDATES].sheet.sort_by(Slot.SCORE),
            "Ctrl+Shift+B",
        )
        add(
            "Sort by this &characteristic",
            lambda: sheets.view.sheet.sort_by(sheets.commands.spot.feature),
            "Ctrl+B",
        )
        add("Table’s own &order", lambda: sheets.view.sheet.unsort())
        menu.addSeparator()
        add(
            "Candidates or &history",
            lambda: sheets.tabs.setCurrentIndex(1 - sheets.tabs.currentIndex()),
            "Ctrl+PgDown",
            "Ctrl+PgUp",
        )
        add("&Next part of the window", window.focus_next_part, "F6")
        menu.addSeparator()
        themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
        for choice in theme.CHOICES:
            action = self._add(themes, choice, partial(_choose_theme, choice))
            action.setCheckable(True)
            action.setChecked(choice == settings().value("theme", "System"))
            group.addAction(action)

    def _swap(self) -> None:
        self._sheets.show_part(Part.CANDIDATES)
        self._window.controller.change(
            "Swap rows and columns",
            lambda: Set({"across": not self._window.document.decision.across}),
        )

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Manual", lambda: Manual(self._window).show(), "F1")
        self._add(menu, "The &lab: why simple weights work", self._window.open_lab)
        self._add(menu, "&About Weighup", lambda: show_about(self._window)).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _pop_up(self, point: QPoint) -> None:
        commands, menu = self._sheets.commands, QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(
            [self.actions[name] for name in ("Cut", "Copy", "Paste", "Clear", "Fill down", "Note…")]
        )
        menu.addSeparator()
        for rows, lines in zip((True, False), self._lines, strict=True):
            menu.addMenu(commands.noun(rows).capitalize()).addActions(lines.actions())
        menu.addSeparator()
        menu.addActions(
            [
                self.actions[name]
                for name in (
                    "Sort by score",
                    "Sort by this characteristic",
                    "Record how it turned out…",
                )
            ]
        )
        menu.popup(commands.view.viewport().mapToGlobal(point))


def _choose_theme(choice: str) -> None:
    settings().setValue("theme", choice)
    theme.apply_theme(choice)
