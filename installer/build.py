"""Builds this system's installers into dist/. It needs Python 3.11 or later.

python installer/build.py
"""

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from installer import environment
from installer.linux.system import provide_libraries
from installer.places import BUILD, ROOT

# Not .venv, or PyInstaller would follow optional imports into the tests' libraries.
_VENV = BUILD / "venv"


def main() -> int:
    environment.prepare(_VENV, "requirements-build.txt")
    if sys.platform == "linux":
        provide_libraries()
    python = environment.program(_VENV, "python")
    return subprocess.call([python, "-m", "installer.assembly"], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
