"""Where things are in the checkout."""

from pathlib import Path

INSTALLER = Path(__file__).resolve().parent
ROOT = INSTALLER.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
# Emptied by every build.
WORK = BUILD / "work"
FROZEN = WORK / "frozen"
PROGRAM_FOLDER = FROZEN / "weighup"
