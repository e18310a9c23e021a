"""Each characteristic's kind, direction and ends, and so the points of its values."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Floats, extent
from weighup.domain.columns import Column
from weighup.domain.decision import Better, Kind
from weighup.domain.directions import guess_direction, names_a_year
from weighup.domain.memo import remembered
from weighup.domain.values.forms import Sort
from weighup.domain.values.notation import Family
from weighup.domain.values.units import NO_UNIT, unit_in_name

Ends = tuple[float, float]

ZERO_TO_ONE: Ends = (0, 1)
USUAL_SCALES: tuple[Ends, ...] = (
    ZERO_TO_ONE, (1, 5), (0, 5), (1, 10), (0, 10), (-1, 1), (-2, 2), (-3, 3), (-5, 5),
)  # fmt: skip
CLOSEST_ENDS = 0.1  # as a part of the largest value, so that £1 in £1,000 is not a full point
_SCALE_IN_NAME = re.compile(r"[(\[]\s*(?:([01])\s*(?:-|–|to)\s*|out of |/)(5|7|10|100)\s*[)\]]")


@dataclass(frozen=True)
class Scale:
    kind: Kind
    better: Better
    low: float
    high: float
    counts: bool = True  # false of a note, an empty row and one set aside
    fixed: tuple[bool, bool] = (True, True)  # whether the low and the high end stay put
    closest: float = CLOSEST_ENDS

    @property
    def worst(self) -> float:
        return self.low if self.better is Better.HIGHER else self.high

    @property
    def best(self) -> float:
        return self.high if self.better is Better.HIGHER else self.low

    def share(self, values: Floats) -> Floats:
        """How far values are from the worst end (0) to the best (1), with no clipping."""
        return (values - self.worst) / (self.best - self.worst)

    def around(self, least: float, most: float) -> "Scale":
        """This scale with its automatic ends set by values that run from `least` to `most`."""
        if all(self.fixed) or math.isnan(least):
            return self
        low, high = self.low if self.fixed[0] else least, self.high if self.fixed[1] else most
        span = max(high - low, self.closest * max(abs(low), abs(high))) or 1.0
        if self.fixed[0]:
            high = low + span
        elif self.fixed[1]:
            low = high - span
        elif span > high - low:
            low, high = (low + high - span) / 2, (low + high + span) / 2
        return replace(self, low=low, high=high)


class _Seen(NamedTuple):
    """What the rows in the running hold."""

    least: float
    most: float
    zeros_and_ones: bool


def scales_of(columns: Sequence[Column], running: Bools) -> list[Scale]:
    """Only rows in the running have a say, so one that is out changes nothing for the others."""
    rows = None if running.all() else np.packbits(running).tobytes()
    seen = [
        remembered(c.cells, "seen", (c.notation, rows), partial(_seen, c, running)) for c in columns
    ]
    shared = _shared_scale(columns, seen)
    signs = [s for c, s in zip(columns, seen, strict=True) if c.notation.family is Family.SIGNS]
    reach = max([1.0, *(abs(end) for s in signs for end in s[:2] if not math.isnan(end))])
    scales = [_scale(c, s, shared, (-reach, reach)) for c, s in zip(columns, seen, strict=True)]
    return [_sharing_zero(*pair, scales) for pair in zip(columns, scales, strict=True)]


def _sharing_zero(column: Column, scale: Scale, scales: Sequence[Scale]) -> Scale:
    """One 0/5 puts all the fifths on 0 to 5. If it moved its own alone, it could reorder others."""
    stated = column.characteristic
    if (
        scale.kind is not Kind.RATING
        or scale.low != 1
        or stated.worst
        or stated.best
        or _scale_in_name(column)
    ):
        return scale
    from_zero = any(
        s.counts and (s.kind, s.low, s.high) == (Kind.RATING, 0, scale.high) for s in scales
    )
    return replace(scale, low=0) if from_zero else scale


def points_scale(scales: Sequence[Scale]) -> Ends:
    """0 to 1, unless every characteristic is a rating on one other scale."""
    counted = [scale for scale in scales if scale.counts and scale.kind is not Kind.CHOICE]
    ends = {(scale.low, scale.high) if scale.kind is Kind.RATING else None for scale in counted}
    return (ends.pop() if len(ends) == 1 else None) or ZERO_TO_ONE


def usual_scale(least: float, most: float) -> Ends | None:
    return next(((a, b) for a, b in USUAL_SCALES if a <= least and most <= b), None)


def rating_scale(least: float, most: float) -> Ends:
    """The usual scale that holds these ratings or, failing that, a round one."""
    if math.isnan(least):
        return 1, 5
    if usual := usual_scale(least, most):
        return usual
    reach = max(abs(least), abs(most))
    power = 10 ** math.floor(math.log10(reach))
    top = next(step * power for step in (1, 2, 5, 10) if step * power >= reach)
    return -top if least < 0 else 0, top


def _seen(column: Column, running: Bools) -> _Seen:
    low, high, _ = column.values
    if not running.all():
        low, high = (low[running],) * 2 if high is low else (low[running], high[running])
    least, most = extent(low, high)
    binary = least >= 0 and most <= 1 and not ((low % 1 > 0) | (high > low)).any()
    return _Seen(least, most, binary)


def _is_bare(column: Column) -> bool:
    notation = column.notation
    return (
        notation.family is Family.NUMBERS
        and notation.unit == NO_UNIT
        and not unit_in_name(column.name)
    )


def _shared_scale(columns: Sequence[Column], seen: Sequence[_Seen]) -> Ends | None:
    """The scale that the table's bare numbers are ratings on, if they are."""
    numbers = [
        (column, s)
        for column, s in zip(columns, seen, strict=True)
        if column.notation.family is Family.NUMBERS
        and not (column.characteristic.aside or math.isnan(s.least) or _scale_in_name(column))
    ]
    stated = [s for column, s in numbers if column.characteristic.kind is Kind.RATING]
    open_ = [(column, s) for column, s in numbers if column.characteristic.kind is None]
    if stated and len(stated) + len(open_) == len(numbers):
        scale = rating_scale(min(s.least for s in stated), max(s.most for s in stated))
        if all(scale[0] <= s.least and s.most <= scale[1] for _, s in open_):
            return scale
    has_units = any(not _is_bare(column) for column, _ in open_)  # 3 km is on no rating scale
    if not numbers or has_units or all(s.zeros_and_ones for _, s in numbers):
        return None
    return usual_scale(min(s.least for _, s in numbers), max(s.most for _, s in numbers))


