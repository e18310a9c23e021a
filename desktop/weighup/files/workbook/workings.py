"""The formulas that let a spreadsheet score the table as Weighup does.

The Workings sheet has a row for each row of the Decision sheet, and reads it by position, so that
inserting and sorting rows there breaks nothing. The Words sheet says what each text is worth.
"""

import json
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from weighup.domain import must_haves
from weighup.domain.arrays import Floats, extent
from weighup.domain.columns import Column
from weighup.domain.decision import Better, Kind, Method
from weighup.domain.ranking import Ranking
from weighup.domain.scales import shares_of
from weighup.domain.values.cells import Cells
from weighup.domain.values.notation import Family
from weighup.files.reading.grid import letters
from weighup.files.workbook.layout import (
    BEFORE_CANDIDATES,
    HEADING_ROW,
    OUT,
    ROW_OF,
    SPARE_ROWS,
    Line,
    Sheet,
)
from weighup.files.workbook.numbers import Saved
from weighup.files.workbook.pen import Pen, address, rectangle

_RUNNING, _MERIT, _POINTS = 1, 2, 3  # columns of Workings; the lows and the highs follow
_LEAST, _MOST, _SPAN, _LOW, _HIGH, _LOWER, _WEIGHT = range(3, 10)  # its rows
_LABELS = (
    "Least",
    "Most",
    "Distance between the ends",
    "Low end",
    "High end",
    "Lower is better",
    "Weight",
)
_FIRST = HEADING_ROW + 1
_LIKELY_TEXTS = {
    Family.YES_NO: (
        "yes",
        "Yes",
        "YES",
        "y",
        "Y",
        "no",
        "No",
        "NO",
        "n",
        "N",
        "✓",
        "✗",
        "x",
        "X",
        "TRUE",
        "FALSE",
    ),
    Family.SIGNS: ("+", "++", "o", "-", "--"),
}


def _decision(column: int) -> str:
    return f"INDEX({Sheet.DECISION}!{letters(column)}:{letters(column)},ROW())"


def _workings(column: int) -> str:
    return f"INDEX({Sheet.WORKINGS}!{letters(column)}:{letters(column)},ROW())"


def _all(column: int, ranking: Ranking, sheet: str = "") -> str:
    last = HEADING_ROW + len(ranking.names) + SPARE_ROWS
    return sheet + rectangle((_FIRST, column), (last, column))


def score_formula(ranking: Ranking) -> str:
    score = _workings(_MERIT)
    if ranking.model and (link := ranking.model.link):
        score = f"1/(1+EXP(-({link.offset!r}+{link.slope!r}*{score})))"
    if ranking.model and ranking.history and ranking.history.better is Better.LOWER:
        score = f"{int(ranking.history.cases.yes_no)}-{score}"
    return f'IF({_decision(0)}="","",{score})'


def rank_formula(ranking: Ranking) -> str:
    running, merits = (_all(column, ranking, f"{Sheet.WORKINGS}!") for column in (_RUNNING, _MERIT))
    place = f"1+SUMPRODUCT({running}*({merits}>{_workings(_MERIT)}+{ranking.tolerance!r}))"
    return f'IF({_decision(0)}="","",IF({_workings(_RUNNING)}=1,{place},"{OUT}"))'


class _Lookup(NamedTuple):
    """Some rows of the Words sheet."""

    rows: range

    def of(self, cell: str, column: int, otherwise: str) -> str:
        if not self.rows:
            return otherwise
        texts, values = (
            f"{Sheet.WORDS}!{rectangle((self.rows[0], c), (self.rows[-1], c))}" for c in (1, column)
        )
        matches = f'--EXACT({texts},{cell}&"")'
        return f"IF(SUMPRODUCT({matches})>0,SUMPRODUCT({matches},{values}),{otherwise})"


