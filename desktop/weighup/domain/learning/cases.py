"""Past cases as a scorer sees them, and what is odd about them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from weighup.domain.arrays import Floats, Ints, extent
from weighup.domain.learning.samples import Samples
from weighup.domain.words import counted, listed

FEWEST_CASES = 3


@dataclass(frozen=True, eq=False)
class Cases:
    values: Floats  # (cases, columns), NaN where unknown
    outcomes: Floats  # (cases,)
    stated: Floats  # (columns,) the user's own weights
    names: tuple[str, ...]
    yes_no: bool = False
    # From the cases seen and any others to the others' features. None: values are used as they are.
    to_features: Callable[[Floats, Floats], Floats] | None = None

    def __len__(self) -> int:
        return len(self.outcomes)

    def features(self, values: Floats, seen: Ints | None = None) -> Floats:
        """Scaled and with gaps filled, using nothing but the `seen` cases (by default, all)."""
        if not self.to_features and not np.isnan(values).any():
            return values
        known = self.values if seen is None else self.values[seen]
        if self.to_features:
            return self.to_features(known, values)
        middles = np.nan_to_num([np.mean(extent(column, column)) for column in known.T])
        return np.where(np.isnan(values), middles, values)

    @cached_property
    def x(self) -> Floats:
        return self.features(self.values)

    @cached_property
    def extents(self) -> list[tuple[float, float]]:
        return [extent(column, column) for column in self.values.T]

    @cached_property
    def samples(self) -> Samples:
        return Samples.of([(self.x, self.outcomes)])

    @property
    def teach(self) -> bool:
        """Whether there is anything to learn from."""
        return len(self) >= FEWEST_CASES and bool(self.samples.y.any() and self.samples.x.any())

    def oddities(self) -> Iterator[str]:
        count, columns = self.values.shape
        if count < FEWEST_CASES:
            yield (
                f"Learning needs at least {FEWEST_CASES} past cases with outcomes; "
                f"there are {count}."
            )
            return
        if not self.samples.y.any():
            yield "Every past case turned out the same, so there is nothing to learn from yet."
            return
        if gaps := int(np.isnan(self.values).sum()):
            yield f"The history has {counted(gaps, 'unknown cell')}, counted at the middle."
        lengths = self.samples.lengths[0]
        if constant := [
            name for name, length in zip(self.names, lengths, strict=True) if not length
        ]:
            yield f"The history teaches nothing about {listed(constant)}: every case is the same."
        standard = self.samples.standard[0]
        twins = np.argwhere(np.triu(np.abs(standard.T @ standard) > 1 - 1e-12, 1))
        for first, second in twins[:3]:
            yield (
                f"{self.names[first]} and {self.names[second]} always move together in the "
                "history, so it cannot tell their effects apart."
            )
        if columns >= count:
            yield (
                f"{counted(count, 'past case')} cannot settle {counted(columns, 'weight')} by "
                "themselves. The blend is made for this; OLS is not."
            )
        if (
            not self.to_features
            and lengths.any()
            and lengths.max() > 1e3 * lengths[lengths > 0].min()
        ):
            yield (
                "The columns are of very different sizes; unit weights and the "
                "blend expect one scale."
            )
