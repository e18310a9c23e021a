"""What both experiments have: an explanation, a seed, start and stop, and export."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QLayout, QSpinBox, QWidget

from weighup.domain.arrays import Floats
from weighup.domain.errors import WeighupError
from weighup.files.csv_files import write_csv
from weighup.gui import dialogs
from weighup.gui.jobs import Job, Runner
from weighup.gui.plots.export import save_plots
from weighup.gui.plots.plot import Plot
from weighup.gui.widgets import STRETCH, button, column, configured, label, row


class Experiment(QWidget):
    """Subclasses give the job, draw its results, and name its numbers."""

    def __init__(self) -> None:
        super().__init__(autoFillBackground=True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.runner, self.status = Runner(self), label(muted=True)
        self.result: Any = None
        self.seed = configured(
            QSpinBox(), maximum=999_999, accessibleName="Seed", keyboardTracking=False
        )
        self.run = button(
            "Start", lambda: self.runner.stop() if self.runner.is_busy else self.start()
        )
        self.runner.busy_changed.connect(
            lambda: self.run.setText("Stop" if self.runner.is_busy else "Start")
        )
        self.seed.valueChanged.connect(lambda: self.start())

    def lay_out(
        self, explanation: str, controls: QLayout, body: QWidget | QLayout, *buttons: QWidget
    ) -> None:
        exports = (
            button("Save plot…", lambda: save_plots(self.findChildren(Plot))),
            button("Save numbers…", self._save_numbers),
        )
        self.setLayout(
            layout := column(
                label(explanation, wraps=True),
                controls,
                body,
                row(self.run, "Seed", self.seed, self.status, STRETCH, *buttons, *exports),
                margin=12,
            )
        )
        layout.setStretch(2, 1)

    def job(self) -> Job:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def numbers(self) -> tuple[str, Sequence[object], Mapping[str, Floats]]:
        """What the rows are, their names, and the columns."""
        raise NotImplementedError

    def start(self) -> None:
        self.runner.start(
            self.job(), self._take, self._take, lambda error: self.status.setText(str(error))
        )

    def _take(self, result: Any) -> None:
        self.result = result
        self.draw()

    def showEvent(self, event: QShowEvent) -> None:
        if self.result is None:
            self.start()

    def _save_numbers(self) -> None:
        if self.result and (
            path := dialogs.choose_name(self, "Save numbers", Path.home() / "Weighup lab.csv")
        ):
            corner, names, columns = self.numbers()
            try:
                write_csv(
                    [
                        [corner, *columns],
                        *zip(names, *(values.tolist() for values in columns.values()), strict=True),
                    ],
                    path,
                )
            except WeighupError as error:
                dialogs.tell(self, str(error))
