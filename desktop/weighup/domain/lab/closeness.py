"""How close does the jackknife come to OLS?"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.decision import OUTCOME, Better, Characteristic, Decision, Kind, Method, Table
from weighup.domain.errors import MOST_CANDIDATES, WeighupError
from weighup.domain.frames import frame_of
from weighup.domain.learning.resampling import batches
from weighup.domain.learning.samples import Samples
from weighup.domain.learning.scoreboard import AgainstOls, against_ols
from weighup.domain.learning.scorers import fit_batch
from weighup.domain.values.cells import Cells

if TYPE_CHECKING:
    import pandas as pd

NAMES = ("x", "y", "z", "u")
METHODS = (Method.OLS, Method.JACKKNIFE, Method.GROUPED)
FIRST_ROWS, SLICES, REDRAWS = 100, 10, 1000


class Setup(NamedTuple):
    rows: int = 10_000
    noise: float = 1.0  # times the article's
    correlation: float | None = None  # between every two columns; None for the article's own mix
    truth: tuple[float, ...] = (1, 0.5, -0.3, -2)


PRESETS = {
    "The article’s data": Setup(),
    "A sign flips: the jackknife loses": Setup(10_000, 0.2, 0.8, (2, -1, 1, -0.5)),
    "Few, very alike rows: the jackknife wins": Setup(20, 1.0, 0.95, (1, 0.8, 0.6, 0.4)),
}


@dataclass(frozen=True)
class Closeness:
    setup: Setup
    x: Floats
    y: Floats
    weights: dict[Method, Floats]  # on all rows
    first_weights: dict[Method, Floats]  # on the first hundred
    measures: AgainstOls
    first_measures: AgainstOls  # of the fits to the first hundred, judged on all rows
    sliced: dict[Method, Floats]  # (slices, columns)
    redrawn: dict[Method, Floats]  # (redraws so far, columns)

    def miss(self, method: Method) -> float:
        """The root mean square distance of the redrawn weights from the true ones."""
        return float(np.sqrt(((self.redrawn[method] - self.setup.truth) ** 2).mean()))

    def columns(self) -> dict[str, Floats]:
        columns = {"true": np.array(self.setup.truth, dtype=float)}
        for method in METHODS:
            columns |= {
                str(method): self.weights[method],
                f"{method} first {FIRST_ROWS}": self.first_weights[method],
                f"{method} scatter over redraws": self.redrawn[method].std(axis=0),
                f"{method} scatter over slices": self.sliced[method].std(axis=0),
            }
        return columns

    def to_frame(self) -> pd.DataFrame:
        return frame_of(self.columns(), NAMES, "column")

    def as_history(self) -> Decision:
        ways = [Better.HIGHER if weight >= 0 else Better.LOWER for weight in self.setup.truth]
        columns = [
            Characteristic(name, kind=Kind.MEASUREMENT, better=way)
            for name, way in zip(NAMES, ways, strict=True)
        ]
        cells = [Cells.of_numbers(values.round(4)) for values in (*self.x.T, self.y)]
        history = Table.of([""] * len(self.y), cells, "Case")
        return Decision(
            tuple(columns),
            Table.blank([], len(NAMES)),
            history,
            OUTCOME,
            "Simulated data from the lab",
        )


def features(setup: Setup, rng: np.random.Generator) -> Floats:
    if setup.correlation is None:
        x, y, e1, e2 = rng.uniform(-1, 1, (4, setup.rows))
        z = e1 + 0.3 * y - 0.1 * x
        return np.column_stack([x, y, z, e2 + 0.2 * z - 0.4 * y - 0.3 * x])
    common, own = rng.uniform(-1, 1, (setup.rows, 1)), rng.uniform(-1, 1, (setup.rows, 4))
    return np.asarray(np.sqrt(setup.correlation) * common + np.sqrt(1 - setup.correlation) * own)


def _outcomes(setup: Setup, x: Floats, rng: np.random.Generator) -> Floats:
    noise = rng.random((20, setup.rows), dtype=np.float32).sum(axis=0) - 10  # as ten less ten
    return np.asarray(x @ np.array(setup.truth) + setup.noise * noise)


def closeness(
    setup: Setup, seed: int = 0, redraws: int = REDRAWS
) -> Generator[Closeness, None, Closeness]:
    if not (
        2 * SLICES <= setup.rows <= MOST_CANDIDATES
        and setup.noise >= 0
        and 0 <= (setup.correlation or 0) <= 0.99
        and redraws > 0
    ):
        raise WeighupError(
            f"This needs {2 * SLICES} to {MOST_CANDIDATES:,} rows, noise from 0 up, and a "
            "correlation from 0 to 0.99."
        )
    rng = np.random.Generator(np.random.SFC64(seed))
    x = features(setup, rng)
    y = _outcomes(setup, x, rng)
    fits = [_fit([(x[:rows], y[:rows])]) for rows in (setup.rows, FIRST_ROWS)]
    whole, first = ({method: weights[0] for method, weights in fit.items()} for fit in fits)
    measures = [against_ols(x @ w[Method.JACKKNIFE], x @ w[Method.OLS], y) for w in (whole, first)]
    cuts = np.arange(setup.rows // SLICES * SLICES).reshape(SLICES, -1)
    sliced = _fit([(x[rows], y[rows]) for rows in cuts])
    redrawn: dict[Method, Floats] = {method: np.empty((0, len(NAMES))) for method in METHODS}
    for batch in batches(redraws, min(100, 400_000 // setup.rows)):
        more = _fit([(x, _outcomes(setup, x, rng)) for _ in range(batch.start, batch.stop)])
        redrawn = {method: np.vstack([redrawn[method], more[method]]) for method in METHODS}
        result = Closeness(setup, x, y, whole, first, measures[0], measures[1], sliced, redrawn)
        yield result
    return result


def _fit(data_sets: list[tuple[Floats, Floats]]) -> dict[Method, Floats]:
    samples = Samples.of(data_sets)
    return {method: fit_batch(method, samples, np.ones(len(NAMES))).weights for method in METHODS}
