"""Times each feature beside its peer, and prints the tables in docs/performance.md."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Otherwise every start would compile the source anew, as no installed copy does.
os.environ["PYTHONDONTWRITEBYTECODE"] = ""

from tests.benchmarks import accuracy, computing, files, window

# Each is given a folder for its files, and yields the rows of a table.
GROUPS = {
    "start": window.starting,
    "files": files.reading_and_writing,
    "limits": files.limits,
    "simulation": computing.simulation,
    "learning": computing.learning,
    "growth": computing.growth,
    "editing": window.editing,
    "freezes": window.freezes,
    "memory": window.memory,
}
SLOW = {"curve": accuracy.learning_curve, "accuracy": accuracy.simulated}
ALL = GROUPS | SLOW


def parsed_options():
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"of {', '.join(ALL)}; the last two only when named"
    parser.add_argument("groups", nargs="*", default=list(GROUPS), help=choices)
    parser.add_argument("--folder", type=Path, help="where to keep generated sheets between runs")
    options = parser.parse_args()
    if unknown := [name for name in options.groups if name not in ALL]:
        parser.error(f"there is no group {unknown[0]}")
    return options


def print_tables(groups, folder):
    folder.mkdir(exist_ok=True)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in groups:
        print(f"\n{name}:", flush=True)
        for cells in ALL[name](folder):
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    options = parsed_options()
    with tempfile.TemporaryDirectory() as scratch:
        print_tables(options.groups, options.folder or Path(scratch))
