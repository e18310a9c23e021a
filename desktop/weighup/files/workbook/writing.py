"""Writing the workbook."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from weighup.domain.columns import Column
from weighup.domain.decision import Better, Decision, Table
from weighup.domain.ranking import Ranking
from weighup.domain.values.notation import Family
from weighup.files.workbook import layout
from weighup.files.workbook.layout import HEADING_ROW, ROW_OF, Heading, Line, Setting, Sheet
from weighup.files.workbook.numbers import Exact, Saved, saved
from weighup.files.workbook.pen import Pen, Styles, address
from weighup.files.workbook.workings import Workings, rank_formula, score_formula

_CHARTED = 15
_FIRST = HEADING_ROW + 1


def write_workbook(ranking: Ranking, verdict: str, path: Path) -> None:
    decision = ranking.decision
    is_live = 0 < len(decision.candidates) * len(decision.characteristics) <= layout.LIVE_CELLS
    # A large table goes to disk row by row. The formulas of a small one are written column-wise.
    is_large = not is_live and _is_large(decision.candidates) | _is_large(decision.history)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": is_large, "in_memory": not is_large, "tmpdir": scratch}
        workbook = xlsxwriter.Workbook(path, options)
        _write_sheets(workbook, ranking, verdict, is_live=is_live)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _write_sheets(workbook: Any, ranking: Ranking, verdict: str, *, is_live: bool) -> None:
    decision = ranking.decision
    styles = Styles(workbook)

    def sheet(name: Sheet) -> Pen:
        return Pen(workbook, name, styles)

    main, derived = sheet(Sheet.DECISION), []
    cells = _write_candidates(main, ranking, verdict, is_live=is_live)
    _write_history(sheet(Sheet.HISTORY), ranking)
    settings = sheet(Sheet.SETTINGS)
    if decision.answers:
        _write_answers(sheet(Sheet.ANSWERS), decision)
    if ranking.is_contest:
        derived.append(sheet(Sheet.LEADERS))
        _write_leaders(derived[0], ranking, is_live=is_live)
        _add_chart(workbook, main, ranking)
    if is_live:
        derived += [sheet(Sheet.WORKINGS), sheet(Sheet.WORDS)]
        Workings(ranking, cells, *derived[-2:]).write()
    _write_settings(settings, decision, "; ".join(pen.size for pen in derived))


def _is_large(table: Table) -> bool:
    return len(table) * (len(table.columns) + len(layout.BEFORE_CANDIDATES)) > layout.LOOK_PER_CELL


def _write_candidates(pen: Pen, ranking: Ranking, verdict: str, *, is_live: bool) -> list[Saved]:
    table = ranking.decision.candidates
    pen.put(0, 0, ranking.decision.title or layout.UNTITLED, "title")
    pen.put(1, 0, verdict, "verdict")
    is_chance = bool(ranking.model and ranking.model.link)
    score_format = "0%" if is_chance else "0.00" if (ranking.scores % 1).any() else "General"
    scores, ranks = ranking.scores.tolist(), [rank or layout.OUT for rank in ranking.ranks.tolist()]
    formulas = score_formula(ranking), rank_formula(ranking)

    def write_results(row: int) -> None:
        results = (scores[row], ranks[row]) if row < len(table) else ("", "")
        for n, number_format in enumerate((score_format, "")):
            if is_live:
                pen.formula(
                    _FIRST + row,
                    1 + n,
                    formulas[n],
                    results[n],
                    "result" if row < len(table) else "setting",
                    number_format,
                )
            else:
                pen.put(_FIRST + row, 1 + n, results[n], "result", number_format)

    directions = [ranking.better(n) for n in range(len(ranking.columns))]
    cells = _write_table(
        pen, layout.BEFORE_CANDIDATES, table, ranking.columns, directions, write_results
    )
    for row in range(len(table), len(table) + layout.SPARE_ROWS * is_live):
        write_results(row)
    return cells


def _write_history(pen: Pen, ranking: Ranking) -> None:
    pen.put(0, 0, "Past cases, and how each turned out", "title")
    outcome = ranking.decision.outcome.better or Better.HIGHER
    directions: list[str | None] = [None] * len(ranking.columns)
    _write_table(
        pen,
        layout.BEFORE_CASES,
        ranking.decision.history,
        ranking.past_columns,
        [*directions, outcome],
        lambda _: None,
    )


def _write_table(
    pen: Pen,
    before: Sequence[Heading],
    table: Table,
    columns: Sequence[Column],
    directions: Sequence[str | None],
    write_results: Callable[[int], None],
) -> list[Saved]:
    """A column with no direction has its settings on another sheet."""
    cells = [saved(column, one_look=_is_large(table)) for column in columns]
    lines = [_lines(*parts) for parts in zip(columns, cells, directions, strict=True)]
    for line, row in ROW_OF.items():
        values = [each.get(line, "") for each in lines]
        is_shown = line not in layout.TECHNICAL and any(value != "" for value in values)
        pen.sheet.set_row(row, None, None, {"hidden": not is_shown})
        pen.put(row, 0, line, "label")
        for n, value in enumerate(values, start=len(before)):
            pen.put(row, n, value, "setting")
    pen.put_row(HEADING_ROW, [*before, *(column.name for column in columns)], "heading")
    for n, (column, direction) in enumerate(
        zip(columns, directions, strict=True), start=len(before)
    ):
        pen.note(HEADING_ROW, n, column.characteristic.note if direction is not None else "")
        for row, note in column.cells.notes.items():
            pen.note(_FIRST + row, n, note)
    _lay_out(pen, len(before), table, columns)
    _write_rows(pen, len(before), table, columns, cells, write_results)
    return cells


def _write_rows(
    pen: Pen,
    start: int,
    table: Table,
    columns: Sequence[Column],
    cells: list[Saved],
    write_results: Callable[[int], None],
) -> None:
    # As text, a 4/5 that is typed in the spreadsheet does not turn into a date.
    text_formats = [
        "@" if c.notation.family in (Family.OUT_OF, Family.SIGNS) else "" for c in columns
    ]
    styles = {code: pen.styles("value", code) for column in cells for code in set(column.formats)}
    write_number = pen.sheet.write_number
    for row, (name, aside, note) in enumerate(
        zip(table.names, table.aside, table.notes, strict=True)
    ):
        at = _FIRST + row
        pen.put(at, 0, name, "name")
        pen.note(at, 0, note)
        write_results(row)
        if aside:
            pen.put(at, start - 1, "yes", "value")
        for n, (values, formats, _) in enumerate(cells):
            if code := formats[row]:
                write_number(at, start + n, Exact(values[row]), styles[code])
            else:
                pen.put(at, start + n, values[row], "value", text_formats[n])


def _lines(column: Column, cells: Saved, direction: str | None) -> dict[Line, str | float]:
    stated = column.characteristic
    look: dict[Line, str | float] = {Line.LOOK: cells.look.number_format()} if cells.look else {}
    if direction is None:
        return look
    words = (
        f"{word} = {'?' if share is None else repr(float(share))}"
        for word, share in stated.words.items()
    )
    return look | {
        Line.MARK: stated.mark,
        Line.GUESS: "" if stated.better else direction,
        Line.WORDS: "\n".join(words),
        Line.KIND: stated.kind or "",
        Line.ASIDE: "yes" if stated.aside else "",
        Line.WORST: stated.worst,
        Line.BEST: stated.best,
        Line.MUST_HAVE: stated.must_have,
        Line.BETTER: direction or stated.better or "",
        Line.WEIGHT: stated.weight,
    }


def _lay_out(pen: Pen, start: int, table: Table, columns: Sequence[Column]) -> None:
    sheet = pen.sheet
    sheet.set_column(0, 0, min(max([16, *(len(name) + 3 for name in table.names[:200])]), 50))
    sheet.set_column(start - 1, start - 1, 10, None, {"hidden": not table.aside.any()})
    for n, column in enumerate(columns, start=start):
        texts = [
            *column.name.split(),
            column.characteristic.must_have,
            *map(column.text, range(min(len(table), 50))),
        ]
        sheet.set_column(
            n, n, min(max(12, len(column.name) // 2 + 2, *(len(text) + 3 for text in texts)), 30)
        )
    sheet.freeze_panes(_FIRST, 1)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def _write_leaders(pen: Pen, ranking: Ranking, *, is_live: bool) -> None:
    """What the chart shows: those in the running, best first."""
    pen.put_row(0, ("The leaders when this was saved", "Score"), "heading")
    pen.sheet.set_column(0, 0, 40)
    for at, row in enumerate(ranking.order[:_CHARTED], start=1):
        for column, value in enumerate((ranking.names[row], ranking.scores[row])):
            if is_live and column:
                pen.formula(at, column, _score_by_name(address(at, 0), len(ranking.names)), value)
            else:
                pen.put(at, column, value)


def _score_by_name(name: str, count: int) -> str:
    """By name, so that it survives sorting; and with EXACT, as names may hold wildcards."""
    last = _FIRST + count + layout.SPARE_ROWS - 1
    names, scores = (f"{Sheet.DECISION}!{address(_FIRST, n)}:{address(last, n)}" for n in (0, 1))
    return f"SUMPRODUCT(--EXACT({names},{name}),{scores})"


def _add_chart(workbook: Any, main: Pen, ranking: Ranking) -> None:
    rows, count = ranking.order[:_CHARTED], len(ranking.names)
    categories, values = ([str(Sheet.LEADERS), 1, column, len(rows), column] for column in (0, 1))
    chart = workbook.add_chart({"type": "bar"})
    chart.add_series(
        {
            "categories": categories,
            "values": values,
            "categories_data": [ranking.names[row] for row in rows],
            "values_data": [float(ranking.scores[row]) for row in rows],
            "fill": {"color": "#2A9D8F"},
            "gap": 50,
            "data_labels": {
                "value": True,
                "num_format": "0.00" if (ranking.scores % 1).any() else "0",
            },
        }
    )
    chart.set_title({"name": "Scores", "name_font": {"size": 12}})
    chart.set_legend({"none": True})
    chart.set_y_axis({"reverse": True, "label_position": "low"})
    chart.set_x_axis(
        {"visible": False, "major_gridlines": {"visible": False}}
        | ({"min": 0} if ranking.scores.min() >= 0 else {})
    )
    chart.set_size({"width": 620, "height": 90 + 28 * len(rows)})
    beside = _FIRST, len(layout.BEFORE_CANDIDATES) + len(ranking.columns) + 2
    beneath = _FIRST + count + layout.SPARE_ROWS, 0
    main.sheet.insert_chart(*(beside if count > _CHARTED else beneath), chart)


def _write_answers(pen: Pen, decision: Decision) -> None:
    pen.put_row(0, layout.ANSWER_HEADINGS, "heading")
    pen.sheet.set_column(0, len(layout.ANSWER_HEADINGS), 14)
    lines = [
        (question, number, name, amount, *unit, reply)
        for question, (first, second, reply) in enumerate(decision.answers, start=1)
        for number, side in ((1, first), (2, second))
        for name, amount, unit in side
    ]
    for row, line in enumerate(lines, start=1):
        pen.put_row(row, line)


def _write_settings(pen: Pen, decision: Decision, sizes: str) -> None:
    points_from, points_to = decision.points or ("", "")
    settings: dict[Setting, str | float] = {
        Setting.VERSION: layout.VERSION,
        Setting.METHOD: decision.method or "",
        Setting.SURENESS: decision.sureness,
        Setting.POINTS_FROM: points_from,
        Setting.POINTS_TO: points_to,
        Setting.PROS_AND_CONS: "yes" if decision.pros_and_cons else "no",
        Setting.ACROSS: "yes" if decision.across else "no",
        Setting.SIZES: sizes,
    }
    pen.sheet.set_column(0, 1, 30)
    for row, (setting, value) in enumerate(settings.items()):
        pen.put(row, 0, setting, "label")
        pen.put(row, 1, value, "setting")