def _scale_in_name(column: Column) -> Ends | None:
    found = _SCALE_IN_NAME.search(column.name)
    return (int(found[1] or 1), int(found[2])) if found else None


def _kind(column: Column, seen: _Seen, shared: Ends | None) -> Kind:
    family = column.notation.family
    if family in (Family.SIGNS, Family.OUT_OF) or (_is_bare(column) and _scale_in_name(column)):
        return Kind.RATING
    if family in (Family.YES_NO, Family.WORDS):
        return Kind.YES_NO if family is Family.YES_NO else Kind.CHOICE
    if _is_bare(column) and shared:
        return Kind.RATING
    return Kind.YES_NO if _is_bare(column) and seen.zeros_and_ones else Kind.MEASUREMENT


def _rating_ends(column: Column, seen: _Seen, shared: Ends | None, signs: Ends) -> Ends:
    if column.notation.family is Family.SIGNS:
        return signs
    top = column.notation.top
    own = (1, top) if column.notation.family is Family.OUT_OF else _scale_in_name(column)
    if own:
        return 0 if seen.least < 1 or own[1] == 1 else own[0], own[1]
    return shared or rating_scale(seen.least, seen.most)


def _scale(column: Column, seen: _Seen, shared: Ends | None, signs: Ends) -> Scale:
    stated, family = column.characteristic, column.notation.family
    kind = stated.kind or _kind(column, seen, shared)
    if kind is Kind.CHOICE:
        has_points = any(share is not None for share in stated.words.values())
        return Scale(kind, Better.HIGHER, 0, 1, counts=has_points and not stated.aside)
    worst, best = (
        (np.nan,) * 2 if kind is Kind.YES_NO else map(column.typed, (stated.worst, stated.best))
    )
    better = stated.better or _direction(column, kind, worst, best)
    typed = (worst, best) if better is Better.HIGHER else (best, worst)
    low, high = sorted(typed) if worst != best and not math.isnan(worst + best) else typed
    if low == high:
        low = high = np.nan
    if kind is not Kind.MEASUREMENT:
        own = ZERO_TO_ONE if kind is Kind.YES_NO else _rating_ends(column, seen, shared, signs)
        low, high = own[0] if math.isnan(low) else low, own[1] if math.isnan(high) else high
        low, high = (low, high) if low < high else own
    is_time = family is Family.DATES or (
        names_a_year(column.name) and 1000 < seen.least <= seen.most < 2200
    )
    fixed = not math.isnan(low), not math.isnan(high)
    scale = Scale(kind, better, low, high, not stated.aside, fixed, 0 if is_time else CLOSEST_ENDS)
    scale = scale.around(seen.least, seen.most)
    if math.isnan(scale.low + scale.high):
        return replace(scale, low=0, high=1, counts=False)
    is_empty = all(form.sort is Sort.BLANK for form in column.cells.counts)
    return replace(scale, counts=False) if is_empty else scale


def _direction(column: Column, kind: Kind, worst: float, best: float) -> Better:
    if worst < best or worst > best:
        return Better.HIGHER if worst < best else Better.LOWER
    return guess_direction(column.name) if kind is Kind.MEASUREMENT else Better.HIGHER


def shares_of(column: Column, scale: Scale, values: Floats, unknown: float) -> Floats:
    """The shares of some of a column's values: its middles, or either end of its ranges."""
    shares = scale.share(values)
    if column.word_shares is not None:
        shares = np.where(np.isnan(shares), column.word_shares, shares)
    shares[np.isnan(shares)] = unknown
    return shares
