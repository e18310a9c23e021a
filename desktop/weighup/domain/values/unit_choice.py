"""Choosing the one unit in which a characteristic's numbers are compared, and their look."""

from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.census import Census
from weighup.domain.values.forms import Form
from weighup.domain.values.looks import PLAIN, Look
from weighup.domain.values.units import METRE, MINUTE, NO_UNIT, PERCENT, Unit, is_known, unit_named

_TOO_FAR_APART = 3.5  # a ratio of sizes beyond which numbers cannot share an unwritten unit
_MIXED_MEASURES = ("time", "length", "mass", "data")  # whose units people mix in one column
_MOST_FIXED_DECIMALS = 2  # more than this is precision, not a style to show other numbers in


class UnitChoice(NamedTuple):
    """The fields of `Notation` that have these names."""

    unit: Unit
    look: Look
    bare: float
    implied: Unit


class _Usage:
    """Which units the numbers are written in, how often, and at what sizes."""

    def __init__(self, census: Census, forms: set[Form]) -> None:
        self._census = census
        self.forms: dict[Unit, set[Form]] = {}
        self.uses: dict[Unit, int] = {}
        for form in forms:
            self.forms.setdefault(form.unit, set()).add(form)
            self.uses[form.unit] = self.uses.get(form.unit, 0) + census.forms[form]

    def sizes(self, unit: Unit) -> Floats:
        values, _ = self._census.numbers(self.forms[unit])
        sizes: Floats = np.abs(values)
        return sizes

    def are_comparable(self, one: Unit, other: Unit) -> bool:
        """Whether the numbers written in the two units are of about the same size."""
        a, b = self.sizes(one), self.sizes(other)
        return bool(a.min() <= _TOO_FAR_APART * b.max() and b.min() <= _TOO_FAR_APART * a.max())


def choose_unit(census: Census, forms: set[Form], mark: str, named_unit: str) -> UnitChoice:
    """For the cells that have these numeric forms. `named_unit` is the heading's, if any."""
    usage = _Usage(census, forms)
    main = _main_unit(usage.uses)
    named = unit_named(named_unit)
    if named_unit and NO_UNIT in usage.uses and named != main and named.measure == main.measure:
        # 512 and 1 TB under “Storage (GB)” are spoken of in GB.
        look = _in_named_unit(_main_look(census, usage.forms[NO_UNIT], mark), named_unit)
        return UnitChoice(named, look, 1.0, NO_UNIT)
    unit, bare = _place_bare_numbers(usage, main, named_unit)
    implied = _short_form_of(main, usage.uses)
    if implied != NO_UNIT and not usage.are_comparable(unit, implied):
        # £1,250 beside £280 a week is no weekly rent. The commoner of the two stays.
        if usage.uses[implied] >= usage.uses[unit]:
            unit = implied
        implied = NO_UNIT
    look = _main_look(census, usage.forms[unit], mark)
    if named_unit and set(usage.uses) == {NO_UNIT}:
        look = _in_named_unit(look, named_unit)
    return UnitChoice(unit, look, bare, implied)


def _main_unit(uses: dict[Unit, int]) -> Unit:
    """The most used unit of the most used measure; of equals, the smallest."""
    # Bare numbers take on a known unit, but outvote an odd one, which may be a slip of the finger.
    bare = uses.get(NO_UNIT, 0)
    units = sorted(unit for unit in uses.keys() - {NO_UNIT} if is_known(unit) or uses[unit] >= bare)
    if METRE in units and any(unit.measure == MINUTE.measure for unit in units):
        units.remove(METRE)  # beside hours, m is minutes

    def backing(unit: Unit) -> tuple[int, int]:
        kin = unit.measure, unit.amount
        return sum(count for other, count in uses.items() if other.measure in kin), uses[unit]

    return max(units, key=backing, default=NO_UNIT)


def _place_bare_numbers(usage: _Usage, unit: Unit, named_unit: str) -> tuple[Unit, float]:
    """The unit to keep, and how many of it a number with no unit is; NaN if nobody can tell."""
    bare_uses = usage.uses.get(NO_UNIT, 0)
    if unit == PERCENT and bare_uses and usage.sizes(NO_UNIT).max() > 1:
        return unit, 0.01  # 30 beside 45% is 30%
    if named_unit:
        named = unit_named(named_unit)
        return unit, (named.size / unit.size if named.measure == unit.measure else 1.0)
    if unit.measure in _MIXED_MEASURES and bare_uses and not usage.are_comparable(unit, NO_UNIT):
        # 45 and 50 beside 1 h are not hours. Nor can we tell what they are, so the majority stays.
        most_are_bare = 2 * bare_uses > sum(usage.uses.values())
        return (NO_UNIT, 1.0) if most_are_bare else (unit, np.nan)
    return unit, 1.0


def _short_form_of(unit: Unit, uses: dict[Unit, int]) -> Unit:
    """The £ that is in use beside £ a month."""
    for each in uses:
        if each.measure and unit.measure.startswith(f"{each.measure}/"):
            return each
    return NO_UNIT


def _main_look(census: Census, forms: set[Form], mark: str) -> Look:
    """The commonest look, with thousands grouped if any cell groups them."""
    commonest = max(forms, key=lambda form: (census.forms[form], repr(form.look)))
    look = commonest.look or PLAIN
    if (look.decimals or 0) > _MOST_FIXED_DECIMALS:
        look = look._replace(decimals=None)
    grouped = any(form.look and form.look.grouped and form.doubts[0] != mark for form in forms)
    return look._replace(grouped=grouped)


def _in_named_unit(look: Look, named_unit: str) -> Look:
    if named_unit in "£$€":
        return look._replace(prefix=named_unit)
    return look._replace(suffix=named_unit if named_unit == "%" else f" {named_unit}")
