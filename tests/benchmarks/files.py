"""Opening and saving, through the command line and the API."""

import subprocess
import sys
import time
from functools import partial

import pandas as pd

import weighup
from tests.benchmarks.measuring import (
    MAKES,
    SIZES,
    beside,
    decision,
    frame,
    office,
    run,
    seconds,
    sheet,
    shown,
    weighup_command,
)

# Rows, the kind of file and the command: at the documented limits, and past them.
LIMITS = (
    (250_000, ".xlsx", "rank"),
    (250_000, ".csv", "rank"),
    (250_000, ".csv", "convert"),
    (300_000, ".xlsx", "rank"),
    (300_000, ".csv", "rank"),
)
# Runs the command line, and then adds its peak memory in kilobytes to standard error.
WITH_PEAK = """
import sys, weighup.__main__
weighup.__main__.main()
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
"""


def reading_and_writing(folder):
    run(*office(folder, "--headless", "--terminate_after_init"))  # its first start is slow
    for rows in SIZES:
        for make in MAKES:
            yield from _reading(folder, sheet(folder, rows, make), f"{rows:,} {make}")
    for rows in SIZES[:2]:
        for make in MAKES:
            yield _writing(folder, rows, make)


def _reading(folder, path, label):
    to_csv = office(folder, "--headless", "--convert-to", "csv", "--outdir", folder / "out", path)
    theirs = seconds(lambda: run(*to_csv))
    ours = seconds(lambda: weighup_command("rank", path))
    yield beside(f"`weighup rank`, {label}", ours, "LibreOffice to CSV", theirs)

    ours = seconds(lambda: weighup.rank(weighup.read(path)).order)
    theirs = seconds(lambda: pd.read_excel(path, engine="openpyxl"))
    yield beside(f"`read` and `rank`, {label}", ours, "pandas", theirs)


def _writing(folder, rows, make):
    table, path = decision(rows, make), folder / "saved.xlsx"

    def save():
        path.unlink(missing_ok=True)
        weighup.write(table, path)

    theirs = seconds(partial(frame(rows, make).to_excel, folder / "theirs.xlsx", engine="openpyxl"))
    return beside(f"`write`, {rows:,} {make}", seconds(save), "pandas", theirs)


def limits(folder):
    """The time and the peak memory of each command."""
    converted = folder / "limit.xlsx"
    for rows, suffix, command in LIMITS:
        converted.unlink(missing_ok=True)
        arguments = [command, sheet(folder, rows, "mixed", suffix)]
        if command == "convert":
            arguments.append(converted)
        took, megabytes, was_refused = _cost(arguments)
        label = f"`weighup {command}`, {rows:,} mixed, {suffix}"
        yield f"{label}, refused" if was_refused else label, shown(took), f"{megabytes:.0f} MB"


def _cost(arguments):
    command = [sys.executable, "-c", WITH_PEAK, *arguments]
    start = time.perf_counter()
    ended = subprocess.run(command, capture_output=True, text=True)
    took = time.perf_counter() - start
    *complaints, kilobytes = ended.stderr.splitlines()
    return took, int(kilobytes) / 1000, bool(complaints)
