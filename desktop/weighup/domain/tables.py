"""The two tables of a decision: its candidates, and its history."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from weighup.domain.arrays import Bools, Ints, Objects
from weighup.domain.memo import without_memory
from weighup.domain.values.cells import Cells
from weighup.domain.words import told_apart


class Part(StrEnum):
    CANDIDATES = "candidates"
    HISTORY = "history"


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
