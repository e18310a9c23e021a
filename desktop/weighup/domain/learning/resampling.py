"""Other histories that might have happened, from which intervals are read."""

from collections.abc import Iterator
from enum import StrEnum

import numpy as np

from weighup.domain.arrays import Floats, ratio
from weighup.domain.learning.samples import Samples, centre

REFITS = 1000
MOST_SLICES = 10
_WORK = 2_000_000  # numbers held at a time


class Resampling(StrEnum):
    BOOTSTRAP = "bootstrap"
    NOISE = "noise"
    SLICES = "slices"


def refits_affordable(columns: int) -> int:
    """A fit costs the cube of its columns, so very wide histories get fewer."""
    return int(np.clip(3e7 / (columns + 1) ** 3, 40, REFITS))


def bootstrap(x: Floats, y: Floats, count: int, rng: np.random.Generator) -> Samples:
    """Rows drawn with replacement. One matrix product gives every resample's cross-products."""
    data, means = centre(x, y)
    size, width = data.shape
    data = np.column_stack([data, np.ones(size)])
    left, right = np.triu_indices(width + 1)
    blocks = np.array_split(data, -(-size * max(len(left), 4 * count) // _WORK))
    blocks = [block for block in blocks if len(block)]
    drawn = rng.multinomial(size, [len(block) / size for block in blocks], count).T
    sums = np.zeros((count, len(left)))
    for block, totals in zip(blocks, drawn, strict=True):
        picks = np.repeat(np.arange(count) * len(block), totals)
        picks += rng.integers(len(block), size=len(picks), dtype=np.uint32)
        times_drawn = np.bincount(picks, minlength=count * len(block)).reshape(count, -1)
        sums += times_drawn.astype(float) @ (block[:, left] * block[:, right])
    products = np.empty((count, width + 1, width + 1))
    products[:, left, right] = products[:, right, left] = sums
    return _samples(products[:, :-1, :-1], products[:, :-1, -1], means, size)


def with_noise(x: Floats, y: Floats, noise: float, count: int, rng: np.random.Generator) -> Samples:
    """The same cases, with normal noise of deviation `noise` added to their outcomes."""
    data, means = centre(x, y)
    products = np.tile(data.T @ data, (count, 1, 1))
    sums = np.zeros((count, data.shape[1]))
    for batch in batches(count, _WORK // len(data)):
        added = rng.normal(0, noise, (batch.stop - batch.start, len(data)))
        crossed = added @ data
        products[batch, -1] += crossed
        products[batch, :, -1] += crossed
        products[batch, -1, -1] += np.einsum("ij,ij->i", added, added)
        sums[batch, -1] = added.sum(axis=1)
    return _samples(products, sums, means, len(data))


def slices(x: Floats, y: Floats, rng: np.random.Generator) -> Samples:
    """Up to ten random slices of equal size, each large enough for a fit where that can be."""
    count = int(np.clip(len(y) // (x.shape[1] + 2), 2, MOST_SLICES))
    rows = rng.permutation(len(y))[: len(y) // count * count].reshape(count, -1)
    return Samples.of((x[part], y[part]) for part in rows)


def batches(count: int, size: int) -> Iterator[slice]:
    size = max(size, 1)
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def _samples(products: Floats, sums: Floats, means: Floats, size: int) -> Samples:
    """From sums of products, and plain sums, of data from which `means` had been taken."""
    centred = products - sums[:, :, None] * sums[:, None] / size
    before, squares = (np.diagonal(each, axis1=1, axis2=2) for each in (products, centred))
    lengths = np.sqrt(np.where(squares > 1e-12 * before, squares, 0))
    strengths, directions = np.linalg.eigh(ratio(centred, lengths[:, :, None] * lengths[:, None]))
    strengths = np.sqrt(np.where(strengths > 1e-12, strengths, 0))
    return Samples(
        strengths[..., None] * directions.mT * lengths[:, None], means + sums / size, size
    )
