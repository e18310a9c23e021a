"""Starting the application: its name and theme, the log, and work that a crash left behind."""

import gc
import logging
import os
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from weighup.domain.advice.advice import Advice
from weighup.domain.errors import WeighupError
from weighup.domain.notices import Notice
from weighup.domain.words import counted
from weighup.files.recovery import read_recovery
from weighup.gui import dialogs, theme
from weighup.gui.autosave import Claim, abandoned_work
from weighup.gui.settings import decimal_mark, private_folder, settings
from weighup.gui.window import Window
from weighup_resources import ICON

_log = logging.getLogger("weighup")


class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        # This is how macOS hands over a file that is opened with Weighup.
        if isinstance(event, QFileOpenEvent) and Window.open_windows:
            Window.open_windows[-1].filing.opening.open(Path(event.file()))
        return super().event(event)


def prepare(application: QApplication) -> None:
    application.setApplicationName("Weighup")
    application.setDesktopFileName("weighup")
    application.setWindowIcon(QIcon(str(ICON)))
    application.setStyle("Fusion")
    application.styleHints().colorSchemeChanged.connect(_follow_theme)
    _follow_theme()
    # A job's thread then hands the interpreter back soon enough for the window to stay smooth.
    sys.setswitchinterval(0.0005)


def _follow_theme() -> None:
    theme.apply_theme(str(settings().value("theme", "System")))


def run_window(path: Path | None) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        print("weighup: there is no screen for the window. See weighup --help.", file=sys.stderr)
        return 2
    application = Application(sys.argv[:1])
    prepare(application)
    log = logging.FileHandler(private_folder() / "weighup.log", encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s")
    sys.excepthook = report_unexpected
    window = Window()
    window.show()
    application.processEvents()
    QTimer.singleShot(0, window, lambda: _settle_in(window, path))
    return application.exec()


def _settle_in(window: Window, path: Path | None) -> None:
    """What can wait until the grid is on the screen."""
    gc.freeze()
    gc.enable()
    offer_recovery(window)
    if path:
        (window if window.document.is_blank else window.open_another()).filing.opening.open(path)
    window.results.prepare()


def offer_recovery(window: Window) -> None:
    for claim in abandoned_work():
        try:
            _offer(window, claim)
        except WeighupError as error:
            claim.path.rename(kept := claim.path.with_suffix(".unreadable"))
            dialogs.tell(window, str(error), f"It is kept in {kept}.")


def _offer(window: Window, claim: Claim) -> None:
    decision, origin = read_recovery(claim.path)
    name = origin.path.name if origin else decision.title or "an untitled decision"
    when = datetime.fromtimestamp(claim.path.stat().st_mtime)
    detail = (
        f"{counted(len(decision.candidates), 'candidate')}, last changed on "
        f"{when:%Y-%m-%d at %H:%M}."
    )
    choice = dialogs.ask(
        window,
        f"Weighup closed before your work on {name} was saved.",
        detail,
        "Recover it",
        "Discard it",
        "Ask me next time",
    )
    if choice == "Recover it":
        home = window if window.document.is_blank else window.open_another()
        home.autosave.take_over(claim)
        home.document.load(replace(decision, mark=decimal_mark()), origin, is_modified=True)
    elif choice == "Discard it":
        claim.discard()


def report_unexpected(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """There is no console, so it goes to the log. The decision is immutable, and so is unharmed."""
    _log.error("Unexpected error", exc_info=(kind, error, trace))
    text = (
        f"Something went wrong in Weighup ({kind.__name__}). Your table is unharmed, "
        "and can be saved. "
        f"The details are in {private_folder() / 'weighup.log'}."
    )
    # A notice, since a dialog that opened while painting could bring on the same error without end.
    for window in Window.open_windows:
        window.controller.mention(Notice(text, is_problem=True))


def write_report_unseen(advice: Advice, path: Path) -> None:
    """For the command line, which has no window."""
    from weighup.gui.report import write_report

    # Windows has no fonts off screen, and needs no screen to be there.
    arguments = ["weighup"] if sys.platform == "win32" else ["weighup", "-platform", "offscreen"]
    application = QApplication.instance() or QApplication(arguments)
    write_report(advice, path)
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
