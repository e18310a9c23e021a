"""Weighup.app, and the disk image from which it is dragged to Applications."""

import platform
import subprocess
import sys
import time
from pathlib import Path

from installer.icons import draw_icon
from installer.places import DIST, FROZEN, WORK
from installer.product import SPREADSHEETS, VERSION

_APPLICATION = "Weighup.app"
_ATTEMPTS = 5

_DOCUMENTS = {
    "CFBundleTypeName": "Spreadsheet",
    "CFBundleTypeExtensions": list(SPREADSHEETS),
    "CFBundleTypeRole": "Editor",
    # Listed under "Open With", behind any program that claims these files as its own.
    "LSHandlerRank": "Alternate",
}


def bundle_options() -> dict[str, object]:
    """For PyInstaller's BUNDLE."""
    return {
        "name": _APPLICATION,
        "icon": str(draw_icon(WORK / "weighup.icns", 512)),
        "bundle_identifier": "local.weighup.Weighup",
        "version": VERSION,
        "info_plist": {
            "CFBundleDocumentTypes": [_DOCUMENTS],
            "CFBundleVersion": VERSION,
            # The oldest that Qt's and NumPy's wheels allow.
            "LSMinimumSystemVersion": "14.0",
        },
    }


def package() -> list[Path]:
    folder, image = WORK / "dmg", DIST / f"weighup-{VERSION}-macos-{platform.machine()}.dmg"
    folder.mkdir()
    (FROZEN / _APPLICATION).rename(folder / _APPLICATION)
    (folder / "Applications").symlink_to("/Applications")
    _create_image(folder, image)
    return [image]


def _create_image(folder: Path, image: Path) -> None:
    """Tries again, as hdiutil fails with "Resource busy" now and then on GitHub's machines."""
    options = ["-volname", "Weighup", "-format", "ULMO", "-ov"]
    for attempt in range(_ATTEMPTS):
        time.sleep(5 * attempt)
        if subprocess.call(["hdiutil", "create", *options, "-srcfolder", folder, image]) == 0:
            return
    sys.exit(f"hdiutil could not make {image.name}, and gives the reason above.")
