"""Reading a workbook that Weighup wrote."""

import re
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from weighup.domain.decision import Answer, Decision, Gain, Method, Reply, Sureness, position_of
from weighup.domain.errors import WeighupError
from weighup.domain.jobs import finish
from weighup.domain.values.cells import Cells
from weighup.domain.values.units import Unit
from weighup.domain.words import key
from weighup.files.reading.books import Book
from weighup.files.reading.grid import Grid
from weighup.files.workbook import layout
from weighup.files.workbook.layout import Setting, Sheet
from weighup.files.workbook.tables import Read, read_table

# Parts of the archive that only another program would have put there.
_FOREIGN_PARTS = {
    r"xl/media/": "a picture",
    r"xl/charts/chart(?!1\.)\d+\.xml": "a chart of your own",
    r"xl/pivotTables/": "a pivot table",
    r"xl/vbaProject": "the macros",
}


def is_ours(book: Book) -> bool:
    if Sheet.SETTINGS not in book.sheets:
        return False
    return Setting.VERSION in _settings(finish(book.load(Sheet.SETTINGS)))


def load(book: Book) -> Generator[float, None, tuple[Decision, list[str]]]:
    """The decision, and whatever was added to the workbook that is no part of it."""
    settings_grid = finish(book.load(Sheet.SETTINGS))
    settings = _settings(settings_grid)
    if settings[Setting.VERSION] != str(layout.VERSION):
        raise WeighupError(
            f"{book.path.name} is from a later version of Weighup (format "
            f"{settings[Setting.VERSION]}). Update Weighup to open it."
        )
    if Sheet.DECISION not in book.sheets:
        raise WeighupError(f"{book.path.name} has lost its sheet called “{Sheet.DECISION}”.")
    grids = {}
    for sheet in (
        sheet for sheet in (Sheet.DECISION, Sheet.HISTORY, Sheet.ANSWERS) if sheet in book.sheets
    ):
        grids[sheet] = yield from book.load(sheet)
    try:
        decision, additions = _decision(grids, settings)
    except ValueError as error:
        raise WeighupError(f"{book.path.name}: {error}") from error
    return decision, [*_foreign(book, settings_grid, settings), *additions]


def _settings(grid: Grid) -> dict[str, str]:
    rows = range(min(grid.shape[0], 100) if grid.shape[1] > 1 else 0)
    return {
        grid.text(row, 0): grid.cells.text(grid.index(row, 1), whole=True).strip() for row in rows
    }


def _decision(grids: dict[Sheet, Grid], settings: dict[str, str]) -> tuple[Decision, list[str]]:
    def setting(name: Setting) -> str:
        return key(settings.get(name, ""))

    main = read_table(grids[Sheet.DECISION], layout.BEFORE_CANDIDATES)
    title, points = (
        grids[Sheet.DECISION].cells.text(0),
        (setting(Setting.POINTS_FROM), setting(Setting.POINTS_TO)),
    )
    decision = Decision.of(
        main.characteristics,
        main.table,
        title="" if title == layout.UNTITLED else title,
        method=Method(setting(Setting.METHOD)) if setting(Setting.METHOD) else None,
        sureness=Sureness(setting(Setting.SURENESS) or Sureness.GUESS),
        points=tuple(map(float, points)) if all(points) else None,
        answers=_answers(grids[Sheet.ANSWERS]) if Sheet.ANSWERS in grids else (),
        pros_and_cons=setting(Setting.PROS_AND_CONS) == "yes",
        across=setting(Setting.ACROSS) != "no",
    )
    if Sheet.HISTORY not in grids:
        return decision, main.additions
    decision, additions = _with_history(
        decision, read_table(grids[Sheet.HISTORY], layout.BEFORE_CASES)
    )
    return decision, [*main.additions, *additions]


def _with_history(decision: Decision, past: Read) -> tuple[Decision, list[str]]:
    """Columns are matched by name or, if one was renamed on one sheet alone, by position."""
    if not past.characteristics:
        return decision, past.additions
    *theirs, outcome = past.characteristics
    names = [each.name for each in theirs]
    matches = [position_of(each.name, names) for each in decision.characteristics]
    if len(names) == len(matches):
        matches = [
            n if match is None and n not in matches else match for n, match in enumerate(matches)
        ]
    columns = [
        Cells.blank(len(past.table)) if n is None else past.table.columns[n] for n in matches
    ]
    history = replace(past.table, columns=(*columns, past.table.columns[-1]))
    dropped = [
        f"the column “{name}” of {Sheet.HISTORY}"
        for n, name in enumerate(names)
        if n not in matches and past.table.columns[n].sorts.any()
    ]
    return replace(decision, history=history, outcome=outcome), [*past.additions, *dropped]


def _answers(grid: Grid) -> tuple[Answer, ...]:
    width = len(layout.ANSWER_HEADINGS)
    if grid.shape[1] < width:
        raise WeighupError(f"The sheet “{grid.name}” has lost some of its columns.")
    questions: dict[tuple[str, Reply], tuple[list[Gain], list[Gain]]] = {}
    for row in np.flatnonzero(grid.filled[:, 0])[1:].tolist():
        cells = grid.take(row, np.arange(width))
        question, side, name, _, measure, _, reply = cells.shown()
        gain = Gain(name, float(cells.first[3]), Unit(measure, float(cells.first[5])))
        questions.setdefault((question, Reply(reply)), ([], []))[side == "2"].append(gain)
    return tuple(Answer(tuple(a), tuple(b), reply) for (_, reply), (a, b) in questions.items())


def _foreign(book: Book, settings_grid: Grid, settings: dict[str, str]) -> list[str]:
    found = [f"the sheet “{name}”" for name in book.sheets if name not in list(Sheet)]
    found += [
        what
        for pattern, what in _FOREIGN_PARTS.items()
        if any(re.match(pattern, part) for part in book.parts)
    ]
    sizes = {
        name: (int(rows), int(columns))
        for name, rows, columns in re.findall(r"(\w+) (\d+)x(\d+)", settings.get(Setting.SIZES, ""))
    }
    sizes |= {
        Sheet.SETTINGS: (len(Setting), 2),
        Sheet.ANSWERS: (10**6, len(layout.ANSWER_HEADINGS)),
    }
    for name in (
        name for name in book.sheets if name in (*layout.DERIVED, Sheet.SETTINGS, Sheet.ANSWERS)
    ):
        grid = settings_grid if name == Sheet.SETTINGS else finish(book.load(name))
        height, width = sizes.get(name, (0, 0))
        rows, columns = np.nonzero(grid.filled)
        if (
            grid.cells.notes
            or ((grid.row_numbers[rows] >= height) | (grid.column_numbers[columns] >= width)).any()
        ):
            found.append(f"what was added to the sheet “{name}”")
    return found