class Workings:
    def __init__(self, ranking: Ranking, cells: list[Saved], sheet: Pen, words: Pen) -> None:
        self._ranking, self._cells, self._pen, self._words = ranking, cells, sheet, words
        self._width, self._next_word = len(ranking.columns), 1
        self._rows = range(len(ranking.names) + SPARE_ROWS)

    def write(self) -> None:
        pen, ranking = self._pen, self._ranking
        pen.put(
            0,
            0,
            "How the scores are worked out. Weighup writes this sheet afresh at every save.",
            "verdict",
        )
        self._words.put_row(
            0, ("Characteristic", "Text", "Least", "Most", "Share of the points"), "heading"
        )
        for row, label in enumerate(_LABELS, start=_LEAST):
            pen.put(row, 0, label, "label")
        headings = [
            f"{column.name}: {what}"
            for what in ("points", "least", "most")
            for column in ranking.columns
        ]
        pen.put_row(HEADING_ROW, ["Row", "In the running", "Weighted sum", *headings], "heading")
        pen.sheet.set_column(0, 2 + 3 * self._width, 14)
        self._words.sheet.set_column(0, 4, 20)
        for n in range(self._width):
            self._write_ends(n)
            self._write_cells(n)
        for row in self._rows:
            self._write_sums(row)

    def _write_ends(self, n: int) -> None:
        ranking, scale, here = self._ranking, self._ranking.scales[n], _POINTS + n
        least, most, span, low = (address(row, here) for row in (_LEAST, _MOST, _SPAN, _LOW))
        if all(scale.fixed) or not scale.counts or ranking.model or not ranking.running.any():
            self._pen.put(_LOW, here, scale.low)
            self._pen.put(_HIGH, here, scale.high)
        else:
            seen = np.nan_to_num(
                extent(*(values[ranking.running] for values in ranking.columns[n].values[:2]))
            )
            for side, (row, function, end) in enumerate(
                ((_LEAST, "MINIFS", scale.low), (_MOST, "MAXIFS", scale.high))
            ):
                values = _all(here + (1 + side) * self._width, ranking)
                among = f"_xlfn.{function}({values},{_all(_RUNNING, ranking)},1)"
                self._pen.formula(
                    row,
                    here,
                    repr(float(end)) if scale.fixed[side] else among,
                    end if scale.fixed[side] else seen[side],
                )
            distance = f"MAX({most}-{least},{scale.closest}*MAX(ABS({least}),ABS({most})))"
            self._pen.formula(_SPAN, here, f"IF({distance}>0,{distance},1)", scale.high - scale.low)
            start = (
                least
                if scale.fixed[0]
                else f"{most}-{span}"
                if scale.fixed[1]
                else f"({least}+{most}-{span})/2"
            )
            self._pen.formula(_LOW, here, start, scale.low)
            self._pen.formula(_HIGH, here, f"{low}+{span}", scale.high)
        self._write_weight(n)

    def _write_weight(self, n: int) -> None:
        ranking, here = self._ranking, _POINTS + n
        is_lower = float(ranking.scales[n].better is Better.LOWER)
        better, weight = (
            f"{Sheet.DECISION}!{address(ROW_OF[line], len(BEFORE_CANDIDATES) + n)}"
            for line in (Line.BETTER, Line.WEIGHT)
        )
        if ranking.model or not ranking.scales[n].counts:
            self._pen.put(_LOWER, here, is_lower)
            self._pen.put(_WEIGHT, here, ranking.weights[n])
            return
        self._pen.formula(
            _LOWER,
            here,
            f'IF(OR(LEFT({better},1)="l",LEFT({better},1)="n",N({weight})<0),1,0)',
            is_lower,
        )
        size = f"IF(ISNUMBER({weight}),ABS({weight}),1)"
        self._pen.formula(
            _WEIGHT,
            here,
            f"SIGN({size})" if ranking.method is Method.UNIT else size,
            ranking.weights[n],
        )

    def _write_cells(self, n: int) -> None:
        ranking, cell = self._ranking, _decision(len(BEFORE_CANDIDATES) + n)
        column, scale = ranking.columns[n], ranking.scales[n]
        padded = replace(column, cells=Cells.joined([column.cells, Cells.blank(SPARE_ROWS)]))
        lows, highs = _limits(padded)
        bottom, top = (0, 1) if ranking.model else ranking.points
        points = bottom + (top - bottom) * shares_of(padded, scale, padded.values.middle, 0.5)
        values, shares = self._list_words(column, self._cells[n])
        ends = [values.of(cell, side, '""') for side in (2, 3)]
        if scale.kind is not Kind.CHOICE:
            ends = [f"IF(ISNUMBER({cell}),{cell},{end})" for end in ends]
        saved = [*self._cells[n].values, *[""] * SPARE_ROWS]
        for row in self._rows:
            share = self._share(row, n, shares.of(cell, 4, "0.5"))
            formulas = (
                share if (bottom, top) == (0, 1) else f"{bottom}+{top - bottom}*{share}",
                *ends,
            )
            for block, (formula, value) in enumerate(
                zip(formulas, (points[row], lows[row], highs[row]), strict=True)
            ):
                stored = "" if np.isnan(value) else float(value)
                # A number in another unit is scored as another number, or not at all.
                if not isinstance(saved[row], str) and saved[row] != padded.values.low[row]:
                    formula = f"IF({cell}={saved[row]!r},{json.dumps(stored)},{formula})"
                self._pen.formula(_FIRST + row, _POINTS + n + block * self._width, formula, stored)

    def _share(self, row: int, n: int, otherwise: str) -> str:
        """How far a cell is from the worst end to the best."""
        if self._ranking.scales[n].kind is Kind.CHOICE:
            return otherwise
        low, high = (address(_FIRST + row, _POINTS + n + block * self._width) for block in (1, 2))
        low_end, high_end, lower = (
            address(at, _POINTS + n, fixed=True) for at in (_LOW, _HIGH, _LOWER)
        )
        rise = f"(({low}+{high})/2-{low_end})/({high_end}-{low_end})"
        return f"IF(ISNUMBER({low}),IF({lower}=1,1-{rise},{rise}),{otherwise})"

    def _list_words(self, column: Column, cells: Saved) -> tuple[_Lookup, _Lookup]:
        """The texts that have a value, then those that the user has placed between the ends."""
        notation = column.notation
        marks = range(int(min(notation.top, 10)) + 1) if notation.family is Family.OUT_OF else ()
        likely = [
            *_LIKELY_TEXTS.get(notation.family, ()),
            *(text for k in marks for text in (f"{k}", f"{k}/{notation.top:g}")),
        ]
        texts = list(
            dict.fromkeys(
                [*(value for value in cells.values if isinstance(value, str)), "", *likely]
            )
        )
        words = Column(column.characteristic, Cells.of(texts), notation)
        shares = np.full(len(texts), np.nan) if words.word_shares is None else words.word_shares
        lookups = []
        for columns, numbers in ((2, 3), _limits(words)), ((4,), (shares,)):
            first = self._next_word
            for n in np.flatnonzero(~np.isnan(numbers[0])):
                self._words.put_row(self._next_word, (column.name, texts[n]))
                for position, values in zip(columns, numbers, strict=True):
                    self._words.put(self._next_word, position, values[n])
                self._next_word += 1
            lookups.append(_Lookup(range(first, self._next_word)))
        return lookups[0], lookups[1]

    def _write_sums(self, row: int) -> None:
        ranking, at, is_spare = self._ranking, _FIRST + row, row >= len(self._ranking.names)
        tests = [f'{_decision(0)}<>""', f'LEFT({_decision(len(BEFORE_CANDIDATES) - 1)},1)<>"y"']
        for n in ranking.checks:
            least, most = (
                must_haves.limits_of(ranking.columns[n]) or (1, 1)
                if ranking.scales[n].kind is not Kind.CHOICE
                else (1, 1)
            )
            low, high = (address(at, _POINTS + n + k * self._width) for k in (1, 2))
            bounds = [f"{high}>={least!r}"] * (least > -np.inf) + [f"{low}<={most!r}"] * (
                most < np.inf
            )
            tests.append(f"IF(ISNUMBER({low}),AND({','.join(bounds)}),TRUE)")
        self._pen.put(at, 0, at + 1, "label")
        self._pen.formula(
            at, _RUNNING, f"IF(AND({','.join(tests)}),1,0)", 0 if is_spare else ranking.running[row]
        )
        weights, points = (
            rectangle((r, _POINTS), (r, _POINTS + self._width - 1)) for r in (_WEIGHT, at)
        )
        base = f"{ranking.base!r}+" if ranking.model else ""
        self._pen.formula(
            at,
            _MERIT,
            f"{base}SUMPRODUCT({weights},{points})",
            0 if is_spare else ranking.merit[row],
        )


def _limits(column: Column) -> tuple[Floats, Floats]:
    """Each cell's least and most. A choice has 1 or 0, for meeting its must-have or not."""
    if column.notation.family is Family.WORDS:
        passes = column.words.spread(must_haves.words_allowed(column) or {})
        return passes, passes
    return column.values[:2]
