"""Help me choose: either-or questions that narrow down the weights until the winner is settled.

A sample of plausible weights is reweighted by each answer, allowing for slips.
"""

from dataclasses import dataclass

import numpy as np

from weighup.domain.advice.asking import SLIPS, Question, best_question, shares_of
from weighup.domain.arrays import Floats, Ints, ratio
from weighup.domain.decision import (
    Answer,
    Better,
    Decision,
    Gain,
    Kind,
    Method,
    Reply,
    Side,
    Sureness,
)
from weighup.domain.edits import Edit, Restate, Set, Together, applied
from weighup.domain.errors import WeighupError
from weighup.domain.ranking import Ranking, rank
from weighup.domain.simulation.priorities import stated_weights
from weighup.domain.values.notation import Family
from weighup.domain.words import short

SETTLED = 0.97
_ABOUT_EQUAL = 0.2  # the relative difference that still feels equal
_POOL = 1_200_000  # numbers in the sample
_WORKING = 3000  # draws from it, on which questions are compared
_MOST_CONTENDERS = 1000


@dataclass(frozen=True)
class Interview:
    """Where the questions have got to."""

    ranking: Ranking
    favourite: int
    chances: dict[int, float]  # of the likeliest winners, given the answers
    weights: Floats  # the mean of those that fit the answers and, once settled, favour the winner
    question: Question | None  # None once there is nothing useful left to ask

    def reply(self, reply: str) -> Decision:
        """The decision with this question answered."""
        if not self.question:
            raise WeighupError("There is no question left to answer.")
        decision = self.ranking.decision
        return applied(self.question.answered(decision, Reply(reply)), decision)

    def adopted(self) -> Decision:
        return applied(self.adopt(), self.ranking.decision)

    def adopt(self) -> Edit:
        """The weights now carry the answers, which would otherwise count twice."""
        counted = np.flatnonzero(self.ranking.worth)
        weights = [
            Restate(int(n), {"weight": float(f"{w:.3g}")})
            for n, w in zip(counted, self.weights, strict=True)
        ]
        sureness = Sureness.ROUGH if self.chances[self.favourite] >= SETTLED else Sureness.GUESS
        method = Method.OWN if len(self.ranking.decision.history) else None
        return Together([*weights, Set({"answers": (), "sureness": sureness, "method": method})])

    def describe(self, side: Side) -> str:
        """`£130 less Rent and 15 min less Commute`."""
        return " and ".join(map(self._describe, side))

    def _describe(self, gain: Gain) -> str:
        n = self.ranking.decision.find(gain.characteristic)
        column, scale, name = (
            self.ranking.columns[n],
            self.ranking.scales[n],
            short(gain.characteristic),
        )
        up = scale.better is Better.HIGHER
        if scale.kind is Kind.YES_NO:
            return f"{name}: {'yes instead of no' if up else 'no instead of yes'}"
        if scale.kind is Kind.CHOICE:
            words = sorted(
                (s, column.words.written.get(w, w))
                for w, s in column.characteristic.words.items()
                if s is not None
            )
            return f"{name}: {short(words[-1][1])} instead of {short(words[0][1])}"
        if scale.kind is Kind.RATING:
            better = scale.worst + gain.amount * (1 if up else -1)
            return (
                f"{name}: {column.notation.show(better)} instead of "
                f"{column.notation.show(scale.worst)}"
            )
        ways = ("earlier", "later") if column.notation.family is Family.DATES else ("less", "more")
        return f"{column.notation.show_amount(gain.amount)} {ways[up]} {name}"

    def wording(self) -> str:
        return (
            f"{self.describe(self.question.first)}, or {self.describe(self.question.second)}?"
            if self.question
            else ""
        )


def interview(decision: Decision, seed: int = 0) -> Interview | None:
    """None where there is no contest."""
    ranking = rank(decision, Method.OWN)
    if not ranking.is_contest:
        return None
    rng, counted = np.random.default_rng(seed), ranking.counted
    pool = stated_weights(
        ranking.weights[counted], Sureness.GUESS, rng, _POOL // max(len(counted), 8)
    )
    fit = np.ones(pool.shape[1])
    for answer in decision.answers:
        fit *= _likelihood(ranking, answer, pool)
        fit /= fit.max()
    evenly = (np.arange(_WORKING) + 0.5) / _WORKING * fit.sum()
    sample = pool[:, np.searchsorted(np.cumsum(fit), evenly)]
    rows, winners = np.unique(_winners(ranking, sample), return_inverse=True)
    chances = np.bincount(winners) / _WORKING
    likeliest = np.argsort(-chances, kind="stable")
    is_settled = chances.max() >= SETTLED
    return Interview(
        ranking,
        int(rows[likeliest[0]]),
        {int(rows[n]): float(chances[n]) for n in likeliest[:5]},
        (sample[:, winners == likeliest[0]] if is_settled else sample).mean(axis=1, dtype=float),
        None
        if is_settled
        else best_question(ranking, sample, np.minimum(np.argsort(likeliest), 15)[winners]),
    )


def _winners(ranking: Ranking, sample: Floats) -> Ints:
    counted, rows = ranking.counted, ranking.order
    if len(rows) > _MOST_CONTENDERS:
        merit = sum(
            w * ranking.column_shares(n) for n, w in zip(counted, sample.mean(axis=1), strict=True)
        )
        rows = rows[
            np.sort(np.argpartition(-np.asarray(merit)[rows], _MOST_CONTENDERS)[:_MOST_CONTENDERS])
        ]
    winners: Ints = rows[(sample.T @ ranking.shares(rows)[:, counted].T).argmax(axis=1)]
    return winners


def _likelihood(ranking: Ranking, answer: Answer, pool: Floats) -> Floats:
    first, second = (shares_of(ranking, side) @ pool for side in (answer.first, answer.second))
    if answer.reply is Reply.SKIP or np.isnan(first[0] + second[0]):
        return np.ones(1)
    if answer.reply is Reply.EQUAL:
        return SLIPS + np.exp(-((ratio(first - second, first + second) / _ABOUT_EQUAL) ** 2))
    return np.where((first > second) == (answer.reply is Reply.FIRST), 1 - SLIPS, SLIPS)
