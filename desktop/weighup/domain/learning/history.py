"""A decision's history as cases to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from weighup.domain.arrays import Bools, Floats, extent
from weighup.domain.characteristics import Better
from weighup.domain.columns import Column
from weighup.domain.decision import Decision
from weighup.domain.inferring import scales_of
from weighup.domain.learning.cases import Cases, is_yes_no
from weighup.domain.memo import remembered
from weighup.domain.scales import Scale
from weighup.domain.values.notation import Family, Notation
from weighup.domain.words import localised, percent

_USUAL_DIGITS = 3


@dataclass(frozen=True)
class History:
    """The cases are turned so that more is better throughout, the outcome included.

    Features are shares of the way from each worst end to the best, on the history's own ends.
    """

    cases: Cases
    columns: list[int]  # which characteristics the cases' columns are
    scales: list[Scale]  # of every characteristic
    outcome: Notation
    better: Better
    left_out: int  # cases with no outcome

    @property
    def sign(self) -> int:
        """What turns an outcome into something of which more is better."""
        return 1 if self.better is Better.HIGHER else -1

    def turned(self, outcomes: Floats) -> Floats:
        """From the user's outcomes to the cases', or back again."""
        return _turned(outcomes, self.better, self.cases.yes_no)

    def show(self, outcome: float, digits: int = _USUAL_DIGITS) -> str:
        """A predicted outcome as the user writes outcomes; for yes or no, as a chance."""
        if self.cases.yes_no:
            decimals = max(digits - _USUAL_DIGITS, 0)
            text = f"{outcome:.{decimals}%}" if decimals else percent(outcome)
            return localised(text, self.outcome.mark)
        return self.outcome.show(outcome, digits)

    def scales_for(self, own: Sequence[Scale]) -> list[Scale]:
        """The scales to score candidates on, given those that the candidates would have alone.

        Where the history never varies it has no say on the distance between the ends.
        """
        scales = [replace(scale, counts=False) for scale in own]
        for column, (least, most) in zip(self.columns, self.cases.extents, strict=True):
            scale = self.scales[column]
            if not scale.counts:
                scale = own[column]
            elif not any(scale.fixed) and least == most and own[column].counts:
                scale = _as_wide_as(own[column], scale)
            scales[column] = replace(scale, counts=True)
        return scales


def _as_wide_as(model: Scale, scale: Scale) -> Scale:
    """`scale` about its own middle, with its ends as far apart as those of `model`."""
    middle = (scale.low + scale.high) / 2
    reach = (model.high - model.low) / 2
    return replace(scale, low=middle - reach, high=middle + reach)


def history_of(decision: Decision, past: Sequence[Column], own: Sequence[Scale]) -> History:
    """The history in the `past` columns, of which the last is the outcome.

    `own` are the candidates' scales. They say only which characteristics are in use, so that
    editing a candidate gives the very same history again, with all that was fitted to it.
    """
    in_use = [scale.counts for scale in own]
    given = decision.columns, [column.notation for column in past], in_use
    return remembered(decision.history, "history", given, lambda: _history(decision, past, in_use))


def _history(decision: Decision, past: Sequence[Column], in_use: Sequence[bool]) -> History:
    *columns, outcome = past
    outcomes = _outcomes(outcome)
    used = ~decision.history.aside & ~np.isnan(outcomes)
    scales = scales_of(columns, used)
    weights = np.array([each.weight for each in decision.characteristics], dtype=float)
    kept = [n for n, scale in enumerate(scales) if weights[n] and (scale.counts or in_use[n])]
    yes_no = outcome.notation.family is Family.YES_NO or is_yes_no(outcomes[used])
    better = decision.outcome.better or Better.HIGHER
    cases = Cases(
        values=_side_by_side([(columns[n], scales[n]) for n in kept], used),
        outcomes=_turned(outcomes[used], better, yes_no),
        stated=weights[kept],
        names=tuple(columns[n].name for n in kept),
        yes_no=yes_no,
        to_features=partial(_shares, [scales[n] for n in kept]),
    )
    left_out = int((~decision.history.aside & ~used).sum())
    return History(cases, kept, scales, outcome.notation, better, left_out)


def _outcomes(outcome: Column) -> Floats:
    """(cases,), NaN where there is none. Words count as the points that the user gave them."""
    if outcome.word_shares is not None and outcome.notation.family is Family.WORDS:
        return outcome.word_shares
    return outcome.values.middle


def _turned(outcomes: Floats, better: Better, yes_no: bool) -> Floats:
    return outcomes if better is Better.HIGHER else float(yes_no) - outcomes


def _side_by_side(columns: Sequence[tuple[Column, Scale]], used: Bools) -> Floats:
    """(cases used, columns), laid out by column, as that is how they are scaled."""
    values = np.empty((int(used.sum()), len(columns)), order="F")
    for position, (column, scale) in enumerate(columns):
        values[:, position] = _values(column, scale)[used]
    return values


def _values(column: Column, scale: Scale) -> Floats:
    """A word that has been given points stands for the value that would earn them."""
    values = column.values.middle
    if column.word_shares is None:
        return values
    of_words = scale.worst + column.word_shares * (scale.best - scale.worst)
    return np.where(np.isnan(values), of_words, values)


def _shares(scales: Sequence[Scale], seen: Floats, values: Floats) -> Floats:
    """(rows, columns) values as shares, on ends from the cases `seen`. A gap is at the middle."""
    shares = np.empty_like(values)
    for n, scale in enumerate(scales):
        shares[:, n] = scale.around(*extent(seen[:, n], seen[:, n])).share(values[:, n])
    return np.nan_to_num(shares, nan=0.5, copy=False)
