"""The .deb and the portable archive."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

from installer.icons import draw_icon
from installer.linux.system import FONTS, LIBRARIES
from installer.places import DIST, PROGRAM_FOLDER, WORK
from installer.product import SPREADSHEETS, SUMMARY, VERSION
from weighup_resources import ICON

_HERE = Path(__file__).parent
_ICON_SIZES = (32, 48, 128, 256)
# What the frozen program leaves to the system, beyond the libraries that a checkout needs.
_ALSO_NEEDED = (
    *("libstdc++6", "libuuid1", "libwayland-client0", "libwayland-cursor0"),
    *("libxcb-sync1", "libxcb-xfixes0", "libzstd1", "zlib1g"),
)


def package() -> list[Path]:
    return [_deb(), _archive()]


def menu_entry() -> str:
    types = "".join(f"{kind};" for kind in SPREADSHEETS.values())
    return (_HERE / "weighup.desktop.in").read_text("utf-8").format(summary=SUMMARY, types=types)


def _deb() -> Path:
    root = WORK / "deb"
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    _lay_out(root / "usr")
    _write(root / "DEBIAN/control", _control(root, architecture))
    # The builder's umask must not decide who can run Weighup.
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
    deb = DIST / f"weighup_{VERSION}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb], check=True)
    return deb


def _lay_out(usr: Path) -> None:
    shutil.copytree(PROGRAM_FOLDER, usr / "lib/weighup", symlinks=True)
    _link(usr / "bin/weighup", usr / "lib/weighup/weighup")
    _link(usr / "share/doc/weighup/licences", usr / "lib/weighup/_internal/licences")
    _write(usr / "share/applications/weighup.desktop", menu_entry())
    _write(usr / "share/icons/hicolor/scalable/apps/weighup.svg", ICON.read_text("utf-8"))
    for size in _ICON_SIZES:
        draw_icon(usr / f"share/icons/hicolor/{size}x{size}/apps/weighup.png", size)


def _control(root: Path, architecture: str) -> str:
    # The Python inside was linked against this machine's C library, and runs on none older.
    libc = f"libc6 (>= {platform.libc_ver()[1]})"
    size = sum(path.lstat().st_size for path in root.rglob("*"))
    template = (_HERE / "control.in").read_text("utf-8")
    return template.format(
        version=VERSION,
        architecture=architecture,
        kilobytes=size // 1024,
        depends=", ".join([libc, *LIBRARIES, *_ALSO_NEEDED, FONTS]),
        summary=SUMMARY.removesuffix("."),
    )


def _archive() -> Path:
    folder = shutil.copytree(PROGRAM_FOLDER, WORK / "portable/weighup", symlinks=True)
    _write(folder / "weighup.desktop", menu_entry())
    _link(folder / "licences", folder / "_internal/licences")
    draw_icon(folder / "weighup.png", max(_ICON_SIZES))
    shutil.copy(_HERE / "add-to-menu", folder)
    name = DIST / f"weighup-{VERSION}-linux-{platform.machine()}"
    return Path(shutil.make_archive(str(name), "gztar", folder.parent, folder.name))


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def _link(path: Path, target: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))
