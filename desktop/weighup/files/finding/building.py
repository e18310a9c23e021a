"""Making the decision that a plan describes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats, Ints
from weighup.domain.decision import Better, Characteristic, Decision, Table
from weighup.domain.directions import direction_typed
from weighup.domain.errors import WeighupError, check_size
from weighup.domain.learning.borrowing import as_history
from weighup.domain.notices import Notice
from weighup.domain.values.cells import Cells
from weighup.domain.values.notation import proven_mark
from weighup.domain.values.reading import misreads_by_mark
from weighup.domain.values.units import is_money
from weighup.files.finding import labels, pros_and_cons, reporting, side_weights, sums
from weighup.files.finding.plan import LISTED, Plan, Role
from weighup.files.finding.totals import with_totals


class Imported(NamedTuple):
    decision: Decision
    notices: list[Notice]


def build(plan: Plan, mark: str = ".") -> Imported:
    """`mark` is the reader's decimal mark."""
    if len(plan.columns(Role.PRO, Role.CON)):
        return Imported(
            replace(pros_and_cons.build(plan, mark), title=_title(plan)),
            list(reporting.left_out(plan)),
        )
    rows, columns = plan.rows(*LISTED), plan.columns(*LISTED)
    check_size(len(rows), len(columns))
    if not len(rows) or not len(columns):
        raise WeighupError(
            "There is no table here: it needs a line for each candidate and one for "
            "each characteristic."
        )
    owners = labels.owners(plan), labels.owners(plan.T)
    cells = [_cells(plan, rows, column, *owners) for column in columns.tolist()]
    names = labels.names(plan.T, rows)
    table = Table.of(names, cells, "Case" if Role.OUTCOME in plan.column_roles else "Candidate")
    table = replace(
        table,
        aside=plan.row_roles[rows] == Role.ASIDE,
        notes=np.array(_line_notes(plan.T, rows, owners[0]), dtype=object),
    )
    weights, reported = sums.weights_of(plan, columns), plan
    if weights is None and (beside := side_weights.find(plan)):
        weights, reported = beside
    characteristics = _characteristics(plan, cells, weights, owners[1], mark)
    decision = Decision.of(
        characteristics,
        table,
        title=_title(plan),
        mark=mark,
        across=plan.grid.turned and len(rows) <= 50,
    )
    decision, about_totals = with_totals(decision, plan)
    notices = [
        *reporting.errors(plan.grid),
        *about_totals,
        *reporting.missing_weights(plan, characteristics, weights),
        *reporting.open_marks(characteristics, cells),
        *reporting.doubtful(decision),
        *reporting.left_out(reported),
        *reporting.names(plan, names, table),
    ]
    for outcome in np.flatnonzero(plan.column_roles[columns] == Role.OUTCOME)[:1]:
        decision = as_history(decision, decision.characteristics[outcome].name)
        notices = [
            Notice(notice.text, is_problem=notice.is_problem) for notice in notices
        ]  # the cells have moved
    return Imported(decision, notices)


def _title(plan: Plan) -> str:
    """The first text that stands by itself above the table."""
    sheet = plan.T if plan.grid.turned else plan
    grid, top = sheet.grid, int(np.flatnonzero(sheet.row_roles).min(initial=sheet.grid.shape[0]))
    used = np.flatnonzero(sheet.column_roles)
    for row in range(max(top - 5, 0), top):
        filled = np.flatnonzero(grid.filled[row, : used.max(initial=0) + 1])
        if (
            len(filled) == 1
            and filled[0] <= used.min(initial=0)
            and grid.worded[row, filled[0]]
            and "=" not in grid.text(row, filled[0])
        ):
            return " ".join(grid.text(row, filled[0]).split())[:200]
    return ""


def _cells(
    plan: Plan, rows: Ints, column: int, column_owners: dict[int, int], row_owners: dict[int, int]
) -> Cells:
    """One characteristic's cells, with the reasons given for them as notes."""
    grid = plan.grid
    cells = grid.take(*_through_merges(plan, rows, column))
    notes = dict(cells.notes)

    def add(position: int, text: str) -> None:
        notes[position] = "\n".join(filter(None, (notes.get(position), text.strip())))

    for helper in (
        h
        for h, owner in column_owners.items()
        if owner == column and plan.column_roles[h] == Role.NOTE
    ):
        for position in np.flatnonzero(grid.filled[rows, helper]).tolist():
            add(position, grid.text(rows[position], helper))
    for helper, owner in row_owners.items():
        if plan.row_roles[helper] == Role.NOTE and grid.filled[helper, column]:
            add(int(np.searchsorted(rows, owner)), grid.text(helper, column))
    return replace(cells, notes=notes)


