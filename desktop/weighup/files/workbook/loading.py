"""Reading a workbook that Weighup wrote."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from weighup.domain.answers import Answer, Gain, Reply
from weighup.domain.decision import Decision
from weighup.domain.errors import WeighupError
from weighup.domain.values.cells import Cells
from weighup.domain.values.units import Unit
from weighup.domain.words import position_of
from weighup.files.reading.books import Book
from weighup.files.reading.grid import Grid
from weighup.files.workbook import layout
from weighup.files.workbook.additions import added_to_book
from weighup.files.workbook.layout import Sheet
from weighup.files.workbook.settings import Settings
from weighup.files.workbook.table_reading import Read, read_table


class Loaded(NamedTuple):
    decision: Decision
    additions: list[str]  # whatever was added to the workbook that is no part of the decision


def load(book: Book, settings: Settings) -> Generator[float, None, Loaded]:
    """Yields the part of each sheet that is done."""
    name = book.path.name
    if settings.version != str(layout.VERSION):
        raise WeighupError(
            f"{name} is from a later version of Weighup (format {settings.version}). "
            "Update Weighup to open it."
        )
    if Sheet.DECISION not in book.sheets:
        raise WeighupError(f"{name} has lost its sheet called “{Sheet.DECISION}”.")
    grids = {}
    for sheet in Sheet.DECISION, Sheet.HISTORY, Sheet.ANSWERS:
        if sheet in book.sheets:
            grids[sheet] = yield from book.load(sheet)
    try:
        decision, additions = _read(grids, settings)
    except ValueError as error:
        raise WeighupError(f"{name}: {error}") from error
    return Loaded(decision, [*added_to_book(book, settings), *additions])


def _read(grids: dict[Sheet, Grid], settings: Settings) -> Loaded:
    main = read_table(grids[Sheet.DECISION], layout.BEFORE_CANDIDATES)
    title = grids[Sheet.DECISION].cells.text(0)
    decision = Decision.of(
        main.characteristics,
        main.table,
        title="" if title == layout.UNTITLED else title,
        answers=_answers(grids[Sheet.ANSWERS]) if Sheet.ANSWERS in grids else (),
        **settings.of_the_decision(),
    )
    if Sheet.HISTORY not in grids:
        return Loaded(decision, main.additions)
    past = read_table(grids[Sheet.HISTORY], layout.BEFORE_CASES)
    decision, dropped = _with_history(decision, past)
    return Loaded(decision, [*main.additions, *past.additions, *dropped])


def _with_history(decision: Decision, past: Read) -> Loaded:
    """A column of the history that matches no characteristic counts as an addition."""
    if not past.characteristics:
        return Loaded(decision, [])
    *names, _ = (each.name for each in past.characteristics)
    *columns, outcomes = past.table.columns
    matches = _matches(decision.headings, names)
    matched = [Cells.blank(len(past.table)) if n is None else columns[n] for n in matches]
    history = replace(past.table, columns=(*matched, outcomes))
    dropped = [
        f"the column “{name}” of {Sheet.HISTORY}"
        for n, name in enumerate(names)
        if n not in matches and columns[n].sorts.any()
    ]
    return Loaded(replace(decision, history=history, outcome=past.characteristics[-1]), dropped)


def _matches(ours: list[str], theirs: list[str]) -> list[int | None]:
    """Where each of ours is among theirs: by name or, if renamed on one sheet, by position."""
    by_name = [position_of(name, theirs) for name in ours]
    if len(ours) != len(theirs):
        return by_name
    return [n if match is None and n not in by_name else match for n, match in enumerate(by_name)]


def _answers(grid: Grid) -> tuple[Answer, ...]:
    """Each row is one thing on one side of a question."""
    width = len(layout.ANSWER_HEADINGS)
    if grid.shape[1] < width:
        raise WeighupError(f"The sheet “{grid.name}” has lost some of its columns.")
    questions: dict[tuple[str, Reply], tuple[list[Gain], list[Gain]]] = {}
    for row in np.flatnonzero(grid.filled[:, 0])[1:].tolist():
        cells = grid.take(row, np.arange(width))
        question, side, name, _, measure, _, reply = cells.shown()
        _, _, _, amount, _, unit_size, _ = cells.first.tolist()
        first, second = questions.setdefault((question, Reply(reply)), ([], []))
        gains = second if side == "2" else first
        gains.append(Gain(name, amount, Unit(measure, unit_size)))
    return tuple(
        Answer(tuple(first), tuple(second), reply)
        for (_, reply), (first, second) in questions.items()
    )
