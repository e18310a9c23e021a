"""One characteristic's part of the Workings sheet: its ends, its weight and each cell's points."""

import json
from dataclasses import replace

import numpy as np

from weighup.domain.arrays import Floats, extent
from weighup.domain.characteristics import Better, Kind
from weighup.domain.decision import Method
from weighup.domain.ranking import Ranking
from weighup.domain.scales import shares_of
from weighup.domain.values.cells import Cells
from weighup.files.workbook.layout import FIRST_COLUMN, FIRST_ROW, ROW_OF, SPARE_ROWS, Line, Sheet
from weighup.files.workbook.numbers import Saved
from weighup.files.workbook.pen import Pen, address
from weighup.files.workbook.workings.references import RUNNING, Columns, Row, every_row, same_row
from weighup.files.workbook.workings.words import Words, limits


class PointsWriter:
    def __init__(self, pen: Pen, ranking: Ranking, characteristic: int) -> None:
        self._pen = pen
        self._ranking = ranking
        self._column = ranking.columns[characteristic]
        self._scale = ranking.scales[characteristic]
        self._weight = ranking.weights[characteristic]
        self._on_decision = FIRST_COLUMN + characteristic
        self._here = Columns.of(ranking, characteristic)

    def write_ends(self) -> None:
        """Automatic ends follow the candidates in the running. Any others are plain numbers."""
        scale = self._scale
        can_move = scale.counts and not all(scale.fixed) and not self._ranking.model
        if not (can_move and self._ranking.running.any()):
            self._put(Row.LOW, scale.low)
            self._put(Row.HIGH, scale.high)
            return
        self._write_extremes()
        least, most, span = map(self._address, (Row.LEAST, Row.MOST, Row.SPAN))
        distance = f"MAX({most}-{least},{scale.closest}*MAX(ABS({least}),ABS({most})))"
        self._formula(Row.SPAN, f"IF({distance}>0,{distance},1)", scale.high - scale.low)
        is_low_fixed, is_high_fixed = scale.fixed
        if is_low_fixed:
            low = least
        elif is_high_fixed:
            low = f"{most}-{span}"
        else:
            low = f"({least}+{most}-{span})/2"  # the ends widen evenly around the values
        self._formula(Row.LOW, low, scale.low)
        self._formula(Row.HIGH, f"{self._address(Row.LOW)}+{span}", scale.high)

    def _write_extremes(self) -> None:
        """The least and the most among those in the running, or else the end that is fixed."""
        scale = self._scale
        values = self._column.values
        running = self._ranking.running
        least, most = np.nan_to_num(extent(values.low[running], values.high[running]))
        is_low_fixed, is_high_fixed = scale.fixed
        if is_low_fixed:
            self._formula(Row.LEAST, repr(float(scale.low)), scale.low)
        else:
            self._formula(Row.LEAST, self._among_the_running("MINIFS", self._here.least), least)
        if is_high_fixed:
            self._formula(Row.MOST, repr(float(scale.high)), scale.high)
        else:
            self._formula(Row.MOST, self._among_the_running("MAXIFS", self._here.most), most)

    def _among_the_running(self, function: str, column: int) -> str:
        values = every_row(self._ranking, column)
        return f"_xlfn.{function}({values},{every_row(self._ranking, RUNNING)},1)"

    def write_weight(self) -> None:
        """The weight and the direction follow the Decision sheet, unless they were learned."""
        is_lower = float(self._scale.better is Better.LOWER)
        if self._ranking.model or not self._scale.counts:
            self._put(Row.LOWER, is_lower)
            self._put(Row.WEIGHT, self._weight)
            return
        better = self._setting(Line.BETTER)
        weight = self._setting(Line.WEIGHT)
        says_lower_or_no = f'LEFT({better},1)="l",LEFT({better},1)="n"'
        self._formula(Row.LOWER, f"IF(OR({says_lower_or_no},N({weight})<0),1,0)", is_lower)
        size = f"IF(ISNUMBER({weight}),ABS({weight}),1)"
        if self._ranking.method is Method.UNIT:
            size = f"SIGN({size})"
        self._formula(Row.WEIGHT, size, self._weight)

    def write_cells(self, saved: Saved, words: Words) -> None:
        """For every row, the least and the most that its cell stands for, and its points."""
        cell = same_row(Sheet.DECISION, self._on_decision)
        least, most, word_share = words.add(self._column, saved, cell)
        if self._scale.kind is not Kind.CHOICE:
            least = f"IF(ISNUMBER({cell}),{cell},{least})"
            most = f"IF(ISNUMBER({cell}),{cell},{most})"
        with_spares = Cells.joined([self._column.cells, Cells.blank(SPARE_ROWS)])
        column = replace(self._column, cells=with_spares)
        bottom, top = self._points_scale
        shares = shares_of(column, self._scale, column.values.middle, 0.5)
        results: Floats = np.column_stack([bottom + (top - bottom) * shares, *limits(column)])
        for n, value in enumerate([*saved.values, *[""] * SPARE_ROWS]):
            row = FIRST_ROW + n
            formulas = self._points(row, word_share), least, most
            # A number in another unit is scored as another number, or not at all.
            is_converted = not isinstance(value, str) and value != column.values.low[n]
            for position, formula, result in zip(self._here, formulas, results[n], strict=True):
                stored = "" if np.isnan(result) else float(result)
                if is_converted:
                    formula = f"IF({cell}={value!r},{json.dumps(stored)},{formula})"
                self._pen.formula((row, position), formula, stored)

    @property
    def _points_scale(self) -> tuple[float, float]:
        return (0, 1) if self._ranking.model else self._ranking.points

    def _points(self, row: int, word_share: str) -> str:
        share = word_share if self._scale.kind is Kind.CHOICE else self._share(row, word_share)
        bottom, top = self._points_scale
        return share if (bottom, top) == (0, 1) else f"{bottom}+{top - bottom}*{share}"

    def _share(self, row: int, word_share: str) -> str:
        """How far a cell is from the worst end to the best."""
        least = address(row, self._here.least)
        most = address(row, self._here.most)
        low = self._address(Row.LOW, fixed=True)
        high = self._address(Row.HIGH, fixed=True)
        is_lower = self._address(Row.LOWER, fixed=True)
        rise = f"(({least}+{most})/2-{low})/({high}-{low})"
        return f"IF(ISNUMBER({least}),IF({is_lower}=1,1-{rise},{rise}),{word_share})"

    def _setting(self, line: Line) -> str:
        return f"{Sheet.DECISION}!{address(ROW_OF[line], self._on_decision)}"

    def _address(self, row: Row, *, fixed: bool = False) -> str:
        return address(row, self._here.points, fixed=fixed)

    def _put(self, row: Row, value: float) -> None:
        self._pen.put((row, self._here.points), value)

    def _formula(self, row: Row, formula: str, value: float) -> None:
        self._pen.formula((row, self._here.points), formula, value)
