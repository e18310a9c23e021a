"""The window, repainting as it would for a user. `start` needs an X display and xdotool."""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import weighup
from tests import driving
from tests.benchmarks.computing import history
from tests.benchmarks.measuring import (
    MAKES,
    SIZES,
    beside,
    decision,
    office,
    run,
    sheet,
    shown,
)
from tests.making import flats
from tests.simulating_people import with_history
from weighup.gui import settings


@contextmanager
def a_window():
    driving.keep_settings_apart(QApplication.instance() or QApplication([]), "weighup-benchmark")
    try:
        yield driving.Driver(driving.Window())
    finally:
        driving.close_all()
        shutil.rmtree(settings.private_folder().parent)


def _until_window(folder, command, title):
    start = time.perf_counter()
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb", "XDG_DATA_HOME": str(folder)}
    with subprocess.Popen(
        command, env=environment, start_new_session=True, stderr=subprocess.DEVNULL
    ) as process:
        while subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--name", title], capture_output=True
        ).returncode:
            time.sleep(0.01)
        took = time.perf_counter() - start
        os.killpg(process.pid, signal.SIGKILL)
    time.sleep(0.5)
    return took


def starting(folder):
    """Weighup names its window after a file only once the plots of that file exist."""
    folder.mkdir(exist_ok=True)
    weighup.write(flats(), folder / "flats.xlsx")

    def median(command, title):
        return statistics.median([_until_window(folder, command, title) for _ in range(6)][1:])

    calc, ours = (
        median(
            office(folder, "--calc", "--norestore", "--nologo", "--nolockcheck"), "LibreOffice Calc"
        ),
        [sys.executable, "-m", "weighup"],
    )
    yield beside("Start to the grid", median(ours, "Untitled.*Weighup"), "Calc's window", calc)
    yield beside(
        "Start to a file with its plots",
        median([*ours, folder / "flats.xlsx"], "flats.xlsx.*Weighup"),
        "Calc's window",
        calc,
    )


def _painted(driver, gesture):
    """From the gesture until all that it changed has been repainted."""
    driver.settle()
    start = time.perf_counter()
    gesture()
    driver.window.repaint()
    return time.perf_counter() - start


def _precise(driver):
    driver.settle().type("444")
    start = time.perf_counter()
    driver.press("Return")
    driving.wait_until(
        lambda: driver.controller.chances and driver.controller.chances.margin <= 0.005
    )
    return time.perf_counter() - start


def _timings(driver):
    def median(*gestures):
        return [
            statistics.median(times)
            for times in zip(
                *([_painted(driver, g) for g in gestures] for _ in range(3)), strict=True
            )
        ]

    def keys(*names):
        return partial(driver.press, *names)

    driver.press("Right")
    [edit] = median(lambda: driver.type("555\n"))
    precise = statistics.median(_precise(driver) for _ in range(3))
    scroll, select, _, sort = median(
        keys("PgDown"), keys("Ctrl+A"), partial(driver.view.select, (3, 1)), keys("Ctrl+B")
    )
    driver.menu("Table’s own order")
    driver.view.select((3, 1), (502, 20))
    driver.press("Ctrl+C")
    driver.view.select((4, 1))
    return edit, precise, scroll, select, sort, *median(keys("Ctrl+V"), keys("Ctrl+Z"))


def editing(_):
    yield "Table", "Edit", "Chances ±0.5", "Page", "Select all", "Sort", "Paste", "Undo"
    for rows in SIZES:
        for make in MAKES:
            with a_window() as driver:
                driver.load(replace(decision(rows, make), across=False))
                yield f"{rows:,} {make}", *map(shown, _timings(driver))


def _longest_freeze(driver, start_job):
    """The whole window is repainted every 20 ms meanwhile, as that is what a busy thread slows."""
    moments, timer = [time.perf_counter()], QTimer(interval=20)
    timer.timeout.connect(lambda: (driver.window.repaint(), moments.append(time.perf_counter())))
    timer.start()
    start_job()
    driver.settle()
    timer.stop()
    moments.append(time.perf_counter())
    return shown(moments[-1] - moments[0]), shown(np.diff(moments).max())


def freezes(folder):
    yield "Job", "Takes", "Longest freeze"
    for rows, make in (10, "mixed"), (10_000, "mixed"), (100_000, "floats"), (100_000, "mixed"):
        path, saved = sheet(folder, rows, make), folder / "from the window.xlsx"
        saved.unlink(missing_ok=True)
        with a_window() as driver:
            driver.window.results.prepare()
            filing, label = driver.window.filing, f"{rows:,} {make}"
            yield (
                f"Open, rank and simulate {label}",
                *_longest_freeze(driver, partial(filing.opening.open, path, with_preview=False)),
            )
            yield f"Simulate {label} again", *_longest_freeze(driver, driver.controller.analyse)
            yield f"Save {label}", *_longest_freeze(driver, partial(filing.saving.save_to, saved))
    x, y = history(10_000)
    with a_window() as driver:
        driver.load(with_history(x[:5], x, y))
        yield (
            "Learn from 10,000 cases",
            *_longest_freeze(driver, partial(driver.open_tab, "Weights")),
        )


def memory(_):
    for line in run(sys.executable, "-m", "tests.benchmarks.footprint").stdout.splitlines():
        yield line.split("|")
