"""What calamine does not tell of an xlsx sheet: its size in advance, formats, formulas, comments.

These are read from the sheet's own part. Loading the workbook with openpyxl would take ten times
as long as reading its values, and finds no sheets at all in a strict file.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from weighup.domain.values.looks import PLAIN, Look, look_of
from weighup.files.reading.filling import check_spread
from weighup.files.reading.grid import Cell, Dress
from weighup.files.reading.packages import (
    attribute,
    chunks,
    elements,
    links_from,
    local_name,
    part_of_kind,
)

_FULLY_DRESSED = 30_000  # cells; in a larger sheet, formats are sampled from the top
_SAMPLE = 5000  # cells
_TAIL = 5000  # bytes at the end of a chunk, which nearly always hold its last row

# The number formats that a file may use by number without spelling them out.
_BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    9: "0%",
    10: "0.00%",
    **dict.fromkeys((3, 5, 6, 37, 38, 41, 42), "#,##0"),
    **dict.fromkeys((4, 7, 8, 39, 40, 43, 44), "#,##0.00"),
}
_HAS_VALUE = rb"""[^>]*(?<!/)><(?!/)"""  # the rest of a cell's tag, and then a child
_COLUMN_PAST_Z = re.compile(rb""" r=["']([A-Z]{2,3})\d""" + _HAS_VALUE)
_ROW_NUMBER = re.compile(rb""" r=["'][A-Z]+(\d+)""" + _HAS_VALUE)
_UNCOMPUTED = re.compile(rb"</f>(?:</c>|<v ?/></c>)")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Survey(NamedTuple):
    cells: int
    spread: int  # at most this many cells in the rectangle from A1 that holds them
    has_uncomputed: bool


def sheet_part(package: ZipFile, name: str) -> str:
    workbook = _workbook_part(package)
    [sheet] = [each for each in elements(package, workbook, "sheet") if each.get("name") == name]
    return links_from(package, workbook)[attribute(sheet, "id")].part


def _workbook_part(package: ZipFile) -> str:
    return part_of_kind(package, "", "officeDocument")


def survey(package: ZipFile, part: str) -> Survey:
    """The sheet's own statement of its size may be absent or wrong, so its cells are counted."""
    cells = rows = last_row = 0
    columns = {b"Z"}
    has_uncomputed = False
    for chunk in chunks(package, part):
        count = chunk.count(b"</c>") or chunk.count(b":c>")  # the tags may have a prefix
        cells += count
        rows += min(count, chunk.count(b"</row>"))
        check_spread(rows=min(rows, cells // 2), cells=cells)
        row_numbers = _ROW_NUMBER.findall(chunk[-_TAIL:])
        if count:
            columns.update(_COLUMN_PAST_Z.findall(chunk))
            row_numbers = row_numbers or _ROW_NUMBER.findall(chunk)
        last_row = max([last_row, *map(int, row_numbers)])
        has_uncomputed = has_uncomputed or bool(_UNCOMPUTED.search(chunk))
    width = max(_column_at(letters.decode()) for letters in columns) + 1
    return Survey(cells, last_row * width, has_uncomputed)


def _cell_at(address: str) -> Cell:
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]) - 1, _column_at(letters)


def _column_at(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def dress_of(package: ZipFile, part: str, size: Survey) -> Dress:
    dress = Dress(notes=_comments(package, part))
    looks = _looks(package)
    seen = 0
    for number, row in _rows(package, part):
        if size.cells > _FULLY_DRESSED and seen > _SAMPLE:
            dress.sampled_rows = number
            dress.notices += _about_sampling(number, size)
            break
        for place, cell in _filled_cells(row, number):
            _dress_cell(dress, place, cell, looks)
            seen += 1
    return dress


def _about_sampling(rows: int, size: Survey) -> Iterator[str]:
    yield f"In a sheet this large, number formats are read from the first {rows:,} rows."
    if size.has_uncomputed:
        yield (
            "Some formulas have no stored value, and count as unknown. "
            "Recalculate the sheet and save it."
        )


def _rows(package: ZipFile, part: str) -> Iterator[tuple[int, Element]]:
    """Each row with its number from 0. One that states no number follows the last."""
    number = -1
    with package.open(part) as xml:
        for _, element in iterparse(xml):
            if local_name(element.tag) == "row":
                stated = element.get("r")
                number = int(stated) - 1 if stated else number + 1
                yield number, element
                element.clear()


def _filled_cells(row: Element, number: int) -> Iterator[tuple[Cell, Element]]:
    place = (number, -1)
    for cell in row:
        address = cell.get("r")
        place = _cell_at(address) if address else (number, place[1] + 1)
        if len(cell):
            yield place, cell


def _dress_cell(dress: Dress, place: Cell, cell: Element, looks: dict[str, Look]) -> None:
    if look := looks.get(cell.get("s", "0")):
        dress.looks[place] = look
    if local_name(cell[0].tag) == "f":
        dress.formulas.add(place)
        has_text = cell.get("t") == "str" and len(cell) > 1  # which may be the empty text
        if not (has_text or cell.findtext("{*}v")):
            dress.uncomputed.add(place)


def _looks(package: ZipFile) -> dict[str, Look]:
    """By style number, the looks that are not plain."""
    part = part_of_kind(package, _workbook_part(package), "styles")

    def children(tag: str) -> list[Element]:
        return [child for group in elements(package, part, tag) for child in group]

    formats = dict(_BUILT_IN_FORMATS)
    for custom in children("numFmts"):
        formats[int(custom.attrib["numFmtId"])] = custom.attrib["formatCode"]
    looks = [
        look_of(formats.get(int(style.get("numFmtId", 0)), "General"))
        for style in children("cellXfs")
    ]
    return {str(number): look for number, look in enumerate(looks) if look != PLAIN}


def _comments(package: ZipFile, part: str) -> dict[Cell, str]:
    notes = {}
    for comment in elements(package, part_of_kind(package, part, "comments"), "comment"):
        text = "".join(run.text or "" for run in comment.iterfind(".//{*}t"))
        notes[_cell_at(comment.attrib["ref"])] = _unescaped(text)
    return notes


def _unescaped(text: str) -> str:
    """Characters that XML cannot hold are written as in `_x000D_`."""
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def scattered_values(path: Path, sheet: str) -> dict[Cell, Any]:
    """The values of a sheet with a far-off cell, for which calamine would allocate every gap."""
    import openpyxl  # slow to import, and seldom needed

    with path.open("rb") as file:
        worksheet = openpyxl.load_workbook(file, read_only=True, data_only=True)[sheet]
        worksheet.reset_dimensions()
        return {
            (row, column): value
            for row, values in enumerate(worksheet.iter_rows(values_only=True))
            for column, value in enumerate(values)
            if value is not None
        }
