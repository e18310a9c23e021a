"""New, open, save and export: the questions that they ask and the jobs that they run."""

import re
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from weighup.domain.advice.advice import Advice, advising
from weighup.domain.decision import Decision
from weighup.domain.edits import Set
from weighup.domain.errors import WeighupError
from weighup.domain.franklin import pros_and_cons
from weighup.domain.learning.borrowing import borrow_history
from weighup.domain.notices import Notice
from weighup.files import importing
from weighup.files.finding.pipeline import Hints
from weighup.files.importing import NO_HINTS, Opened
from weighup.files.processes import in_process
from weighup.files.reading.books import SUFFIXES
from weighup.files.requests import export
from weighup.files.safety import NeedsAnotherName, Origin, stamp_of
from weighup.files.saving import check_replaceable, save
from weighup.files.starters import Starter
from weighup.gui import dialogs
from weighup.gui.controller import Controller
from weighup.gui.jobs import Job, Runner, once
from weighup.gui.preview import preview
from weighup.gui.settings import decimal_mark, remember_file, usual_folder

# Below these, the work takes less time than starting a process for it would.
_SMALL_FILE = 40_000  # bytes
_SMALL_TABLE = 250  # cells

Then = Callable[[], object]


def reading_job(path: Path, sheet: str | None, hints: Hints) -> Job:
    size, _ = stamp_of(path) or (0, 0)
    arguments = path, sheet, hints, decimal_mark()
    return (
        importing.opening(*arguments)
        if size < _SMALL_FILE
        else in_process(importing.opening, *arguments)
    )


