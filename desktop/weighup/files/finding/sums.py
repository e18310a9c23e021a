"""A sheet's own arithmetic: its values and weights as numbers, and whether its totals follow."""

import re
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Floats, Ints
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Sort
from weighup.domain.values.notation import settle
from weighup.domain.values.reading import read
from weighup.domain.words import spaced
from weighup.files.finding import labels
from weighup.files.finding.plan import Plan, Role

_WEIGHT_WORDS = {
    word: weight
    for weight, words in enumerate(("low|could|nice to", "medium|med|should", "high|must"), start=1)
    for word in words.split("|")
} | {f"{times}{weight}": weight for times in "x×" for weight in range(1, 11)}
_WEIGHT_AFTER_NAME = re.compile(
    r"[\s:–-]+(?:[x×]\s?(?=\d\s*$)|(?=[\d.,]+\s?%))(\d+(?:[.,]\d+)?)\s*(%)?\s*$"
)
_POWERS_OF_TEN = 10.0 ** np.arange(7)
_WEIGHT_IN_NAME = re.compile(
    r"\s*[(\[](?:(?:weight|wt|w)\W*|[x×]\s*)?(\d+(?:[.,]\d+)?)\s*(%|[x×])?[)\]]\s*$", re.IGNORECASE
)


class Agreement(NamedTuple):
    factor: float  # the totals are this many times the weighted sums
    agrees: Bools  # for each candidate
    stated: Bools  # which have a total at all

    @property
    def share(self) -> float:
        return float(self.agrees.sum() / max(self.stated.sum(), 1))


def numbers_of(cells: Cells) -> Floats:
    """The numbers that a spreadsheet's formula would see, and NaN where it would see none."""
    is_zero = (cells.sorts == Sort.NUMBER) & (cells.first == 0)
    if (is_zero | np.isin(cells.sorts, (Sort.DASH, Sort.BLANK))).all():  # signs, but for a plus
        return np.where(cells.sorts == Sort.BLANK, np.nan, cells.first)
    return read(cells, settle([cells])).middle


def matrix(plan: Plan, rows: Ints, columns: Ints) -> Floats:
    return (
        np.array([numbers_of(plan.grid.take(rows, column)) for column in columns])
        .reshape(len(columns), len(rows))
        .T
    )


def weights_of(plan: Plan, columns: Ints) -> Floats | None:
    """From the row of weights, or from headings such as `Price (30%)`. NaN where one is missing."""
    if len(rows := plan.rows(Role.WEIGHT)):
        cells = labels.along(plan, int(rows[0]), columns)
        worded = worded_weights(cells)
        return np.where(np.isnan(worded), numbers_of(cells), worded)
    parted = [weight_in_name(name) for name in labels.names(plan, columns)]
    # Counted by name, as `Deposit 10%` and `Deposit 20%` need their numbers to be told apart.
    weighted = {name for name, weight in parted if not np.isnan(weight)}
    is_usual = len(weighted) > max(len(columns) / 2, 1)
    return np.array([weight for _, weight in parted]) if is_usual else None


def worded_weights(cells: Cells) -> Floats:
    """High, `Must have` or x3 as a weight, and NaN for anything else."""
    words = (re.sub(r"[ -]have$", "", spaced(text)) for text in cells.texts)
    return np.array([_WEIGHT_WORDS.get(word, np.nan) for word in words], dtype=float)


def weight_in_name(name: str) -> tuple[str, float]:
    found = _WEIGHT_IN_NAME.search(name) or _WEIGHT_AFTER_NAME.search(name[:200])
    if not found or (re.fullmatch(r"\W*\d+\W*", found[0]) and not found[2]):  # (2) is no weight
        return name, np.nan
    return name[: found.start()], float(found[1].replace(",", ".")) / (
        100 if found[2] == "%" else 1
    )


def is_close(ours: Floats, stated: Floats) -> Bools:
    """Equal, allowing for the rounding of a total that is stated with decimals."""
    scaled = np.nan_to_num(stated)[:, None] * _POWERS_OF_TEN
    is_whole = (np.abs(scaled - scaled.round()) <= 1e-9 * _POWERS_OF_TEN).all(axis=0)
    decimals = int(is_whole.argmax()) if is_whole.any() else len(_POWERS_OF_TEN)
    slack = 0.5001 * 10.0**-decimals if decimals else 0
    close: Bools = np.abs(ours - stated) <= slack + 1e-9 * np.abs(stated)
    return close


def agreement(values: Floats, weights: Floats, totals: Floats) -> Agreement:
    """How well totals follow as a weighted sum, a weighted mean, or a percentage of the most."""
    sums, whole = (
        np.nan_to_num(values) @ np.nan_to_num(weights),
        float(np.nansum(np.abs(weights))) or 1.0,
    )
    tops = [whole * top for top in (1, 5, 10)]
    factors = [1.0, 0.01, *(1 / top for top in tops), *(100 / top for top in tops[1:])]
    stated = ~np.isnan(totals) & ~np.isnan(values).all(axis=1)
    found = [
        Agreement(factor, is_close(sums * factor, totals) & stated, stated) for factor in factors
    ]
    return max(found, key=lambda each: each.share)
