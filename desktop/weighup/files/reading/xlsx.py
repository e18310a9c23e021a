"""What calamine does not tell of an xlsx sheet: its size in advance, formats, formulas, comments.

These are read from the sheet's own part. Loading the workbook with openpyxl would take ten times
as long as reading its values, and finds no sheets at all in a strict file.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from weighup.domain.values.looks import PLAIN, Look, look_of
from weighup.files.reading.grid import Cell, Dress, check_spread
from weighup.files.reading.packages import chunks, elements, local_name, part_of_kind, related

FULLY_DRESSED = 30_000  # cells; in a larger sheet, formats are sampled from the top
_SAMPLE = 5000
_BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"}
_BUILT_IN |= dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0") | dict.fromkeys(
    (7, 8, 39, 40, 43, 44), "#,##0.00"
)
_HAS_VALUE = rb"""[^>]*(?<!/)><(?!/)"""
_FAR_RIGHT = re.compile(rb""" r=["']([A-Z]{2,3})\d""" + _HAS_VALUE)
_ROW = re.compile(rb""" r=["'][A-Z]+(\d+)""" + _HAS_VALUE)
_UNCOMPUTED = re.compile(rb"</f>(?:</c>|<v ?/></c>)")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Survey(NamedTuple):
    cells: int
    spread: int  # at most this many cells in the rectangle from A1 that holds them
    uncomputed: bool


def sheet_part(package: ZipFile, sheet: str) -> str:
    workbook = part_of_kind(package, "", "officeDocument")
    parts = related(package, workbook)
    [found] = [each for each in elements(package, workbook, "sheet") if each.get("name") == sheet]
    return next(parts[value][1] for key, value in found.items() if local_name(key) == "id")


def survey(package: ZipFile, part: str) -> Survey:
    """The sheet's own statement of its size may be absent or wrong, so its cells are counted."""
    cells, rows, last_row, columns, uncomputed = 0, 0, 0, {b"Z"}, False
    for chunk in chunks(package, part):
        cells += (count := chunk.count(b"</c>") or chunk.count(b":c>"))
        rows += min(count, chunk.count(b"</row>"))
        check_spread(min(rows, cells // 2), cells)
        columns.update(_FAR_RIGHT.findall(chunk) if count else ())
        numbers = _ROW.findall(chunk[-5000:]) or (_ROW.findall(chunk) if count else [])
        last_row = max([last_row, *map(int, numbers)])
        uncomputed = uncomputed or bool(_UNCOMPUTED.search(chunk))
    width = max(cell_at(f"{column.decode()}1")[1] for column in columns) + 1
    return Survey(cells, last_row * width, uncomputed)


def cell_at(address: str) -> Cell:
    letters, column = address.rstrip("0123456789"), 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]) - 1, column - 1


def dress_of(package: ZipFile, part: str, size: Survey) -> Dress:
    dress, looks, seen = Dress(), _looks(package), 0
    with package.open(part) as xml:
        rows = (
            element for _, element in ElementTree.iterparse(xml) if local_name(element.tag) == "row"
        )
        number = -1
        for row in rows:
            number = int(row.get("r", number + 2)) - 1
            if size.cells > FULLY_DRESSED and seen > _SAMPLE:
                dress.sampled_rows = number
                dress.notices.append(
                    "In a sheet this large, number formats are read from the "
                    f"first {number:,} rows."
                )
                break
            seen += _dress_row(dress, row, number, looks)
            row.clear()
    if dress.sampled_rows and size.uncomputed:
        dress.notices.append(
            "Some formulas have no stored value, and count as unknown. Recalculate the "
            "sheet and save it."
        )
    dress.notes = _comments(package, part)
    return dress


def _dress_row(dress: Dress, row: ElementTree.Element, number: int, looks: dict[str, Look]) -> int:
    place, count = (number, -1), 0
    for cell in row:
        place = cell_at(address) if (address := cell.get("r")) else (number, place[1] + 1)
        count += bool(len(cell))
        if len(cell) and (look := looks.get(cell.get("s", "0"))):
            dress.looks[place] = look
        if len(cell) and local_name(cell[0].tag) == "f":
            dress.formulas.add(place)
            if not cell.findtext("{*}v") and (cell.get("t") != "str" or len(cell) == 1):
                dress.uncomputed.add(place)
    return count


def _looks(package: ZipFile) -> dict[str, Look]:
    """By style number, the looks that are not plain."""
    styles = part_of_kind(package, part_of_kind(package, "", "officeDocument"), "styles")
    custom = [each for group in elements(package, styles, "numFmts") for each in group]
    formats = _BUILT_IN | {
        int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in custom
    }
    numbers = [
        int(each.get("numFmtId", 0))
        for group in elements(package, styles, "cellXfs")
        for each in group
    ]
    looks = {
        str(style): look_of(formats.get(number, "General")) for style, number in enumerate(numbers)
    }
    return {style: look for style, look in looks.items() if look != PLAIN}


def _comments(package: ZipFile, part: str) -> dict[Cell, str]:
    notes = {}
    for comment in elements(package, part_of_kind(package, part, "comments"), "comment"):
        text = "".join(run.text or "" for run in comment.iterfind(".//{*}t"))
        notes[cell_at(comment.attrib["ref"])] = _ESCAPE.sub(
            lambda code: chr(int(code[1], 16)), text
        )
    return notes


def scattered_values(path: Path, sheet: str) -> dict[Cell, Any]:
    """The values of a sheet with a far-off cell, for which calamine would allocate every gap."""
    import openpyxl  # slow to import, and seldom needed

    with path.open("rb") as file:
        worksheet = openpyxl.load_workbook(file, read_only=True, data_only=True)[sheet]
        worksheet.reset_dimensions()
        rows = enumerate(worksheet.iter_rows(values_only=True))
        return {
            (r, c): value for r, row in rows for c, value in enumerate(row) if value is not None
        }