class Filing(QObject):
    progressed = Signal()

    def __init__(self, controller: Controller, window: QWidget, commit: Then) -> None:
        """`commit` stores whatever the user is in the middle of typing."""
        super().__init__(window)
        self._controller, self._document, self._window, self._commit = (
            controller,
            controller.document,
            window,
            commit,
        )
        self.reading, self.writing, self.progress = Runner(self), Runner(self), 0.0
        self._waiting: list[Then] = []  # for the file that is being written

    def when_safe(self, then: Then) -> None:
        """Do something that drops the open decision, once that loses no work."""
        if self._wait_for_writing(partial(self.when_safe, then)):
            return
        choice = "Don’t save"
        if self._document.is_modified:
            choice = dialogs.ask(
                self._window,
                f"Save the changes to {self._document.name}?",
                "",
                "Save",
                "Don’t save",
                "Cancel",
            )
        if choice == "Save":
            self.save(partial(self.when_safe, then))
        elif choice != "Cancel":
            then()

    def start(self, decision: Decision) -> None:
        self.when_safe(lambda: self._document.load(decision))

    def new(self) -> None:
        self.start(Decision(mark=decimal_mark()))

    def new_pros_and_cons(self) -> None:
        self.start(pros_and_cons(mark=decimal_mark()))

    def start_from(self, starter: Starter) -> None:
        self.start(starter.decision(decimal_mark()))

    def choose_and_open(self) -> None:
        if path := dialogs.choose_file(self._window, "Open", usual_folder(), SUFFIXES):
            self.open(path)

    def open(self, path: Path, *, with_preview: bool = True) -> None:
        self._read(reading_job(path, None, NO_HINTS), partial(self._take, path, with_preview))

    def _read(self, job: Job, then: Callable[[Opened], object]) -> None:
        self.progress = 0.0
        self.reading.start(job, then, self._show_progress, self._complain)

    def _show_progress(self, part: float) -> None:
        self.progress = part
        self.progressed.emit()

    def _take(self, path: Path, with_preview: bool, opened: Opened | None) -> None:
        if opened and opened.found and with_preview:
            opened = preview(self._window, opened, partial(reading_job, path, hints=NO_HINTS))
        if opened:
            remember_file(path)
            self.when_safe(partial(self._load, opened))

    def _load(self, opened: Opened) -> None:
        self._document.load(opened.decision, opened.origin)
        self._controller.keep_notices(opened.notices)

    def paste_table(self) -> None:
        """Into a blank decision, as a step that can be undone."""
        self._read(
            once(importing.open_text, QApplication.clipboard().text(), decimal_mark()),
            self._take_pasted,
        )

    def _take_pasted(self, opened: Opened) -> None:
        if chosen := preview(self._window, opened):
            whole = Set(
                {field.name: getattr(chosen.decision, field.name) for field in fields(Decision)}
            )
            self._controller.change("Paste a table", lambda: whole)
            self._controller.keep_notices(chosen.notices)

    def import_history(self) -> None:
        self._commit()
        if path := dialogs.choose_file(self._window, "Import a history", usual_folder(), SUFFIXES):
            hints = Hints([each.name for each in self._document.decision.characteristics])
            self._read(reading_job(path, None, hints), partial(self._take_history, path, hints))

    def _take_history(self, path: Path, hints: Hints, opened: Opened | None) -> None:
        if opened and opened.found:
            opened = preview(
                self._window,
                opened,
                partial(reading_job, path, hints=hints),
                history_for=self._document.decision,
            )
        if not opened:
            return
        try:
            edit, notices = borrow_history(self._document.decision, opened.decision)
            self._document.change("Import a history", edit)
            self._controller.mention(*notices)
        except WeighupError as error:
            self._complain(error)

    def save(self, then: Then | None = None) -> None:
        origin = self._document.origin
        if origin and origin.is_saved_decision and origin.path.suffix.lower() == ".xlsx":
            self.save_to(origin.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        if path := dialogs.choose_name(self._window, "Save", self._suggestion(".xlsx")):
            self.save_to(path, then)

    def save_to(self, path: Path, then: Then | None = None) -> None:
        if self._wait_for_writing(partial(self.save_to, path, then)):
            return
        decision, advice = self._document.decision, self._controller.advice

        def done(origin: Origin) -> None:
            self._document.saved(decision, origin)
            remember_file(path)
            self._written(path, then)

        job = _writing_job(
            save, decision, path, self._document.origin, advice and str(advice.verdict)
        )
        self.writing.start(
            job, done, failed=partial(self._not_written, partial(self.save_as, then))
        )

    def export_results(self) -> None:
        if not self._wait_for_writing(self.export_results) and (
            path := dialogs.choose_name(self._window, "Export results", self._suggestion(".csv"))
        ):
            job = _writing_job(export, self._document.decision, path, self._document.origin)
            self.writing.start(
                job,
                lambda _: self._written(path),
                failed=partial(self._not_written, self.export_results),
            )

    def export_report(self) -> None:
        if not self._wait_for_writing(self.export_report) and (
            path := dialogs.choose_name(self._window, "Export a report", self._suggestion(".pdf"))
        ):
            self.writing.start(advising(self._document.ranking), partial(self._draw_report, path))

    def _draw_report(self, path: Path, advice: Advice) -> None:
        from weighup.gui.report import write_report  # it needs the plots, which are slow to import

        try:
            check_replaceable(path, self._document.origin)
            write_report(advice, path)
        except WeighupError as error:
            self._not_written(self.export_report, error)
        else:
            self._written(path)

    def _wait_for_writing(self, again: Then) -> bool:
        self._commit()
        if self.writing.is_busy:
            self._waiting.append(again)
        return self.writing.is_busy

    def _written(self, path: Path, then: Then | None = None) -> None:
        self._controller.mention(Notice(f"Saved {path}"))
        waiting, self._waiting = self._waiting, []
        for step in (*filter(None, [then]), *waiting):
            step()

    def _not_written(self, choose_again: Then, error: WeighupError) -> None:
        self._waiting.clear()
        detail = "" if isinstance(error, NeedsAnotherName) else "Your work is still open."
        if (
            dialogs.ask(self._window, str(error), detail, "Choose another name…", "Cancel")
            != "Cancel"
        ):
            choose_again()

    def _complain(self, error: WeighupError) -> None:
        dialogs.tell(self._window, str(error))

    def _suggestion(self, suffix: str) -> Path:
        """A name that is free, beside the file that the decision came from."""
        origin, title = (
            self._document.origin,
            re.sub(r"[^\w ,()-]+", "", self._document.decision.title)[:60].strip(),
        )
        folder, stem = (
            (origin.path.parent, origin.path.stem)
            if origin
            else (usual_folder(), title or "Decision")
        )
        names = (f"{stem}{f' {n}' if n > 1 else ''}{suffix}" for n in range(1, 1000))
        return next(
            (folder / name for name in names if not (folder / name).exists()),
            folder / f"{stem}{suffix}",
        )


def _writing_job(write: Callable[..., Any], decision: Decision, *arguments: Any) -> Job:
    cells = (len(decision.candidates) + len(decision.history)) * len(decision.columns)
    return (once if cells < _SMALL_TABLE else in_process)(write, decision, *arguments)
