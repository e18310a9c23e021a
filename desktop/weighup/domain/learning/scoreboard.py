"""Comparing the scorers on cases that were held out from fitting."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.domain.decision import Method
from weighup.domain.learning.cases import FEWEST_CASES, Cases
from weighup.domain.learning.link import fit_link
from weighup.domain.learning.samples import Samples
from weighup.domain.learning.scorers import fit_batch
from weighup.domain.words import counted

FEWEST_TO_COMPARE = FEWEST_CASES + 2
FEWEST_TO_TELL = 12
_MOST_TESTED = 400  # cases in one trial; their pairs are many enough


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


class Trials(NamedTuple):
    """Many random splits into cases seen and cases tested. Arrays are (trials, cases tested)."""

    tested: Ints
    actual: Floats
    predicted: dict[Method, Floats]

    def pairs_right(self, method: Method) -> Floats:
        """For each trial with unequal outcomes. No pair spans two fits; a tie counts half."""
        shares = []
        for actual, predicted in zip(self.actual, self.predicted[method], strict=True):
            if (gaps := (predicted[:, None] - predicted)[actual[:, None] > actual]).size:
                tie = 1e-11 * np.abs(predicted).max()
                shares.append((gaps > tie).mean() / 2 + (gaps >= -tie).mean() / 2)
        return np.array(shares or [0.5])


@dataclass(frozen=True)
class Scoreboard:
    marks: dict[Method, Marks]
    against_ols: AgainstOls | None
    actual: Floats  # of some or all of the cases
    predicted: dict[Method, Floats]  # for those cases, by fits that had not seen them
    sizes: list[int]
    curve: dict[Method, Floats]  # pairs right after learning from each of `sizes` cases
    recommended: Method
    advice: str


def correlation(a: Floats, b: Floats) -> float:
    a, b = a.ravel() - a.mean(), b.ravel() - b.mean()
    size = np.linalg.norm(a) * np.linalg.norm(b)
    return float(a @ b / size) if size else 0.0


def against_ols(jackknife: Floats, ols: Floats, actual: Floats) -> AgainstOls:
    def over(top: float, bottom: float) -> float:
        return top / bottom if abs(bottom) > 1e-12 * abs(top) else 1.0 if top == bottom else 1e12

    return AgainstOls(
        over(correlation(jackknife, actual), correlation(ols, actual)),
        correlation(jackknife, ols),
        over(float(np.var(actual - jackknife)), float(np.var(actual - ols))),
    )


def comparing(cases: Cases, seed: int = 0) -> Generator[None, None, Scoreboard]:
    count = len(cases)
    if count < FEWEST_TO_COMPARE or not cases.teach:
        return Scoreboard({}, None, np.empty(0), {}, [], {}, Method.BLEND, _too_small(count))
    rng, most = np.random.default_rng(seed), count - max(2, count // 5)
    sizes = [*(n for n in (3, 5, 10, 20, 40, 80, 160, 500, 2000) if n < 0.8 * most), most]
    points = []
    for size in sizes:
        trials = yield from _trials(cases, size, int(np.clip(600 // (count - size), 15, 150)), rng)
        rights = {method: trials.pairs_right(method) for method in Method}
        points.append([rights[method].mean() for method in Method])
    marks = {
        method: Marks(
            float(rights[method].mean()),
            float(np.abs(predicted - trials.actual).mean()),
            correlation(predicted, trials.actual),
        )
        for method, predicted in trials.predicted.items()
    }
    shown, which, times = np.unique(trials.tested, return_inverse=True, return_counts=True)
    return Scoreboard(
        marks,
        against_ols(
            trials.predicted[Method.JACKKNIFE], trials.predicted[Method.OLS], trials.actual
        ),
        cases.outcomes[shown],
        {m: np.bincount(which.ravel(), p.ravel()) / times for m, p in trials.predicted.items()},
        sizes,
        dict(zip(Method, np.array(points).T, strict=True)),
        *_recommend(rights, count, (count - most) / most),
    )


def _trials(
    cases: Cases, size: int, wanted: int, rng: np.random.Generator
) -> Generator[None, None, Trials]:
    """Ends, gaps and the link are all settled from the cases seen, and from those alone."""
    columns = len(cases.names)
    repeats = int(np.clip(min(4e6 / (size * columns), 3e6 / columns**3), 4, wanted))
    tested_count = min(len(cases) - size, _MOST_TESTED if size > 40 else 60)
    splits = [
        np.split(rng.choice(len(cases), size + tested_count, replace=False), [size])
        for _ in range(repeats)
    ]
    features = []
    for seen, tested in splits:
        yield None
        features.append(cases.features(cases.values[np.r_[seen, tested]], seen))
    outcomes = [cases.outcomes[seen] for seen, _ in splits]
    samples = Samples.of((x[:size], y) for x, y in zip(features, outcomes, strict=True))
    predicted = {}
    for method in Method:
        yield None
        weights, intercepts = fit_batch(method, samples, cases.stated)
        scores = [x @ w + b for x, w, b in zip(features, weights, intercepts, strict=True)]
        predicted[method] = _predictions(scores, outcomes, cases.yes_no)
    tested = np.array([rows for _, rows in splits])
    return Trials(tested, cases.outcomes[tested], predicted)


def _predictions(scores: Sequence[Floats], seen: Sequence[Floats], yes_no: bool) -> Floats:
    """Each trial's scores begin with those of the cases seen."""
    return np.array(
        [
            fit_link(score[: len(y)], y)(score[len(y) :]) if yes_no else score[len(y) :]
            for score, y in zip(scores, seen, strict=True)
        ]
    )


def _too_small(count: int) -> str:
    return (
        f"With {counted(count, 'past case')} the history is too small to tell which scorer is "
        "best. Use the blend, which stays near your own weights until it knows better."
    )


def _recommend(rights: dict[Method, Floats], count: int, overlap: float) -> tuple[Method, str]:
    if count < FEWEST_TO_TELL:
        return Method.BLEND, _too_small(count)
    best = max(Method, key=lambda method: rights[method].mean())
    lead, blend = rights[best] - rights[Method.BLEND], rights[Method.BLEND].mean()
    # Trials share cases, so their scatter understates the doubt; this is Nadeau and Bengio's mend.
    doubt = 2 * np.sqrt(lead.var() * (1 / len(lead) + overlap))
    if lead.mean() > max(doubt, 0.01):
        return best, (
            f"Use “{best.label}”: it put {rights[best].mean():.0%} of unseen pairs in the right "
            f"order, clearly more than the blend's {blend:.0%}."
        )
    if doubt > 0.1:
        return Method.BLEND, _too_small(count)
    return Method.BLEND, (
        f"Use the blend: it put {blend:.0%} of unseen pairs in the right order, "
        "and no other scorer did clearly better."
    )