def _through_merges(plan: Plan, rows: Ints, column: int) -> tuple[Ints, Ints]:
    """A value merged across several cells of the body belongs to each of them."""
    rows, columns = rows.copy(), np.full(len(rows), column)
    grid = plan.grid
    for corners in grid.merges:
        (top, left), (bottom, right) = corners
        if (
            left <= column <= right
            and plan.row_roles[top] in LISTED
            and plan.column_roles[left] in LISTED
        ):
            inside = (rows >= top) & (rows <= bottom)
            rows[inside], columns[inside] = top, left
    return rows, columns


def _line_notes(plan: Plan, columns: Ints, owned: dict[int, int]) -> list[str]:
    """For each column: comments on its headings, and what the rows of remarks say of it."""
    notes = [""] * len(columns)
    remarks = [row for row in plan.rows(Role.NOTE).tolist() if row not in owned]
    sources = [
        plan.grid.take(row, columns).notes.items() for row in plan.rows(Role.LABEL, Role.WEIGHT)
    ]
    for row, label in zip(remarks, labels.names(plan.T, np.array(remarks, dtype=int)), strict=True):
        prefix = f"{label.rstrip(':')}: " if len(remarks) > 1 and label else ""
        texts = enumerate(plan.grid.take(row, columns).shown())
        sources.append({n: prefix + text.strip() for n, text in texts if text.strip()}.items())
    for n, text in (item for source in sources for item in source):
        notes[n] = f"{notes[n]}\n{text}" if notes[n] else text
    return notes


def _characteristics(
    plan: Plan, cells: list[Cells], weights: Floats | None, row_owners: dict[int, int], mark: str
) -> list[Characteristic]:
    columns = plan.columns(*LISTED)
    names = labels.names(plan, columns, innermost=True)
    if weights is not None and Role.WEIGHT not in plan.row_roles:
        names = [sums.weight_in_name(name)[0] for name in names]
    weights = np.ones(len(columns)) if weights is None else np.nan_to_num(weights, nan=1.0)
    notes, marks = _line_notes(plan, columns, row_owners), list(_marks(cells, mark))
    directions = _directions(plan, columns, cells)
    return [
        Characteristic(
            names[n],
            abs(float(weights[n])),
            better=Better.LOWER if weights[n] < 0 else directions[n],
            note=notes[n],
            aside=bool(plan.column_roles[column] == Role.ASIDE),
            mark=marks[n],
        )
        for n, column in enumerate(columns)
    ]


def _directions(plan: Plan, columns: Ints, cells: list[Cells]) -> list[Better | None]:
    """From a row of directions, or from standing under the title Cons."""
    for row in plan.rows(Role.DIRECTION)[:1]:
        return [direction_typed(text) for text in plan.grid.take(row, columns).shown()]
    cons = pros_and_cons.under_cons(plan)
    are_signed = any((cells[n].first < 0).any() for n in np.flatnonzero(np.isin(columns, cons)))
    return [Better.LOWER if column in cons and not are_signed else None for column in columns]


def _marks(cells: list[Cells], readers: str) -> Iterator[str]:
    """Each column's decimal mark: what it proves, or the table proves, or else the likelier."""
    table_wide = proven_mark(
        {form: count for column in cells for form, count in column.counts.items()}
    )
    for column in cells:
        doubts = [form for form in column.counts if any(form.doubts)]
        # Sums of money do not have three decimals.
        money = [form for form in doubts if is_money(form.unit)]
        likelier = (
            ("," if "." in money[0].doubts else ".")
            if money
            else table_wide or ("." if doubts else readers)
        )
        other = "," if likelier == "." else "."
        yield proven_mark(column.counts) or (
            other if misreads_by_mark(column, likelier) else likelier
        )
