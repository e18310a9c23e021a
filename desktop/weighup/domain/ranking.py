"""Scores and ranks."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from weighup.domain import must_haves
from weighup.domain.arrays import Bools, Floats, Ints, Objects
from weighup.domain.characteristics import Kind
from weighup.domain.columns import Column, columns_of
from weighup.domain.decision import Decision, Method
from weighup.domain.edits import Edit, applied
from weighup.domain.errors import WeighupError
from weighup.domain.frames import frame_of
from weighup.domain.inferring import scales_of
from weighup.domain.learning.history import History, history_of
from weighup.domain.learning.models import Model, fitted
from weighup.domain.learning.resampling import Resampling
from weighup.domain.memo import remembered
from weighup.domain.scales import Ends, Scale, points_scale, shares_of
from weighup.domain.words import counted, figure, joined, magnitude, position_of, short

if TYPE_CHECKING:
    import pandas as pd

ROUNDING = 1e-10  # of the range of possible scores; what is closer than this is a tie
_DIGITS = 12  # of a score; any beyond are the noise of floating point


class Doubts(NamedTuple):
    """The unknown and ranged cells that count, each with its least and greatest share."""

    rows: Ints
    columns: Ints
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Ranking:
    """A candidate's merit is `base + worth @ shares`, and more merit is better.

    A share is how far a value is from its worst end (0) to its best (1). The score is the merit
    itself, or the outcome that a learned merit predicts.
    """

    decision: Decision
    method: Method
    columns: list[Column]
    past_columns: list[Column]
    checks: dict[int, must_haves.Check]
    running: Bools
    own_scales: list[Scale]  # as the candidates alone set them
    scales: list[Scale]
    points: Ends
    weights: Floats  # (characteristics,), 0 for one that does not count
    history: History | None
    model: Model | None  # None while the score is in points

    @property
    def names(self) -> Objects:
        return self.decision.candidates.names

    def name(self, row: int) -> str:
        """A name that fits in a sentence, which `Do it` does only in quotes."""
        name = short(self.names[row])
        return f"“{name}”" if self.decision.pros_and_cons else name

    def cell_name(self, row: int, column: int) -> str:
        """`Hill Rd’s Rent`."""
        return f"{self.name(row)}’s {short(self.columns[column].name)}"

    def who(self, rows: Ints, most: int) -> str:
        """Some candidates by name or, if there are more than `most`, by number."""
        if len(rows) > most:
            return counted(len(rows), "candidate")
        return joined([self.name(row) for row in rows])

    def row_named(self, name: str) -> int:
        if (row := position_of(name, self.names.tolist())) is None:
            raise WeighupError(f"No candidate is called “{name}”.")
        return row

    def after(self, edit: Edit) -> Ranking:
        """How things would stand, by the same method, if this edit were made."""
        return rank(applied(edit, self.decision), self.method)

    @cached_property
    def worth(self) -> Floats:
        """The merit that each characteristic adds from its worst end to its best."""
        return self.weights if self.model else self.weights * (self.points[1] - self.points[0])

    @cached_property
    def counted(self) -> list[int]:
        """The characteristics that make a difference to the merit."""
        return [n for n, worth in enumerate(self.worth) if worth]

    @cached_property
    def guessed(self) -> list[int]:
        """The measurements whose direction is no more than a guess from the name."""

        def is_guess(n: int, scale: Scale) -> bool:
            ends_tell = all(scale.fixed) and not self.model
            is_told = self.columns[n].characteristic.better or ends_tell
            return scale.counts and scale.kind is Kind.MEASUREMENT and not is_told

        return [n for n, scale in enumerate(self.scales) if is_guess(n, scale)]

    @cached_property
    def _reach(self) -> float:
        """How far the best possible merit is from the worst."""
        return float(np.abs(self.worth).sum())

    @property
    def base(self) -> float:
        return self.model.intercept if self.model else self.points[0] * float(self.weights.sum())

    @cached_property
    def tolerance(self) -> float:
        return ROUNDING * self._reach

    def column_shares(self, column: int) -> Floats:
        """One characteristic's shares; an unknown is at the middle."""
        source, scale = self.columns[column], self.scales[column]
        given = source.notation, scale, source.characteristic.words
        work_out = partial(shares_of, source, scale, source.values.middle, unknown=0.5)
        return remembered(source.cells, "shares", given, work_out)

    def shares(self, rows: Ints) -> Floats:
        """(rows, characteristics)."""
        shares = np.empty((len(self.columns), len(rows)))
        for column in range(len(self.columns)):
            np.take(self.column_shares(column), rows, out=shares[column])
        return shares.T

    def contributions(self, rows: Ints) -> Floats:
        """(rows, characteristics) weight times points."""
        return self.shares(rows) * self.worth + (0 if self.model else self.points[0] * self.weights)

    @cached_property
    def merit(self) -> Floats:
        merit = np.zeros(len(self.running))
        for column in self.counted:
            merit += self.worth[column] * self.column_shares(column)
        return merit + self.base

    @cached_property
    def scores(self) -> Floats:
        if self.model and self.history:
            return self.history.turned(self.model.outcomes(self.merit))
        decimals = _DIGITS - math.ceil(math.log10(self._reach or 1))
        return np.round(self.merit, min(decimals, 100)) + 0.0  # which turns -0.0 into 0.0

    @cached_property
    def _standing(self) -> tuple[Ints, Ints]:
        return _order_and_ranks(self.merit, self.running, self.tolerance)

    @property
    def order(self) -> Ints:
        """The candidates in the running, best first."""
        return self._standing[0]

    @property
    def ranks(self) -> Ints:
        """1 for the best, and 0 for a candidate that is out of the running."""
        return self._standing[1]

    @cached_property
    def everyone(self) -> Ints:
        """Best first, with those out of the running last."""
        out = np.flatnonzero(~self.running)
        return np.concatenate([self.order, out[np.argsort(-self.merit[out], kind="stable")]])

    @property
    def leader(self) -> int:
        return int(self.order[0])

    @property
    def runner_up(self) -> int:
        return int(self.order[1])

    @property
    def is_contest(self) -> bool:
        return len(self.order) > 1 and bool(self.worth.any())

    @cached_property
    def doubts(self) -> Doubts:
        none = Doubts(np.empty(0, int), np.empty(0, int), np.empty(0), np.empty(0))
        found = [none, *filter(None, map(self._doubts_in, self.counted))]
        return Doubts(*map(np.concatenate, zip(*found, strict=True)))

    def _doubts_in(self, n: int) -> Doubts | None:
        column, scale = self.columns[n], self.scales[n]
        low, high, _ = column.values
        if (low == high).all():
            return None
        one, other = shares_of(column, scale, low, 0), shares_of(column, scale, high, 1)
        rows = np.flatnonzero((one != other) & self.running)
        least, most = np.sort([one[rows], other[rows]], axis=0)
        return Doubts(rows, np.full(len(rows), n), least, most)

    def outcome_interval(self, row: int, by: Resampling) -> tuple[float, float] | None:
        """Where a learned score could lie, given how little history there is."""
        if not (self.model and self.history):
            return None
        shares = self.shares(np.array([row]))[:, self.history.columns]
        low, high = sorted(self.history.turned(np.hstack(self.model.outcome_intervals(shares, by))))
        return float(low), float(high)

    def why_out(self, row: int) -> str:
        """Why a candidate is out of the running; blank for one that is in."""
        if self.decision.candidates.aside[row]:
            return "set aside"
        failed = [self.columns[n] for n, check in self.checks.items() if check.fails[row]]
        return "; ".join(map(must_haves.rule_of, failed))

    def show(self, row: int, decimals: int = 2) -> str:
        """A candidate's score as it is shown."""
        score = float(self.scores[row])
        if self.model and self.history:
            return self.history.show(score, decimals + 1)
        return self.show_points(score, decimals)

    def show_points(self, points: float, decimals: int = 2) -> str:
        """To so many decimals, or more where all the weights are small."""
        smallness = max(0, -magnitude(self._reach or 1))
        return figure(round(points, decimals + smallness), self.decision.mark, _DIGITS)

    def better(self, column: int) -> str:
        """The direction in the user's words."""
        scale = self.scales[column]
        if scale.kind is Kind.YES_NO:
            return "yes" if scale.best else "no"
        return "" if scale.kind is Kind.CHOICE else scale.better

    def to_frame(self) -> pd.DataFrame:
        """By name, best first: `score` and `rank`, which is missing for one out of the running."""
        rows = self.everyone
        columns = {"score": self.scores[rows], "rank": self.ranks[rows]}
        frame = frame_of(columns, self.names[rows], "name")
        if not self.running.all():
            frame["rank"] = frame["rank"].astype("Int64").mask(frame["rank"] == 0)
        return frame


