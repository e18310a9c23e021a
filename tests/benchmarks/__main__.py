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

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "groups", nargs="*", help=f"of {', '.join(GROUPS | SLOW)}; the last two only when named"
    )
    parser.add_argument(
        "--folder", type=Path, help="where to keep the generated sheets between runs"
    )
    options = parser.parse_args()
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.groups or GROUPS:
            print(f"\n{name}:", flush=True)
            for cells in (GROUPS | SLOW)[name](options.folder or Path(scratch)):
                print(f"| {' | '.join(cells)} |", flush=True)
