"""Saying what the finder did, so that nothing is dropped or guessed in silence."""

from collections.abc import Iterator, Sequence

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.decision import Characteristic, Decision, Table
from weighup.domain.directions import names_a_year
from weighup.domain.edits import Restate
from weighup.domain.notices import Fix, Notice, Place
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Sort
from weighup.domain.values.shapes import NOT_COMPUTED
from weighup.domain.values.units import is_money
from weighup.domain.words import counted, listed, short
from weighup.files.finding.plan import LISTED, Plan, Role
from weighup.files.reading.grid import Grid

_MOST = 6


def left_out(plan: Plan) -> Iterator[Notice]:
    for role, opening in (
        (Role.WEIGHT, "Weights are from"),
        (Role.DIRECTION, "Directions are from"),
        (Role.NOTE, "Kept as notes:"),
        (Role.TOTAL, "Not counted, as the sheet works them out from other cells:"),
        (Role.IGNORED, "Left out:"),
    ):
        lines = [*_lines(plan, role), *_lines(plan.T, role)]
        if lines:
            more = f" and {len(lines) - _MOST:,} more" if len(lines) > _MOST else ""
            yield Notice(f"{opening} {', '.join(lines[:_MOST])}{more}.")


def _lines(plan: Plan, role: Role) -> list[str]:
    """Each line with this role that holds something, by its place and its first text."""
    grid, rows = plan.grid, plan.rows(role)
    # An ignored cell lies in an ignored row or column, and is told of once.
    crossing = np.flatnonzero(plan.column_roles) if grid.turned else np.arange(grid.shape[1])
    filled = grid.filled[rows][:, crossing]
    used = np.flatnonzero(filled.any(axis=1))
    named = [
        f"{grid.line_name(rows[n])} "
        f"(“{short(grid.text(rows[n], crossing[filled[n].argmax()]), 24)}”)"
        for n in used[:_MOST]
    ]
    return named + [""] * (len(used) - len(named))


def errors(grid: Grid) -> Iterator[Notice]:
    """By their addresses in the sheet, wherever they are, as that is where they can be mended."""
    cells = np.argwhere(grid.sorts == Sort.ERROR)[:500].tolist()
    uncomputed = [grid.address(*cell) for cell in cells if grid.text(*cell) == NOT_COMPUTED]
    failed = [
        f"{grid.address(*cell)} ({grid.text(*cell)})"
        for cell in cells
        if grid.text(*cell) != NOT_COMPUTED
    ]
    if uncomputed:
        text = (
            f"A formula with no stored value: {listed(uncomputed, most=8)}. Recalculate the "
            "sheet and save it."
        )
        yield Notice(text, is_problem=True)
    if failed:
        yield Notice(f"Errors in the sheet: {listed(failed, most=8)}.", is_problem=True)


def names(plan: Plan, given: Sequence[str], table: Table) -> Iterator[Notice]:
    if Role.LABEL not in plan.row_roles:
        yield Notice(
            "The characteristics have no names in the sheet, so they are numbered.", is_problem=True
        )
    if blank := given.count(""):
        yield Notice(f"{counted(blank, 'line')} had no name, and got a number.")
    if repeats := [
        name for name, kept in zip(given, table.names, strict=True) if name and name != kept
    ]:
        yield Notice(
            "Numbered to tell them apart, as the name is used more than once: "
            f"{listed(list(dict.fromkeys(repeats)))}."
        )
    if len(columns := plan.columns(Role.LABEL)) > 1 and len(plan.rows(Role.NOTE, Role.TOTAL)) < 2:
        yield Notice(
            "Names are made from "
            f"{listed([plan.grid.T.line_name(column) for column in columns], most=6)}."
        )


def missing_weights(
    plan: Plan, characteristics: Sequence[Characteristic], weights: Floats | None
) -> Iterator[Notice]:
    if weights is None:
        return
    rows, columns = plan.rows(Role.DATA), plan.columns(*LISTED)
    is_missing = np.isnan(weights) & (plan.column_roles[columns] == Role.DATA)
    unweighted = [
        characteristics[n].name
        for n in np.flatnonzero(is_missing).tolist()
        if plan.grid.valued[rows, columns[n]].any()
    ]
    if unweighted:
        yield Notice(
            f"The sheet gives no weight to {listed(unweighted)}, so 1 is used.", is_problem=True
        )


def doubtful(decision: Decision) -> Iterator[Notice]:
    for n, (stated, cells) in enumerate(
        zip(decision.characteristics, decision.candidates.columns, strict=True)
    ):
        numbers, place = cells.first[cells.sorts == Sort.NUMBER], Place(None, n)
        if stated.aside:
            yield Notice(
                f"{short(stated.name)} looks like an identifier, so it is set aside.",
                place,
                [Fix("Count it", Restate(n, {"aside": False}))],
            )
        elif (
            len(numbers)
            and names_a_year(stated.name)
            and numbers.min() > 1000
            and numbers.max() < 2200
        ):
            yield Notice(
                f"{short(stated.name)} is a year. Set it aside unless a later one is better.",
                place,
                [Fix("Set aside", Restate(n, {"aside": True}))],
            )


def open_marks(
    characteristics: Sequence[Characteristic], cells: Sequence[Cells]
) -> Iterator[Notice]:
    """Numbers like 1.250, where nothing in the table says which mark is the decimal one."""
    if any(form.mark for column in cells for form in column.counts):
        return
    for n, (stated, column) in enumerate(zip(characteristics, cells, strict=True)):
        if open_ := {form for form in column.counts if form.doubts[0] and not is_money(form.unit)}:
            row = int(column.having(open_).argmax())
            taken = "decimals" if column.form(row).doubts[0] == stated.mark else "thousands"
            other = Fix(
                "Read it the other way", Restate(n, {"mark": "," if stated.mark == "." else "."})
            )
            yield Notice(
                f"“{column.text(row).strip()}” in {short(stated.name)} could have decimals or "
                f"thousands; it is read as having {taken}.",
                Place(row, n),
                [other],
            )
