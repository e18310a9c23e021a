"""Tables to measure on, and ways of measuring."""

import statistics
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import xlsxwriter

from weighup import Decision

SIZES = 10, 10_000, 100_000
MAKES = "floats", "mixed"
ENOUGH_SECONDS = 4


def frame(rows, make, columns=20, seed=7):
    """`mixed` has every kind of characteristic, numbers typed as text, and 3% of cells unknown."""
    rng = np.random.default_rng(seed)
    writers = [
        lambda: rng.normal(500, 100, rows).round(3),
        lambda: [f"£{n:,}" for n in rng.integers(400, 90_000, rows)],
        lambda: rng.choice(["yes", "no"], rows),
        lambda: [f"{n}/5" for n in rng.integers(1, 6, rows)],
        lambda: [f"{n // 60} h" if n % 60 == 0 else f"{n} min" for n in rng.integers(5, 130, rows)],
        lambda: rng.integers(20, 4000, rows).astype(float),
    ]
    if make == "floats":
        writers = writers[:1]
    data = {f"Thing {n}": writers[n % len(writers)]() for n in range(columns)}
    table = pd.DataFrame(data, index=pd.Index([f"Item {n}" for n in range(rows)], name="Name"))
    if make == "mixed":
        table[table.columns[-1]] = rng.choice(["Garage", "Street", "None"], rows)
        table = table.mask(rng.random(table.shape) < 0.03)
    return table


def decision(rows, make, columns=20):
    return Decision.from_frame(frame(rows, make, columns))


def history(rows):
    """Features and noisy outcomes."""
    x = frame(rows, "floats").to_numpy()
    return x, x @ np.linspace(0, 2, x.shape[1]) + np.random.default_rng(0).normal(0, 300, rows)


def sheet(folder, rows, make, suffix=".xlsx"):
    """The path of such a file, which is written only if it is not there yet."""
    path = folder / f"{make}-{rows}{suffix}"
    if not path.exists():
        write = pd.DataFrame.to_csv if suffix == ".csv" else _write_workbook
        write(frame(rows, make), path)
    return path


def _write_workbook(table, path):
    with_blanks = table.astype(object).where(table.notna(), None)
    with xlsxwriter.Workbook(path) as workbook:
        worksheet = workbook.add_worksheet()
        for number, row in enumerate([("Name", *table.columns), *with_blanks.itertuples()]):
            worksheet.write_row(number, 0, row)


def seconds(work, repeats=3):
    """The median. Work that takes long is done just once."""
    times = []
    while len(times) < repeats and sum(times) < ENOUGH_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command):
    return subprocess.run([*map(str, command)], check=True, capture_output=True, text=True)


def weighup_command(*arguments):
    return run(sys.executable, "-m", "weighup", *arguments)


def office(folder, *arguments):
    """A LibreOffice command with a profile of its own, so that no running copy takes it over."""
    profile = (folder / "profile").resolve().as_uri()
    return ["soffice", f"-env:UserInstallation={profile}", *arguments]


def shown(duration):
    return f"{duration:.1f} s" if duration >= 1 else f"{duration * 1000:.0f} ms"


def beside(work, ours, peer, theirs):
    """A row that compares two durations."""
    return work, shown(ours), f"{peer}: {shown(theirs)}", f"{theirs / ours:.1f}x"
