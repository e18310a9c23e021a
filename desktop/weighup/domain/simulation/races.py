"""One batch of draws, tallied. This is the inner loop, so its arrays are sized for the cache."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Floats, Ints
from weighup.domain.simulation.field import Field

PLACES = 10
FEW = 40  # runners; up to this many, comparing every pair is quicker than sorting
_HEATS = 32
_BLOCK = 2048  # runners at a time
_IN_CACHE = 2**18  # merits at a time


class Tally(NamedTuple):
    """Sums over draws, of the runners that came in the first places at all."""

    runners: Ints
    places: Ints  # (runners, PLACES): how often each had that many candidates ahead of it
    winning_weights: Floats  # (runners, characteristics)
    weights: Floats  # (characteristics,)
    best: float  # the winner's merit


def batch_size(field: Field) -> int:
    runners, width = field.middles.shape
    if runners <= FEW and width <= 40:
        return 16_384
    return int(np.clip(30_000_000 // (8 * runners + 200 * width) // 128 * 128, 128, 8192))


def race(field: Field, weights: Floats, rng: np.random.Generator) -> Tally:
    """Run a race for each column of (characteristics, draws) weights."""
    return (_all_pairs if len(field.sizes) <= FEW else _front_runners)(field, weights, rng)


def _all_pairs(field: Field, weights: Floats, rng: np.random.Generator) -> Tally:
    merits = field.merits(rng, weights)
    count, draws = merits.shape
    sizes = np.minimum(field.sizes, PLACES).astype(np.uint8 if len(field.rows) < 256 else np.uint16)
    ahead = np.zeros((count, draws), dtype=sizes.dtype)
    for n in range(count - 1):
        beats = (merits[n] >= merits[n + 1 :]).view(np.uint8)
        ahead[n + 1 :] += beats if sizes[n] == 1 else beats * sizes[n]
        passed = beats if sizes[n + 1 :].max() == 1 else beats * sizes[n + 1 :, None]
        ahead[n] += sizes[n + 1 :].sum(dtype=sizes.dtype) - passed.sum(axis=0, dtype=sizes.dtype)
    places = np.zeros((count, PLACES), dtype=int)
    for place in range(min(PLACES, len(field.rows))):
        places[:, place] = _true_in_each_row(ahead == place)
    winning = (ahead == 0).astype(np.float32) @ weights.T
    best = float(merits.max(axis=0).sum())
    return Tally(np.arange(count), places, winning, weights.sum(axis=1), best)


def _true_in_each_row(flags: Bools) -> Ints:
    bits = np.packbits(flags, axis=1)
    words = bits.view(np.uint64) if bits.shape[1] % 8 == 0 else bits
    counts: Ints = np.bitwise_count(words).sum(axis=1)
    return counts


def _front_runners(field: Field, weights: Floats, rng: np.random.Generator) -> Tally:
    """Sort only those who clear a bar that ten runners are known to clear."""
    draws = weights.shape[1]
    step = _IN_CACHE // min(len(field.sizes), _BLOCK)
    parts = [
        part
        for start in range(0, draws, step)
        for part in _contenders(
            field, np.ascontiguousarray(weights[:, start : start + step]), start
        )
    ]
    runners, draw_of, merits = map(np.concatenate, zip(*parts, strict=True))
    if field.unsure.any():
        unsure = np.flatnonzero(field.unsure[runners])
        merits[unsure] += field.luck(
            rng, runners[unsure], np.ascontiguousarray(weights.T)[draw_of[unsure]]
        )
    runners, merits, starts, counts = _finishing_order(runners, draw_of, merits, len(field.sizes))
    passed = (
        np.arange(len(runners))
        if len(field.rows) == len(field.sizes)
        else np.cumsum(field.sizes[runners]) - field.sizes[runners]
    )
    ahead = np.minimum(passed - np.repeat(passed[starts], counts), PLACES)
    present = np.flatnonzero(np.bincount(runners))
    slot = np.empty(present[-1] + 1, dtype=int)
    slot[present] = np.arange(len(present))
    places = np.bincount(
        slot[runners] * (PLACES + 1) + ahead, minlength=len(present) * (PLACES + 1)
    )
    winners = slot[runners[starts]]
    winning = np.array([np.bincount(winners, row, len(present)) for row in weights], dtype=float).T
    return Tally(
        present,
        places.reshape(-1, PLACES + 1)[:, :PLACES],
        winning,
        weights.sum(axis=1),
        float(merits.sum()),
    )


def _contenders(
    field: Field, weights: Floats, first_draw: int
) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Runner, draw and middle merit of all who might come in the first places of a draw.

    Runners are dealt into heats. Ten heats' winners clear the bar even at their unluckiest.
    """
    draws, sizes = weights.shape[1], weights if field.weights_are_positive else np.abs(weights)
    winners = np.full((_HEATS, draws), -np.inf, dtype=np.float32)
    for block, start in enumerate(range(0, len(field.sizes), _BLOCK)):
        rows = slice(start, start + _BLOCK)
        merits = field.middles[rows] @ weights
        reach = field.reaches[rows] @ sizes if field.unsure[rows].any() else None
        # The runners are best first, so the bar needs raising ever less often.
        if not block & (block - 1):
            least = merits if reach is None else merits - reach
            whole = least[: len(least) - len(least) % _HEATS].reshape(-1, _HEATS, draws)
            np.maximum(winners, whole.max(axis=0, initial=-np.inf), out=winners)
            bar = np.sort(np.ascontiguousarray(winners.T), axis=1)[:, -PLACES].copy()
        found = np.flatnonzero(
            (merits if reach is None else np.add(merits, reach, out=reach)) >= bar
        )
        runners = found // draws
        yield runners + start, found - runners * draws + first_draw, merits.ravel()[found]


def _finishing_order(
    runners: Ints, draw_of: Ints, merits: Floats, field_size: int
) -> tuple[Ints, Floats, Ints, Ints]:
    """Runners by draw and then by place; and each draw's best merit, first position and length.

    Draw, merit and runner are packed in one integer, as a plain sort is the quickest kind.
    """
    falling = _flip(merits.view(np.int32)).view(np.uint32)
    shift = field_size.bit_length()
    keys = np.sort((draw_of << 32 | falling) << shift | runners)
    counts = np.bincount(draw_of)
    starts = np.cumsum(counts) - counts
    best = _flip((keys[starts] >> shift).astype(np.int32)).view(np.float32)
    return keys & (1 << shift) - 1, best, starts, counts


def _flip(bits: Ints) -> Ints:
    """From a float32's bits to an unsigned number that rises as the float falls, and back."""
    return bits ^ (~bits >> 31 & 0x7FFFFFFF)
