"""Writing the Decision and History sheets, which are laid out alike."""

from collections.abc import Callable, Sequence
from functools import partial

from weighup.domain.characteristics import Better, Characteristic
from weighup.domain.columns import Column
from weighup.domain.ranking import Ranking
from weighup.domain.tables import Table
from weighup.domain.values.notation import Family
from weighup.files.reading.grid import Cell
from weighup.files.workbook import layout
from weighup.files.workbook.layout import COLUMN_OF, FIRST_ROW, HEADING_ROW, ROW_OF, Heading, Line
from weighup.files.workbook.numbers import Saved, saved
from weighup.files.workbook.pen import Exact, Pen
from weighup.files.workbook.workings.references import rank_formula, score_formula

_MEASURED_NAMES = 200  # from which a column's width is told
_MEASURED_CELLS = 50
_PADDING = 3  # characters


def is_large(table: Table) -> bool:
    return len(table) * (len(table.columns) + layout.FIRST_COLUMN) > layout.LOOK_PER_CELL


def write_candidates(pen: Pen, ranking: Ranking, verdict: str, *, is_live: bool) -> list[Saved]:
    """Gives the cells as they were saved, which the formulas must be able to read."""
    table = ranking.decision.candidates
    pen.put((0, 0), ranking.decision.title or layout.UNTITLED, "title")
    pen.put((1, 0), verdict, "verdict")
    writer = _TableWriter(pen, layout.BEFORE_CANDIDATES, table, ranking.columns)
    writer.write_head({n: ranking.better(n) for n in range(len(ranking.columns))})
    results = _Results(pen, ranking)
    if is_live:
        writer.write_rows(partial(results.write_formulas, style="result"))
        for spare in range(len(table), len(table) + layout.SPARE_ROWS):
            results.write_formulas(spare, style="setting")
    else:
        writer.write_rows(results.write_values)
    return writer.cells


def write_history(pen: Pen, ranking: Ranking) -> None:
    decision = ranking.decision
    pen.put((0, 0), "Past cases, and how each turned out", "title")
    writer = _TableWriter(pen, layout.BEFORE_CASES, decision.history, ranking.past_columns)
    outcome = len(decision.characteristics)
    writer.write_head({outcome: decision.outcome.better or Better.HIGHER})
    writer.write_rows()


class _Results:
    """Writes a candidate's score and rank."""

    def __init__(self, pen: Pen, ranking: Ranking) -> None:
        self._pen = pen
        spare = [""] * layout.SPARE_ROWS
        self._scores = [*ranking.scores.tolist(), *spare]
        self._ranks = [*(rank or layout.OUT for rank in ranking.ranks.tolist()), *spare]
        self._score_formula = score_formula(ranking)
        self._rank_formula = rank_formula(ranking)
        self._score_format = _score_format(ranking)

    def write_values(self, n: int) -> None:
        score, rank = self._places(n)
        self._pen.put(score, self._scores[n], "result", self._score_format)
        self._pen.put(rank, self._ranks[n], "result")

    def write_formulas(self, n: int, style: str) -> None:
        score, rank = self._places(n)
        self._pen.formula(score, self._score_formula, self._scores[n], style, self._score_format)
        self._pen.formula(rank, self._rank_formula, self._ranks[n], style)

    @staticmethod
    def _places(n: int) -> tuple[Cell, Cell]:
        row = FIRST_ROW + n
        return (row, COLUMN_OF[Heading.SCORE]), (row, COLUMN_OF[Heading.RANK])


def _score_format(ranking: Ranking) -> str:
    if ranking.model and ranking.model.link:  # the scores are chances
        return "0%"
    return "0.00" if (ranking.scores % 1).any() else "General"


