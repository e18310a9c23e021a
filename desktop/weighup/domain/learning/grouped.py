"""The grouped jackknife: two groups of columns, each with a multiplier of its own."""

import numpy as np

from weighup.domain.arrays import Floats, ratio
from weighup.domain.learning.classic import ols, slopes
from weighup.domain.learning.samples import Samples, times

MOST_FOR_ALL_SPLITS = 12  # columns; past this, a local search


def grouped(samples: Samples, stated: Floats) -> Floats:
    alone = slopes(samples)
    terms = samples.x * alone[:, None]
    gram, cross = terms.mT @ terms, times(terms.mT, samples.y)
    count = alone.shape[1]
    if count <= MOST_FOR_ALL_SPLITS:
        splits = (np.arange(2 ** max(count - 1, 0))[:, None] >> np.arange(count) & 1).astype(float)
        best = [_best_of(splits, g, c) for g, c in zip(gram, cross, strict=True)]
    else:
        wanted = ratio(ols(samples, stated), alone)
        best = [_searched(w, g, c) for w, g, c in zip(wanted, gram, cross, strict=True)]
    return np.asarray(alone * np.array([multipliers for _, _, multipliers in best]))


def _best_of(splits: Floats, gram: Floats, cross: Floats) -> tuple[float, Floats, Floats]:
    """Of these (splits, columns) rows of 0 and 1: the best fit, its split and its multipliers.

    Two multipliers are one for all the columns, and an extra for the first group.
    """
    whole, with_whole = gram.sum(), splits @ gram.sum(axis=1)
    common = cross.sum() / whole if whole else 0.0
    overlap = with_whole / whole if whole else with_whole
    size = ((splits @ gram) * splits).sum(axis=1)
    new_size, new_cross = size - overlap * with_whole, splits @ cross - common * with_whole
    extra = ratio(new_cross, np.where(new_size > 1e-10 * np.trace(gram), new_size, 0))
    n = (extra * new_cross).argmax()
    return float(extra[n] * new_cross[n]), splits[n], common + extra[n] * (splits[n] - overlap[n])


def _searched(wanted: Floats, gram: Floats, cross: Floats) -> tuple[float, Floats, Floats]:
    """Start from the multipliers that OLS would like, then move one column while that helps."""
    best = _best_of((wanted >= wanted[:, None]).astype(float), gram, cross)
    moves = np.eye(len(wanted))
    while (moved := _best_of(np.abs(best[1] - moves), gram, cross))[0] > best[0] * (1 + 1e-9):
        best = moved
    return best
