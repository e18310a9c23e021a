"""Everything in the frozen program has its licence notice, or the build stops."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import numpy
import pytest
import python_calamine

from installer.bundle import notices, qt_notices
from installer.bundle.contents import Entry


def folder_for(*carried: Entry) -> dict[str, Path]:
    return {Path(place).as_posix(): Path(source) for place, source, _ in notices.entries(carried)}


def text(name: str) -> str:
    return (notices.TEXTS / name).read_text("utf-8")


def test_a_wheel_s_notices_are_carried_only_with_its_code() -> None:
    folder = folder_for(("numpy", numpy.__file__, "PYMODULE"))
    licence = folder[f"licences/numpy-{version('numpy')}/LICENSE.txt"]
    assert "NumPy Developers" in licence.read_text("utf-8")
    assert not any("openpyxl" in place for place in folder)
    assert any(place.startswith("licences/Python-3.") for place in folder)


def test_a_wheel_without_a_licence_stops_the_build(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (info := tmp_path / "bare-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bare\nVersion: 1\n")
    (info / "RECORD").write_text("bare.py,,\n")
    (tmp_path / "bare.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(FileNotFoundError, match="bare would be shipped without"):
        folder_for(("bare", str(tmp_path / "bare.py"), "PYMODULE"))


@pytest.mark.parametrize("name", ["libcrypto-3.dll", "libzstd.1.dylib"])
def test_a_library_of_unknown_origin_stops_the_build(name: str) -> None:
    with pytest.raises(FileNotFoundError, match=f"{name} would be shipped without"):
        folder_for((name, f"/opt/{name}", "BINARY"))


def test_the_libraries_that_come_with_python_are_covered() -> None:
    names = ("Python", "libpython3.12.so.1.0", "libffi-8.dll", "zlib.dll", "VCRUNTIME140_1.dll")
    folder = folder_for(*((name, f"/opt/{name}", "BINARY") for name in names))
    assert {"licences/Python-third-party.txt", "licences/bzip2.txt"} <= set(folder)


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian or Ubuntu")
def test_a_system_library_brings_its_package_s_notice() -> None:
    folder = folder_for(("libbz2.so.1.0", "/usr/lib/libbz2.so.1.0", "BINARY"))
    assert "Seward" in folder["licences/libbz2-1.0/copyright"].read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "owners"),
    [
        ("Qt-third-party.txt", ["Behdad Esfahbod", "David Turner", "Philip Hazel", "Mark Adler"]),
        ("Qt-third-party.txt", ["Cosmin Truta", "Thomas G. Lane", "V8 project", "Martin Mitáš"]),
        ("ICU.txt", ["International Business Machines"]),
        ("Python-third-party.txt", ["Thai Open Source", "Red Hat", "Stefan Krah"]),
    ],
)
def test_the_texts_credit_the_makers_of_embedded_code(name: str, owners: list[str]) -> None:
    assert [owner for owner in owners if owner not in text(name)] == []


def test_the_readme_accounts_for_every_text_and_for_this_qt() -> None:
    readme = text("README.txt")
    assert {path.name for path in notices.TEXTS.iterdir() if path.name not in readme} == {
        "README.txt"
    }
    series = version("PySide6_Essentials").rpartition(".")[0]
    assert f"\nQt {series}\n" in readme, "Renew Qt's notices, as docs/installing.md says"


def test_every_rust_crate_s_licence_is_carried() -> None:
    folder = folder_for(("python_calamine", python_calamine.__file__, "PYMODULE"))
    (bill,) = (path for path in folder.values() if path.suffix == ".json")
    for crate in json.loads(bill.read_bytes())["components"]:
        terms = crate["licenses"][0]["expression"]
        if " AND " in terms or not ("Apache-2.0" in terms or "Unlicense" in terms):
            assert f"\n{crate['name']} " in text("Rust-crates.txt")


def test_qt_s_attributions_become_one_document(tmp_path: Path) -> None:
    def record(name: str, **more: object) -> dict[str, object]:
        return {"Name": name, "QDocModule": "qtgui", "LicenseId": "MIT", **more}

    records = [
        record("Shaper", Copyright=["2001 Shapers", "2002 Others"]),
        record("Painter", Copyright="2003 Painters"),
        record("Decoder", LicenseFile="OWN", CopyrightFile="AUTHORS"),
        record("Tester", QDocModule="qttestlib"),
        record("Builder", QtParts=["tools"]),
    ]
    (tmp_path / "LICENSES").mkdir()
    files = {"LICENSES/MIT.txt": "Shared terms", "OWN": "Own terms", "AUTHORS": "2004 Decoders"}
    for name, content in {**files, "qt_attribution.json": json.dumps(records)}.items():
        (tmp_path / name).write_text(content)
    lines = [line for line in qt_notices.document(tmp_path).splitlines()[1:] if line.strip("=")]
    assert lines == [
        *("Shaper (MIT)", "2001 Shapers", "2002 Others", "Painter (MIT)", "2003 Painters"),
        *("Shared terms", "Decoder (MIT)", "2004 Decoders", "Own terms"),
    ]
