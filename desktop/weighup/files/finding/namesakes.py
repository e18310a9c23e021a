"""Lines that are labelled like a total, but whose values show that they only share the name."""

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.files.finding import sums, vocabulary
from weighup.files.finding.labels import Label
from weighup.files.finding.plan import Plan, Role


def is_namesake(plan: Plan, column: int, label: Label, others: Ints, *, is_alone: bool) -> bool:
    """A person called Max, a firm called Total, or a university's place in a league table.

    `others` are the columns that are not labelled as totals. `is_alone` is if no more are.
    """
    if len(label) > 1 or not plan.grid.valued[sums.sample(plan), column].any():
        return False
    [name] = label
    [ours] = sums.bare_numbers(plan, np.array([column])).T
    if vocabulary.RANK.match(name):
        return not _could_be_places(ours[~np.isnan(ours)], len(plan.rows(Role.DATA)))
    if name == "max":
        return is_alone and not _is_the_most(ours, sums.bare_numbers(plan, others))
    if not vocabulary.EVERYDAY.match(name):
        return False
    if Role.OUTCOME in plan.column_roles:  # in a history, a score is one more thing that was known
        return True
    before = others[others < column]
    is_in_the_middle = 0 < len(before) < len(others)
    return is_in_the_middle and not _could_total(plan, ours, before)


def _could_be_places(numbers: Floats, candidates: int) -> bool:
    has_few_ties = len(numbers) < 10 or len(set(numbers)) > len(numbers) / 3
    return has_few_ties and bool(numbers.max(initial=0) <= 2 * candidates)


def _is_the_most(ours: Floats, others: Floats) -> bool:
    """The most that any of the others has, or the most points that they could have had."""
    most = np.fmax.reduce(others, axis=1)
    known = ~np.isnan(ours + most)
    ours = ours[known]
    most = most[known]
    if not len(ours) or (ours < most).any():
        return False
    is_a_ceiling = len(set(ours)) == 1 or not (ours % 5).any()
    return bool(is_a_ceiling or (ours == most).mean() > 0.75)


def _could_total(plan: Plan, ours: Floats, before: Ints) -> bool:
    """The columns just before it add up to it, or are several bare numbers that well might."""
    if sums.run_adding_up_to(ours, sums.bare_numbers(plan, before[::-1])):
        return True
    return len(before) > 1 and not any(sums.units_in(plan, column) for column in before)
