"""A decision's history as cases to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from weighup.domain.arrays import Floats, extent
from weighup.domain.columns import Column
from weighup.domain.decision import Better, Decision
from weighup.domain.inferring import scales_of
from weighup.domain.learning.cases import Cases
from weighup.domain.memo import remembered
from weighup.domain.scales import Scale
from weighup.domain.values.notation import Family, Notation
from weighup.domain.words import localised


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

    def show(self, outcome: float, digits: int = 3) -> str:
        if self.cases.yes_no:
            return localised(f"{outcome:.{max(digits - 3, 0)}%}", self.outcome.mark)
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
                middle, reach = (
                    (scale.low + scale.high) / 2,
                    (own[column].high - own[column].low) / 2,
                )
                scale = replace(scale, low=middle - reach, high=middle + reach)
            scales[column] = replace(scale, counts=True)
        return scales


def history_of(decision: Decision, past: Sequence[Column], own: Sequence[Scale]) -> History:
    """`own` are the candidates' scales, which say only which characteristics are in use."""
    in_use = [scale.counts for scale in own]
    given = decision.columns, [column.notation for column in past], in_use
    return remembered(decision.history, "history", given, lambda: _history(decision, past, in_use))


def _history(decision: Decision, past: Sequence[Column], in_use: Sequence[bool]) -> History:
    *columns, outcome = past
    outcomes = outcome.values.middle
    if outcome.word_shares is not None and outcome.notation.family is Family.WORDS:
        outcomes = outcome.word_shares
    used = ~decision.history.aside & ~np.isnan(outcomes)
    scales = scales_of(columns, used)
    kept = [
        n
        for n, c in enumerate(decision.characteristics)
        if c.weight and (scales[n].counts or in_use[n])
    ]
    values = np.empty((int(used.sum()), len(kept)), order="F")
    for position, n in enumerate(kept):
        values[:, position] = _values(columns[n], scales[n])[used]
    yes_no = outcome.notation.family is Family.YES_NO or set(np.unique(outcomes[used])) == {0, 1}
    better = decision.outcome.better or Better.HIGHER
    cases = Cases(
        values,
        _turned(outcomes[used], better, yes_no),
        np.array([decision.characteristics[n].weight for n in kept], dtype=float),
        tuple(columns[n].name for n in kept),
        yes_no,
        partial(_shares, [scales[n] for n in kept]),
    )
    left_out = int((~decision.history.aside & ~used).sum())
    return History(cases, kept, scales, outcome.notation, better, left_out)


def _turned(outcomes: Floats, better: Better, yes_no: bool) -> Floats:
    return outcomes if better is Better.HIGHER else float(yes_no) - outcomes


def _values(column: Column, scale: Scale) -> Floats:
    values = column.values.middle
    if column.word_shares is None:
        return values
    return np.where(
        np.isnan(values), scale.worst + column.word_shares * (scale.best - scale.worst), values
    )


def _shares(scales: Sequence[Scale], seen: Floats, values: Floats) -> Floats:
    shares = np.empty_like(values)
    for n, scale in enumerate(scales):
        shares[:, n] = scale.around(*extent(seen[:, n], seen[:, n])).share(values[:, n])
    return np.nan_to_num(shares, nan=0.5, copy=False)
