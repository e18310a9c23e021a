"""Sets Weighup up in .venv and runs it. It needs nothing but Python 3.11 or later.

python installer/start.py [ARGS]         weighup ARGS; with none, the window
python installer/start.py test [ARGS]    every check, then pytest ARGS
"""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from installer import environment
from installer.linux.system import provide_libraries
from installer.places import ROOT

_VENV = ROOT / ".venv"
_CHECKS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports")


def main(arguments: list[str]) -> int:
    is_test = arguments[:1] == ["test"]
    environment.prepare(_VENV, "requirements-test.txt" if is_test else "requirements.txt")
    if sys.platform == "linux":
        provide_libraries()
    if is_test:
        return _test(arguments[1:])
    return subprocess.call([environment.program(_VENV, "weighup"), *arguments])


def _test(arguments: list[str]) -> int:
    """Goes on after a failure, so that one run shows everything there is to mend."""
    commands = [*map(str.split, _CHECKS), ["pytest", "-n", "2", *arguments]]
    failed = [" ".join(command) for command in commands if not _passes(*command)]
    print(f"\nFailed: {'; '.join(failed)}" if failed else "\nEverything passed.")
    return 1 if failed else 0


def _passes(name: str, *arguments: str) -> bool:
    print("\n$", name, *arguments, flush=True)
    return subprocess.call([environment.program(_VENV, name), *arguments], cwd=ROOT) == 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
