"""Tries an installed Weighup: its notices, each command, each kind of file it writes, the window.

python installer/smoke.py PROGRAM
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

_FLATS = "Flat,Rent,Commute\nCafé St,£900,20 min\nHill Rd,£1100,35 min\nPark,£1250,50 min\n"
_VISITS = "Visit,Size,Noise,Liked\n" + "".join(
    f"Visit {n},{30 + n},{40 + n * 7 % 11},{2 * n - n * 7 % 11}\n" for n in range(20)
)
_NOTICES = ("LGPL-3.0.txt", "Qt-third-party.txt", "Python-3.*/*", "numpy-*/*", "pyinstaller-*/*")
_WINDOW_SECONDS = 10


def main(program: str) -> None:
    _find_notices(Path(program).resolve().parent)
    try_commands(program)
    _try_window(program)
    print(f"{program} works.")


def try_commands(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _try_ranking(program, Path(folder))
        _try_learning(program, Path(folder))


def _find_notices(home: Path) -> None:
    folder = home / ("../Resources/licences" if sys.platform == "darwin" else "_internal/licences")
    for name in _NOTICES:
        _expect(any(folder.glob(name)), f"{name} in {folder}")


def _try_ranking(program: str, folder: Path) -> None:
    table, workbook, report = (folder / f"flats.{ending}" for ending in ("csv", "xlsx", "pdf"))
    # Not UTF-8, so that the encoding detector has to load its data.
    table.write_text(_FLATS, "cp1252")
    _run(program, "convert", table, workbook)
    best = json.loads(_run(program, "rank", workbook, "--json"))["candidates"][0]
    _expect(best["name"] == "Café St", "the cheapest and nearest flat to lead")
    _run(program, "convert", workbook, report)
    _expect(report.read_bytes().startswith(b"%PDF"), "a PDF report")


def _try_learning(program: str, folder: Path) -> None:
    (history := folder / "visits.csv").write_text(_VISITS, "utf-8")
    _expect(b"Noise" in _run(program, "learn", history, "--outcome", "Liked"), "learned weights")


def _try_window(program: str) -> None:
    try:
        subprocess.run([program], timeout=_WINDOW_SECONDS)
    except subprocess.TimeoutExpired:
        return
    _expect(False, "the window to stay open")


def _run(*command: str | Path) -> bytes:
    return subprocess.check_output(command, timeout=120)


def _expect(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"The smoke test failed: it expected {what}.")


if __name__ == "__main__":
    main(sys.argv[1])
