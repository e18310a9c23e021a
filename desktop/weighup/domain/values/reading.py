"""From cells and their notation to numbers."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Floats
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Form, Sort
from weighup.domain.values.notation import NUMERIC, Family, Notation
from weighup.domain.values.units import METRE, MINUTE, NO_UNIT, PERCENT, Unit, unit_named

NAN = float("nan")
_SAYS_NOTHING = (Sort.BLANK, Sort.UNKNOWN, Sort.ABSENT, Sort.DASH)


class Values(NamedTuple):
    """Each cell's least and greatest value, NaN when unknown. One array if there is no range."""

    low: Floats
    high: Floats
    stray: Bools  # holds something that this notation cannot read

    @property
    def middle(self) -> Floats:
        return self.low if self.high is self.low else (self.low + self.high) / 2


def read(cells: Cells, notation: Notation) -> Values:
    factors = np.array([_factor(form, notation) for form in cells.forms], dtype=float)
    first = cells.second if notation.month_first else cells.first
    low = high = _times(first, cells, factors, notation, side=0)
    if ranges := {form for form in cells.counts if form.sort is Sort.RANGE}:
        second = np.where(
            cells.having(ranges), _times(cells.second, cells, factors, notation, 1), low
        )
        low, high = np.minimum(low, second), np.maximum(low, second)
    if notation.family is Family.OUT_OF:
        low, high = _on_one_scale(low, cells, notation), _on_one_scale(high, cells, notation)
    elif notation.family is Family.YES_NO:
        low = high = np.where((low == 0) | (low == 1), low + 0.0, np.nan)
    stray = np.isnan(low)
    if stray.any():
        stray &= ~cells.having({form for form in cells.forms if form.sort in _SAYS_NOTHING})
    return Values(low, high, stray)


def read_typed(texts: Iterable[str], notation: Notation) -> Values:
    """Ends and must-haves, which are typed as the cells are."""
    if notation.unit == NO_UNIT:  # a limit of £1,500 also suits rents typed with no £
        cells = Cells.of(texts)
        unit = max((form.unit for form in cells.forms), default=NO_UNIT)
        if notation.look.prefix or notation.look.suffix:  # the heading names the unit
            unit = unit_named(f"{notation.look.prefix}{notation.look.suffix}".strip())
        scale = 100 if unit == PERCENT and notation.look.suffix == "%" else 1
        values = read(cells, notation._replace(unit=unit, bare=1 / scale, ticks_only=False))
        return Values(values.low * scale, values.high * scale, values.stray)
    bare = 0.01 if notation.unit == PERCENT else 1.0 if np.isnan(notation.bare) else notation.bare
    implied = Unit(notation.unit.measure.partition("/")[0])
    return read(Cells.of(texts), notation._replace(bare=bare, implied=implied))


def _times(numbers: Floats, cells: Cells, factors: Floats, notation: Notation, side: int) -> Floats:
    in_use = [form in cells.counts for form in cells.forms]
    if (factors[in_use] != 1).any():
        numbers = numbers * factors[cells.codes]
    if decimals := {form for form in cells.counts if form.doubts[side] == notation.mark}:
        numbers = np.where(cells.having(decimals), numbers / 1000, numbers)
    return numbers


def _on_one_scale(values: Floats, cells: Cells, notation: Notation) -> Floats:
    """8/10 among fifths is 4, and 24/7 is no rating at all."""
    marked = cells.having({f for f in cells.forms if f.sort in (Sort.OUT_OF, Sort.STARS)})
    tops = np.where(marked, cells.second, notation.top)
    possible = (values <= tops) & (tops > 0)
    return np.asarray(
        np.divide(values * notation.top, tops, out=np.full(len(tops), np.nan), where=possible)
    )


def _factor(form: Form, notation: Notation) -> float:
    """What a cell's own number is multiplied by: 0 turns it to a no, and NaN to an unknown."""
    sort, family = form.sort, notation.family
    is_bare = sort in NUMERIC and form.unit == NO_UNIT
    if family is Family.NUMBERS:
        return convert(form.unit, notation) if sort in NUMERIC else NAN
    if family is Family.YES_NO:
        if sort in (Sort.DASH, Sort.NONE) or (sort is Sort.CROSS and notation.cross_is_no):
            return 0.0
        says = sort in (Sort.YES, Sort.NO, Sort.TICK, Sort.CROSS, Sort.SIGN, Sort.NUMBER)
        return 1.0 if says or (sort is Sort.BLANK and notation.ticks_only) else NAN
    readable = {
        Family.SIGNS: is_bare or sort in (Sort.SIGN, Sort.LEVEL, Sort.DASH),
        Family.OUT_OF: is_bare or sort in (Sort.OUT_OF, Sort.STARS),
        Family.DATES: sort is Sort.DATE,
    }
    return 1.0 if readable.get(family) else NAN


def convert(unit: Unit, notation: Notation) -> float:
    """How many of the notation's unit make one `unit`; NaN if they measure different things."""
    if unit == NO_UNIT:
        return notation.bare
    if unit == METRE and notation.unit.measure == MINUTE.measure:
        unit = MINUTE
    if unit.measure == notation.unit.measure:
        return unit.size / notation.unit.size
    return 1.0 if unit == notation.implied else NAN


def misreads_by_mark(cells: Cells, mark: str) -> bool:
    """Whether the other decimal mark would put numbers like 1.250 much nearer to the rest."""
    numeric = {form for form in cells.counts if form.sort in NUMERIC}
    for doubt in {form.doubts[0] for form in numeric} - {""}:
        open_ = {form for form in numeric if form.doubts[0] == doubt}
        units = {form.unit for form in open_}
        plain = {form for form in numeric if not form.doubts[0] and form.unit in units}
        rest = np.abs(cells.first[cells.having(plain)])
        if rest.any():
            as_thousands = np.median(np.abs(cells.first[cells.having(open_)]))
            gap = np.log10(as_thousands / rest.max())  # as decimals it would be 3 less
            if gap < 1.2 if doubt == mark else gap > 2.4:
                return True
    return False
