"""One batch of draws, tallied. This is the inner loop, so its arrays are sized for the cache."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Floats, Ints
from weighup.domain.simulation.field import Field

PLACES = 10
_FEW = 40  # runners; up to this many, comparing every pair is quicker than sorting
_HEATS = 32
_BLOCK = 2048  # runners at a time
_IN_CACHE = 2**18  # merits at a time
# Draws in a batch. It should be long enough to pay for its overhead, and short enough to drop.
_SMALL_TABLE_BATCH = 16_384
_SMALLEST_BATCH, _LARGEST_BATCH = 128, 8192
_WORK_PER_BATCH, _WORK_PER_RUNNER, _WORK_PER_WEIGHT = 30_000_000, 8, 200


class Tally(NamedTuple):
    """Sums over draws, of the runners that came in the first places at all."""

    runners: Ints
    places: Ints  # (runners, PLACES): how often each had that many candidates ahead of it
    winning_weights: Floats  # (runners, characteristics)
    weights: Floats  # (characteristics,)
    best: float  # the winner's merit


class _Contenders(NamedTuple):
    """Runners who might come in the first places of a draw. Arrays are (contenders,)."""

    runners: Ints
    draw_of: Ints
    merits: Floats


class _Finishers(NamedTuple):
    """The contenders of all the draws in one list: draw after draw, and in each the best first."""

    runners: Ints  # (contenders,)
    starts: Ints  # (draws,) where each draw's winner is in the list
    counts: Ints  # (draws,) how many contenders each draw has
    best: Floats  # (draws,) the winner's merit


def batch_size(field: Field) -> int:
    """How many draws to race at a time. Changing it changes the numbers that a seed gives."""
    runners, width = field.middles.shape
    if runners <= _FEW and width <= _FEW:
        return _SMALL_TABLE_BATCH
    draws = _WORK_PER_BATCH // (_WORK_PER_RUNNER * runners + _WORK_PER_WEIGHT * width)
    return int(np.clip(draws - draws % _SMALLEST_BATCH, _SMALLEST_BATCH, _LARGEST_BATCH))


def race(field: Field, weights: Floats, rng: np.random.Generator) -> Tally:
    """Run a race for each column of (characteristics, draws) weights."""
    if len(field.sizes) <= _FEW:
        return _all_pairs(field, weights, rng)
    return _front_runners(field, weights, rng)


def _all_pairs(field: Field, weights: Floats, rng: np.random.Generator) -> Tally:
    """For a small field: every runner is compared with every other."""
    merits = field.merits(rng, weights)
    ahead = _ahead_by_pairs(field, merits)
    places = np.zeros((len(merits), PLACES), dtype=int)
    for place in range(min(PLACES, len(field.rows))):
        places[:, place] = _true_in_each_row(ahead == place)
    return Tally(
        runners=np.arange(len(merits)),
        places=places,
        winning_weights=(ahead == 0).astype(np.float32) @ weights.T,
        weights=weights.sum(axis=1),
        best=float(merits.max(axis=0).sum()),
    )


def _ahead_by_pairs(field: Field, merits: Floats) -> Ints:
    """(runners, draws): how many candidates are ahead. A runner counts as `PLACES` at the most."""
    narrowest = np.uint8 if len(field.rows) < 2**8 else np.uint16
    sizes = np.minimum(field.sizes, PLACES).astype(narrowest)
    ahead = np.zeros(merits.shape, dtype=narrowest)
    for runner in range(len(merits) - 1):
        later = slice(runner + 1, None)
        beats = (merits[runner] >= merits[later]).view(np.uint8)
        # Nearly every runner is one candidate, which saves the multiplications.
        ahead[later] += beats if sizes[runner] == 1 else beats * sizes[runner]
        beaten = beats if sizes[later].max() == 1 else beats * sizes[later, None]
        ahead[runner] += sizes[later].sum(dtype=narrowest) - beaten.sum(axis=0, dtype=narrowest)
    return ahead


def _true_in_each_row(flags: Bools) -> Ints:
    """Counted as bits, 64 at a time where the length allows."""
    bits = np.packbits(flags, axis=1)
    words = bits.view(np.uint64) if bits.shape[1] % 8 == 0 else bits
    counts: Ints = np.bitwise_count(words).sum(axis=1)
    return counts


def _front_runners(field: Field, weights: Floats, rng: np.random.Generator) -> Tally:
    """For a large field: only those who might come in the first places are sorted."""
    finishers = _finishing_order(_with_luck(field, weights, rng), len(field.sizes))
    return _tally(finishers, _ahead_in_order(field, finishers), weights)


def _with_luck(field: Field, weights: Floats, rng: np.random.Generator) -> _Contenders:
    """All the contenders, with their unknowns drawn."""
    runners, draw_of, merits = map(np.concatenate, zip(*_contenders(field, weights), strict=True))
    if field.unsure.any():
        unsure = np.flatnonzero(field.unsure[runners])
        by_draw = np.ascontiguousarray(weights.T)
        merits[unsure] += field.luck(rng, runners[unsure], by_draw[draw_of[unsure]])
    return _Contenders(runners, draw_of, merits)


def _contenders(field: Field, weights: Floats) -> Iterator[_Contenders]:
    """With their unknowns at the middle; in parts, each of as many draws as fit the cache."""
    step = _IN_CACHE // min(len(field.sizes), _BLOCK)
    for first_draw in range(0, weights.shape[1], step):
        some = np.ascontiguousarray(weights[:, first_draw : first_draw + step])
        yield from _clearing_the_bar(field, some, first_draw)


def _clearing_the_bar(field: Field, weights: Floats, first_draw: int) -> Iterator[_Contenders]:
    """The contenders in some draws, a block of runners at a time.

    Runners are dealt into heats, and each draw's bar is the tenth best of the heats' winners at
    their unluckiest. Whoever is under it even at their luckiest has ten runners ahead.
    """
    magnitudes = weights if field.weights_are_positive else np.abs(weights)
    winners = np.full((_HEATS, weights.shape[1]), -np.inf, dtype=np.float32)
    bar = winners[0]
    for block, start in enumerate(range(0, len(field.sizes), _BLOCK)):
        rows = slice(start, start + _BLOCK)
        # The runners are best first, so the bar is raised ever less often: at 0, 1, 2, 4, 8...
        raises_bar, has_unknowns = block.bit_count() <= 1, field.unsure[rows].any()
        if has_unknowns and field.weights_are_positive and not raises_bar:
            # So few clear it down here that one product finds them, and their merits can follow.
            runners, draws = _where(field.highs[rows] @ weights >= bar)
            found = np.einsum("ij,ji->i", field.middles[rows][runners], weights[:, draws])
        else:
            merits = field.middles[rows] @ weights
            reach = field.reaches[rows] @ magnitudes if has_unknowns else None
            if raises_bar:
                bar = _raised_bar(winners, merits if reach is None else merits - reach)
            luckiest = merits if reach is None else np.add(merits, reach, out=reach)
            runners, draws = _where(luckiest >= bar)
            found = merits[runners, draws]
        yield _Contenders(runners + start, draws + first_draw, found)


def _where(flags: Bools) -> tuple[Ints, Ints]:
    """As `np.nonzero`, which is several times slower in two dimensions."""
    flat = np.flatnonzero(flags)
    rows = flat // flags.shape[1]
    return rows, flat - rows * flags.shape[1]


def _raised_bar(winners: Floats, merits: Floats) -> Floats:
    """The (draws,) bar, once (runners, draws) merits have updated the (heats, draws) winners."""
    whole_rounds = merits[: len(merits) - len(merits) % _HEATS].reshape(-1, *winners.shape)
    np.maximum(winners, whole_rounds.max(axis=0, initial=-np.inf), out=winners)
    return np.sort(np.ascontiguousarray(winners.T), axis=1)[:, -PLACES].copy()


def _finishing_order(contenders: _Contenders, field_size: int) -> _Finishers:
    """Draw, merit and runner are packed in one integer, as a plain sort is the quickest kind."""
    runners, draw_of, merits = contenders
    falling = _flip(merits.view(np.int32)).view(np.uint32)
    runner_bits = field_size.bit_length()
    keys = np.sort((((draw_of << 32) | falling) << runner_bits) | runners)
    counts = np.bincount(draw_of)
    starts = np.cumsum(counts) - counts
    best = _flip((keys[starts] >> runner_bits).astype(np.int32)).view(np.float32)
    return _Finishers(keys & ((1 << runner_bits) - 1), starts, counts, best)


def _flip(bits: Ints) -> Ints:
    """From a float32's bits to an unsigned number that rises as the float falls, and back."""
    return bits ^ (~bits >> 31 & 0x7FFFFFFF)


