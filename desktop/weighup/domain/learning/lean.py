"""Leaning a normal distribution of weights toward positive values.

Each negative weight multiplies the density by `doubt`. Expectation propagation finds the normal
that is closest to the result, with no random numbers, so that like columns get like weights.
"""

import math

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.learning.samples import times

_ROUNDS = 6
_STEP = 0.7  # all weights are updated at once, and whole steps would overshoot
_FAR = 8.0  # standard deviations from 0, past which the lean changes nothing
_GRID = np.linspace(-_FAR, _FAR, 3201)
_NORMAL_CDF = np.array([math.erfc(-z / math.sqrt(2)) / 2 for z in _GRID])


def _mass(z: Floats, doubt: float) -> Floats:
    return np.asarray(doubt + (1 - doubt) * np.interp(z, _GRID, _NORMAL_CDF))


def log_prior_mass(z: Floats, doubt: float) -> Floats:
    """What is left after the lean of independent normals whose means are `z` deviations up."""
    return np.asarray(np.log(_mass(z, doubt)).sum(axis=-1))


def lean(mean: Floats, covariance: Floats, doubt: float) -> tuple[Floats, Floats, Floats]:
    """The log of the mass that is left, and its mean and covariance."""
    size = np.sqrt(np.maximum(np.diagonal(covariance, axis1=-2, axis2=-1), 1e-200))
    sizes = size[..., None] * size[..., None, :]
    z, eye = np.clip(mean / size, -_FAR, _FAR), np.eye(mean.shape[-1])
    if (z == _FAR).all():
        return np.zeros(mean.shape[:-1]), mean, covariance
    correlation = covariance / sizes * (1 - 1e-9) + 1e-9 * eye
    precision = np.linalg.inv(correlation)
    # Each weight's lean is stood in for by exp(pull * d - grip * d² / 2), d being its shift.
    shift: Floats = 0 * z
    pull = grip = shift
    spread: Floats = correlation
    for _ in range(_ROUNDS):
        centre, variance = _without_own_lean(shift, spread, pull, grip)
        moved, narrowed = _one_lean(z + centre, variance, doubt)
        new_grip = np.maximum(1 / narrowed - 1 / variance, 0)
        new_pull = (moved - z) * (new_grip + 1 / variance) - centre / variance
        pull, grip = pull + _STEP * (new_pull - pull), grip + _STEP * (new_grip - grip)
        spread = np.linalg.inv(precision + grip[..., None] * eye)
        shift = times(spread, pull)
    centre, variance = _without_own_lean(shift, spread, pull, grip)
    own = (
        np.log(_mass((z + centre) / np.sqrt(variance), doubt))
        + (
            np.log1p(grip * variance)
            + centre**2 / variance
            - (pull + centre / variance) ** 2 / (grip + 1 / variance)
        )
        / 2
    )
    narrowing = np.linalg.slogdet(eye + correlation * grip[..., None, :])[1]
    mass = (own + pull * shift / 2).sum(axis=-1) - narrowing / 2
    return mass, mean + shift * size, spread * sizes


def _without_own_lean(
    shift: Floats, spread: Floats, pull: Floats, grip: Floats
) -> tuple[Floats, Floats]:
    marginal = np.diagonal(spread, axis1=-2, axis2=-1)
    variance = 1 / np.maximum(1 / marginal - grip, 1e-9)
    return variance * (shift / marginal - pull), variance


def _one_lean(mean: Floats, variance: Floats, doubt: float) -> tuple[Floats, Floats]:
    """The exact mean and variance of one normal after the lean."""
    z = mean / np.sqrt(variance)
    push = (1 - doubt) * np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi) / _mass(z, doubt)
    return mean + np.sqrt(variance) * push, variance * (1 - push * (push + z))
