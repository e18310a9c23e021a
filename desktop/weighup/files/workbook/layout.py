"""Where things stand in the workbook. Reading goes by these labels, and never by position."""

from enum import StrEnum

VERSION = 1
LIVE_CELLS = 2000  # past this, scores are plain values
LOOK_PER_CELL = 20_000  # past this, a column has one number format
SPARE_ROWS = 4  # with formulas ready for new candidates
UNTITLED = "Weighup decision"
OUT = "out"  # the rank of a candidate that is out of the running


class Sheet(StrEnum):
    DECISION = "Decision"
    HISTORY = "History"
    SETTINGS = "Settings"
    ANSWERS = "Answers"
    LEADERS = "Leaders"
    WORKINGS = "Workings"
    WORDS = "Words"


class Line(StrEnum):
    """The rows above a table's headings, each with a cell for every characteristic."""

    MARK = "Decimal mark"
    LOOK = "Number format"
    GUESS = "Direction guessed"
    WORDS = "Points for words"
    KIND = "Kind"
    ASIDE = "Set aside"
    WORST = "Worst"
    BEST = "Best"
    MUST_HAVE = "Must have"
    BETTER = "Better"
    WEIGHT = "Weight"


class Heading(StrEnum):
    """The columns before the characteristics."""

    CANDIDATE = "Candidate"
    CASE = "Case"
    SCORE = "Score"
    RANK = "Rank"
    ASIDE = "Set aside"


class Setting(StrEnum):
    VERSION = "Weighup format"
    METHOD = "Method"
    SURENESS = "The weights are"
    POINTS_FROM = "Points from"
    POINTS_TO = "Points to"
    PROS_AND_CONS = "Pros and cons list"
    ACROSS = "Candidates shown as columns"
    SIZES = "Sizes of the derived sheets"


TECHNICAL = (Line.MARK, Line.LOOK, Line.GUESS, Line.WORDS, Line.KIND)  # always hidden
DERIVED = (Sheet.LEADERS, Sheet.WORKINGS, Sheet.WORDS)
BEFORE_CANDIDATES = (Heading.CANDIDATE, Heading.SCORE, Heading.RANK, Heading.ASIDE)
BEFORE_CASES = (Heading.CASE, Heading.ASIDE)
ANSWER_HEADINGS = ("Question", "Side", "Characteristic", "Amount", "Measure", "Unit size", "Reply")

# Rows and columns as they are written, from 0.
TITLE_ROWS = 2  # the title and the verdict, which a blank row follows
ROW_OF = {line: row for row, line in enumerate(Line, start=TITLE_ROWS + 1)}
HEADING_ROW = max(ROW_OF.values()) + 1
FIRST_ROW = HEADING_ROW + 1
COLUMN_OF = {heading: column for column, heading in enumerate(BEFORE_CANDIDATES)}
FIRST_COLUMN = len(BEFORE_CANDIDATES)  # of the Decision sheet's characteristics


def last_row(candidates: int) -> int:
    """The last of the spare rows under so many candidates."""
    return HEADING_ROW + candidates + SPARE_ROWS
