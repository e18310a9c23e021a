"""The frozen program's `licences` folder. Anything that would lack a notice stops the build."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution, distributions
from pathlib import Path

from installer.bundle.contents import Entry, is_from_system

Notice = tuple[str, Path]  # its place in the folder, and its source

# For code that comes with no notice of its own. README.txt there gives the source of each.
TEXTS = Path(__file__).parent / "licences"
# The wheels, and the libraries that come with Python, that those texts cover.
_QT = {"PySide6_Essentials", "shiboken6"}
_WITH_PYTHON = re.compile(
    r"(lib)?(bz2|expat|ffi|lzma|mpdec|python|z|zlib|msvcp|vcruntime)(?![a-z])", re.IGNORECASE
)
# A bill of materials names what is compiled into a wheel, and under which licence.
_NOTICE = re.compile(r"licen[cs]e|copying|notice|\.(cdx|cyclonedx)\.json$", re.IGNORECASE)


def entries(carried: Iterable[Entry]) -> list[Entry]:
    notices = {(path.name, path) for path in TEXTS.iterdir()} | _of_python()
    owners = _owners()
    wheels = set()
    for entry in carried:
        if owner := owners.get(Path(entry[1]).resolve()):
            wheels.add(owner)
        elif entry[2] == "BINARY":
            notices |= _of_library(entry)
    notices = notices.union(*map(of_wheel, wheels))
    return [(str(Path("licences", place)), str(path), "DATA") for place, path in sorted(notices)]


def _owners() -> dict[Path, str]:
    """The wheel that installed each file."""
    owners: dict[Path, str] = {}
    for wheel in distributions():
        root = Path(str(wheel.locate_file(""))).resolve()
        owners |= dict.fromkeys((root / file for file in wheel.files or []), wheel.name)
    return owners


def of_wheel(name: str) -> set[Notice]:
    wheel, notices = distribution(name), set()
    for file in wheel.files or []:
        folder, _, inner = file.as_posix().partition("/")
        if folder.endswith(".dist-info") and _NOTICE.search(inner):
            place = f"{name}-{wheel.version}/{inner.removeprefix('licenses/')}"
            notices.add((place, Path(file.locate())))
    if name not in _QT and all(path.suffix == ".json" for _, path in notices):
        raise FileNotFoundError(f"{name} would be shipped without its licence")
    return notices


def _of_python() -> set[Notice]:
    folder = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    texts = list(folder.glob("LICENSE*.txt"))
    if not texts:
        raise FileNotFoundError(f"Python's licence is not in {folder}")
    return {(f"Python-{sysconfig.get_python_version()}/{text.name}", text) for text in texts}


def _of_library(entry: Entry) -> set[Notice]:
    """For a shared library that is in no wheel."""
    name = Path(entry[1]).name
    if is_from_system(entry):
        owner = subprocess.check_output(["dpkg-query", "--search", f"*/{name}"], text=True)
        package = owner.split(":")[0]
        return {(f"{package}/copyright", Path("/usr/share/doc", package, "copyright"))}
    if not _WITH_PYTHON.match(name):
        raise FileNotFoundError(f"{entry[1]} would be shipped without its licence")
    return set()
