"""Memory over many edits and draws. It runs in a process of its own, free of the peers' imports."""

import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer

from tests.benchmarks.a_window import a_window
from tests.making import measurements

REPORTED_EDITS = 100, 600, 1100


def report(moment):
    kilobytes = Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]
    print(f"{moment}|{int(kilobytes) // 1000} MB")


def rest(seconds):
    """Let the window run by itself."""
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop, loop.quit)
    loop.exec()


def edit(driver):
    driver.load(measurements(np.random.default_rng(0).integers(100, size=(10, 20))))
    for n in range(1, max(REPORTED_EDITS) + 1):
        driver.type(f"{n % 90}\n")
        driver.press("Up")
        rest(0.01)
        if n in REPORTED_EDITS:
            report(f"After {n:,} edits")


def draw(driver):
    driver.controller.keep_going()
    for seconds in 15, 45:
        rest(seconds)
        report(f"Then after {driver.controller.chances.draws:,} draws")
    driver.controller.stop()


def idle():
    rest(2)  # for the last job to wind down
    start = time.process_time()
    rest(5)
    print(f"Processor time in five idle seconds|{1000 * (time.process_time() - start):.0f} ms")


if __name__ == "__main__":
    with a_window() as driver:
        edit(driver)
        draw(driver)
        idle()
