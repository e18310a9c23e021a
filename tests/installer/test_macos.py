"""The macOS build, with hdiutil mocked."""

import plistlib
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from installer.macos import package as macos

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")


@pytest.fixture
def hdiutil(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Mock:
    (tmp_path / "Weighup.app/Contents").mkdir(parents=True)
    for place in "DIST", "FROZEN", "WORK":
        monkeypatch.setattr(macos, place, tmp_path)
    monkeypatch.setattr(macos, "time", Mock())
    monkeypatch.setattr(macos, "subprocess", Mock(call=(call := Mock(return_value=0))))
    return call


@pytest.mark.usefixtures("hdiutil")
def test_the_application_is_only_an_alternative_for_spreadsheets() -> None:
    options = macos.bundle_options()
    (documents,) = plistlib.loads(plistlib.dumps(options["info_plist"]))["CFBundleDocumentTypes"]
    assert documents["LSHandlerRank"] == "Alternate"
    assert "xlsx" in documents["CFBundleTypeExtensions"]
    assert Path(str(options["icon"])).read_bytes().startswith(b"icns")


def test_the_image_holds_the_application_beside_a_link_to_applications(hdiutil: Mock) -> None:
    (image,) = macos.package()
    *command, folder, target = hdiutil.call_args.args[0]
    assert (*command[:2], command[-1], target) == ("hdiutil", "create", "-srcfolder", image)
    assert (folder / "Weighup.app/Contents").is_dir()
    assert (folder / "Applications").readlink() == Path("/Applications")


def test_a_busy_hdiutil_is_tried_again(hdiutil: Mock) -> None:
    hdiutil.side_effect = [1, 1, 0]
    macos.package()
    assert hdiutil.call_count == 3


def test_an_hdiutil_that_always_fails_stops_the_build(hdiutil: Mock) -> None:
    hdiutil.return_value = 1
    with pytest.raises(SystemExit, match="hdiutil could not make"):
        macos.package()
