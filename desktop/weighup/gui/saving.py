"""Saving the decision, and exporting its results and its report."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from weighup.domain.advice.advice import Advice, advising
from weighup.domain.decision import Decision
from weighup.domain.errors import WeighupError
from weighup.domain.notices import Notice
from weighup.files.processes import in_process
from weighup.files.requests import export
from weighup.files.safety import NeedsAnotherName, Origin
from weighup.files.saving import check_replaceable, save
from weighup.gui import dialogs
from weighup.gui.filing import Filing, Then
from weighup.gui.jobs import Job, once
from weighup.gui.settings import remember_file, usual_folder

_SMALL_TABLE = 250  # cells; these are written in less time than a process takes to start


class Saving:
    def __init__(self, filing: Filing) -> None:
        self._filing, self._window = filing, filing.window
        self._controller, self._document = filing.controller, filing.controller.document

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
        if self._filing.wait_for_writing(partial(self.save_to, path, then)):
            return
        decision, advice = self._document.decision, self._controller.advice

        def done(origin: Origin) -> None:
            self._document.saved(decision, origin)
            remember_file(path)
            self._written(path, then)

        job = _writing_job(
            save, decision, path, self._document.origin, advice and str(advice.verdict)
        )
        self._filing.writing.start(
            job, done, failed=partial(self._not_written, partial(self.save_as, then))
        )

    def export_results(self) -> None:
        if not self._filing.wait_for_writing(self.export_results) and (
            path := dialogs.choose_name(self._window, "Export results", self._suggestion(".csv"))
        ):
            job = _writing_job(export, self._document.decision, path, self._document.origin)
            self._filing.writing.start(
                job,
                lambda _: self._written(path),
                failed=partial(self._not_written, self.export_results),
            )

    def export_report(self) -> None:
        if not self._filing.wait_for_writing(self.export_report) and (
            path := dialogs.choose_name(self._window, "Export a report", self._suggestion(".pdf"))
        ):
            self._filing.writing.start(
                advising(self._document.ranking), partial(self._draw_report, path)
            )

    def _draw_report(self, path: Path, advice: Advice) -> None:
        from weighup.gui.report import write_report  # it needs the plots, which are slow to import

        try:
            check_replaceable(path, self._document.origin)
            write_report(advice, path)
        except WeighupError as error:
            self._not_written(self.export_report, error)
        else:
            self._written(path)

    def _written(self, path: Path, then: Then | None = None) -> None:
        self._controller.mention(Notice(f"Saved {path}"))
        self._filing.resume(then)

    def _not_written(self, choose_again: Then, error: WeighupError) -> None:
        self._filing.waiting.clear()
        detail = "" if isinstance(error, NeedsAnotherName) else "Your work is still open."
        if (
            dialogs.ask(self._window, str(error), detail, "Choose another name…", "Cancel")
            != "Cancel"
        ):
            choose_again()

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
