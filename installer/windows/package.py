"""The setup.exe, compiled by NSIS."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from installer.icons import draw_icon
from installer.places import DIST, PROGRAM_FOLDER, WORK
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
        "PROGRAM_FOLDER": PROGRAM_FOLDER,
        "ICON": icon(),
        "EXTENSIONS": _extensions_macro(),
        "SETUP": setup,
    }
    defines = [f"-D{name}={value}" for name, value in names.items()]
    script = Path(__file__).with_name("weighup.nsi")
    subprocess.run([_makensis(), "-V2", "-WX", *defines, script], check=True)
    return [setup]


def _extensions_macro() -> Path:
    calls = "".join(f"!insertmacro ${{ACTION}} .{extension}\n" for extension in SPREADSHEETS)
    path = WORK / "extensions.nsh"
    path.write_text(f"!macro ForEachExtension ACTION\n{calls}!macroend\n", "utf-8")
    return path


def _makensis() -> str:
    # NSIS's own installer leaves the PATH alone.
    home = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=home)
    return found or sys.exit("Building setup.exe needs NSIS 3: winget install NSIS.NSIS")