def _order_and_ranks(merit: Floats, running: Bools, tolerance: float) -> tuple[Ints, Ints]:
    rows = np.flatnonzero(running)
    rows = rows[np.argsort(-merit[rows])]
    steps_down = -np.diff(merit[rows], prepend=np.inf) > tolerance
    places = np.maximum.accumulate(np.where(steps_down, np.arange(1, len(rows) + 1), 0))
    ranks = np.zeros(len(running), dtype=int)
    ranks[rows] = places
    if not steps_down.all():  # tied candidates keep the table's order
        rows = np.sort(places * len(ranks) + rows) % len(ranks)
    return rows, ranks


def rank(decision: Decision, method: str | None = None) -> Ranking:
    """Score the candidates by `method`, or by the decision's own choice, or by the default."""
    columns, past_columns = columns_of(decision)
    checks = {n: check for n, column in enumerate(columns) if (check := must_haves.check(column))}
    running = ~decision.candidates.aside
    for check in checks.values():
        running &= ~check.fails
    scales = own_scales = scales_of(columns, running if running.any() else ~running)
    history = history_of(decision, past_columns, own_scales) if len(decision.history) else None

    default = Method.BLEND if history and len(history.cases) else Method.OWN
    chosen = Method(method) if method else decision.method or default
    model, weights = None, _stated_weights(decision, scales, chosen)
    if chosen.learns and history and history.cases.teach:
        model, scales = fitted(history.cases, chosen), history.scales_for(own_scales)
        weights = np.zeros(len(columns))
        weights[history.columns] = model.weights

    return Ranking(
        decision=decision,
        method=chosen,
        columns=columns,
        past_columns=past_columns,
        checks=checks,
        running=running,
        own_scales=own_scales,
        scales=scales,
        points=decision.points or points_scale(scales),
        weights=weights,
        history=history,
        model=model,
    )


def _stated_weights(decision: Decision, scales: list[Scale], method: Method) -> Floats:
    pairs = zip(decision.characteristics, scales, strict=True)
    weights = np.array([stated.weight if scale.counts else 0 for stated, scale in pairs], float)
    return np.sign(weights) if method is Method.UNIT else weights
