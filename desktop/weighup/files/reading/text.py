"""Tables as text: CSV, TSV, Markdown and the clipboard."""

import csv
import io
import re
from pathlib import Path

from weighup.domain.errors import LONGEST_TEXT, MOST_CANDIDATES, WeighupError
from weighup.files.reading.grid import (
    MOST_SPREAD,
    Dress,
    Progress,
    check_spread,
    grid_of_cells,
    grid_of_rows,
)

LARGEST_FILE = 150_000_000  # bytes
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SAMPLE = 6000  # characters from which the separator is told
_MARKDOWN_RULE = re.compile(r"^[ |]*:?-+:? *\|[-:| ]*\r?$", re.MULTILINE)
_MARKUP = re.compile(r"^(\*\*|__|`)(.+)\1$|^\[(.+)\]\(\S+\)$")


def read_text(path: Path) -> str:
    # Imported here, as starting the window needs neither this nor clevercsv.
    import chardet

    if path.stat().st_size > LARGEST_FILE:
        raise WeighupError(
            f"This file is too large: a text file can be up to {LARGEST_FILE // 10**6} MB."
        )
    data = path.read_bytes()
    # charset-normalizer takes short UTF-8 with ticks in it for Windows-1252; chardet does not.
    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    text = data.decode(found, errors="replace") if found else "\0"
    if "\0" in text:
        raise WeighupError(
            "This is neither a spreadsheet nor text in UTF-8, UTF-16 or Windows-1252."
        )
    return text


def rows_of(text: str, *, tabs_only: bool = False) -> list[list[str]]:
    """`tabs_only` is for a range on the clipboard, where a comma is part of a value."""
    if _MARKDOWN_RULE.search(text[:_SAMPLE]):
        return [_markdown_row(line) for line in text.splitlines() if not _MARKDOWN_RULE.match(line)]
    reader = csv.reader(
        io.TextIOWrapper(
            io.BytesIO(text.encode(errors="replace")), "utf-8"
        ),  # StringIO is 4 bytes each
        delimiter="\t" if tabs_only else _separator(text),
        skipinitialspace=not tabs_only,
    )
    rows, filled, cells = [], 0, 0
    may_fit = text.count("\n") < 1.01 * MOST_CANDIDATES  # if not, a quick refusal matters more
    try:
        for row in reader:
            rows.append(row)
            if used := len(row) - row.count(""):
                filled, cells = filled + 1, cells + used
            if not len(rows) % 1024:
                _share_repeats(rows[-1024:] if may_fit else [])
                check_spread(max(filled, len(rows) // 10), cells)
    except csv.Error as error:
        raise WeighupError(
            f"Line {reader.line_num} cannot be read; a quote may have been left open ({error})."
        ) from error
    check_spread(filled, cells)
    _check_quotes(text, rows)
    return rows


def _share_repeats(rows: list[list[str]]) -> None:
    """A million cells that say yes need not be a million strings."""
    shared: dict[str, str] = {}
    for row in rows:
        row[:] = map(shared.setdefault, row, row)


def _separator(text: str) -> str:
    from clevercsv import Detector

    sample = (
        text if len(text) <= _SAMPLE else text[: max(text.rfind("\n", 0, _SAMPLE), _SAMPLE // 2)]
    )
    dialect = (
        Detector().detect(sample, delimiters=[",", ";", "\t", "|"]) if sample.strip() else None
    )
    return dialect.delimiter or "," if dialect else ","


def _check_quotes(text: str, rows: list[list[str]]) -> None:
    """A quote that is never closed would quietly swallow every line after it."""
    last = rows[-1][-1] if rows and rows[-1] else ""
    if "\n" in last.rstrip() and not text.rstrip().endswith('"'):
        raise WeighupError(f"A quote in row {len(rows)} is never closed.")


def _markdown_row(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [_MARKUP.sub(r"\2\3", cell.strip()).replace(r"\|", "|") for cell in cells]


def grid_of_text(name: str, text: str) -> Progress:
    rows = rows_of(text.removeprefix("\ufeff"))
    width = max(map(len, rows), default=0)
    if len(text) > LONGEST_TEXT and any(
        max(map(len, row), default=0) > LONGEST_TEXT for row in rows
    ):
        raise WeighupError(
            f"A cell holds at most {LONGEST_TEXT:,} characters, and one here has more."
        )
    if len(rows) * width > MOST_SPREAD:
        cells = {
            (r, c): value for r, row in enumerate(rows) for c, value in enumerate(row) if value
        }
        return grid_of_cells(name, cells, Dress())
    # Each row is let go as soon as it is read, as its strings weigh more than its cells will.
    rows.reverse()
    dwindling = (rows.pop() for _ in range(len(rows)))
    return (yield from grid_of_rows(name, dwindling, len(rows), width, Dress()))


def text_of(rows: list[list[str]]) -> str:
    """Rows as spreadsheets put them on the clipboard."""
    text = io.StringIO()
    csv.writer(text, dialect="excel-tab", lineterminator="\n").writerows(
        row if row != [""] else [] for row in rows
    )
    return text.getvalue()
