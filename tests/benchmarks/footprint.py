"""Memory over many edits and draws. It runs in a process of its own, free of the peers' imports."""

import shutil
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tests import driving
from tests.making import measurements
from weighup.gui import settings


def report(moment):
    kilobytes = Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]
    print(f"{moment}|{int(kilobytes) // 1000} MB")


def rest(seconds):
    QTimer.singleShot(int(seconds * 1000), loop := QEventLoop(), loop.quit)
    loop.exec()


def measure(driver):
    driver.load(measurements(np.random.default_rng(0).integers(100, size=(10, 20))))
    for n in range(1, 1101):
        driver.type(f"{n % 90}\n")
        driver.press("Up")
        rest(0.01)
        if n % 500 == 100:
            report(f"After {n:,} edits")
    driver.controller.keep_going()
    for seconds in 15, 45:
        rest(seconds)
        report(f"Then after {driver.controller.chances.draws:,} draws")
    driver.controller.stop()
    rest(2)
    start = time.process_time()
    rest(5)
    print(f"Processor time in five idle seconds|{1000 * (time.process_time() - start):.0f} ms")


if __name__ == "__main__":
    driving.keep_settings_apart(QApplication([]), "weighup-benchmark")
    measure(driving.Driver(driving.Window()))
    driving.close_all()
    shutil.rmtree(settings.private_folder().parent)
