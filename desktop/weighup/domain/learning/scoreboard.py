"""Comparing the scorers on cases that were held out from fitting."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.decision import Method
from weighup.domain.learning.cases import FEWEST_CASES, Cases
from weighup.domain.learning.trials import Trials, trying
from weighup.domain.words import counted

_FEWEST_HELD_OUT = 2  # one pair
_FEWEST_TO_COMPARE = FEWEST_CASES + _FEWEST_HELD_OUT
_FEWEST_TO_TELL = 12
_CURVE_SIZES = (3, 5, 10, 20, 40, 80, 160, 500, 2000)
_LEAST_LEAD = 0.01  # in the share of pairs right, to be worth a change of scorer
_MOST_DOUBT = 0.1  # in that share, past which nothing can be told
_ENDLESS = 1e12  # stands for a ratio to nothing, as JSON has no infinity


class Marks(NamedTuple):
    """How one scorer did."""

    pairs_right: float
    mean_error: float
    correlation: float


class AgainstOls(NamedTuple):
    """The jackknife beside OLS, in Granville's three measures. Each is 1 if they are alike."""

    correlation_ratio: float
    correlation_between: float
    residual_variance_ratio: float


@dataclass(frozen=True)
class Scoreboard:
    """Empty but for its advice, if there are too few cases to hold any out."""

    marks: dict[Method, Marks]
    against_ols: AgainstOls | None
    actual: Floats  # of some or all of the cases
    predicted: dict[Method, Floats]  # for those cases, by fits that had not seen them
    sizes: list[int]
    curve: dict[Method, Floats]  # pairs right after learning from each of `sizes` cases
    recommended: Method
    advice: str


def comparing(cases: Cases, seed: int = 0) -> Generator[None, None, Scoreboard]:
    """The marks come from holding out a fifth of the cases, and the curve from more besides."""
    count = len(cases)
    if count < _FEWEST_TO_COMPARE or not cases.teach:
        return _empty_board(count)
    rng = np.random.default_rng(seed)
    most = count - max(_FEWEST_HELD_OUT, count // 5)
    sizes = [size for size in _CURVE_SIZES if size < 0.8 * most] + [most]  # no two points crowd
    curve: dict[Method, list[float]] = {method: [] for method in Method}
    for size in sizes:
        trials = yield from trying(cases, size, rng)
        rights = {method: trials.pairs_right(method) for method in Method}
        for method in Method:
            curve[method].append(float(rights[method].mean()))
    # What follows is of the last trials, which saw the most cases.
    tested, predicted = trials.by_case()
    jackknife, ols = trials.predicted[Method.JACKKNIFE], trials.predicted[Method.OLS]
    recommended, advice = _recommend(rights, count, most)
    return Scoreboard(
        marks={method: _marks(trials, method, curve[method][-1]) for method in Method},
        against_ols=against_ols(jackknife, ols, trials.actual),
        actual=cases.outcomes[tested],
        predicted=predicted,
        sizes=sizes,
        curve={method: np.array(points) for method, points in curve.items()},
        recommended=recommended,
        advice=advice,
    )


def against_ols(jackknife: Floats, ols: Floats, actual: Floats) -> AgainstOls:
    """From the two scorers' predictions and the actual outcomes, all of one shape."""
    return AgainstOls(
        _finite_ratio(_correlation(jackknife, actual), _correlation(ols, actual)),
        _correlation(jackknife, ols),
        _finite_ratio(float(np.var(actual - jackknife)), float(np.var(actual - ols))),
    )


def _correlation(a: Floats, b: Floats) -> float:
    """0 where either does not vary."""
    a, b = a.ravel() - a.mean(), b.ravel() - b.mean()
    size = np.linalg.norm(a) * np.linalg.norm(b)
    return float(a @ b / size) if size else 0.0


def _finite_ratio(top: float, bottom: float) -> float:
    if top == bottom:
        return 1.0
    return top / bottom if abs(top) < _ENDLESS * abs(bottom) else _ENDLESS


def _marks(trials: Trials, method: Method, pairs_right: float) -> Marks:
    predicted = trials.predicted[method]
    mean_error = float(np.abs(predicted - trials.actual).mean())
    return Marks(pairs_right, mean_error, _correlation(predicted, trials.actual))


def _empty_board(count: int) -> Scoreboard:
    return Scoreboard(
        marks={},
        against_ols=None,
        actual=np.empty(0),
        predicted={},
        sizes=[],
        curve={},
        recommended=Method.BLEND,
        advice=_too_small(count),
    )


def _too_small(count: int) -> str:
    return (
        f"With {counted(count, 'past case')} the history is too small "
        "to tell which method is best. "
        "Use the blend, which stays near your own weights until it knows better."
    )


def _recommend(rights: dict[Method, Floats], count: int, seen: int) -> tuple[Method, str]:
    """The blend, unless another is clearly ahead. Each trial saw `seen` of the `count` cases."""
    if count < _FEWEST_TO_TELL:
        return Method.BLEND, _too_small(count)
    best = max(Method, key=lambda method: rights[method].mean())
    blend = rights[Method.BLEND].mean()
    leads = rights[best] - rights[Method.BLEND]
    # Trials share cases, so their scatter understates the doubt; this is Nadeau and Bengio's mend.
    doubt = 2 * np.sqrt(leads.var() * (1 / len(leads) + (count - seen) / seen))
    if leads.mean() > max(doubt, _LEAST_LEAD):
        return best, (
            f"Use “{best.label}”: it put {rights[best].mean():.0%} of unseen pairs "
            f"in the right order, clearly more than the blend's {blend:.0%}."
        )
    if doubt > _MOST_DOUBT:
        return Method.BLEND, _too_small(count)
    return Method.BLEND, (
        f"Use the blend: it put {blend:.0%} of unseen pairs in the right order, "
        "and no other method did clearly better."
    )
