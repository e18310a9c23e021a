"""A decision as the user stated it. Everything inferred or computed lives elsewhere."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from weighup.domain.arrays import Bools, Ints, Objects
from weighup.domain.errors import WeighupError, check_size
from weighup.domain.frames import cells_of, names_of
from weighup.domain.memo import without_memory
from weighup.domain.values.cells import Cells, Entry
from weighup.domain.values.units import Unit
from weighup.domain.words import key, listed, spaced, told_apart

if TYPE_CHECKING:
    import pandas as pd

HEAVIEST = 1e12


class Kind(StrEnum):
    YES_NO = "yes/no"
    RATING = "rating"
    MEASUREMENT = "measurement"
    CHOICE = "choice"


class Better(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"

    @property
    def opposite(self) -> Better:
        return Better.LOWER if self is Better.HIGHER else Better.HIGHER


class Method(StrEnum):
    UNIT = "unit"
    OWN = "own"
    JACKKNIFE = "jackknife"
    GROUPED = "grouped"
    OLS = "ols"
    RIDGE = "ridge"
    BLEND = "blend"

    @classmethod
    def _missing_(cls, value: object) -> Method:
        raise WeighupError(f"There is no method “{value}”. Choose from {', '.join(cls)}.")

    @property
    def learns(self) -> bool:
        return self not in (Method.UNIT, Method.OWN)

    @property
    def label(self) -> str:
        return _METHOD_LABELS.get(self, self.capitalize())


_METHOD_LABELS = {
    Method.UNIT: "Pro/con list",
    Method.OWN: "Your weights",
    Method.GROUPED: "Grouped jackknife",
    Method.OLS: "OLS",
}


class Sureness(StrEnum):
    """How far the user trusts their weights."""

    GUESS = "a guess"
    ROUGH = "roughly right"
    ORDER = "right in their order only"
    EXACT = "exact"


class Part(StrEnum):
    CANDIDATES = "candidates"
    HISTORY = "history"


@dataclass(frozen=True)
class Characteristic:
    """What is None or blank here is inferred from the cells."""

    name: str
    weight: float = 1.0
    kind: Kind | None = None
    better: Better | None = None
    worst: str = ""
    best: str = ""
    must_have: str = ""
    note: str = ""
    aside: bool = False
    mark: str = "."  # the decimal mark, where the cells leave it open
    # How far each word is from the worst end (0) to the best (1); None for one that is unknown.
    words: Mapping[str, float | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 <= self.weight <= HEAVIEST:
            raise WeighupError(f"The weight of {self.name} must be a number from 0 up.")

    @staticmethod
    def from_plain(fields: Mapping[str, Any]) -> Characteristic:
        """From fields as JSON or TOML gives them."""
        kind, better = fields.get("kind"), fields.get("better")
        enums = {"kind": kind and Kind(kind), "better": better and Better(better)}
        return Characteristic(**{**fields, **enums})


class Gain(NamedTuple):
    """So much more of the good in one characteristic, in real units."""

    characteristic: str
    amount: float
    unit: Unit


Side = tuple[Gain, ...]  # of an either-or question


class Reply(StrEnum):
    FIRST = "first"
    SECOND = "second"
    EQUAL = "about equal"
    SKIP = "skip"


class Answer(NamedTuple):
    first: Side
    second: Side
    reply: Reply

    def renaming(self, former: str, name: str) -> Answer:
        def renamed(gain: Gain) -> Gain:
            return gain._replace(characteristic=name) if gain.characteristic == former else gain

        return Answer(tuple(map(renamed, self.first)), tuple(map(renamed, self.second)), self.reply)


@dataclass(frozen=True, eq=False)
class Table:
    """Candidates or past cases: a row each, held column by column."""

    names: Objects
    columns: tuple[Cells, ...]
    aside: Bools
    notes: Objects

    @staticmethod
    def of(names: Iterable[str], columns: Iterable[Cells], fallback: str = "Candidate") -> Table:
        distinct = np.fromiter(told_apart(names, fallback), dtype=object)
        count = len(distinct)
        return Table(distinct, tuple(columns), np.zeros(count, bool), np.full(count, "", object))

    @staticmethod
    def blank(names: Sequence[str], columns: int) -> Table:
        return Table.of(names, [Cells.blank(len(names))] * columns)

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: Any) -> bool:
        return (
            isinstance(other, Table)
            and np.array_equal(self.names, other.names)
            and np.array_equal(self.aside, other.aside)
            and np.array_equal(self.notes, other.notes)
            and self.columns == other.columns
        )

    def __getstate__(self) -> dict[str, Any]:
        return without_memory(self)

    def take(self, rows: Ints) -> Table:
        columns = tuple(cells.take(rows) for cells in self.columns)
        return Table(self.names[rows], columns, self.aside[rows], self.notes[rows])

    def followed_by(self, other: Table) -> Table:
        return Table(
            np.concatenate([self.names, other.names]),
            tuple(map(Cells.joined, zip(self.columns, other.columns, strict=True))),
            np.concatenate([self.aside, other.aside]),
            np.concatenate([self.notes, other.notes]),
        )


OUTCOME = Characteristic("Outcome", better=Better.HIGHER)


@dataclass(frozen=True)
class Decision:
    """Immutable. The history has a column for each characteristic, and the outcome's last."""

    characteristics: tuple[Characteristic, ...] = ()
    candidates: Table = field(default_factory=lambda: Table.blank([], 0))
    history: Table = field(default_factory=lambda: Table.blank([], 1))
    outcome: Characteristic = OUTCOME
    title: str = ""
    method: Method | None = None
    sureness: Sureness = Sureness.GUESS
    points: tuple[float, float] | None = None
    answers: tuple[Answer, ...] = ()
    pros_and_cons: bool = False
    across: bool = True  # shown with a column for each candidate
    mark: str = field(default=".", compare=False)  # the reader's decimal mark; never saved

    def __post_init__(self) -> None:
        check_size(max(len(self.candidates), len(self.history)), len(self.characteristics))
        if self.points and not -math.inf < self.points[0] < self.points[1] < math.inf:
            raise WeighupError("A points scale runs from a lower number to a higher one.")

    @staticmethod
    def of(
        characteristics: Sequence[Characteristic], candidates: Table, **settings: Any
    ) -> Decision:
        """A decision with no history yet."""
        names = told_apart((each.name for each in characteristics), "Characteristic")
        named = tuple(replace(c, name=name) for c, name in zip(characteristics, names, strict=True))
        return Decision(named, candidates, Table.blank([], len(named) + 1), **settings)

    @staticmethod
    def from_rows(
        characteristics: Sequence[Characteristic | str],
        rows: Mapping[str, Sequence[Entry]],
        **settings: Any,
    ) -> Decision:
        """A decision from each candidate's name and cells."""
        whole = [Characteristic(c) if isinstance(c, str) else c for c in characteristics]
        if any(len(row) != len(whole) for row in rows.values()):
            raise WeighupError("Every candidate needs one cell for each characteristic.")
        columns = [Cells.of(row[n] for row in rows.values()) for n in range(len(whole))]
        return Decision.of(whole, Table.of(rows, columns), **settings)

    @staticmethod
    def from_frame(
        frame: pd.DataFrame,
        *,
        lower: Iterable[str] = (),
        higher: Iterable[str] = (),
        weights: Mapping[str, float] | None = None,
    ) -> Decision:
        """A decision from a frame with a row for each candidate, named by its index."""
        check_size(*frame.shape)
        names, frame = names_of(frame)
        table = Table.of(names, (cells_of(column) for _, column in frame.items()))
        decision = Decision.of([Characteristic(str(name)) for name in frame], table)
        return decision.stating(lower=lower, higher=higher, weights=weights)

    def stating(
        self,
        *,
        lower: Iterable[str] = (),
        higher: Iterable[str] = (),
        weights: Mapping[str, float] | None = None,
    ) -> Decision:
        """This decision with directions and weights given by name. The outcome can be named."""
        columns = list(self.columns)
        lowered, raised = self._find_all(lower), self._find_all(higher)
        if both := lowered & raised:
            raise WeighupError(f"{columns[both.pop()].name} cannot be both lower and higher.")
        for name, weight in (weights or {}).items():
            column = self.find(name)
            columns[column] = replace(columns[column], weight=abs(float(weight)))
            if weight < 0:
                lowered.add(column)
        for column in lowered | raised:
            better = Better.LOWER if column in lowered else Better.HIGHER
            columns[column] = replace(columns[column], better=better)
        return self.with_columns(columns)

    @cached_property
    def columns(self) -> tuple[Characteristic, ...]:
        """The headings of the history: the characteristics, then the outcome."""
        return (*self.characteristics, self.outcome)

    @cached_property
    def headings(self) -> list[str]:
        """The names of the characteristics."""
        return [each.name for each in self.characteristics]

    def with_columns(self, columns: Sequence[Characteristic]) -> Decision:
        return replace(self, characteristics=tuple(columns[:-1]), outcome=columns[-1])

    def table(self, part: Part) -> Table:
        return self.candidates if part is Part.CANDIDATES else self.history

    def find(self, name: str) -> int:
        """The position in `columns` of the one with this name."""
        names = [*self.headings, self.outcome.name] if len(self.history) else self.headings
        if (position := position_of(str(name), names)) is None:
            choice = f" There is {listed(names, most=12)}." if names else ""
            raise WeighupError(f"No characteristic is called “{name}”.{choice}")
        return position

    def _find_all(self, names: Iterable[str]) -> set[int]:
        return set(map(self.find, [names] if isinstance(names, str) else names))


def position_of(name: str, names: Sequence[str]) -> int | None:
    """Where a name stands: spelt exactly so, in any case and spacing, or but for its brackets."""
    for spelling in (str, key, spaced):
        if spelling(name) in (spelt := list(map(spelling, names))):
            return spelt.index(spelling(name))
    near = [n for n, other in enumerate(spelt) if _alike_but_for_brackets(spaced(name), other)]
    return near[0] if len(near) == 1 else None


def _alike_but_for_brackets(one: str, other: str) -> bool:
    """Only one may have brackets, as two different ones may hold different units."""
    return one == other.partition(" (")[0] or other == one.partition(" (")[0]
