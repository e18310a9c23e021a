"""The zip archive that holds an xlsx, xlsb or ods file."""

import posixpath
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from weighup.domain.errors import WeighupError

_LARGEST_UNPACKED = 700_000_000  # bytes
_LARGEST_SIDE_PART = 200_000_000  # any part but a sheet is held in memory whole
_MOST_INFLATION = 300
_CHUNK = 1 << 22


def check_package(package: ZipFile) -> None:
    """Refuse what would inflate hugely, and see that the side parts are as small as they say."""
    parts = [part for part in package.infolist() if "media/" not in part.filename]
    unpacked, packed = sum(p.file_size for p in parts), sum(p.compress_size for p in parts)
    sides = [p for p in parts if "worksheets/" not in p.filename and p.filename != "content.xml"]
    inflates = unpacked > max(20_000_000, _MOST_INFLATION * packed)
    if (
        inflates
        or unpacked > _LARGEST_UNPACKED
        or sum(p.file_size for p in sides) > _LARGEST_SIDE_PART
    ):
        raise WeighupError(f"This file is too large: it would unpack to {unpacked // 10**6:,} MB.")
    if any(part.flag_bits & 1 for part in parts) or b"encryption-data" in read_part(
        package, "META-INF/manifest.xml"
    ):
        raise WeighupError(HAS_PASSWORD)
    for part in sides:
        for _ in chunks(package, part.filename):
            pass


HAS_PASSWORD = "This file has a password. Save a copy without one, and open that."


def read_part(package: ZipFile, name: str) -> bytes:
    return package.read(name) if name in package.NameToInfo else b""


def chunks(package: ZipFile, name: str) -> Iterator[bytes]:
    """A part in pieces, each cut before a `<` so that no tag is split."""
    rest = b""
    with package.open(name) as part:
        while piece := part.read(_CHUNK):
            cut = max(piece.rfind(b"<"), 0)
            yield rest + piece[:cut]
            rest = piece[cut:]
    yield rest


def elements(package: ZipFile, name: str, tag: str) -> list[ElementTree.Element]:
    """The elements of a part with this tag in any namespace, as strict files use other ones."""
    xml = read_part(package, name)
    return ElementTree.fromstring(xml).findall(f".//{{*}}{tag}") if xml else []


def related(package: ZipFile, name: str) -> dict[str, tuple[str, str]]:
    """By identifier, the kind and the name of each part that this one refers to."""
    folder, file = posixpath.split(name)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(
                posixpath.join("/", folder, link.attrib["Target"].replace("\\", "/"))
            ).lstrip("/"),
        )
        for link in elements(
            package, posixpath.join(folder, "_rels", f"{file}.rels"), "Relationship"
        )
    }


def part_of_kind(package: ZipFile, name: str, kind: str) -> str:
    return next((part for each, part in related(package, name).values() if each == kind), "")


def local_name(tag: str) -> str:
    return tag.rpartition("}")[2]
