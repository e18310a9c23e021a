"""The steps of a build, which build.py runs in the pinned environment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from installer.linux import package as linux
from installer.macos import package as macos
from installer.places import DIST, FROZEN, INSTALLER, PROGRAM_FOLDER, WORK
from installer.smoke import try_commands
from installer.windows import package as windows

_PACKAGERS = {"linux": linux.package, "win32": windows.package, "darwin": macos.package}
_MEGABYTE = 1_000_000
LIMIT = 100 * _MEGABYTE


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    _freeze()
    # PyInstaller only warns of a library that it cannot find.
    try_commands(str(PROGRAM_FOLDER / "weighup"))
    for installer in _PACKAGERS[sys.platform]():
        check_size(installer)


def _freeze() -> None:
    folders = [f"--distpath={FROZEN}", f"--workpath={WORK / 'pyinstaller'}"]
    spec = INSTALLER / "bundle" / "weighup.spec"
    # Conda's Python for Windows keeps its libraries there, and PyInstaller looks along the PATH.
    path = os.pathsep.join([str(Path(sys.base_prefix, "Library", "bin")), os.environ["PATH"]])
    command = [sys.executable, "-m", "PyInstaller", *folders, str(spec)]
    subprocess.run(command, env=os.environ | {"PATH": path}, check=True)


def check_size(installer: Path) -> None:
    size = installer.stat().st_size
    print(f"{installer}: {size / _MEGABYTE:.1f} MB")
    if size >= LIMIT:
        sys.exit(f"{installer.name} must be under {LIMIT // _MEGABYTE} MB.")


if __name__ == "__main__":
    main()
