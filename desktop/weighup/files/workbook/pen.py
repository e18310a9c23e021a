"""Writing cells with XlsxWriter, such that the user's text can only ever be text."""

from typing import Any

from weighup.domain.errors import LONGEST_TEXT, WeighupError
from weighup.files.reading.grid import letters
from weighup.files.workbook.numbers import Exact

STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 16, "font_color": "#1B3A57"},
    "verdict": {"italic": True, "font_size": 12},
    "heading": {
        "bold": True,
        "bg_color": "#1B3A57",
        "font_color": "white",
        "text_wrap": True,
        "align": "center",
        "valign": "vcenter",
    },
    "label": {"font_color": "#55606B"},
    "setting": {"font_color": "#55606B", "align": "center"},
    "name": {"bold": True, "bottom": 1, "bottom_color": "#D5DBE1"},
    "result": {
        "bold": True,
        "bg_color": "#E6F2F0",
        "align": "center",
        "bottom": 1,
        "bottom_color": "#D5DBE1",
    },
    "value": {"align": "center", "bottom": 1, "bottom_color": "#D5DBE1"},
}


def address(row: int, column: int, *, fixed: bool = False) -> str:
    return f"${letters(column)}${row + 1}" if fixed else f"{letters(column)}{row + 1}"


def rectangle(first: tuple[int, int], last: tuple[int, int]) -> str:
    return f"{address(*first, fixed=True)}:{address(*last, fixed=True)}"


class Styles:
    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self._made: dict[tuple[str, str], Any] = {}

    def __call__(self, style: str, number_format: str = "") -> Any:
        if (style, number_format) not in self._made:
            numbers = {"num_format": number_format} if number_format else {}
            self._made[style, number_format] = self._workbook.add_format(STYLES[style] | numbers)
        return self._made[style, number_format]


class Pen:
    """Writes one sheet, and knows how far it has written."""

    def __init__(self, workbook: Any, name: str, styles: Styles) -> None:
        self.sheet, self.styles = workbook.add_worksheet(str(name)), styles

    @property
    def size(self) -> str:
        return f"{self.sheet.name} {self.sheet.dim_rowmax + 1}x{self.sheet.dim_colmax + 1}"

    def put(
        self,
        row: int,
        column: int,
        value: str | float,
        style: str = "plain",
        number_format: str = "",
    ) -> None:
        looks = self.styles(style, number_format)
        if not isinstance(value, str):
            self.sheet.write_number(row, column, Exact(value), looks)
        elif not value:
            self.sheet.write_blank(row, column, None, looks)
        elif value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this for ready-made rich text, and leave it unescaped.
            self.sheet.write_rich_string(row, column, value[:1], value[1:2], value[2:], looks)
        else:
            self.sheet.write_string(row, column, self._fitting(value, row, column), looks)

    def put_row(self, row: int, values: Any, style: str = "plain") -> None:
        for column, value in enumerate(values):
            self.put(row, column, value, style)

    def formula(
        self,
        row: int,
        column: int,
        formula: str,
        value: str | float,
        style: str = "plain",
        number_format: str = "",
    ) -> None:
        """The value is stored too, so that previews show it."""
        stored = value if isinstance(value, str) else float(value)
        self.sheet.write_formula(
            row, column, f"={formula}", self.styles(style, number_format), stored
        )

    def note(self, row: int, column: int, text: str) -> None:
        if text:
            self.sheet.write_comment(
                row, column, self._fitting(text, row, column), {"x_scale": 2, "y_scale": 1.5}
            )

    def _fitting(self, text: str, row: int, column: int) -> str:
        if len(text) > LONGEST_TEXT:
            raise WeighupError(
                f"The text for {self.sheet.name}!{address(row, column)} is longer than a "
                f"workbook's {LONGEST_TEXT:,} characters."
            )
        return text
