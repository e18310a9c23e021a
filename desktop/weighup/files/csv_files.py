"""Writing text for spreadsheets to read, in which the user's text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from weighup.files.safety import replacing

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_LIKE_A_DATE = re.compile(r"(\d\d?)([/-])(\d\d?)")
_NUMBER = re.compile(r"[-+]?[\d.,]*%?")


def as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from running the user's text as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def undated(text: str) -> str:
    """Spreadsheets turn 4/5 and 2-3 into dates. Weighup reads these spellings just the same."""
    if not (found := _LIKE_A_DATE.fullmatch(text)):
        return text
    first, sign, second = found.groups()
    return f"{first} of {second}" if sign == "/" else f"{first} to {second}"


def write_csv(rows: Iterable[Sequence[object]], path: Path) -> None:
    # The byte-order mark makes Excel read it as UTF-8.
    with replacing(path) as draft, draft.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file)
        for row in rows:
            writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in row])
