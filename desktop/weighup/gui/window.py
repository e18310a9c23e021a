"""The main window, which puts the parts together."""

from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QSplitter, QWidget

from weighup.domain.decision import Decision
from weighup.domain.edits import Set
from weighup.domain.notices import Notice
from weighup.domain.scales import USUAL_SCALES
from weighup.gui import dialogs
from weighup.gui.autosave import Autosave
from weighup.gui.controller import Controller
from weighup.gui.document import Document
from weighup.gui.filing import Filing
from weighup.gui.jobs import shut_down_jobs
from weighup.gui.menus import Menus
from weighup.gui.notice_bar import NoticeBar
from weighup.gui.panels.pane import ResultsPane
from weighup.gui.panels.welcome import Welcome
from weighup.gui.settings import decimal_mark, settings
from weighup.gui.sheet.pane import SheetPane
from weighup.gui.widgets import Choice, configured

_SIZE = 1280, 720


class Window(QMainWindow):
    open_windows: ClassVar[list["Window"]] = []

    def __init__(self) -> None:
        super().__init__()
        configured(self, acceptDrops=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.document = Document(Decision(mark=decimal_mark()), self)
        self.controller = Controller(self.document, self)
        self.sheets = SheetPane(self.controller)
        self.filing = Filing(self.controller, self, self._commit)
        self.autosave = Autosave(self.controller, self)
        self.results = ResultsPane(self.controller, Welcome(self.filing, self._start_typing))
        self.notice_bar = NoticeBar(self.controller, self.filing)
        self.title = configured(
            QLineEdit(),
            placeholderText="What are you deciding?",
            accessibleName="Title",
            frame=False,
            maxLength=200,
            acceptDrops=False,
        )
        self.menus = Menus(self)
        self._may_close = False
        self._lay_out()
        self.title.editingFinished.connect(self._store_title)
        self.title.returnPressed.connect(lambda: self.sheets.view.setFocus())
        self.document.changed.connect(lambda: self.title.setText(self.document.decision.title))
        self.document.status_changed.connect(self._name_window)
        self._name_window()
        self.sheets.view.setFocus()
        self.open_windows.append(self)

    def _lay_out(self) -> None:
        toolbar = self.addToolBar("Commands")
        toolbar.setMovable(False)
        toolbar.toggleViewAction().setVisible(False)
        self.menus.fill(toolbar)
        toolbar.addSeparator()
        toolbar.addWidget(self.title)
        self._sides, self._stack = (
            QSplitter(childrenCollapsible=False),
            QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False),
        )
        bar = self.notice_bar.preferred_height()
        for splitter, parts, sizes in (
            (self._sides, (self.sheets, self.results), [_SIZE[0] - 570, 570]),
            (self._stack, (self._sides, self.notice_bar), [_SIZE[1] - bar, bar]),
        ):
            for part in parts:
                splitter.addWidget(part)
            splitter.setStretchFactor(0, 1)
            splitter.setSizes(sizes)
        self.setCentralWidget(self._stack)
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height()))
        stored: Any = settings()
        for name, restore in (
            ("window", self.restoreGeometry),
            ("sides", self._sides.restoreState),
            ("stack", self._stack.restoreState),
        ):
            if stored.contains(name):
                restore(stored.value(name))

    def _name_window(self) -> None:
        self.setWindowTitle(f"{self.document.name.replace('[*]', '[*][*]')}[*] — Weighup")
        self.setWindowModified(self.document.is_modified)

    def _commit(self) -> None:
        self.sheets.commit()
        self._store_title()

    def _store_title(self) -> None:
        if (
            self.title.isModified()
            and (title := self.title.text().strip()) != self.document.decision.title
        ):
            self.controller.change("Change title", lambda: Set({"title": title}))

    def _start_typing(self) -> None:
        self.sheets.view.go_to_start()
        self.sheets.view.setFocus()
        self.sheets.view.begin_editing(blank=True)

    def paste(self) -> None:
        """A whole table, pasted into a blank decision, is imported."""
        commands, lines = self.sheets.commands, QApplication.clipboard().text().strip().splitlines()
        if (
            self.document.is_blank
            and len(lines) > 1
            and any(mark in line for line in lines[:20] for mark in "\t,;|")
        ):
            self.filing.opening.paste_table()
        else:
            commands.paste()

    def choose_points(self) -> None:
        scales = Choice(
            "Points scale",
            lambda _: None,
            [("Automatic", None), *((f"{a} to {b}", (a, b)) for a, b in (*USUAL_SCALES, (0, 100)))],
        )
        scales.show_value(self.document.decision.points)
        if dialogs.confirmed(
            self,
            "Points scale",
            "The points that a characteristic gives, from its worst end to its best. This "
            "changes the scores, but never their order.",
            scales,
        ):
            self.controller.change("Change points scale", lambda: Set({"points": scales.value}))

    def export_plots(self, *, to_file: bool) -> None:
        from weighup.gui.plots.plot import copy_plots, save_plots

        if plots := self.results.tabs.plots():
            (save_plots if to_file else copy_plots)(plots)
        else:
            self.controller.mention(
                Notice("There is no plot in view. Choose a tab that has one, such as Ranking.")
            )

    def focus_next_part(self) -> None:
        """Tab belongs to the grid, so F6 is how the keyboard leaves it."""
        results = (
            self.results.welcome.findChildren(QWidget)
            if self.document.is_blank
            else [self.results.tabs.tabBar()]
        )
        stops = [
            self.sheets.view,
            self.sheets.details.kind,
            next(w for w in results if w.focusPolicy()),
            self.notice_bar.notices,
            self.title,
        ]
        parts = [self.sheets.tabs, self.sheets.details, self.results, self.notice_bar, self.title]
        focus = self.focusWidget()
        here = next(
            (n for n, part in enumerate(parts) if part is focus or part.isAncestorOf(focus)), -1
        )
        next(stop for stop in stops[here + 1 :] + stops if stop.isVisible()).setFocus(
            Qt.FocusReason.TabFocusReason
        )

    def open_another(self) -> "Window":
        window = Window()
        window.show()
        return window

    def open_lab(self) -> None:
        from weighup.gui.lab.window import Lab

        Lab(self, self.controller, self._take_from_lab).show()

    def _take_from_lab(self, decision: Decision) -> None:
        """In a window of its own, so that simulated cases never mix with real ones."""
        (self if self.document.is_blank else self.open_another()).filing.start(decision)

    def quit(self) -> None:
        for window in list(self.open_windows):
            window.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self.filing.when_safe(self._allow_closing)
        if not self._may_close:
            event.ignore()
            return
        stored = settings()
        for name, state in (
            ("window", self.saveGeometry()),
            ("sides", self._sides.saveState()),
            ("stack", self._stack.saveState()),
        ):
            stored.setValue(name, state)
        self.controller.shut_down()
        shut_down_jobs(self)
        self.autosave.close()
        if self in self.open_windows:
            self.open_windows.remove(self)

    def _allow_closing(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # in case a save came between

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "notice_bar"):
            self.notice_bar.refresh()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.filing.opening.open(Path(url.toLocalFile()))
