"""The bar along the bottom: notices, each leading to its cell, and the progress of long work."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from weighup.gui.controller import Controller
from weighup.gui.filing import Filing
from weighup.gui.notice_markup import notices_markup
from weighup.gui.widgets import Prose, button, column, configured, label, row

_LINES = 3
_QUIET_FOR = 300  # milliseconds; work that ends sooner shows no progress, which would only flicker


class NoticeBar(QWidget):
    def __init__(self, controller: Controller, filing: Filing) -> None:
        super().__init__()
        self._controller, self._filing = controller, filing
        self.notices, self.status = Prose("Notices"), label(muted=True)
        self.notices.viewport().setAutoFillBackground(False)
        self.notices.setMinimumHeight(self.fontMetrics().lineSpacing() + 12)
        self._progress = configured(
            QProgressBar(), textVisible=False, maximumHeight=8, accessibleName="Progress"
        )
        self.stop = button("Stop", self._stop)
        self._busy = QWidget(visible=False, maximumWidth=230)
        self._busy.setLayout(row(self._progress, self.stop))
        self.setLayout(layout := row(self.notices, column(self.status, self._busy), margin=4))
        layout.setStretch(0, 1)
        self.status.setContentsMargins(4, 0, 6, 0)
        self._patience = QTimer(self, singleShot=True, interval=_QUIET_FOR)
        self._patience.timeout.connect(self._show_progress)
        controller.noticed.connect(self.refresh)
        controller.updated.connect(self._show_status)
        filing.progressed.connect(self._show_status)
        for runner in controller.simulation, filing.reading, filing.writing:
            runner.busy_changed.connect(self._follow_work)

    def preferred_height(self) -> int:
        return (self.fontMetrics().lineSpacing() + 2) * _LINES + 20

    def refresh(self) -> None:
        controller = self._controller
        self.notices.write(
            lambda link: notices_markup(
                controller.notices, link, controller.use_fix, controller.place_wanted.emit
            )
        )

    def _is_busy(self) -> bool:
        return (
            self._controller.simulation.is_busy
            or self._filing.reading.is_busy
            or self._filing.writing.is_busy
        )

    def _follow_work(self) -> None:
        if not self._is_busy():
            self._patience.stop()
            self._busy.hide()
        elif not self._patience.isActive():
            self._patience.start()
        self._show_status()

    def _show_progress(self) -> None:
        self._busy.show()
        self._show_status()

    def _show_status(self) -> None:
        filing, chances = self._filing, self._controller.chances
        tried = (
            f"Chances ±{max(chances.margin, 0.001):.1%}, from {chances.draws:,} tries"
            if chances and chances.draws
            else ""
        )
        self.status.setText(
            "Opening…" if filing.reading.is_busy else "Saving…" if filing.writing.is_busy else tried
        )
        self._progress.setRange(0, 100 if filing.reading.is_busy and filing.progress else 0)
        self._progress.setValue(round(100 * filing.progress))
        self.stop.setEnabled(filing.reading.is_busy or self._controller.simulation.is_busy)

    def _stop(self) -> None:
        if self._filing.reading.is_busy:
            self._filing.reading.stop()
        else:
            self._controller.stop()
