"""The system libraries that Qt needs and its wheel does not carry. Standard library only."""

from __future__ import annotations

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

# Each Debian package, and the library that shows it is there on any distribution.
LIBRARIES = {
    "libdbus-1-3": "libdbus-1.so.3",
    "libegl1": "libEGL.so.1",
    "libfontconfig1": "libfontconfig.so.1",
    "libgl1": "libGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libx11-xcb1": "libX11-xcb.so.1",
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-image0": "libxcb-image.so.0",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-render-util0": "libxcb-render-util.so.0",
    "libxcb-shape0": "libxcb-shape.so.0",
    "libxcb-xkb1": "libxcb-xkb.so.1",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
    "libxkbcommon0": "libxkbcommon.so.0",
}
FONTS = "fonts-dejavu-core"


def provide_libraries() -> None:
    """Installs what is missing where that is permitted, and otherwise says how to."""
    packages = missing_packages()
    if not packages or _install(packages):
        return
    print(
        "Weighup's window needs system libraries that are missing. On Debian or Ubuntu, run:\n\n"
        f"    sudo apt-get update && sudo apt-get install {shlex.join(packages)}\n",
        file=sys.stderr,
    )


def missing_packages() -> list[str]:
    packages = [package for package, library in LIBRARIES.items() if not _loads(library)]
    has_fonts = any(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    return packages if has_fonts else [*packages, FONTS]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install(packages: list[str]) -> bool:
    is_root = sys.platform == "linux" and os.geteuid() == 0
    sudo = [] if is_root else ["sudo", "--non-interactive"]
    if not all(map(shutil.which, [*sudo[:1], "apt-get"])):
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]
    # One stale source fails the update, yet the packages may well come from another.
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    command = [*apt, "install", "--no-install-recommends", *packages]
    return subprocess.call(command, stdout=sys.stderr) == 0
