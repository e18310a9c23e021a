"""Renews licences/Qt-third-party.txt from Qt's source, since Qt's wheels hold no notices.

python installer/bundle/qt_notices.py QTBASE_SOURCE_FOLDER
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Attribution = dict[str, Any]  # one record of a qt_attribution.json

# Qt files the protocols of its Wayland client under the compositor.
_CARRIED_MODULES = {"qtcore", "qtdbus", "qtgui", "qtwaylandcompositor"}
_OTHER_SYSTEMS = {"android", "wasm"}
_RULE = "=" * 79


def document(source: Path) -> str:
    """Gives each licence text once, after the names and copyrights of all that it covers."""
    credits_by_text: dict[str, list[str]] = {}
    for folder, attribution in _attributions(source):
        text = _licence(source, folder, attribution)
        credits_by_text.setdefault(text, []).append(_credit(folder, attribution))
    parts = [f"Code by others in Qt, from the qt_attribution.json files of {source.name}"]
    for text, names in credits_by_text.items():
        parts += [_RULE, *names, text]
    return "\n\n".join(parts) + "\n"


def _attributions(source: Path) -> Iterator[tuple[Path, Attribution]]:
    for path in sorted(source.rglob("qt_attribution.json")):
        # Some of Qt's strings hold raw line breaks.
        found = json.loads(_read(path), strict=False)
        for attribution in found if isinstance(found, list) else [found]:
            if _is_carried(attribution) and path.parent.name not in _OTHER_SYSTEMS:
                yield path.parent, attribution


def _is_carried(attribution: Attribution) -> bool:
    is_in_library = "libs" in attribution.get("QtParts", ["libs"])
    return is_in_library and attribution["QDocModule"] in _CARRIED_MODULES


def _credit(folder: Path, attribution: Attribution) -> str:
    owners = _listed(attribution, "Copyright")
    owners += [_read(folder / name) for name in _listed(attribution, "CopyrightFile")]
    return "\n".join([f"{attribution['Name']} ({attribution['LicenseId']})", *owners])


def _licence(source: Path, folder: Path, attribution: Attribution) -> str:
    own = _listed(attribution, "LicenseFile") + _listed(attribution, "LicenseFiles")
    standard = re.split(" AND | OR ", attribution["LicenseId"])
    paths = [folder / name for name in own] or [source / f"LICENSES/{id_}.txt" for id_ in standard]
    return "\n\n".join(map(_read, paths))


def _listed(attribution: Attribution, key: str) -> list[str]:
    value = attribution.get(key, [])
    return [value] if isinstance(value, str) else list(value)


def _read(path: Path) -> str:
    return path.read_text("utf-8").strip("\n")


if __name__ == "__main__":
    notices = document(Path(sys.argv[1]).resolve())
    (Path(__file__).parent / "licences/Qt-third-party.txt").write_text(notices, "utf-8")
