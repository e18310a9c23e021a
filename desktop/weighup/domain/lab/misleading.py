"""How often does a pro/con list put two candidates in the wrong order?"""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.domain.decision import Sureness
from weighup.domain.errors import WeighupError
from weighup.domain.frames import frame_of
from weighup.domain.simulation.chances import margin_of
from weighup.domain.simulation.priorities import stated_weights, uniforms

if TYPE_CHECKING:
    import pandas as pd

SIZES = (2, 3, 4, 5, 7, 10, 14, 20, 30, 45, 70, 100)
LIMIT = 0.25
_LARGEST_ROUND = 20_000


class Features(StrEnum):
    YES_NO = "yes/no"
    NORMAL = "normal"
    UNIFORM = "uniform"


def bound(count: int) -> float:
    """The most that the rate can be for normal features, averaged over flat-Dirichlet weights."""
    return math.atan(math.sqrt((count - 1) / (count + 1))) / math.pi


def worst_case(count: int) -> float:
    """The rate when all the weight is on one characteristic."""
    return math.atan(math.sqrt(count - 1)) / math.pi


def rate_given(weights: Sequence[float] | Floats) -> float:
    """The exact rate for normal features when these are the true weights."""
    shares = np.asarray(weights) / np.sum(weights)
    return math.atan(math.sqrt(len(shares)) * np.linalg.norm(shares - 1 / len(shares))) / math.pi


def exact_yes_no(count: int) -> tuple[float, float]:
    """The rate for fair-coin features, and the share of tied lists, which is not part of it.

    Of `differing` characteristics one candidate alone has `fewer`. It is truly the better with
    the chance that Binomial(differing - 1, 1/2) is below `fewer`.
    """
    errors = ties = 0.0
    for differing in range(2, count + 1):
        chance, below = math.comb(count, differing) / 2**count, 0
        for fewer in range(1, differing // 2 + 1):
            below += math.comb(differing - 1, fewer - 1)
            split = chance * math.comb(differing, fewer) / 2**differing
            if 2 * fewer == differing:
                ties += split
            else:
                errors += 2 * split * below / 2 ** (differing - 1)
    return errors, ties


@dataclass(frozen=True)
class Misleading:
    """Rates for each of `sizes`, after `draws` pairs of candidates each."""

    sizes: Ints
    draws: int
    errors: dict[Features, Floats]
    ties: Floats  # of yes/no lists

    def margin(self, features: Features) -> Floats:
        return margin_of(self.errors[features], self.draws)

    def to_frame(self) -> pd.DataFrame:
        return frame_of(self.columns(), self.sizes, "characteristics")

    def columns(self) -> dict[str, Floats]:
        sizes = self.sizes.tolist()
        exact, exact_ties = np.array([exact_yes_no(size) for size in sizes]).T
        return {
            **{str(features): rates for features, rates in self.errors.items()},
            **{f"{features} margin": self.margin(features) for features in self.errors},
            "tied lists": self.ties,
            "yes/no exact": exact,
            "tied lists exact": exact_ties,
            "bound": np.array([bound(size) for size in sizes]),
            "worst case": np.array([worst_case(size) for size in sizes]),
        }


def misleading(
    sizes: Sequence[int] = SIZES,
    draws: int = 200_000,
    seed: int = 0,
    truth: Sequence[float] | None = None,
) -> Generator[Misleading, None, Misleading]:
    """True weights are flat-Dirichlet draws or, at their own size alone, `truth`."""
    sizes = sizes if truth is None else [len(truth)]
    if (
        draws < 1
        or not len(sizes)
        or min(sizes) < 2
        or (truth is not None and (min(truth) < 0 or not sum(truth)))
    ):
        raise WeighupError("This needs draws, at least two characteristics, and weights from 0 up.")
    rng = np.random.Generator(np.random.SFC64(seed))
    counts, done = np.zeros((len(sizes), len(Features) + 1)), 0
    while True:
        batch = min(max(100, done // 3), _LARGEST_ROUND, draws - done)
        for n, size in enumerate(sizes):
            stated, sureness = (
                (np.ones(size), Sureness.GUESS)
                if truth is None
                else (np.array(truth, float), Sureness.EXACT)
            )
            counts[n] += _mistakes(stated_weights(stated, sureness, rng, batch), rng)
        done += batch
        *errors, ties = counts.T / done
        result = Misleading(np.array(sizes), done, dict(zip(Features, errors, strict=True)), ties)
        if done == draws:
            return result
        yield result


def _mistakes(weights: Floats, rng: np.random.Generator) -> list[int]:
    """How many pairs each kind of feature misorders, and how many yes/no lists tie."""
    first, second = uniforms(rng, 2, *weights.shape)
    yes_no = (first < 0.5).astype(np.float32) - (second < 0.5)
    gaps = {
        Features.YES_NO: yes_no,
        Features.NORMAL: rng.standard_normal(weights.shape, dtype=np.float32),
        Features.UNIFORM: first - second,
    }
    wrong = [
        np.sign(gap.sum(axis=0)) * np.einsum("ij,ij->j", gap, weights) < -1e-6 * weights.sum(axis=0)
        for gap in gaps.values()
    ]
    tied = (yes_no.sum(axis=0) == 0) & yes_no.any(axis=0)
    return [int(flags.sum()) for flags in (*wrong, tied)]
