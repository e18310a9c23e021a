"""The licence notices of all that the frozen program carries, for its `licences` folder."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from installer.bundle.contents import Entry, is_from_system

_TEXTS = Path(__file__).parent / "licences"
# A bill of materials names what is compiled into a wheel, and under which licence.
_NOTICE = re.compile(r"licen[cs]e|copying|notice|\.(cdx|cyclonedx)\.json$", re.IGNORECASE)
# Their wheels hold no licence text, so it is kept in `_TEXTS`.
_QT = {"PySide6_Essentials", "shiboken6"}

Notice = tuple[str, Path]  # its place in the folder, and its source


def entries(modules: Iterable[Entry], binaries: Iterable[Entry]) -> list[Entry]:
    notices = [(path.name, path) for path in _TEXTS.iterdir()]
    notices += _of_python()
    for name in _distributions(modules):
        notices += of_distribution(name)
    notices += [_of_system_library(entry[1]) for entry in binaries if is_from_system(entry)]
    return [(str(Path("licences", place)), str(path), "DATA") for place, path in set(notices)]


def _distributions(modules: Iterable[Entry]) -> set[str]:
    owners = packages_distributions()
    names = {name for module, _, _ in modules for name in owners.get(module.split(".")[0], [])}
    # PyInstaller's bootloader is the program's first few kilobytes.
    return (names | {"pyinstaller"}) - {"weighup"}


def of_distribution(name: str) -> list[Notice]:
    notices = list(_in_metadata(name))
    if not notices and name not in _QT:
        raise FileNotFoundError(f"{name} would be shipped without its licence")
    return notices


def _in_metadata(name: str) -> Iterator[Notice]:
    package = distribution(name)
    for file in package.files or []:
        folder, _, inner = file.as_posix().partition("/")
        if folder.endswith(".dist-info") and _NOTICE.search(inner):
            yield f"{name}-{package.version}/{inner.removeprefix('licenses/')}", Path(file.locate())


def _of_python() -> list[Notice]:
    folder = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    texts = sorted(folder.glob("LICENSE*.txt"))
    if not texts:
        raise FileNotFoundError(f"Python's licence is not in {folder}")
    return [(f"Python-{sysconfig.get_python_version()}/{text.name}", text) for text in texts]


def _of_system_library(path: str) -> Notice:
    owner = subprocess.check_output(["dpkg-query", "--search", f"*/{Path(path).name}"], text=True)
    package = owner.split(":")[0]
    return f"{package}/copyright", Path("/usr/share/doc", package, "copyright")
