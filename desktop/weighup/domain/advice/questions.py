"""Help me choose: either-or questions that narrow down the weights until the winner is settled.

A sample of plausible weights is reweighted by each answer, allowing for slips. The next question
is the one whose answer would say most about who wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints, ratio
from weighup.domain.decision import Answer, Better, Decision, Kind, Method, Reply, Side, Sureness
from weighup.domain.edits import Edit, Restate, Set, Together
from weighup.domain.ranking import Ranking, rank
from weighup.domain.simulation.priorities import stated_weights
from weighup.domain.values.notation import Family
from weighup.domain.values.reading import convert
from weighup.domain.words import short

SLIPS = 0.08  # the share of answers that are taken to be mistakes
SETTLED = 0.97
_ABOUT_EQUAL = 0.2  # the relative difference that still feels equal
_POOL = 1_200_000  # numbers in the sample
_WORKING = 3000  # draws from it, on which questions are compared
_MOST_ASKED_ABOUT = 10
_MOST_CONTENDERS = 1000
_SHARES = (1, 0.75, 0.55, 0.4, 0.3, 0.2, 0.12)


class Question(NamedTuple):
    first: Side
    second: Side

    def answered(self, decision: Decision, reply: Reply) -> Edit:
        return Set({"answers": (*decision.answers, Answer(*self, reply))})


@dataclass(frozen=True)
class Interview:
    """Where the questions have got to."""

    ranking: Ranking
    favourite: int
    chances: dict[int, float]  # of the likeliest winners, given the answers
    weights: Floats  # typical of those that fit the answers and under which the favourite wins
    question: Question | None  # None once there is nothing useful left to ask

    def adopt(self) -> Edit:
        """The weights now carry the answers, which would otherwise count twice."""
        counted = np.flatnonzero(self.ranking.worth)
        weights = [
            Restate(int(n), {"weight": float(f"{w:.3g}")})
            for n, w in zip(counted, self.weights, strict=True)
        ]
        method = Method.OWN if len(self.ranking.decision.history) else None
        return Together(
            [*weights, Set({"answers": (), "sureness": Sureness.ROUGH, "method": method})]
        )

    def describe(self, side: Side) -> str:
        """`£130 less Rent`."""
        n = self.ranking.decision.find(side.characteristic)
        column, scale, name = (
            self.ranking.columns[n],
            self.ranking.scales[n],
            short(side.characteristic),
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
            better = scale.worst + side.amount * (1 if up else -1)
            return (
                f"{name}: {column.notation.show(better)} instead of "
                f"{column.notation.show(scale.worst)}"
            )
        ways = ("earlier", "later") if column.notation.family is Family.DATES else ("less", "more")
        return f"{column.notation.show_amount(side.amount)} {ways[up]} {name}"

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
    rng, counted = np.random.default_rng(seed), np.flatnonzero(ranking.worth)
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
        sample[:, winners == likeliest[0]].mean(axis=1, dtype=float),
        None
        if is_settled
        else _best_question(ranking, sample, np.minimum(np.argsort(likeliest), 15)[winners]),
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


def _worth(ranking: Ranking, side: Side, pool: Floats) -> Floats | None:
    """What one side of a question is worth in each draw; None if it no longer applies."""
    for position, n in enumerate(ranking.counted):
        column, scale = ranking.columns[n], ranking.scales[n]
        if column.name == side.characteristic:
            share = side.amount * convert(side.unit, column.notation) / (scale.high - scale.low)
            return None if np.isnan(share) else pool[position] * np.float32(share)
    return None


def _likelihood(ranking: Ranking, answer: Answer, pool: Floats) -> Floats | float:
    first, second = _worth(ranking, answer.first, pool), _worth(ranking, answer.second, pool)
    if first is None or second is None or answer.reply is Reply.SKIP:
        return 1.0
    if answer.reply is Reply.EQUAL:
        return SLIPS + np.exp(-((ratio(first - second, first + second) / _ABOUT_EQUAL) ** 2))
    return np.asarray(SLIPS + (1 - 2 * SLIPS) * ((first > second) == (answer.reply is Reply.FIRST)))


def _sides(ranking: Ranking, n: int) -> list[Side]:
    """Round amounts of one characteristic, the largest first."""
    column, scale = ranking.columns[n], ranking.scales[n]
    span = scale.high - scale.low
    amounts = {float(f"{span * share:.2g}") for share in _SHARES}
    if scale.kind is Kind.CHOICE:
        amounts = {
            float(np.ptp([s for s in column.characteristic.words.values() if s is not None]))
        }
    elif scale.kind is Kind.YES_NO or (
        span >= 2 and not (np.nan_to_num(column.values.low) % 1).any()
    ):
        amounts = {float(max(1, round(amount))) for amount in amounts}
    return [
        Side(column.name, amount, column.notation.unit)
        for amount in sorted(amounts, reverse=True)
        if amount
    ]


def _questions(ranking: Ranking, columns: Ints) -> Iterator[Question]:
    sides = [found for n in sorted(columns) if (found := _sides(ranking, n))]
    for position, firsts in enumerate(sides):
        for seconds in sides[position + 1 :]:
            yield from (Question(first, seconds[0]) for first in firsts)
            yield from (Question(firsts[0], second) for second in seconds[1:])


def _best_question(ranking: Ranking, sample: Floats, winners: Ints) -> Question | None:
    wins = np.eye(winners.max() + 1, dtype=np.float32)[winners]
    shifts = sample @ wins - np.outer(sample.mean(axis=1), wins.sum(axis=0))
    telling = np.flatnonzero(ranking.worth)[
        np.argsort(-np.abs(shifts).sum(axis=1))[:_MOST_ASKED_ABOUT]
    ]
    answers = ranking.decision.answers
    asked = {answer[:2] for answer in answers}
    skipped = {
        (a.first.characteristic, a.second.characteristic) for a in answers if a.reply is Reply.SKIP
    }
    questions = [
        q
        for q in _questions(ranking, telling)
        if q not in asked and (q.first.characteristic, q.second.characteristic) not in skipped
    ]
    if not questions:
        return None
    worths: dict[Side, Any] = {
        side: _worth(ranking, side, sample) for side in {side for q in questions for side in q}
    }
    says_first = np.array([worths[a] > worths[b] for a, b in questions], dtype=np.float32)
    totals = wins.sum(axis=0)
    first = SLIPS * totals + (1 - 2 * SLIPS) * (says_first @ wins)
    doubt_left = _entropy(first) + _entropy(totals - first)
    return (
        questions[doubt_left.argmin()]
        if _entropy(totals) - doubt_left.min() > 1e-4 * _WORKING
        else None
    )


def _entropy(counts: Floats) -> Floats:
    """The entropy of the counts along the last axis, times their sum."""
    shares = np.maximum(counts / counts.sum(axis=-1, keepdims=True), 1e-12)
    result: Floats = -(counts * np.log(shares)).sum(axis=-1)
    return result
