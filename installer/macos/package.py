"""Weighup.app, and the disk image from which it is dragged to Applications."""

import platform
import subprocess
from pathlib import Path

from installer.icons import draw_icon
from installer.places import DIST, FROZEN, WORK
from installer.product import SPREADSHEETS, VERSION

_APPLICATION = "Weighup.app"

DOCUMENTS = {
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
        "info_plist": {"CFBundleDocumentTypes": [DOCUMENTS]},
    }


def package() -> list[Path]:
    folder, image = WORK / "dmg", DIST / f"weighup-{VERSION}-macos-{platform.machine()}.dmg"
    folder.mkdir()
    (FROZEN / _APPLICATION).rename(folder / _APPLICATION)
    (folder / "Applications").symlink_to("/Applications")
    options = ["-volname", "Weighup", "-format", "ULMO", "-ov"]
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", folder, image], check=True)
    return [image]
