"""Opening and saving, through the command line and the API."""

import subprocess
import sys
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


def reading_and_writing(folder):
    run(*office(folder, "--headless", "--terminate_after_init"))
    for rows in SIZES:
        for make in MAKES:
            yield from _reading(folder, sheet(folder, rows, make), f"{rows:,} {make}")
    for rows in SIZES[:2]:
        for make in MAKES:
            table, ours = frame(rows, make), decision(rows, make)

            def save(ours=ours):
                (folder / "saved.xlsx").unlink(missing_ok=True)
                weighup.write(ours, folder / "saved.xlsx")

            theirs = seconds(partial(table.to_excel, folder / "theirs.xlsx", engine="openpyxl"))
            yield beside(f"`write`, {rows:,} {make}", seconds(save), "pandas", theirs)


def _reading(folder, path, label):
    calc = seconds(
        lambda: run(
            *office(folder, "--headless", "--convert-to", "csv", "--outdir", folder / "out", path)
        )
    )
    yield beside(
        f"`weighup rank`, {label}",
        seconds(lambda: weighup_command("rank", path)),
        "LibreOffice to CSV",
        calc,
    )
    ours = seconds(lambda: weighup.rank(weighup.read(path)).order)
    yield beside(
        f"`read` and `rank`, {label}",
        ours,
        "pandas",
        seconds(lambda: pd.read_excel(path, engine="openpyxl")),
    )


PEAK = """
import sys, weighup.__main__
weighup.__main__.main()
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
"""


def limits(folder):
    """Time and peak memory at the documented limits, and past them."""
    for rows, suffix, command in (
        (250_000, ".xlsx", "rank"),
        (250_000, ".csv", "rank"),
        (250_000, ".csv", "convert"),
        (300_000, ".xlsx", "rank"),
        (300_000, ".csv", "rank"),
    ):
        out = [folder / "limit.xlsx"] * (command == "convert")
        (folder / "limit.xlsx").unlink(missing_ok=True)
        arguments, ended = (
            [sys.executable, "-c", PEAK, command, sheet(folder, rows, "mixed", suffix), *out],
            [],
        )
        took = seconds(
            lambda a=arguments, e=ended: e.append(
                subprocess.run(a, capture_output=True, text=True)
            ),
            1,
        )
        *said, peak = ended[0].stderr.splitlines()
        yield (
            f"`weighup {command}`, {rows:,} mixed, {suffix}{', refused' * bool(said)}",
            shown(took),
            f"{int(peak) / 1000:.0f} MB",
        )
