"""An OpenDocument sheet, with the currencies, comments, errors and merges that calamine drops."""

import itertools
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from weighup.domain.values.cells import Cells
from weighup.domain.values.looks import Look
from weighup.files.reading.grid import Cell, Dress, Grid, Merge, check_spread, grid_of_cells
from weighup.files.reading.packages import chunks, local_name

FULLY_DRESSED = 8_000_000  # bytes of content; a larger file is left to calamine
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_DURATION = re.compile(r"PT(\d+)H(\d\d)M(\d\d).*")


def check_large(package: ZipFile) -> None:
    cells = 0
    for chunk in chunks(package, "content.xml"):
        cells += chunk.count(b" office:value-type=")
        check_spread(0, cells)


def tables_of(package: ZipFile) -> dict[str, Element]:
    """By name, with the hidden ones last."""
    content = fromstring(package.read("content.xml"))
    hidden = {
        value
        for style in content.iterfind(
            f".//{{*}}style/{{*}}table-properties[@{_TABLE}display='false']/.."
        )
        for key, value in style.items()
        if local_name(key) == "name"
    }
    tables = sorted(
        content.iterfind(".//{*}spreadsheet/{*}table"),
        key=lambda t: t.get(f"{_TABLE}style-name") in hidden,
    )
    return {table.get(f"{_TABLE}name", ""): table for table in tables}


def grid_of_table(name: str, table: Element) -> Grid:
    values: dict[Cell, Any] = {}
    dress = Dress()
    for rows, row in _repeated(table.iter(f"{_TABLE}table-row"), "rows"):
        for columns, cell in _repeated(iter(row), "columns"):
            if len(cell) or cell.get(f"{_OFFICE}value-type") or cell.get(f"{_TABLE}formula"):
                check_spread(len(rows), len(values) + len(rows) * len(columns))
                _read_cell(cell, list(itertools.product(rows, columns)), values, dress)
    return grid_of_cells(name, values, dress)


def _repeated(elements: Iterator[Element], axis: str) -> Iterator[tuple[range, Element]]:
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{_TABLE}number-{axis}-repeated", 1))
        yield range(start, stop), element
        start = stop


def _read_cell(cell: Element, places: list[Cell], values: dict[Cell, Any], dress: Dress) -> None:
    shown, (row, column) = _text(cell), places[0]
    if (value := _value(cell, shown)) != "":
        values.update(dict.fromkeys(places, value))
    elif cell.get(f"{_TABLE}formula") and not len(cell):
        dress.uncomputed.update(places)
    # The look is read off the text that was shown, which spares reading the styles.
    if (
        isinstance(value, float)
        and not re.fullmatch(r"-?\d*(?:[.,]\d*[1-9])?", shown)
        and (look := _look(shown))
    ):
        dress.looks.update(dict.fromkeys(places, look))
    if (note := cell.find("{*}annotation")) is not None:
        dress.notes[row, column] = _text(note)
    down, along = (
        int(cell.get(f"{_TABLE}number-{axis}-spanned", 1)) for axis in ("rows", "columns")
    )
    if down * along > 1:
        dress.merges.append(Merge((row, column), (row + down - 1, column + along - 1)))


@lru_cache(maxsize=4096)
def _look(shown: str) -> Look | None:
    return Cells.of([shown]).form(0).look


def _value(cell: Element, shown: str) -> Any:
    kind = cell.get(f"{_OFFICE}value-type")
    if shown.startswith(("#", "Err:")) and not shown.startswith("##"):
        return shown
    if kind in ("float", "currency", "percentage"):
        return float(cell.attrib[f"{_OFFICE}value"])
    if kind == "date":
        return cell.attrib[f"{_OFFICE}date-value"].removesuffix("T00:00:00").replace("T", " ")
    if kind == "time":
        return _DURATION.sub(r"\1:\2:\3", cell.attrib[f"{_OFFICE}time-value"])
    return cell.get(f"{_OFFICE}boolean-value") == "true" if kind == "boolean" else shown


def _text(element: Element) -> str:
    for space in (*element.iterfind(".//{*}s"), *element.iterfind(".//{*}line-break")):
        space.text = " "
    return "\n".join("".join(paragraph.itertext()) for paragraph in element.iterfind("{*}p"))
