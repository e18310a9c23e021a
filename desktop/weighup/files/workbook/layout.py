"""Where things stand in the workbook. Reading goes by these labels, and never by position."""

from enum import StrEnum

VERSION = 1
LIVE_CELLS = 2000  # past this, scores are plain values
LOOK_PER_CELL = 20_000  # past this, a column has one number format
SPARE_ROWS = 4  # with formulas ready for new candidates
UNTITLED = "Weighup decision"
OUT = "out"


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


TECHNICAL = (Line.MARK, Line.LOOK, Line.GUESS, Line.WORDS, Line.KIND)
DERIVED = (Sheet.LEADERS, Sheet.WORKINGS, Sheet.WORDS)
BEFORE_CANDIDATES = (Heading.CANDIDATE, Heading.SCORE, Heading.RANK, Heading.ASIDE)
BEFORE_CASES = (Heading.CASE, Heading.ASIDE)
ANSWER_HEADINGS = ("Question", "Side", "Characteristic", "Amount", "Measure", "Unit size", "Reply")
ROW_OF = {line: 3 + n for n, line in enumerate(Line)}
HEADING_ROW = 3 + len(Line)
