"""Advice and studies as plain data, ready for JSON."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from weighup.domain.advice.advice import Advice, Rivalry
from weighup.domain.advice.questions import interview
from weighup.domain.advice.risk import beliefs
from weighup.domain.advice.why import SHOWN, beaten
from weighup.domain.checks import guessed_directions
from weighup.domain.decision import Kind
from weighup.domain.learning.resampling import Resampling
from weighup.domain.learning.study import Study
from weighup.domain.ranking import Ranking

Data = dict[str, Any]


def advice_data(advice: Advice, notices: Sequence[str]) -> Data:
    ranking, questions = advice.ranking, interview(advice.ranking.decision)
    return {
        "verdict": str(advice.verdict),
        "standing": str(advice.verdict.standing),
        "highlights": advice.highlights,
        "notices": list(notices),
        "method": str(ranking.method),
        "draws": advice.chances.draws,
        "candidates": _candidates(advice),
        "characteristics": _characteristics(ranking),
        "why": _why(ranking, advice.rivalry) if advice.rivalry else None,
        "remarks": list(advice.remarks),
        "how_sure": {
            "assumes": advice.assumption,
            "margin": advice.chances.margin,
            "safest": advice.safest
            and {"name": ranking.names[advice.safest.row], "sentence": advice.safest.sentence},
            "split_vote": advice.split_vote or None,
        },
        "tipping_points": [
            {
                "characteristic": ranking.columns[tip.column].name,
                "of": "weight" if tip.of_weight else "value",
                "type": tip.typed,
                "sentence": tip.sentence,
            }
            for tip in (advice.rivalry.tips if advice.rivalry else ())
        ],
        "find_out": {
            "sentence": advice.find_out or None,
            "cells": [
                {
                    "candidate": ranking.names[e.row],
                    "characteristic": ranking.columns[e.column].name,
                    "regret_saved": e.saves,
                }
                for e in advice.enquiries
            ],
        },
        "next_question": questions.wording() or None if questions else None,
    }


def _candidates(advice: Advice) -> list[Data]:
    ranking, chances = advice.ranking, advice.chances
    rows = ranking.everyone
    columns = (
        ranking.decision.candidates.names,
        ranking.ranks,
        ranking.scores,
        chances.best,
        chances.regret,
    )
    keys = "name", "rank", "score", "chance_best", "regret"
    found = [
        dict(zip(keys, row, strict=True))
        for row in zip(*(c[rows].tolist() for c in columns), strict=True)
    ]
    for row, candidate in zip(rows[len(ranking.order) :], found[len(ranking.order) :], strict=True):
        candidate.update(rank=None, chance_best=None, regret=None, out=ranking.why_out(row))
    betters = beaten(ranking)
    for row, candidate in zip(ranking.order[:SHOWN].tolist(), found, strict=False):
        candidate["places"] = chances.places[row].tolist()
        candidate["beaten_by"] = ranking.names[betters[row]] if row in betters else None
        if advice.bad_cases:
            candidate.update(bad_case_regret=advice.bad_cases[row], wins_if=beliefs(chances, row))
        if span := ranking.outcome_interval(row, Resampling.BOOTSTRAP):
            candidate["interval"] = list(span)
    return found


def _characteristics(ranking: Ranking) -> list[Data]:
    """Those that count. A choice without points, or an empty row, is no more than a note."""
    guessed = guessed_directions(ranking)
    return [
        {
            "name": column.name,
            "weight": float(ranking.weights[n]),
            "better": str(scale.better),
            "guessed": n in guessed,
            "kind": str(scale.kind),
            "worst": None if scale.kind is Kind.CHOICE else float(scale.worst),
            "best": None if scale.kind is Kind.CHOICE else float(scale.best),
        }
        for n, (column, scale) in enumerate(zip(ranking.columns, ranking.scales, strict=True))
        if scale.counts
    ]


def _why(ranking: Ranking, rivalry: Rivalry) -> Data:
    duel = rivalry.duel
    return {
        "sentence": duel.sentence,
        "rival": ranking.names[duel.rival],
        "for_leader": {reason.name: reason.margin for reason in duel.for_leader},
        "for_rival": {reason.name: -reason.margin for reason in duel.for_rival},
        "shared": [reason.name for reason in duel.shared],
    }


def study_data(study: Study, notices: Sequence[str]) -> Data:
    board, cases = study.scoreboard, study.history.cases

    def named(values: Any) -> Data:
        return dict(zip(study.names, np.asarray(values).tolist(), strict=True))

    return {
        "outcome": study.ranking.decision.outcome.name,
        "cases": len(cases),
        "advice": board.advice,
        "recommended": str(board.recommended),
        "notices": [*notices, *(sentence for _, sentence in study.contradictions())],
        "scorers": {
            str(method): {
                "weights": named(model.weights),
                "intervals": named(np.column_stack(study.intervals[method])),
                "per_unit": named(study.per_unit(method)),
                "intercept": model.intercept,
                "held_out": board.marks[method]._asdict() if board.marks else None,
                "learning_curve": dict(zip(board.sizes, board.curve[method].tolist(), strict=True))
                if board.marks
                else {},
            }
            for method, model in study.models.items()
        },
        "jackknife_against_ols": board.against_ols and board.against_ols._asdict(),
    }