def _ahead_in_order(field: Field, finishers: _Finishers) -> Ints:
    """(contenders,): how many candidates are ahead of each in its draw, up to `PLACES`."""
    if len(field.rows) == len(field.sizes):  # every runner is one candidate
        before = np.arange(len(finishers.runners))
    else:
        sizes = field.sizes[finishers.runners]
        before = np.cumsum(sizes) - sizes
    in_earlier_draws = np.repeat(before[finishers.starts], finishers.counts)
    ahead: Ints = np.minimum(before - in_earlier_draws, PLACES)
    return ahead


def _tally(finishers: _Finishers, ahead: Ints, weights: Floats) -> Tally:
    """Only the runners that are present get a slot, as they may be a few among many thousands."""
    present = np.flatnonzero(np.bincount(finishers.runners))
    slot_of = np.empty(present[-1] + 1, dtype=int)
    slot_of[present] = np.arange(len(present))
    width = PLACES + 1  # the last is for those who came in no place after all
    places = np.bincount(slot_of[finishers.runners] * width + ahead, minlength=len(present) * width)
    winners = slot_of[finishers.runners[finishers.starts]]
    winning = [np.bincount(winners, weights=row, minlength=len(present)) for row in weights]
    return Tally(
        runners=present,
        places=places.reshape(-1, width)[:, :PLACES],
        winning_weights=np.array(winning, dtype=float).T,
        weights=weights.sum(axis=1),
        best=float(finishers.best.sum()),
    )
