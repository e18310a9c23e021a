"""Turning a score into the probability of a yes."""

from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats

_GENTLEST = 1e-3  # a slope above zero keeps the candidates' order


class Link(NamedTuple):
    offset: float
    slope: float

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray((1 + np.tanh((self.offset + self.slope * scores) / 2)) / 2)


def fit_link(scores: Floats, yes: Floats) -> Link:
    """Logistic regression of the outcomes on the score, by Newton's method.

    The outcomes are softened by Platt's rule, so that a few cases never give 0% or 100%.
    """
    yeses, noes = yes.sum(), len(yes) - yes.sum()
    targets = np.where(yes == 1, (yeses + 1) / (yeses + 2), 1 / (noes + 2))
    middle, spread = float(scores.mean()), float(scores.std()) or 1.0
    design = np.column_stack([np.ones(len(scores)), (scores - middle) / spread])
    fitted = np.zeros(2)
    for _ in range(50):
        chances = Link(0, 1)(design @ fitted)
        curvature = (design.T * (chances * (1 - chances))) @ design + 1e-9 * np.eye(2)
        step = np.linalg.solve(curvature, design.T @ (targets - chances))
        fitted += step / max(1, np.abs(step).max() / 2)
        if np.abs(step).max() < 1e-10:
            break
    slope = max(float(fitted[1]), _GENTLEST) / spread
    return Link(float(fitted[0]) - slope * middle, slope)
