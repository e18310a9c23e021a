"""Opening any file: a saved decision as it is, or someone's own sheet by way of the finder."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path

from weighup.domain.decision import Decision, position_of
from weighup.domain.edits import applied
from weighup.domain.errors import WeighupError
from weighup.domain.jobs import finish
from weighup.domain.learning.borrowing import as_history, borrow_history
from weighup.domain.notices import Notice
from weighup.domain.words import counted, listed, spaced
from weighup.files.finding import vocabulary
from weighup.files.finding.building import Imported, build
from weighup.files.finding.pipeline import Hints, Table, tables_in
from weighup.files.finding.plan import Plan
from weighup.files.reading.books import Book
from weighup.files.reading.grid import Grid
from weighup.files.reading.text import grid_of_text
from weighup.files.safety import Origin, stamp_of
from weighup.files.workbook.loading import is_ours, load

NO_HINTS = Hints()
_NO_TABLE = (
    "There is no table in it. Weighup needs names along the top and down the side, "
    "and values between."
)


@dataclass(frozen=True)
class Found:
    """The tables of one sheet, and all that goes with whichever of them is chosen."""

    grid: Grid
    tables: list[Table]
    sheets: list[str]
    history: Decision | None = None  # from a sheet of its own

    def build(self, plan: Plan, mark: str) -> Imported:
        decision, notices = build(plan, mark)
        if self.history and not len(decision.history):
            edit, about_history = borrow_history(decision, self.history)
            decision, notices = applied(edit, decision), [*notices, *about_history]
        return Imported(decision, [*notices, *map(Notice, self.grid.dress.notices)])

    def guesses(self) -> list[Notice]:
        """The choices that a preview shows, for those who have none."""
        table = self.tables[0]
        way = "columns" if table.plan.grid.turned else "rows"
        texts = [
            "The candidates are read from the "
            f"{way}{'' if table.is_sure else ', though nothing in the sheet settles that'}."
        ]
        if others := [sheet for sheet in self.sheets if sheet != self.grid.name]:
            texts.append(
                f"This is the sheet “{self.grid.name}”; the file also has {listed(others)}."
            )
        if more := sum(bool(other.size) for other in self.tables[1:]):
            texts.append(
                f"The sheet has {counted(more, 'other table')}; the first full one is used."
            )
        return [Notice(text) for text in texts]


@dataclass(frozen=True)
class Opened:
    decision: Decision
    notices: list[Notice]
    origin: Origin | None = None
    found: Found | None = None  # None for a saved decision


def opening(
    path: Path, sheet: str | None = None, hints: Hints = NO_HINTS, mark: str = "."
) -> Generator[float, None, Opened]:
    """Yields the part that is done."""
    stamp = stamp_of(path)
    with Book(path) as book:
        if is_ours(book):
            decision, additions = yield from load(book)
            notices = (
                [
                    Notice(
                        f"Weighup does not keep {listed(additions)}, so saving will "
                        "ask for another name."
                    )
                ]
                if additions
                else []
            )
            return Opened(
                replace(decision, mark=mark),
                notices,
                Origin(path, stamp, is_saved_decision=True, is_untouched=not additions),
            )
        found = yield from _search(book, sheet, hints, mark)
    try:
        return Opened(
            *found.build(found.tables[0].plan, mark),
            Origin(path, stamp, is_saved_decision=False),
            found,
        )
    except WeighupError as error:
        raise WeighupError(f"{path.name}: {error}") from error


def open_text(text: str, mark: str = ".") -> Opened:
    """A table from the clipboard."""
    grid = finish(grid_of_text("Clipboard", text))
    if not (tables := tables_in(grid, NO_HINTS)):
        raise WeighupError(f"The clipboard cannot be read. {_NO_TABLE}")
    found = Found(grid, tables, [])
    return Opened(*found.build(tables[0].plan, mark), None, found)


def _search(
    book: Book, sheet: str | None, hints: Hints, mark: str
) -> Generator[float, None, Found]:
    """The first sheet that has a table with values in it, or else any table at all."""
    names = book.sheets
    histories = [
        name for name in names if len(names) > 1 and vocabulary.HISTORY.search(spaced(name))
    ]
    searched = (
        sorted(names, key=lambda name: (name in histories) == (hints.outcome is None))
        if histories
        else names
    )
    if sheet is not None:
        if (position := position_of(sheet, names)) is None:
            raise WeighupError(
                f"{book.path.name} has no sheet called “{sheet}”. It has {listed(names, most=12)}."
            )
        searched = [names[position]]
    best: Found | None = None
    for name in searched:
        grid = yield from book.load(name)
        if (tables := tables_in(grid, hints)) and (
            best is None or tables[0].size > best.tables[0].size
        ):
            best = Found(grid, tables, names)
        if best and best.tables[0].size >= 4:
            break
    if best is None:
        raise WeighupError(f"{book.path.name}: {_NO_TABLE}")
    for name in histories[:1] if best.grid.name not in histories else ():
        best = replace(best, history=_history((yield from book.load(name)), best, mark))
    return best


def _history(grid: Grid, found: Found, mark: str) -> Decision | None:
    """A sheet called History has the same characteristics, and one more that is the outcome."""
    try:
        ours = [c.name for c in build(found.tables[0].plan, mark).decision.characteristics]
        for table in tables_in(grid, Hints(ours))[:1]:
            past = build(table.plan, mark).decision
            extra = [c.name for c in past.characteristics if position_of(c.name, ours) is None]
            if len(extra) < len(past.characteristics) and (len(past.history) or len(extra) == 1):
                return as_history(past, None if len(past.history) else extra[0])
    except WeighupError:
        pass  # then it is just another sheet, and is named as one
    return None
