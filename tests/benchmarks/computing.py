"""Simulation, learning and advice, through the API."""

import tracemalloc
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression

import weighup
from tests.benchmarks.measuring import MAKES, SIZES, beside, decision, frame, seconds, shown
from tests.simulating_people import with_history
from weighup.domain.advice.advice import advising_on
from weighup.domain.jobs import finish


def plain_simulation(points, draws, batch=2000):
    """What one would write first: the same chances, regret and winning weights."""
    rng, (count, width) = np.random.default_rng(0), points.shape
    places, winning, regret = np.zeros((count, 10)), np.zeros((count, width)), np.zeros(count)
    for _ in range(draws // batch):
        weights = rng.dirichlet(np.ones(width), batch)
        scores = weights @ points.T
        order = np.argsort(-scores, axis=1)[:, :10]
        np.add.at(places, (order, np.arange(order.shape[1])), 1)
        np.add.at(winning, order[:, 0], weights)
        regret += (scores.max(axis=1, keepdims=True) - scores).sum(axis=0)


def simulation(_):
    for rows, columns, draws in (
        (5, 7, 2_000_000),
        (20, 12, 1_000_000),
        (200, 20, 300_000),
        (2000, 20, 40_000),
    ):
        table = decision(rows, "floats", columns)
        theirs = seconds(
            partial(plain_simulation, weighup.rank(table).shares(np.arange(rows)), draws)
        )
        yield beside(
            f"{draws:,} draws, {rows:,} x {columns}",
            seconds(partial(weighup.simulate, table, draws), 5),
            "plain NumPy",
            theirs,
        )


def scikit_learn_bootstrap(x, y, refits=1000):
    rng = np.random.default_rng(0)
    for _ in range(refits):
        rows = rng.integers(len(y), size=len(y))
        LinearRegression().fit(xs := x[rows], ys := y[rows])
        slopes = (xs - xs.mean(axis=0)).T @ (ys - ys.mean()) / (len(ys) * xs.var(axis=0))
        LinearRegression().fit((xs @ slopes)[:, None], ys)


def history(rows):
    x = frame(rows, "floats").to_numpy()
    return x, x @ np.linspace(0, 2, 20) + np.random.default_rng(0).normal(0, 300, rows)


def learning(_):
    x, y = history(10_000)
    ours = seconds(
        lambda: [weighup.fit(x, y, method).weight_intervals() for method in ("ols", "jackknife")]
    )
    yield beside(
        "1,000 refits of OLS and jackknife, 10,000 x 20",
        ours,
        "scikit-learn",
        seconds(partial(scikit_learn_bootstrap, x, y)),
    )


def _features(rows, make):
    """Each makes its work afresh, so that nothing is remembered from the run before."""
    table = frame(rows, make)

    def fresh():
        return weighup.Decision.from_frame(table)

    yield "`from_frame` and `rank`", lambda: lambda: weighup.rank(fresh()).order
    yield "`simulate`, 10,000 draws", lambda: partial(weighup.simulate, fresh(), 10_000)
    yield "All the advice", lambda: partial(finish, advising_on(weighup.simulate(fresh(), 1000)))
    yield "The next question", lambda: partial(weighup.interview, weighup.rank(fresh()).decision)
    if make == "floats":
        x, y = history(rows)
        yield "`learn`", lambda: partial(weighup.learn, with_history(x[:5], x, y))


def _cost(prepare):
    took = min(seconds(prepare(), 1) for _ in range(2))
    work = prepare()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return took, peak


def growth(_):
    """The time at each size; and ten times the rows in times the time, and times the memory."""
    for make in MAKES:
        for same in zip(*(_features(rows, make) for rows in SIZES), strict=True):
            times, peaks = zip(*(_cost(prepare) for _, prepare in same), strict=True)
            yield (
                f"{same[0][0]}, {make}",
                *map(shown, times),
                f"{times[2] / times[1]:.0f}x",
                f"{peaks[2] / peaks[1]:.0f}x",
            )
