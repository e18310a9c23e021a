"""Writing the workbook, sheet by sheet."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from weighup.domain.decision import Decision
from weighup.domain.ranking import Ranking
from weighup.files.workbook import layout
from weighup.files.workbook.layout import Setting, Sheet
from weighup.files.workbook.leaders import add_chart, write_leaders
from weighup.files.workbook.pen import Pen, Styles
from weighup.files.workbook.table_writing import is_large, write_candidates, write_history
from weighup.files.workbook.workings.sheet import write_workings


def write_workbook(ranking: Ranking, verdict: str, path: Path) -> None:
    decision = ranking.decision
    is_live = 0 < len(decision.candidates) * len(decision.characteristics) <= layout.LIVE_CELLS
    # A large table goes to disk row by row. Formulas cannot, as they are written column-wise.
    by_row = not is_live and (is_large(decision.candidates) or is_large(decision.history))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": by_row, "in_memory": not by_row, "tmpdir": scratch}
        workbook = xlsxwriter.Workbook(path, options)
        _write_sheets(workbook, ranking, verdict, is_live=is_live)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError that it wraps


def _write_sheets(workbook: Any, ranking: Ranking, verdict: str, *, is_live: bool) -> None:
    decision = ranking.decision
    names = [Sheet.DECISION, Sheet.HISTORY, Sheet.SETTINGS]
    if decision.answers:
        names.append(Sheet.ANSWERS)
    if ranking.is_contest:
        names.append(Sheet.LEADERS)
    if is_live:
        names += [Sheet.WORKINGS, Sheet.WORDS]
    styles = Styles(workbook)
    pens = {name: Pen(workbook, name, styles) for name in names}

    cells = write_candidates(pens[Sheet.DECISION], ranking, verdict, is_live=is_live)
    write_history(pens[Sheet.HISTORY], ranking)
    if Sheet.ANSWERS in pens:
        _write_answers(pens[Sheet.ANSWERS], decision)
    if Sheet.LEADERS in pens:
        write_leaders(pens[Sheet.LEADERS], ranking, is_live=is_live)
        add_chart(workbook, pens[Sheet.DECISION], ranking)
    if Sheet.WORKINGS in pens:
        write_workings(pens[Sheet.WORKINGS], pens[Sheet.WORDS], ranking, cells)
    sizes = "; ".join(pens[name].size for name in layout.DERIVED if name in pens)
    _write_settings(pens[Sheet.SETTINGS], decision, sizes)


def _write_answers(pen: Pen, decision: Decision) -> None:
    pen.put_row(0, layout.ANSWER_HEADINGS, "heading")
    pen.sheet.set_column(0, len(layout.ANSWER_HEADINGS), width=14)
    lines = [
        (question, side, name, amount, *unit, answer.reply)
        for question, answer in enumerate(decision.answers, start=1)
        for side, gains in enumerate((answer.first, answer.second), start=1)
        for name, amount, unit in gains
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
    pen.sheet.set_column(0, 1, width=30)
    for row, (setting, value) in enumerate(settings.items()):
        pen.put((row, 0), setting, "label")
        pen.put((row, 1), value, "setting")
