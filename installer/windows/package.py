"""The setup.exe, compiled by NSIS."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from installer.icons import draw_icon
from installer.places import DIST, FROZEN, WORK
from installer.product import SPREADSHEETS, SUMMARY, VERSION

WINDOW = "weighup-window"


def icon() -> Path:
    return draw_icon(WORK / "weighup.ico", 256)


def package() -> list[Path]:
    setup = DIST / f"weighup-{VERSION}-setup.exe"
    names = {
        "VERSION": VERSION,
        "SUMMARY": SUMMARY,
        "WINDOW": f"{WINDOW}.exe",
        "FROZEN": FROZEN / "weighup",
        "ICON": icon(),
        "EXTENSIONS": WORK / "extensions.nsh",
        "SETUP": setup,
    }
    (WORK / "extensions.nsh").write_text("\n".join(_extensions_macro()), "utf-8")
    defines = [f"-D{name}={value}" for name, value in names.items()]
    script = Path(__file__).with_name("weighup.nsi")
    subprocess.run([_makensis(), "-V2", "-WX", *defines, script], check=True)
    return [setup]


def _extensions_macro() -> Iterator[str]:
    yield "!macro ForEachExtension ACTION"
    yield from (f"!insertmacro ${{ACTION}} .{extension}" for extension in SPREADSHEETS)
    yield "!macroend\n"


def _makensis() -> str:
    # NSIS's own installer leaves the PATH alone.
    home = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=home)
    return found or sys.exit("Building setup.exe needs NSIS 3: winget install NSIS.NSIS")
