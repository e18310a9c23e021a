"""Settling how one characteristic is written: its family of values, decimal mark and unit."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from weighup.domain.values.cells import Cells
from weighup.domain.values.census import Census
from weighup.domain.values.dates import show_date
from weighup.domain.values.forms import Form, Sort
from weighup.domain.values.looks import PLAIN, Look
from weighup.domain.values.unit_choice import choose_unit
from weighup.domain.values.units import NO_UNIT, Unit, is_money
from weighup.domain.words import figure

NUMERIC = (Sort.NUMBER, Sort.RANGE)
YES_OR_NO = (Sort.YES, Sort.NO, Sort.TICK, Sort.CROSS)
MARKED = (Sort.OUT_OF, Sort.STARS)  # ratings that name their own top


class Family(Enum):
    """What a characteristic's cells hold, taken together."""

    EMPTY = auto()
    NUMBERS = auto()
    YES_NO = auto()
    SIGNS = auto()
    OUT_OF = auto()
    DATES = auto()
    WORDS = auto()


class Notation(NamedTuple):
    """All that is needed to turn one characteristic's cells into numbers, and back."""

    family: Family
    mark: str = "."  # the decimal mark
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
        # Digits are rounded away only after the decimal mark.
        amount = float(f"{amount:.{digits}g}") if abs(amount) < 10**digits else round(amount)
        has_pence = is_money(self.unit) and amount % 1
        look = self.look._replace(decimals=2) if has_pence else self.look
        return look.show_whole(amount, self.mark)


def settle(
    runs: Sequence[Cells], mark: str = ".", named_unit: str = "", family: Family | None = None
) -> Notation:
    """The notation of these cells. `mark` decides only what the cells themselves leave open."""
    census = Census(runs)
    notation = Notation(family or _family(census), proven_mark(census.forms) or mark)
    match notation.family:
        case Family.YES_NO:
            return notation._replace(
                ticks_only=_has_only_ticks(census), cross_is_no=_cross_is_no(census)
            )
        case Family.OUT_OF:
            return notation._replace(top=_commonest_top(census))
        case Family.DATES:
            return notation._replace(month_first=_is_month_first(census))
        case Family.NUMBERS if forms := census.forms_of(*NUMERIC):
            choice = choose_unit(census, forms, notation.mark, named_unit)
            return notation._replace(**choice._asdict())
    return notation


def proven_mark(counts: dict[Form, int]) -> str:
    """The decimal mark that most of the forms prove, if any does."""
    point, comma = (sum(n for form, n in counts.items() if form.mark == mark) for mark in ".,")
    if point == comma:
        return ""
    return "." if point > comma else ","


def _family(census: Census) -> Family:
    backing = _backing(census)
    family = max(backing, key=backing.__getitem__)
    if not backing[family]:
        return Family.EMPTY
    if family is Family.NUMBERS and census.count(*YES_OR_NO) and _has_only_ones_and_zeros(census):
        return Family.YES_NO
    return family


def _backing(census: Census) -> dict[Family, int]:
    """How many cells each family could read, if any cell is its own. The first wins a draw."""
    bare = sum(census.forms[form] for form in census.forms_of(*NUMERIC) if form.unit == NO_UNIT)
    marked = census.count(*MARKED)
    yes_no = census.count(*YES_OR_NO)
    has_signs = census.count(Sort.SIGN, Sort.LEVEL) > 0
    signs = census.count(Sort.SIGN, Sort.LEVEL, Sort.DASH)
    return {
        Family.OUT_OF: marked + bare if marked else 0,
        Family.SIGNS: signs + min(bare, signs) if has_signs else 0,
        Family.NUMBERS: census.count(*NUMERIC),
        Family.YES_NO: yes_no + census.count(Sort.NONE) if yes_no else 0,
        Family.DATES: census.count(Sort.DATE),
        Family.WORDS: census.count(Sort.WORD, Sort.NONE),
    }


def _has_only_ones_and_zeros(census: Census) -> bool:
    return bool(np.isin(census.numbers(census.forms_of(*NUMERIC)), (0, 1)).all())


def _has_only_ticks(census: Census) -> bool:
    """Whether every answer is a ✓, or every answer is an x."""
    answers = {form.sort for form in census.forms} - {Sort.BLANK, Sort.UNKNOWN}
    return answers in ({Sort.TICK}, {Sort.CROSS})


def _cross_is_no(census: Census) -> bool:
    """An x means no beside real ticks, and beside yeses that have no other opposite."""
    return bool(census.count(Sort.TICK) or (census.count(Sort.YES) and not census.count(Sort.NO)))


def _commonest_top(census: Census) -> float:
    _, written = census.numbers(census.forms_of(*MARKED))
    tops, uses = np.unique(written, return_counts=True)
    return max(float(tops[uses.argmax()]), 1.0)


def _is_month_first(census: Census) -> bool:
    """Whether fewer dates are impossible with the month first than with the day first."""
    day_first, month_first = census.numbers(census.forms_of(Sort.DATE))
    return bool(np.isnan(month_first).sum() < np.isnan(day_first).sum())
