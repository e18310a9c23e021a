"""What someone has added to a workbook of ours, which saving over it would lose.

Each addition is named so as to fit a sentence: `the cell Decision!A40`, or `a picture`.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from weighup.domain.arrays import Bools
from weighup.domain.jobs import finish
from weighup.files.reading.books import Book
from weighup.files.reading.grid import Cell, Grid
from weighup.files.reading.packages import local_name
from weighup.files.workbook import layout
from weighup.files.workbook.layout import Setting, Sheet
from weighup.files.workbook.outline import Outline
from weighup.files.workbook.settings import Settings

_MOST_NAMED = 5  # cells of each kind
_ANY_HEIGHT = 1_048_576  # all the rows that a sheet can have

# Parts of the archive that only another program would have put there.
_FOREIGN_PARTS = {
    r"xl/media/": "a picture",
    r"xl/embeddings/": "an embedded file",
    r"xl/ctrlProps/|xl/activeX/": "a button or another control",
    r"xl/pivotTables/": "a pivot table",
    r"xl/vbaProject": "the macros",
}
_DRAWING = re.compile(r"xl/drawings/[^/]+\.xml")
_CHART = re.compile(r"xl/charts/chart[^/]*\.xml")
# By their tags, what a drawing may hold besides charts.
_DRAWN = {
    "sp": "a shape or a text box",
    "cxnSp": "a line or an arrow",
    "pic": "a picture",
    "contentPart": "a drawing in ink",
    "relIds": "a diagram",
}


def added_to_book(book: Book, settings: Settings) -> list[str]:
    """All but what is on the Decision and History sheets."""
    sheets = [f"the sheet “{name}”" for name in book.sheets if name not in list(Sheet)]
    objects = dict.fromkeys([*_foreign_parts(book), *_drawn(book), *_foreign_charts(book)])
    return [*sheets, *objects, *_outgrown_sheets(book, settings)]


def _foreign_parts(book: Book) -> Iterator[str]:
    for pattern, what in _FOREIGN_PARTS.items():
        if any(re.match(pattern, part) for part in book.parts):
            yield what


def _drawn(book: Book) -> Iterator[str]:
    """On any sheet, or on our chart."""
    for part in filter(_DRAWING.fullmatch, book.parts):
        tags = {local_name(element.tag) for element in book.elements(part, "*")}
        yield from (what for tag, what in _DRAWN.items() if tag in tags)


def _foreign_charts(book: Book) -> Iterator[str]:
    """Ours is known by its data, as a spreadsheet may renumber the charts or delete it."""
    charts = list(filter(_CHART.fullmatch, book.parts))
    if len(charts) > 1 or not all(_shows_the_leaders(book, chart) for chart in charts):
        yield "a chart of your own"


def _shows_the_leaders(book: Book, chart: str) -> bool:
    ranges = [formula.text or "" for formula in book.elements(chart, "f")]
    return {each.partition("!")[0].strip("'") for each in ranges} == {Sheet.LEADERS}


def _outgrown_sheets(book: Book, settings: Settings) -> Iterator[str]:
    """The sheets that hold a comment, or a cell beyond those that were written."""
    sizes: dict[str, tuple[int, int]] = {
        **{name: settings.sizes.get(name, (0, 0)) for name in layout.DERIVED},
        Sheet.SETTINGS: (len(Setting), 2),
        Sheet.ANSWERS: (_ANY_HEIGHT, len(layout.ANSWER_HEADINGS)),
    }
    for name in book.sheets:
        if name not in sizes:
            continue
        grid = settings.grid if name == Sheet.SETTINGS else finish(book.load(name))
        height, width = sizes[name]
        rows, columns = np.nonzero(grid.filled)
        is_outside = (grid.row_numbers[rows] >= height) | (grid.column_numbers[columns] >= width)
        if grid.cells.notes or is_outside.any():
            yield f"what was added to the sheet “{name}”"


def added_to_table(grid: Grid, outline: Outline) -> list[str]:
    """Cells and comments outside the table, and formulas where it keeps only values."""

    def named(what: str, cells: Sequence[Sequence[int]]) -> list[str]:
        return [f"the {what} {grid.name}!{grid.address(*cell)}" for cell in cells[:_MOST_NAMED]]

    return [
        *named("cell", np.argwhere(grid.filled & ~_kept_cells(grid, outline)).tolist()),
        *named("comment on", _stray_comments(grid, outline)),
        *named("formula in", _own_formulas(grid, outline)),
    ]


def _kept_cells(grid: Grid, outline: Outline) -> Bools:
    """The cells that are read, or that are ours to write afresh."""
    kept = np.zeros(grid.shape, dtype=bool)
    kept[: layout.TITLE_ROWS, 0] = True
    kept[outline.heading_row] = True
    kept[np.ix_([*outline.lines.values(), *outline.rows], [0, *outline.columns])] = True
    below = np.arange(outline.heading_row, len(kept))
    for column in outline.fixed.values():  # scores are ours; a remark typed in their place is not
        if column > 0:
            is_out = grid.take(below, column).texts == layout.OUT
            kept[below, column] |= is_out | ~grid.worded[below, column]
    return kept


def _stray_comments(grid: Grid, outline: Outline) -> list[Cell]:
    """All but those on a name, a heading or a value, which are notes."""
    rows = set(outline.rows.tolist())
    columns = set(outline.columns.tolist())

    def is_a_note(row: int, column: int) -> bool:
        if row == outline.heading_row:
            return column in columns
        return row in rows and (column == 0 or column in columns)

    commented = (divmod(position, grid.shape[1]) for position in grid.cells.notes)
    return [cell for cell in commented if not is_a_note(*cell)]


def _own_formulas(grid: Grid, outline: Outline) -> list[Cell]:
    columns = set(outline.columns.tolist())
    formulas = sorted(grid.dress.formulas)
    return [(row, column) for row, column in formulas if column in columns and row < grid.shape[0]]
