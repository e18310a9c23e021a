"""A run of cells, kept as they were written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from weighup.domain.arrays import Bools, Floats, Ints, Objects
from weighup.domain.memo import without_memory
from weighup.domain.values.forms import Form, Sort
from weighup.domain.values.looks import PLAIN, Look
from weighup.domain.values.shapes import WORD, recipe_for, shapes_of
from weighup.domain.values.units import NO_UNIT, PERCENT

LARGEST = 1e100  # beyond this, squares of differences overflow


class Dressed(NamedTuple):
    """A workbook's number together with its format."""

    number: float
    look: Look


Entry: TypeAlias = str | float | Dressed


@dataclass(frozen=True, eq=False)
class Cells:
    """Immutable. Cell `i` has the form `forms[codes[i]]` and the two numbers that `Form` names."""

    texts: Objects  # "" for a stored number
    first: Floats
    second: Floats
    codes: Ints
    forms: tuple[Form, ...]
    notes: Mapping[int, str] = field(default_factory=dict)

    @staticmethod
    def of(entries: Iterable[Entry], notes: Mapping[int, str] | None = None) -> Cells:
        given = np.fromiter(entries, dtype=object)
        types = np.fromiter(map(type, given), dtype=object, count=len(given))
        written, dressed = np.equal(types, _as_object(str)), np.equal(types, _as_object(Dressed))
        stored = ~(written | dressed)
        parts = [
            (np.flatnonzero(written), _read_texts(given[written].tolist())),
            (np.flatnonzero(stored), Cells.of_numbers(given[stored].astype(float))),
        ]
        if dressed.any():
            numbers, looks = zip(*given[dressed], strict=True)
            rows = {look: np.flatnonzero([each == look for each in looks]) for look in set(looks)}
            cells = Cells.of_numbers(np.array(numbers, dtype=float)).dressed(rows)
            parts.append((np.flatnonzero(dressed), cells))
        filled = [part for part in parts if len(part[0])]
        result = filled[0][1] if len(filled) == 1 else Cells.blank(len(given))._with(filled)
        return replace(result, notes=dict(notes or {}))

    @staticmethod
    def of_numbers(numbers: Floats) -> Cells:
        """NaN is a blank cell, and an infinite number is an error."""
        missing, wild = np.isnan(numbers), np.abs(numbers) > LARGEST
        texts = np.full(len(numbers), "", dtype=object)
        texts[wild] = "#NUM!"
        values = np.where(missing | wild, 0.0, numbers)
        forms = (_stored_form(PLAIN), Form(Sort.BLANK), Form(Sort.ERROR))
        return Cells(texts, values, values, (missing + 2 * wild).astype(np.int32), forms)

    @staticmethod
    def blank(count: int) -> Cells:
        zeros, texts = np.zeros(count), np.full(count, "", dtype=object)
        return Cells(texts, zeros, zeros, np.zeros(count, np.int32), (Form(Sort.BLANK),))

    @staticmethod
    def joined(runs: Sequence[Cells]) -> Cells:
        runs = runs or [Cells.blank(0)]
        forms = {form: n for n, form in enumerate(dict.fromkeys(f for r in runs for f in r.forms))}
        codes = [np.array([forms[form] for form in run.forms], np.int32)[run.codes] for run in runs]
        starts = np.cumsum([0, *map(len, runs)]).tolist()
        notes = {
            at + n: note
            for at, run in zip(starts, runs, strict=False)
            for n, note in run.notes.items()
        }
        first = second = np.concatenate([run.first for run in runs])
        if any(run.second is not run.first for run in runs):
            second = np.concatenate([run.second for run in runs])
        texts = np.concatenate([run.texts for run in runs])
        return Cells(texts, first, second, np.concatenate(codes), tuple(forms), notes)

    def __len__(self) -> int:
        return len(self.codes)

    def __getstate__(self) -> dict[str, Any]:
        return without_memory(self)

    def __eq__(self, other: object) -> bool:
        """Cells are equal when they show the same and hold the same numbers and notes."""
        return self is other or (
            isinstance(other, Cells)
            and self.notes == other.notes
            and len(self) == len(other)
            and all(self._same(row, other) for row in range(len(self)))
        )

    def __hash__(self) -> int:
        return len(self)

    def _same(self, row: int, other: Cells) -> bool:
        if self.form(row).stored and other.form(row).stored:
            return self.first[row] == other.first[row] and self.text(row) == other.text(row)
        return any(self.text(row, mark) == other.text(row, mark) for mark in ".,")

    def form(self, row: int) -> Form:
        return self.forms[int(self.codes[row])]

    def entry(self, row: int) -> Entry:
        form = self.form(row)
        if not (form.stored and form.look):
            return str(self.texts[row])
        number = float(self.first[row])
        return number if form.look == PLAIN else Dressed(number, form.look)

    def text(self, row: int, mark: str = ".", *, whole: bool = False) -> str:
        """The cell as it is shown or, with `whole`, with no digit rounded away."""
        form = self.form(row)
        if not (form.stored and form.look):
            return str(self.texts[row])
        return (form.look.show_whole if whole else form.look.show)(float(self.first[row]), mark)

    def shown(self, mark: str = ".", *, whole: bool = False) -> list[str]:
        texts = self.texts.copy()
        for form in self.counts:
            if form.stored and form.look:
                rows, show = self.having({form}), form.look.show_whole if whole else form.look.show
                numbers, which = np.unique(self.first[rows], return_inverse=True)
                texts[rows] = np.array([show(n, mark) for n in numbers.tolist()], object)[which]
        return list(texts)

    @cached_property
    def counts(self) -> dict[Form, int]:
        """How many cells have each form that is in use."""
        counts = np.bincount(self.codes, minlength=len(self.forms)).tolist()
        return {form: count for form, count in zip(self.forms, counts, strict=True) if count}

    @property
    def sorts(self) -> Ints:
        return np.array([form.sort for form in self.forms], dtype=np.int8)[self.codes]

    @property
    def stored(self) -> Bools:
        return self.having({form for form in self.forms if form.stored})

    def having(self, forms: set[Form]) -> Bools:
        return np.array([form in forms for form in self.forms], dtype=bool)[self.codes]

    def take(self, rows: Ints) -> Cells:
        noted = np.flatnonzero(np.isin(rows, list(self.notes))).tolist() if self.notes else []
        notes = {position: self.notes[int(rows[position])] for position in noted}
        first = self.first[rows]
        second = first if self.second is self.first else self.second[rows]
        return Cells(self.texts[rows], first, second, self.codes[rows], self.forms, notes)

    def put(self, rows: Ints, cells: Cells) -> Cells:
        """These cells with `cells`, and their notes, in place of `rows`."""
        return self._with([(rows, cells)])

    def dressed(self, rows_by_look: Mapping[Look, Ints]) -> Cells:
        """These cells with looks given to the stored numbers among the rows."""
        forms = {form: code for code, form in enumerate(self.forms)}
        codes, stored = self.codes.copy(), self.stored
        for look, rows in rows_by_look.items():
            codes[rows[stored[rows]]] = forms.setdefault(_stored_form(look), len(forms))
        return replace(self, codes=codes, forms=tuple(forms))

    def _with(self, parts: Sequence[tuple[Ints, Cells]]) -> Cells:
        texts, first, second = self.texts.copy(), self.first.copy(), self.second.copy()
        codes, notes = self.codes.copy(), dict(self.notes)
        forms = {form: code for code, form in enumerate(self.forms)}
        for rows, cells in parts:
            recoded = np.array([forms.setdefault(form, len(forms)) for form in cells.forms], int)
            texts[rows], first[rows], second[rows] = cells.texts, cells.first, cells.second
            codes[rows] = recoded[cells.codes]
            for row in notes.keys() & rows.tolist() if notes else ():
                del notes[row]
            notes |= {int(rows[row]): note for row, note in cells.notes.items()}
        second = first if np.array_equal(first, second) else second
        return Cells(texts, first, second, codes, tuple(forms), notes)


