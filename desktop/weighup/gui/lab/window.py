"""The lab's window."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from weighup.domain.decision import Decision
from weighup.gui.controller import Controller
from weighup.gui.jobs import shut_down_jobs
from weighup.gui.lab.closeness import ClosenessExperiment
from weighup.gui.lab.misleading import MisleadingExperiment
from weighup.gui.widgets import configured


class Lab(QTabWidget):
    def __init__(
        self, parent: QWidget, controller: Controller, send: Callable[[Decision], object]
    ) -> None:
        super().__init__(parent)
        configured(self, windowTitle="Weighup lab", documentMode=True)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.misleading, self.closeness = (
            MisleadingExperiment(controller),
            ClosenessExperiment(send),
        )
        self.addTab(self.misleading, "How often does a pro/con list mislead?")
        self.addTab(self.closeness, "How close does the jackknife come to OLS?")
        self.resize(1000, 640)

    def closeEvent(self, event: QCloseEvent) -> None:
        shut_down_jobs(self)
