"""Finding the column that is the weighted sum of the others, whether it is labelled so or not."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.files.finding import companions, labels, sums, vocabulary, weighting
from weighup.files.finding.plan import Plan, Role

# How strongly arithmetic shows that a plan is the right way round.
SUGGESTED = 1.5
LIKELY = 2.0
PROVEN = 6.0

_MOST_TRIED = 6  # columns that are labelled as totals, and as many of the last ones that are not


class Proof(NamedTuple):
    plan: Plan
    strength: float  # as evidence that the plan is the right way round


class _Sum(NamedTuple):
    """A guess that one column is the weighted sum of some others."""

    parts: Floats
    weights: Floats
    totals: Floats

    def agreement(self) -> sums.Agreement:
        return sums.agreement(self.parts, self.weights, self.totals)


def with_total(plan: Plan) -> Proof:
    """The plan with its best-proven total marked. The strength is 0 if nothing adds up."""
    columns = plan.columns(Role.DATA)
    values = sums.matrix(plan, columns)
    stated = weighting.weights_of(plan, columns)
    weights = np.ones(len(columns)) if stated is None else stated
    labelled = _labelled(plan, values, weights)
    unlabelled = _unlabelled(plan, values, weights, are_stated=stated is not None)
    return strongest([Proof(plan, 0), *labelled, *unlabelled])


def strongest(proofs: list[Proof]) -> Proof:
    return max(proofs, key=lambda proof: proof.strength)


def _labelled(plan: Plan, values: Floats, weights: Floats) -> Iterator[Proof]:
    """Each column that is known as a total, and follows from these weights."""
    for column in companions.grand_totals(plan)[:_MOST_TRIED]:
        found = sums.agreement(values, weights, sums.totals_in(plan, column))
        if found.holds and (found.share == 1 or found.agrees.sum() > 1):  # one of two is chance
            yield Proof(_with_ranks(plan, column), _strength(weights, found))


def _unlabelled(
    plan: Plan, values: Floats, weights: Floats, *, are_stated: bool
) -> Iterator[Proof]:
    """Each column that only its numbers show to be a total."""
    columns = plan.columns(Role.DATA)
    counts = labels.matching(plan, vocabulary.COUNT)
    for n, parts in _places_for_a_total(len(columns)):
        column = int(columns[n])
        guess = _Sum(values[:, parts], weights[parts], sums.totals_in(plan, column))
        found = guess.agreement()
        is_a_count = column in counts and found.share == 1
        has_a_weight = are_stated and weighting.is_one_of(weights[n], guess.weights)
        adds_up = not has_a_weight and _is_convincing(guess, found)
        if is_a_count or (adds_up and not _is_something_else(plan, column, columns[parts])):
            marked = _with_ranks(plan.with_columns([column], Role.TOTAL), column)
            # Of two that fit as well, the earlier is the total and the later is made from it.
            yield Proof(marked, _strength(guess.weights, found) - n / 1000)


def _places_for_a_total(count: int) -> Iterator[tuple[int, slice]]:
    """Near the end, summing what is before it; or first, summing the rest."""
    for n in range(max(count - _MOST_TRIED, 2), count):
        yield n, slice(0, n)
    yield 0, slice(1, None)


def _strength(weights: Floats, found: sums.Agreement) -> float:
    """A plain sum can be taken either way round, and a weighted one cannot."""
    return (PROVEN if weighting.differ(weights) else SUGGESTED) + found.share / 10


def _is_convincing(guess: _Sum, found: sums.Agreement) -> bool:
    """With no label to go by, a few small numbers may add up by chance."""
    agreed = guess.totals[found.agrees]
    parts = np.nan_to_num(guess.parts)
    share_needed = 0.6 if len(agreed) > 2 else 1
    if found.share < share_needed or np.count_nonzero(agreed) < 2 or parts.any(axis=0).sum() < 2:
        return False
    are_mostly_right = found.share > 0.8
    if _are_ratings(guess.totals) and not (len(agreed) > 2 and are_mostly_right):
        return False
    is_larger = np.abs(agreed).max() > max(np.abs(parts).max(), 5)
    is_finer = (agreed % 1).any() and not (parts % 1).any()
    variety_needed = 3 if weighting.differ(guess.weights) else 4
    is_varied = len(set(agreed)) >= variety_needed and are_mostly_right
    return bool(is_larger or is_finer or is_varied)


def _are_ratings(numbers: Floats) -> bool:
    """Small whole numbers, which are the likeliest to add up by chance."""
    known = numbers[~np.isnan(numbers)]
    return bool((np.abs(known) <= sums.TOP_RATING).all() and not (known % 1).any())


def _is_something_else(plan: Plan, column: int, parts: Ints) -> bool:
    """Though it adds up, it is an area beside minutes, or ratings under a name like Location."""
    units = sums.units_in(plan, column)
    units_of_parts = {unit for part in parts for unit in sums.units_in(plan, part)}
    if units and units_of_parts and units.isdisjoint(units_of_parts):
        return True
    [name] = labels.names(plan, np.array([column]))
    is_a_quality = vocabulary.QUALITY.fullmatch(vocabulary.as_label(name))
    return bool(is_a_quality) and _are_ratings(sums.totals_in(plan, column))


def _with_ranks(plan: Plan, total: int) -> Plan:
    """After the total, whatever rises or falls with it is a rank or a percentage of it."""
    columns = plan.columns(Role.DATA)
    if (columns > total).all():  # the total comes first
        return plan
    totals = sums.totals_in(plan, total)
    later = columns[columns > total].tolist()
    ranks = [column for column in later if sums.keep_step(totals, sums.totals_in(plan, column))]
    return plan.with_columns(ranks, Role.TOTAL)
