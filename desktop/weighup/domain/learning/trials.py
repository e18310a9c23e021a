"""Trying every scorer on cases that it was not fitted to."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.domain.decision import Method
from weighup.domain.learning.cases import Cases
from weighup.domain.learning.link import fit_link
from weighup.domain.learning.samples import Samples
from weighup.domain.learning.scorers import fit_batch

# Small histories get many trials, so that about this many predictions are judged.
_PREDICTIONS_WANTED = 600
_FEWEST_WANTED, _MOST_WANTED = 15, 150
# Large ones get fewer, as filling in costs cases times columns, and a fit the columns cubed.
_CELLS_AFFORDABLE, _CUBES_AFFORDABLE = 4e6, 3e6
_FEWEST_TRIALS = 4
# Cases tested in one trial. Fits to few cases scatter so much that more would add little.
_FEW_SEEN, _TESTED_AFTER_FEW, _MOST_TESTED = 40, 60, 400
_TIE = 1e-11  # predictions as close as this, for their size, differ only by rounding


class Trials(NamedTuple):
    """Many random splits into cases seen and cases tested. Arrays are (trials, cases tested)."""

    tested: Ints
    actual: Floats
    predicted: dict[Method, Floats]

    def pairs_right(self, method: Method) -> Floats:
        """The share of pairs put in the right order, in each trial that has unequal outcomes.

        No pair spans two fits, and a tie counts half.
        """
        shares = []
        for actual, predicted in zip(self.actual, self.predicted[method], strict=True):
            leads = (predicted[:, None] - predicted)[actual[:, None] > actual]
            if leads.size:
                tie = _TIE * np.abs(predicted).max()
                shares.append((leads > tie).mean() / 2 + (leads >= -tie).mean() / 2)
        return np.array(shares or [0.5])

    def by_case(self) -> tuple[Ints, dict[Method, Floats]]:
        """The cases that were ever tested, and each scorer's mean prediction for each of them."""
        cases, which, tests = np.unique(self.tested, return_inverse=True, return_counts=True)
        return cases, {
            method: np.bincount(which.ravel(), predicted.ravel()) / tests
            for method, predicted in self.predicted.items()
        }


class _Trial(NamedTuple):
    """Ends, gaps and the link are all settled from the cases seen, and from those alone."""

    features: Floats  # (cases, columns): those seen, and then those tested
    outcomes: Floats  # of the cases seen
    tested: Ints

    @property
    def seen(self) -> tuple[Floats, Floats]:
        return self.features[: len(self.outcomes)], self.outcomes

    def predict(self, weights: Floats, intercept: float, *, yes_no: bool) -> Floats:
        """The outcomes of the cases tested."""
        seen, tested = np.split(self.features @ weights + intercept, [len(self.outcomes)])
        return fit_link(seen, self.outcomes)(tested) if yes_no else tested


def trying(cases: Cases, size: int, rng: np.random.Generator) -> Generator[None, None, Trials]:
    """Trials that each learn from `size` of the cases, and are tested on others."""
    trials = []
    for _ in range(_trial_count(cases, size)):
        yield None
        trials.append(_random_trial(cases, size, rng))
    samples = Samples.of(trial.seen for trial in trials)
    predicted = {}
    for method in Method:
        yield None
        fits = fit_batch(method, samples, cases.stated)
        predictions = [
            trial.predict(weights, intercept, yes_no=cases.yes_no)
            for trial, weights, intercept in zip(trials, *fits, strict=True)
        ]
        predicted[method] = np.array(predictions)
    tested = np.array([trial.tested for trial in trials])
    return Trials(tested, cases.outcomes[tested], predicted)


def _trial_count(cases: Cases, size: int) -> int:
    columns = len(cases.names)
    wanted = np.clip(_PREDICTIONS_WANTED // (len(cases) - size), _FEWEST_WANTED, _MOST_WANTED)
    affordable = min(_CELLS_AFFORDABLE / (size * columns), _CUBES_AFFORDABLE / columns**3)
    return int(np.clip(affordable, _FEWEST_TRIALS, wanted))


def _random_trial(cases: Cases, size: int, rng: np.random.Generator) -> _Trial:
    most_tested = _MOST_TESTED if size > _FEW_SEEN else _TESTED_AFTER_FEW
    rows = rng.choice(len(cases), min(size + most_tested, len(cases)), replace=False)
    seen, tested = rows[:size], rows[size:]
    return _Trial(cases.features(cases.values[rows], seen), cases.outcomes[seen], tested)
