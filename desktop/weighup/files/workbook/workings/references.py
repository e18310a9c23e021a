"""Where things stand on the Workings sheet, and the formulas on Decision that read them."""

from enum import IntEnum
from typing import NamedTuple

from weighup.domain.characteristics import Better
from weighup.domain.ranking import Ranking
from weighup.files.reading.grid import letters
from weighup.files.workbook.layout import COLUMN_OF, FIRST_ROW, OUT, Heading, Sheet, last_row
from weighup.files.workbook.pen import rectangle

# The first columns. Every characteristic's points follow, then their leasts, then their mosts.
RUNNING = 1
MERIT = 2
FIRST_POINTS = 3


class Row(IntEnum):
    """The rows above the headings, each with a cell over every characteristic's points."""

    LEAST = 3
    MOST = 4
    SPAN = 5
    LOW = 6
    HIGH = 7
    LOWER = 8
    WEIGHT = 9


class Columns(NamedTuple):
    """One characteristic's columns. A cell's least and most differ only if it is a range."""

    points: int
    least: int
    most: int

    @staticmethod
    def of(ranking: Ranking, characteristic: int) -> "Columns":
        points = FIRST_POINTS + characteristic
        width = len(ranking.columns)
        return Columns(points, points + width, points + 2 * width)


def same_row(sheet: Sheet, column: int) -> str:
    """Another sheet's cell in the formula's own row."""
    return f"INDEX({sheet}!{letters(column)}:{letters(column)},ROW())"


def every_row(ranking: Ranking, column: int) -> str:
    """A column's cells for the candidates and the spare rows."""
    return rectangle((FIRST_ROW, column), (last_row(len(ranking.names)), column))


NAME = same_row(Sheet.DECISION, COLUMN_OF[Heading.CANDIDATE])


def score_formula(ranking: Ranking) -> str:
    score = same_row(Sheet.WORKINGS, MERIT)
    if ranking.model and (link := ranking.model.link):
        # The logistic curve, by way of TANH because EXP overflows far outside the history.
        score = f"(1+TANH(({link.offset!r}+{link.slope!r}*{score})/2))/2"
    if ranking.model and ranking.history and ranking.history.better is Better.LOWER:
        # The model was fitted to the outcome turned round, so that more was better.
        score = f"{int(ranking.history.cases.yes_no)}-{score}"
    return f'IF({NAME}="","",{score})'


def rank_formula(ranking: Ranking) -> str:
    """One more than the number in the running who are ahead by more than rounding."""
    running = f"{Sheet.WORKINGS}!{every_row(ranking, RUNNING)}"
    merits = f"{Sheet.WORKINGS}!{every_row(ranking, MERIT)}"
    own_merit = same_row(Sheet.WORKINGS, MERIT)
    place = f"1+SUMPRODUCT({running}*({merits}>{own_merit}+{ranking.tolerance!r}))"
    return f'IF({NAME}="","",IF({same_row(Sheet.WORKINGS, RUNNING)}=1,{place},"{OUT}"))'