def _as_object(value: Any) -> Objects:
    return np.array([value], dtype=object)


def _stored_form(look: Look) -> Form:
    [shape] = shapes_of([f"{look.prefix}9{look.suffix}"])
    unit = PERCENT if look.percent else recipe_for(shape).form.unit
    # A number with a mere % sign after it is not held as a fraction, as percentages are.
    return Form(
        Sort.NUMBER, NO_UNIT if unit == PERCENT and not look.percent else unit, look, stored=True
    )


def numbered(items: Sequence[Any]) -> tuple[list[Any], Ints]:
    """The distinct items, and for each item its position among them."""
    positions = {item: position for position, item in enumerate(dict.fromkeys(items))}
    return list(positions), np.fromiter(map(positions.__getitem__, items), np.int32, len(items))


def _read_texts(written: list[str]) -> Cells:
    distinct, which = numbered(written)
    shapes, shape_of = numbered(shapes_of(distinct))
    texts = np.fromiter(distinct, dtype=object, count=len(distinct))
    first, second, codes = (
        np.zeros(len(texts)),
        np.zeros(len(texts)),
        np.zeros(len(texts), np.int32),
    )
    forms = {WORD.form: 0}
    by_shape, stops = np.argsort(shape_of, kind="stable"), np.cumsum([0, *np.bincount(shape_of)])
    for position, recipe in enumerate(map(recipe_for, shapes)):
        if recipe is not WORD:
            rows = by_shape[stops[position] : stops[position + 1]]
            first[rows], second[rows] = recipe.numbers(texts[rows].tolist())
            codes[rows] = forms.setdefault(recipe.form, len(forms))
    codes[(np.abs(first) > LARGEST) | (np.abs(second) > LARGEST)] = 0
    return Cells(texts, first, second, codes, tuple(forms)).take(which)
