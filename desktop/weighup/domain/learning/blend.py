"""The blend: Bayesian regression that starts from the user's own weights.

The prior is `weights ~ Normal(s * stated, (s * t)²)`, averaged over a grid of the scale s and the
spread t, and then leant toward the stated directions. One SVD serves the whole grid.
"""

from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, ratio
from weighup.domain.learning.lean import lean, log_prior_mass
from weighup.domain.learning.samples import Samples, times

SPREADS = np.array([1.0, 3.0, 10.0])  # 1 is the spread of “a guess”; 10 all but ignores the user
# How much less likely a weight is to go against its stated direction than the normal says.
DOUBTS = np.array([0.002, 0.5])
_SIGNALS = np.exp(np.r_[np.arange(-3, 3, 0.4), np.arange(3, 20, 1.5)])  # score against noise
_SIGNAL_PRIOR = np.log(np.gradient(np.log(_SIGNALS)) / (1 + np.log(_SIGNALS) ** 2 / 3) ** 2)
_BORROWED = 5  # cases' worth of the typical variance that steadies each column's own
_MOST_TO_LEAN = 60  # columns; leaning costs their cube


class Posterior(NamedTuple):
    """A mixture of normals over the weights, for each sample of a batch."""

    chances: Floats  # (batch, parts)
    means: Floats  # (batch, parts, columns)
    covariances: Floats  # (batch, parts, columns, columns)

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        """(count, columns) plausible weights, for the first sample."""
        parts = zip(
            rng.multinomial(count, self.chances[0]), self.means[0], self.covariances[0], strict=True
        )
        draws = [
            rng.multivariate_normal(mean, covariance, size, check_valid="ignore", method="eigh")
            for size, mean, covariance in parts
            if size
        ]
        return rng.permutation(np.vstack(draws))


def blend(samples: Samples, stated: Floats) -> Floats:
    chances, means, _ = posterior(samples, stated)
    return times(means.mT, chances)


def posterior(samples: Samples, stated: Floats) -> Posterior:
    # The work is done on an outcome and columns of variance about one, so that a column that
    # hardly varies may stray further from its stated weight.
    degrees = max(samples.size - 1, 1)
    y_size = np.linalg.norm(samples.y, axis=1, keepdims=True) / np.sqrt(degrees)
    variances = samples.lengths**2 / degrees
    typical = variances.mean(axis=1, keepdims=True)
    x_size = np.sqrt((degrees * variances + _BORROWED * typical) / (degrees + _BORROWED))
    x, y = ratio(samples.x, x_size[:, None]), ratio(samples.y, y_size)
    stated = stated / stated.mean() if stated.any() else np.ones(len(stated))
    centre = stated * np.where(typical > 0, x_size, 1)
    centre /= centre.mean(axis=1, keepdims=True)
    evidence, means, covariances = _by_spread(x, y, centre, degrees)
    if len(stated) <= _MOST_TO_LEAN:
        leant = [lean(means, covariances, doubt) for doubt in DOUBTS]
        masses = [log_prior_mass(centre[:, None] / SPREADS[:, None], doubt) for doubt in DOUBTS]
        evidence = np.hstack(
            [evidence + one[0] - mass for one, mass in zip(leant, masses, strict=True)]
        )
        means, covariances = (np.hstack([one[n] for one in leant]) for n in (1, 2))
    units = ratio(y_size, x_size)[:, None]
    squares = units[..., None] * units[..., None, :]
    # Cases that do not vary teach nothing, which leaves the stated weights.
    means = np.where(units > 0, means * units, stated * samples.untaught_scale)
    covariances = np.where(squares > 0, covariances * squares, 0)
    return Posterior(_normalised(evidence)[0], means, covariances)


def _normalised(logs: Floats) -> tuple[Floats, Floats]:
    """Chances along the last axis, from their logarithms; and the logarithm of their sum."""
    top = logs.max(axis=-1, keepdims=True)
    total = (chances := np.exp(logs - top)).sum(axis=-1, keepdims=True)
    return chances / total, (top + np.log(total))[..., 0]


def _by_spread(x: Floats, y: Floats, centre: Floats, degrees: int) -> tuple[Floats, Floats, Floats]:
    """For each spread: the log evidence, and the weights' mean and covariance over the scales.

    Axes are (batch, spread, signal, direction), the directions being those of the SVD.
    """
    count = centre.shape[1]
    padding = max(0, count - x.shape[1])
    x, y = np.pad(x, ((0, 0), (0, padding), (0, 0))), np.pad(y, ((0, 0), (0, padding)))
    left, strengths, right = np.linalg.svd(x, full_matrices=False)
    seen = times(left.mT, y)
    unexplained = ((y - times(left, seen)) ** 2).sum(axis=1)[:, None, None] + 1e-24
    seen, strengths = seen[:, None, None], strengths[:, None, None]
    # In units of the noise, the prior has this mean and variance along each direction.
    length = np.sqrt((centre**2).sum(axis=1, keepdims=True) + count * SPREADS**2)
    scale = _SIGNALS[:, None] / length[..., None, None]
    prior = scale * times(right, centre)[:, None, None]
    variance = (scale * SPREADS[:, None, None]) ** 2
    trust = 1 / (1 + variance * strengths**2)  # the prior's part in the posterior mean
    # The noise is set to its likeliest at each point of the grid, which solves a quadratic.
    a = (trust * seen**2).sum(axis=-1) + unexplained
    b = (trust * seen * strengths * prior).sum(axis=-1)
    noise = 2 * a / (b + np.sqrt(b**2 + 4 * a * degrees))
    misfit = (trust * (seen / noise[..., None] - strengths * prior) ** 2).sum(axis=-1)
    evidence = (
        np.log(trust).sum(axis=-1)
        - misfit
        - unexplained / noise**2
        - np.log(a / noise**2 + degrees)
    )
    chances, total = _normalised(evidence / 2 - degrees * np.log(noise) + _SIGNAL_PRIOR)
    means = trust * (noise[..., None] * prior + variance * strengths * seen)
    mean = times(means.mT, chances)
    scatter = means - mean[:, :, None]
    within = times((trust * variance * noise[..., None] ** 2).mT, chances)
    covariance = (scatter.mT * chances[:, :, None]) @ scatter + within[..., None] * np.eye(count)
    back = right.mT[:, None]
    return total, times(back, mean), back @ covariance @ back.mT
