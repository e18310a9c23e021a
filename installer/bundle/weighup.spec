# -*- mode: python -*-
# PyInstaller runs this from the checkout's root, and supplies the names that are not imported.
import sys

from installer.bundle import contents, notices
from installer.macos import package as macos
from installer.places import PROGRAM_FOLDER
from installer.windows import package as windows

found = Analysis(["launch.py"], datas=contents.RESOURCES, excludes=contents.UNUSED_MODULES)
binaries, datas = contents.trimmed(found.binaries), contents.trimmed(found.datas)
# PyInstaller's own start-up scripts are among the scripts, and its notice covers its bootloader.
datas += notices.entries([*found.scripts, *found.pure, *binaries, *datas])
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    # A Windows program either always has a console or never has one, so there are two.
    icon = str(windows.icon())
    programs = [program("weighup", icon=icon), program(windows.WINDOW, icon=icon, console=False)]
else:
    programs = [program("weighup", console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name=PROGRAM_FOLDER.name)
if sys.platform == "darwin":
    BUNDLE(folder, **macos.bundle_options())