class _TableWriter:
    """Writes from the top down, as a large table goes to disk row by row."""

    def __init__(
        self, pen: Pen, before: Sequence[Heading], table: Table, columns: Sequence[Column]
    ) -> None:
        self._pen = pen
        self._before = before
        self._table = table
        self._columns = dict(enumerate(columns, start=len(before)))  # by where each stands
        self.cells = [saved(column, one_look=is_large(table)) for column in columns]

    def write_head(self, directions: dict[int, str]) -> None:
        """Only the columns that are given a direction have their settings on this sheet."""
        settings = []
        for n, (position, column) in enumerate(self._columns.items()):
            look = self.cells[n].look
            lines: dict[Line, str | float] = {Line.LOOK: look.number_format() if look else ""}
            if n in directions:
                lines |= _settings(column.characteristic, directions[n])
                self._pen.note((HEADING_ROW, position), column.characteristic.note)
            settings.append(lines)
            for row, note in column.cells.notes.items():
                self._pen.note((FIRST_ROW + row, position), note)
        for line in Line:
            self._write_line(line, [lines.get(line, "") for lines in settings])
        names = [column.name for column in self._columns.values()]
        self._pen.put_row(HEADING_ROW, [*self._before, *names], "heading")
        self._lay_out()

    def _write_line(self, line: Line, values: list[str | float]) -> None:
        row = ROW_OF[line]
        is_hidden = line in layout.TECHNICAL or all(value == "" for value in values)
        self._pen.sheet.set_row(row, options={"hidden": is_hidden})
        self._pen.put((row, 0), line, "label")
        for position, value in zip(self._columns, values, strict=True):
            self._pen.put((row, position), value, "setting")

    def _lay_out(self) -> None:
        sheet = self._pen.sheet
        longest_name = max(map(len, self._table.names[:_MEASURED_NAMES]), default=0)
        sheet.set_column(0, 0, width=min(max(longest_name + _PADDING, 16), 50))
        aside = self._before.index(Heading.ASIDE)
        sheet.set_column(aside, aside, width=10, options={"hidden": not self._table.aside.any()})
        for position, column in self._columns.items():
            sheet.set_column(position, position, width=_width(column))
        sheet.freeze_panes(FIRST_ROW, 1)
        sheet.hide_gridlines(2)  # on the screen as well as in print
        sheet.set_landscape()
        sheet.fit_to_pages(width=1, height=0)

    def write_rows(self, write_results: Callable[[int], None] | None = None) -> None:
        """This is where a large save spends its time, so numbers skip the pen."""
        pen = self._pen
        table = self._table
        write_number = pen.sheet.write_number
        number_formats = {each for cells in self.cells for each in set(cells.formats)}
        styles = {each: pen.styles("value", each) for each in number_formats}
        columns = [
            (position, cells.values, cells.formats, _text_format(column))
            for (position, column), cells in zip(self._columns.items(), self.cells, strict=True)
        ]
        for n, name in enumerate(table.names):
            row = FIRST_ROW + n
            pen.put((row, 0), name, "name")
            pen.note((row, 0), table.notes[n])
            if write_results:
                write_results(n)
            if table.aside[n]:
                pen.put((row, self._before.index(Heading.ASIDE)), "yes", "value")
            for position, values, formats, text_format in columns:
                if number_format := formats[n]:
                    write_number(row, position, Exact(values[n]), styles[number_format])
                else:
                    pen.put((row, position), values[n], "value", text_format)


def _settings(stated: Characteristic, direction: str) -> dict[Line, str | float]:
    shares = {word: "?" if share is None else float(share) for word, share in stated.words.items()}
    return {
        Line.MARK: stated.mark,
        Line.GUESS: "" if stated.better else direction,
        Line.WORDS: "\n".join(f"{word} = {share}" for word, share in shares.items()),
        Line.KIND: stated.kind or "",
        Line.ASIDE: "yes" if stated.aside else "",
        Line.WORST: stated.worst,
        Line.BEST: stated.best,
        Line.MUST_HAVE: stated.must_have,
        Line.BETTER: direction or stated.better or "",
        Line.WEIGHT: stated.weight,
    }


def _text_format(column: Column) -> str:
    """Formatted as text, a 4/5 that is typed in the spreadsheet does not turn into a date."""
    return "@" if column.notation.family in (Family.OUT_OF, Family.SIGNS) else ""


def _width(column: Column) -> int:
    """In characters. The heading may wrap onto a second line."""
    shown = map(column.text, range(min(len(column.cells), _MEASURED_CELLS)))
    texts = [*column.name.split(), column.characteristic.must_have, *shown]
    needed = max(len(column.name) // 2 + 2, max(map(len, texts)) + _PADDING)
    return min(max(needed, 12), 30)
