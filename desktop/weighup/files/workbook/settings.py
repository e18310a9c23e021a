"""The Settings sheet, by which a workbook is known as one of ours."""

import re
from typing import Any, NamedTuple

from weighup.domain.decision import Method, Sureness
from weighup.domain.jobs import finish
from weighup.domain.words import key
from weighup.files.reading.books import Book
from weighup.files.reading.grid import Grid
from weighup.files.workbook.layout import Setting, Sheet

_TOP = 100  # rows that are read
_SIZE = re.compile(r"(\w+) (\d+)x(\d+)")


class Settings(NamedTuple):
    grid: Grid
    texts: dict[str, str]  # by label

    @property
    def version(self) -> str:
        return self.texts[Setting.VERSION]

    @property
    def sizes(self) -> dict[str, tuple[int, int]]:
        """The rows and columns that each derived sheet had when it was saved."""
        stated = _SIZE.findall(self.texts.get(Setting.SIZES, ""))
        return {sheet: (int(rows), int(columns)) for sheet, rows, columns in stated}

    def of_the_decision(self) -> dict[str, Any]:
        """By the names of `Decision`'s fields."""
        method = self._key(Setting.METHOD)
        points = self._key(Setting.POINTS_FROM), self._key(Setting.POINTS_TO)
        return {
            "method": Method(method) if method else None,
            "sureness": Sureness(self._key(Setting.SURENESS) or Sureness.GUESS),
            "points": tuple(map(float, points)) if all(points) else None,
            "pros_and_cons": self._key(Setting.PROS_AND_CONS) == "yes",
            "across": self._key(Setting.ACROSS) != "no",
        }

    def _key(self, setting: Setting) -> str:
        return key(self.texts.get(setting, ""))


def settings_of(book: Book) -> Settings | None:
    """None for a file that Weighup did not write."""
    if Sheet.SETTINGS not in book.sheets:
        return None
    grid = finish(book.load(Sheet.SETTINGS))
    height, width = grid.shape
    if width < 2:
        return None
    texts = {grid.text(row, 0): grid.whole_text(row, 1).strip() for row in range(min(height, _TOP))}
    return Settings(grid, texts) if Setting.VERSION in texts else None
