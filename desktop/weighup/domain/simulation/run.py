"""Running the races, on every core, until the chances are precise enough.

Each batch has a seed of its own and batches are added up in order, so the results depend on
neither the number of cores nor on how often anyone looks.
"""

import itertools
import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from weighup.domain.arrays import Floats, ratio
from weighup.domain.errors import WeighupError
from weighup.domain.ranking import Ranking
from weighup.domain.simulation.chances import Chances, Trace, margin_of
from weighup.domain.simulation.field import Field, field_of
from weighup.domain.simulation.priorities import priorities_of
from weighup.domain.simulation.races import PLACES, Tally, batch_size, race

MOST_DRAWS = 10**12
PRECISE = 0.005  # every run goes on until its chances are within this margin,
FINE = 0.0015  # and then to this one for as long as draws are cheap
_CHEAP = 3e7  # draws times runners
_FEWEST_DRAWS = 4096
_TRACED = 12
_REPORT_EVERY = 0.04  # seconds
WORKERS = min(os.cpu_count() or 1, 4)


class _Totals:
    def __init__(self, field: Field) -> None:
        runners, width = field.middles.shape
        self.field, self.draws, self.best = field, 0, 0.0
        self.places = np.zeros((runners, PLACES), dtype=int)
        self.winning_weights, self.weights = np.zeros((runners, width)), np.zeros(width)
        self.most_wins = 0
        self.moments: list[tuple[int, Floats]] = []

    def add(self, draws: int, tally: Tally) -> None:
        self.draws += draws
        self.places[tally.runners] += tally.places
        self.winning_weights[tally.runners] += tally.winning_weights
        self.weights += tally.weights
        self.best += tally.best
        self.most_wins = max(self.most_wins, int(self.places[tally.runners, 0].max()))
        # Ever sparser moments keep the trace short however long the run.
        if not self.moments or self.draws > 1.1 * self.moments[-1][0]:
            self.moments.append(self.moment())

    def moment(self) -> tuple[int, Floats]:
        return self.draws, self.places[: 20 * _TRACED, 0] / self.draws

    def is_precise(self) -> bool:
        # No chance is nearer to one half than the likeliest runner's.
        margin = margin_of(np.array(self.most_wins / self.draws), self.draws)
        wanted = FINE if self.draws * len(self.places) < _CHEAP else PRECISE
        return self.draws >= _FEWEST_DRAWS and bool(margin <= wanted)


def simulating(
    ranking: Ranking, draws: int | None = None, seed: int = 0, workers: int = WORKERS
) -> Generator[Chances | None, None, Chances]:
    """Yields the chances as they settle. With no `draws`, stops when they are precise enough."""
    if (draws is not None and not 1 <= draws <= MOST_DRAWS) or seed < 0:
        raise WeighupError(f"Draws must be from 1 to {MOST_DRAWS:,}, and the seed from 0 up.")
    if not ranking.is_contest:
        return _walkover(ranking)
    priorities = yield from priorities_of(ranking)
    field = field_of(ranking, ranking.order)
    totals, reported = _Totals(field), time.monotonic()

    def batch(number: int, size: int) -> Tally:
        rng = np.random.Generator(np.random.SFC64([seed, number]))
        return race(field, priorities(rng, size), rng)

    sizes = _batch_sizes(batch_size(field), draws or MOST_DRAWS)
    with _blas().limit(limits=1), closing(_in_order(batch, sizes, workers)) as tallies:
        for size, tally in tallies:
            totals.add(size, tally)
            if draws is None and totals.is_precise():
                break
            # A report on a long table takes a while, so it comes less often.
            if time.monotonic() > reported + _REPORT_EVERY * (1 + len(field.rows) / 10_000):
                yield _chances(ranking, totals, settled=False)
                reported = time.monotonic()
    return _chances(ranking, totals, settled=True)


@cache
def _blas() -> ThreadpoolController:
    """The batches already fill the cores, so the matrix library must not start threads too."""
    return ThreadpoolController()


def _batch_sizes(largest: int, total: int) -> Iterator[int]:
    """Small batches come first, so that the start of the convergence can be seen."""
    done = 0
    while done < total:
        size = min(max(64, done // 128 * 64), largest, total - done)
        done += size
        yield size


def _in_order(
    batch: Callable[[int, int], Tally], sizes: Iterator[int], workers: int
) -> Generator[tuple[int, Tally], None, None]:
    pool = ThreadPoolExecutor(workers, thread_name_prefix="weighup-simulation")
    started = ((size, pool.submit(batch, number, size)) for number, size in enumerate(sizes))
    waiting: deque[tuple[int, Future[Tally]]] = deque(itertools.islice(started, 2 * workers))
    try:
        while waiting:
            size, future = waiting.popleft()
            yield size, future.result()
            waiting.extend(itertools.islice(started, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def _chances(ranking: Ranking, totals: _Totals, *, settled: bool) -> Chances:
    field, count, counted = totals.field, len(ranking.running), np.flatnonzero(ranking.worth)
    places = np.zeros((count, min(PLACES, len(field.rows))))
    places[field.rows] = _shared_out(totals.places / totals.draws, field)[
        field.runner_of, : places.shape[1]
    ]
    mean_weights, regret = np.zeros(len(ranking.worth)), np.zeros(count)
    mean_weights[counted] = totals.weights / totals.draws
    shortfalls = totals.best / totals.draws - field.middles @ mean_weights[counted].astype(
        np.float32
    )
    regret[field.rows] = np.where(
        places[field.rows, 0] < 1, np.maximum(shortfalls, 0)[field.runner_of], 0
    )
    winners = np.flatnonzero(places[field.rows, 0])
    runners = field.runner_of[winners]
    winning = np.zeros((count, len(mean_weights)))
    winning[np.ix_(field.rows[winners], counted)] = ratio(
        totals.winning_weights[runners], totals.places[runners, :1]
    )
    return Chances(
        ranking, totals.draws, places, regret, winning, mean_weights, _trace(totals), settled
    )


def _shared_out(places: Floats, field: Field) -> Floats:
    """Tied candidates split the places that they fill between them."""
    for size in np.unique(field.sizes[field.sizes > 1]):
        tied = field.sizes == size
        places[tied] = places[tied] @ (np.tri(PLACES, k=size - 1) * np.tri(PLACES).T) / size
    return places


def _trace(totals: _Totals) -> Trace:
    draws, chances = map(np.array, zip(*totals.moments, totals.moment(), strict=True))
    field = totals.field
    traced = np.flatnonzero(field.runner_of < chances.shape[1])[: 20 * _TRACED]
    chances = (chances / field.sizes[: chances.shape[1]])[:, field.runner_of[traced]]
    leading = np.argsort(-chances[-1], kind="stable")[:_TRACED]
    return Trace(field.rows[traced[leading]], draws.astype(float), chances[:, leading])


def _walkover(ranking: Ranking) -> Chances:
    """With no rival, or nothing that counts, those in the running share every place."""
    count, running = len(ranking.running), max(len(ranking.order), 1)
    places = np.outer(ranking.running, np.full(min(PLACES, running), 1 / running))
    nothing = np.zeros((count, len(ranking.worth)))
    trace = Trace(np.empty(0, int), np.empty(0), np.empty((0, 0)))
    return Chances(ranking, 0, places, np.zeros(count), nothing, ranking.worth, trace, settled=True)
