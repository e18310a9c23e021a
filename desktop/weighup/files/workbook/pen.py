"""Writing cells with XlsxWriter, such that the user's text can only ever be text."""

from collections.abc import Iterable
from typing import Any

from weighup.domain.errors import LONGEST_TEXT, WeighupError
from weighup.files.reading.grid import Cell, letters

_NAVY = "#1B3A57"
_GREY = {"font_color": "#55606B"}
_CENTRED = {"align": "center"}
_RULED = {"bottom": 1, "bottom_color": "#D5DBE1"}
_STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 16, "font_color": _NAVY},
    "verdict": {"italic": True, "font_size": 12},
    "heading": {
        "bold": True,
        "bg_color": _NAVY,
        "font_color": "white",
        "text_wrap": True,
        "valign": "vcenter",
        **_CENTRED,
    },
    "label": _GREY,
    "setting": {**_GREY, **_CENTRED},
    "name": {"bold": True, **_RULED},
    "result": {"bold": True, "bg_color": "#E6F2F0", **_CENTRED, **_RULED},
    "value": {**_CENTRED, **_RULED},
}
_NOTE_SIZE = {"x_scale": 2, "y_scale": 1.5}


class Exact(float):
    """XlsxWriter formats numbers to 16 digits, and some need 17 to come back the same."""

    def __format__(self, _: str) -> str:
        return repr(float(self))


def address(row: int, column: int, *, fixed: bool = False) -> str:
    return f"${letters(column)}${row + 1}" if fixed else f"{letters(column)}{row + 1}"


def rectangle(first: Cell, last: Cell) -> str:
    return f"{address(*first, fixed=True)}:{address(*last, fixed=True)}"


class Styles:
    """A workbook's formats, each made once."""

    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self._made: dict[tuple[str, str], Any] = {}

    def __call__(self, style: str, number_format: str = "") -> Any:
        if (style, number_format) not in self._made:
            numbers = {"num_format": number_format} if number_format else {}
            self._made[style, number_format] = self._workbook.add_format(_STYLES[style] | numbers)
        return self._made[style, number_format]


class Pen:
    """Writes one sheet, and knows how far it has written."""

    def __init__(self, workbook: Any, name: str, styles: Styles) -> None:
        self.sheet = workbook.add_worksheet(str(name))
        self.styles = styles

    @property
    def size(self) -> str:
        """Such as `Words 12x5`."""
        return f"{self.sheet.name} {self.sheet.dim_rowmax + 1}x{self.sheet.dim_colmax + 1}"

    def put(
        self, cell: Cell, value: str | float, style: str = "plain", number_format: str = ""
    ) -> None:
        looks = self.styles(style, number_format)
        if not isinstance(value, str):
            self.sheet.write_number(*cell, Exact(value), looks)
        elif not value:
            self.sheet.write_blank(*cell, None, looks)
        elif value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this for ready-made rich text, and leave it unescaped.
            self.sheet.write_rich_string(*cell, value[:1], value[1:2], value[2:], looks)
        else:
            self.sheet.write_string(*cell, self._fitting(value, cell), looks)

    def put_row(self, row: int, values: Iterable[str | float], style: str = "plain") -> None:
        for column, value in enumerate(values):
            self.put((row, column), value, style)

    def formula(
        self,
        cell: Cell,
        formula: str,
        value: str | float,
        style: str = "plain",
        number_format: str = "",
    ) -> None:
        """The value is stored too, so that previews show it."""
        stored = value if isinstance(value, str) else float(value)
        self.sheet.write_formula(*cell, f"={formula}", self.styles(style, number_format), stored)

    def note(self, cell: Cell, text: str) -> None:
        if text:
            self.sheet.write_comment(*cell, self._fitting(text, cell), _NOTE_SIZE)

    def _fitting(self, text: str, cell: Cell) -> str:
        if len(text) > LONGEST_TEXT:
            raise WeighupError(
                f"The text for {self.sheet.name}!{address(*cell)} is longer than "
                f"a workbook's {LONGEST_TEXT:,} characters."
            )
        return text
