"""The Words sheet, where formulas look up what a text such as `yes` or `4/5` is worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from weighup.domain import must_haves
from weighup.domain.arrays import Floats
from weighup.domain.columns import Column
from weighup.domain.values.cells import Cells
from weighup.domain.values.notation import Family, Notation
from weighup.files.workbook.layout import Sheet
from weighup.files.workbook.numbers import Saved
from weighup.files.workbook.pen import Pen, rectangle

_HEADINGS = ("Characteristic", "Text", "Least", "Most", "Share of the points")
_TEXT, _LEAST, _MOST, _SHARE = range(1, len(_HEADINGS))
_YES = ("yes", "Yes", "YES", "y", "Y")
_NO = ("no", "No", "NO", "n", "N")
_MARKS = ("✓", "✗", "x", "X", "TRUE", "FALSE")
_SIGNS = ("+", "++", "o", "-", "--")
_HIGHEST_LISTED = 10  # of marks out of something


class Lookups(NamedTuple):
    """Formulas for what a cell's text is worth."""

    least: str  # the empty text if it has no value
    most: str
    share: str  # from the worst end to the best; a half if it is unknown


class Words:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._next_row = 1
        pen.put_row(0, _HEADINGS, "heading")
        pen.sheet.set_column(0, len(_HEADINGS) - 1, width=20)

    def add(self, column: Column, saved: Saved, cell: str) -> Lookups:
        """Lists a characteristic's texts, and gives the formulas that look up `cell` among them."""
        in_use = [value for value in saved.values if isinstance(value, str)]
        texts = list(dict.fromkeys([*in_use, "", *_likely_texts(column.notation)]))
        words = Column(column.characteristic, Cells.of(texts), column.notation)
        least, most = limits(words)
        valued = self._list(column.name, texts, {_LEAST: least, _MOST: most})
        placed = range(0)
        if words.word_shares is not None:
            placed = self._list(column.name, texts, {_SHARE: words.word_shares})
        return Lookups(
            least=_lookup(cell, valued, _LEAST, otherwise='""'),
            most=_lookup(cell, valued, _MOST, otherwise='""'),
            share=_lookup(cell, placed, _SHARE, otherwise="0.5"),
        )

    def _list(self, name: str, texts: list[str], numbers: dict[int, Floats]) -> range:
        """Writes the texts whose numbers, given by column, are known. Gives the rows used."""
        first_row = self._next_row
        is_known = ~np.isnan(next(iter(numbers.values())))
        for n in np.flatnonzero(is_known):
            self._pen.put_row(self._next_row, (name, texts[n]))
            for column, values in numbers.items():
                self._pen.put((self._next_row, column), values[n])
            self._next_row += 1
        return range(first_row, self._next_row)


def limits(column: Column) -> tuple[Floats, Floats]:
    """Each cell's least and most. A choice has 1 or 0, for meeting its must-have or not."""
    if column.notation.family is Family.WORDS:
        passes = column.words.spread(must_haves.words_allowed(column) or {})
        return passes, passes
    return column.values.low, column.values.high


def _likely_texts(notation: Notation) -> Sequence[str]:
    """What someone may well type into such a column in a spreadsheet."""
    match notation.family:
        case Family.YES_NO:
            return _YES + _NO + _MARKS
        case Family.SIGNS:
            return _SIGNS
        case Family.OUT_OF:
            marks = range(int(min(notation.top, _HIGHEST_LISTED)) + 1)
            return [text for mark in marks for text in (f"{mark}", f"{mark}/{notation.top:g}")]
    return ()


def _lookup(cell: str, rows: range, column: int, *, otherwise: str) -> str:
    """With EXACT, as the lookup functions take * and ? in the user's text for wildcards."""
    if not rows:
        return otherwise

    def listed(column: int) -> str:
        return f"{Sheet.WORDS}!{rectangle((rows[0], column), (rows[-1], column))}"

    matches = f'--EXACT({listed(_TEXT)},{cell}&"")'
    return f"IF(SUMPRODUCT({matches})>0,SUMPRODUCT({matches},{listed(column)}),{otherwise})"
