"""Plausible weights, drawn according to how sure the stated ones are."""

from collections.abc import Callable, Generator
from functools import partial

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.decision import Method, Sureness
from weighup.domain.learning.blend import posterior
from weighup.domain.learning.resampling import Resampling
from weighup.domain.ranking import Ranking

# Gives (characteristics that count, draws) worths, as float32.
Priorities = Callable[[np.random.Generator, int], Floats]

ASSUMPTIONS = {
    Sureness.GUESS: "each weight could well be anywhere from near 0 to three times what you gave",
    Sureness.ROUGH: "each weight could well be half, or nearly twice, what you gave",
    Sureness.ORDER: "only the order of your weights is right, and not their sizes",
    Sureness.EXACT: "your weights are exactly right",
}


def uniforms(rng: np.random.Generator, *shape: int) -> Floats:
    """Between 0 and 1, both left out. Two come from each raw draw, which is twice as quick."""
    count = int(np.prod(shape))
    bits = rng.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]
    bits >>= 9
    bits |= 0x3F800000  # now the bits of a float32 from 1 up to 2
    numbers: Floats = bits.view(np.float32).reshape(shape)
    numbers -= np.float32(1 - 2**-24)
    return numbers


def stated_weights(
    worth: Floats, sureness: Sureness, rng: np.random.Generator, count: int
) -> Floats:
    """(characteristics, count) draws, each with the same sum as `worth`."""
    shares = (worth / worth.sum()).astype(np.float32)[:, None]
    if sureness is Sureness.EXACT:
        return np.repeat(worth.astype(np.float32)[:, None], count, axis=1)
    draws = uniforms(rng, len(worth), count)
    if sureness is Sureness.ROUGH:  # Gamma(4) is the sum of four exponentials
        draws *= uniforms(rng, 3, len(worth), count).prod(axis=0)
    np.log(draws, out=draws)  # minus exponentials; the sign goes when they are scaled
    if sureness is Sureness.ORDER:
        draws = _in_order(draws, worth, rng)
    else:
        draws *= shares
    draws *= np.float32(worth.sum()) / draws.sum(axis=0)
    return draws


def _in_order(negatives: Floats, worth: Floats, rng: np.random.Generator) -> Floats:
    """The largest draw goes to the largest weight; equal weights take theirs in any order."""
    draws = np.sort(negatives, axis=0)[np.argsort(np.argsort(-worth, kind="stable"))]
    values, counts = np.unique(worth, return_counts=True)
    for tied in (worth == value for value in values[counts > 1]):
        draws[tied] = rng.permuted(draws[tied], axis=0)
    return draws


def priorities_of(ranking: Ranking) -> Generator[None, None, Priorities]:
    """For the characteristics whose worth is not 0."""
    model, counted = ranking.model, ranking.worth != 0
    if not model:
        return partial(stated_weights, ranking.worth[counted], ranking.decision.sureness)
    used = model.weights != 0
    if model.method is Method.BLEND:
        belief = posterior(model.cases.samples, model.cases.stated)
        pool = belief.draw(np.random.default_rng(0), 1_000_000 // (len(used) + 10))
    else:
        pool = (yield from model.refitting(Resampling.BOOTSTRAP)).weights
        # A resample in which nothing varies prefers no one, and says nothing.
        pool = pool[pool[:, used].any(axis=1)]
    table = np.ascontiguousarray(pool[:, used].T, dtype=np.float32)
    return lambda rng, count: np.take(table, rng.integers(len(pool), size=count), axis=1)


def assumption(ranking: Ranking) -> str:
    """What the chances take for granted, as a sentence."""
    weights = ASSUMPTIONS[ranking.decision.sureness]
    if ranking.model:
        weights = "the weights could be any that fit your history"
    unknowns = ", and that an unknown could be anywhere between its ends"
    return f"The chances assume that {weights}{unknowns if len(ranking.doubts.rows) else ''}."
