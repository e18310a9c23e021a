"""The Workings sheet as a whole: its labels, who is in the running, and the weighted sums."""

import math

from weighup.domain import must_haves
from weighup.domain.characteristics import Kind
from weighup.domain.ranking import Ranking
from weighup.files.workbook.layout import (
    COLUMN_OF,
    FIRST_ROW,
    HEADING_ROW,
    SPARE_ROWS,
    Heading,
    Sheet,
)
from weighup.files.workbook.numbers import Saved
from weighup.files.workbook.pen import Pen, address, rectangle
from weighup.files.workbook.workings.points import PointsWriter
from weighup.files.workbook.workings.references import (
    FIRST_POINTS,
    MERIT,
    NAME,
    RUNNING,
    Columns,
    Row,
    same_row,
)
from weighup.files.workbook.workings.words import Words

_OPENING = "How the scores are worked out. Weighup writes this sheet afresh at every save."
_LABELS = {
    Row.LEAST: "Least",
    Row.MOST: "Most",
    Row.SPAN: "Distance between the ends",
    Row.LOW: "Low end",
    Row.HIGH: "High end",
    Row.LOWER: "Lower is better",
    Row.WEIGHT: "Weight",
}


def write_workings(pen: Pen, words_pen: Pen, ranking: Ranking, cells: list[Saved]) -> None:
    _write_labels(pen, ranking)
    words = Words(words_pen)
    for characteristic, saved in enumerate(cells):
        writer = PointsWriter(pen, ranking, characteristic)
        writer.write_ends()
        writer.write_weight()
        writer.write_cells(saved, words)
    results = [*zip(ranking.running, ranking.merit, strict=True), *[(0, 0)] * SPARE_ROWS]
    for row, (is_running, merit) in enumerate(results, start=FIRST_ROW):
        pen.put((row, 0), row + 1, "label")
        pen.formula((row, RUNNING), _running_formula(ranking, row), is_running)
        pen.formula((row, MERIT), _merit_formula(ranking, row), merit)


def _write_labels(pen: Pen, ranking: Ranking) -> None:
    pen.put((0, 0), _OPENING, "verdict")
    for row, label in _LABELS.items():
        pen.put((row, 0), label, "label")
    headings = ["Row", "In the running", "Weighted sum"]
    for what in "points", "least", "most":
        headings += [f"{column.name}: {what}" for column in ranking.columns]
    pen.put_row(HEADING_ROW, headings, "heading")
    pen.sheet.set_column(0, len(headings) - 1, width=14)


def _running_formula(ranking: Ranking, row: int) -> str:
    """1 for a candidate that has a name, is not set aside, and may meet every must-have."""
    aside = same_row(Sheet.DECISION, COLUMN_OF[Heading.ASIDE])
    tests = [f'{NAME}<>""', f'LEFT({aside},1)<>"y"']
    tests += [_must_have_test(ranking, characteristic, row) for characteristic in ranking.checks]
    return f"IF(AND({','.join(tests)}),1,0)"


def _must_have_test(ranking: Ranking, characteristic: int, row: int) -> str:
    """An unknown cell passes, and so does a range of which any part would."""
    is_a_choice = ranking.scales[characteristic].kind is Kind.CHOICE
    allowed = None if is_a_choice else must_haves.limits_of(ranking.columns[characteristic])
    at_least, at_most = allowed or (1, 1)  # a word that is allowed has the value 1
    columns = Columns.of(ranking, characteristic)
    least = address(row, columns.least)
    bounds = []
    if at_least > -math.inf:
        bounds.append(f"{address(row, columns.most)}>={at_least!r}")
    if at_most < math.inf:
        bounds.append(f"{least}<={at_most!r}")
    return f"IF(ISNUMBER({least}),AND({','.join(bounds)}),TRUE)"


def _merit_formula(ranking: Ranking, row: int) -> str:
    last = FIRST_POINTS + len(ranking.columns) - 1
    weights = rectangle((Row.WEIGHT, FIRST_POINTS), (Row.WEIGHT, last))
    points = rectangle((row, FIRST_POINTS), (row, last))
    weighted_sum = f"SUMPRODUCT({weights},{points})"
    return f"{ranking.base!r}+{weighted_sum}" if ranking.model else weighted_sum
