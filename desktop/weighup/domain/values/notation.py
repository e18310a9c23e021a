"""Settling how one characteristic is written: its family of values, decimal mark and unit."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.cells import Cells
from weighup.domain.values.dates import show_date
from weighup.domain.values.forms import Form, Sort
from weighup.domain.values.looks import PLAIN, Look
from weighup.domain.values.units import (
    METRE,
    MINUTE,
    NO_UNIT,
    PERCENT,
    Unit,
    is_known,
    is_money,
    unit_named,
)
from weighup.domain.words import figure

NUMERIC = (Sort.NUMBER, Sort.RANGE)
YES_OR_NO = (Sort.YES, Sort.NO, Sort.TICK, Sort.CROSS)
_TOO_FAR_APART = 3.5  # a ratio of sizes beyond which numbers cannot share an unwritten unit


class Family(Enum):
    EMPTY = auto()
    NUMBERS = auto()
    YES_NO = auto()
    SIGNS = auto()
    OUT_OF = auto()
    DATES = auto()
    WORDS = auto()


class Notation(NamedTuple):
    family: Family
    mark: str = "."
    unit: Unit = NO_UNIT
    look: Look = PLAIN
    bare: float = 1.0  # a number written without a unit is this many of `unit`
    implied: Unit = NO_UNIT  # a shorter way of writing `unit`, as £ is of £ a month
    top: float = 5.0  # the 5 of 4/5
    month_first: bool = False
    ticks_only: bool = False  # then a blank means no
    cross_is_no: bool = False

    def show(self, value: float, digits: int = 12) -> str:
        """A value as the user would have typed it."""
        if self.family is Family.DATES:
            return show_date(value)
        if self.family is Family.YES_NO and value in (0, 1):
            return "yes" if value else "no"
        if self.family is Family.OUT_OF:
            return f"{figure(value, self.mark, digits)}/{self.top:g}"
        return self.show_amount(value, digits)

    def show_amount(self, amount: float, digits: int = 12) -> str:
        """A difference between two values."""
        if self.family is Family.DATES:
            return f"{amount:,.0f} day{'' if round(amount) == 1 else 's'}"
        amount = float(f"{amount:.{digits}g}") if abs(amount) < 10**digits else round(amount)
        has_pence = is_money(self.unit) and amount % 1
        return (self.look._replace(decimals=2) if has_pence else self.look).show_whole(
            amount, self.mark
        )


def settle(
    runs: Sequence[Cells], mark: str = ".", named_unit: str = "", family: Family | None = None
) -> Notation:
    """The notation of these cells. `mark` decides only what the cells themselves leave open."""
    counts: Counter[Form] = Counter()
    for cells in runs:
        counts.update(cells.counts)
    sorts: Counter[Sort] = Counter()
    for form, count in counts.items():
        sorts[form.sort] += count
    notation = Notation(family or _family(sorts, counts), proven_mark(counts) or mark)
    has_yes_or_no = (
        not family and notation.family is Family.NUMBERS and any(sorts[s] for s in YES_OR_NO)
    )
    if has_yes_or_no and np.isin(_numbers(runs, _of(counts, *NUMERIC)), (0, 1)).all():
        notation = notation._replace(family=Family.YES_NO)
    if notation.family is Family.YES_NO:
        ticks = sorts[Sort.TICK] + sorts[Sort.CROSS]
        others = sorts.total() - ticks - sorts[Sort.BLANK] - sorts[Sort.UNKNOWN]
        cross_is_no = bool(sorts[Sort.TICK] or (sorts[Sort.YES] and not sorts[Sort.NO]))
        only = bool(ticks) and not others and not (sorts[Sort.TICK] and sorts[Sort.CROSS])
        return notation._replace(ticks_only=only, cross_is_no=cross_is_no)
    if notation.family is Family.OUT_OF:
        tops, uses = np.unique(
            _numbers(runs, _of(counts, Sort.OUT_OF, Sort.STARS))[1], return_counts=True
        )
        return notation._replace(top=max(float(tops[uses.argmax()]), 1.0))
    if notation.family is Family.DATES:
        day_first, month_first = np.isnan(_numbers(runs, _of(counts, Sort.DATE))).sum(axis=1)
        return notation._replace(month_first=bool(month_first < day_first))
    if notation.family is Family.NUMBERS:
        return _with_unit(notation, runs, counts, named_unit)
    return notation


def proven_mark(counts: dict[Form, int]) -> str:
    """The decimal mark that most of the forms prove, if any does."""
    point, comma = (sum(n for form, n in counts.items() if form.mark == mark) for mark in ".,")
    return "" if point == comma else "." if point > comma else ","


def _family(sorts: Counter[Sort], counts: Counter[Form]) -> Family:
    numbers = sum(sorts[sort] for sort in NUMERIC)
    bare = sum(n for form, n in counts.items() if form.sort in NUMERIC and form.unit == NO_UNIT)
    yes_no, marked = sum(sorts[sort] for sort in YES_OR_NO), sorts[Sort.OUT_OF] + sorts[Sort.STARS]
    signs = sorts[Sort.SIGN] + sorts[Sort.LEVEL]
    # Each family is backed by the cells that it could read; the first wins a draw.
    backing = {
        Family.OUT_OF: marked and marked + bare,
        Family.SIGNS: signs and signs + sorts[Sort.DASH] + min(bare, signs + sorts[Sort.DASH]),
        Family.NUMBERS: numbers,
        Family.YES_NO: yes_no and yes_no + sorts[Sort.NONE],
        Family.DATES: sorts[Sort.DATE],
        Family.WORDS: sorts[Sort.WORD] + sorts[Sort.NONE],
    }
    family = max(backing, key=backing.__getitem__)
    return family if backing[family] else Family.EMPTY


def _of(counts: Counter[Form], *sorts: Sort) -> set[Form]:
    return {form for form in counts if form.sort in sorts}


def _numbers(runs: Sequence[Cells], forms: set[Form]) -> Floats:
    """The first and the second numbers, as two rows, of the cells that have these forms."""
    masks = [(cells, cells.having(forms)) for cells in runs]
    return np.hstack([[cells.first[mask], cells.second[mask]] for cells, mask in masks])


def _with_unit(
    notation: Notation, runs: Sequence[Cells], counts: Counter[Form], named_unit: str
) -> Notation:
    forms: dict[Unit, set[Form]] = {}
    for form in _of(counts, *NUMERIC):
        forms.setdefault(form.unit, set()).add(form)
    uses = {unit: sum(counts[form] for form in group) for unit, group in forms.items()}
    if not forms:
        return notation

    def sizes(unit: Unit) -> Floats:
        return np.asarray(np.abs(_numbers(runs, forms[unit])[0]))

    def comparable(one: Unit, other: Unit) -> bool:
        a, b = sizes(one), sizes(other)
        return bool(a.min() <= _TOO_FAR_APART * b.max() and b.min() <= _TOO_FAR_APART * a.max())

    unit = _main_unit(uses)
    named = unit_named(named_unit)
    implied = next(
        (u for u in uses if u.measure and unit.measure.startswith(f"{u.measure}/")), NO_UNIT
    )
    bare = named.size / unit.size if named_unit and named.measure == unit.measure else 1.0
    if unit == PERCENT and NO_UNIT in uses and sizes(NO_UNIT).max() > 1:
        bare = 0.01
    elif unit.measure in ("time", "length", "mass", "data") and NO_UNIT in uses and not named_unit:
        # 45 and 50 beside 1 h are not hours. Nor can we tell what they are.
        written = sum(uses.values()) - uses[NO_UNIT]
        if not comparable(unit, NO_UNIT):
            unit, bare = (NO_UNIT, 1.0) if uses[NO_UNIT] > written else (unit, np.nan)
    if implied != NO_UNIT and not comparable(unit, implied):
        unit, implied = (implied if uses[implied] >= uses[unit] else unit), NO_UNIT
    look = _main_look(forms[unit], counts, notation.mark)
    if unit == NO_UNIT and named_unit and len(uses) == 1:
        look = _in_named_unit(look, named_unit)
    return notation._replace(unit=unit, look=look, bare=bare, implied=implied)


def _main_unit(uses: dict[Unit, int]) -> Unit:
    """The most used unit of the most used measure; of equals, the smallest."""
    # Bare numbers take on a known unit, but outvote an odd one, which may be a slip of the finger.
    bare = uses.get(NO_UNIT, 0)
    units = sorted(u for u, n in uses.items() if u != NO_UNIT and (is_known(u) or n >= bare))
    if METRE in units and any(unit.measure == MINUTE.measure for unit in units):
        units.remove(METRE)  # beside hours, m is minutes

    def backing(unit: Unit) -> tuple[int, int]:
        kin = sum(
            n
            for other, n in uses.items()
            if other.measure in (unit.measure, unit.measure.partition("/")[0])
        )
        return kin, uses[unit]

    return max(units, key=backing, default=NO_UNIT)


def _main_look(forms: set[Form], counts: Counter[Form], mark: str) -> Look:
    looks = sorted(((counts[form], repr(form.look), form) for form in forms), key=lambda x: x[:2])
    look = looks[-1][2].look or PLAIN
    grouped = any(form.look and form.look.grouped and form.doubts[0] != mark for form in forms)
    return look._replace(
        grouped=grouped, decimals=look.decimals if (look.decimals or 0) < 3 else None
    )


def _in_named_unit(look: Look, named_unit: str) -> Look:
    if named_unit in "£$€":
        return look._replace(prefix=named_unit)
    return look._replace(suffix=named_unit if named_unit == "%" else f" {named_unit}")
