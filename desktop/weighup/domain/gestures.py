"""The edits for what a person does: add, rename, move, duplicate, type a weight, and so on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.columns import Column
from weighup.domain.decision import (
    Answer,
    Better,
    Characteristic,
    Decision,
    Kind,
    Part,
    Side,
    Table,
)
from weighup.domain.directions import direction_typed
from weighup.domain.edits import (
    DeleteColumn,
    DeleteRows,
    Edit,
    InsertColumn,
    InsertRows,
    PutCells,
    Relabel,
    Restate,
    Set,
    Together,
    column_of,
)
from weighup.domain.errors import LONGEST_TEXT, WeighupError, check_size
from weighup.domain.notices import Place
from weighup.domain.ranking import rank
from weighup.domain.scales import Scale
from weighup.domain.values.cells import Cells, Entry
from weighup.domain.values.notation import Family, settle
from weighup.domain.values.reading import read
from weighup.domain.words import short, told_apart

ROW_NAMES = {Part.CANDIDATES: "Candidate", Part.HISTORY: "Case"}


def check_lengths(entries: Sequence[Entry]) -> None:
    if any(isinstance(entry, str) and len(entry) > LONGEST_TEXT for entry in entries):
        raise WeighupError(f"A cell holds at most {LONGEST_TEXT:,} characters.")


def add_rows(decision: Decision, part: Part, at: int, names: Sequence[str]) -> Edit:
    table = decision.table(part)
    check_size(len(table) + len(names), len(decision.characteristics))
    added = Table.blank(told_apart(names, ROW_NAMES[part], table.names), len(table.columns))
    return InsertRows(part, at + np.arange(len(names)), added)


def add_characteristics(decision: Decision, at: int, names: Sequence[str]) -> Edit:
    check_size(len(decision.candidates), len(decision.characteristics) + len(names))
    names = told_apart(names, "Characteristic", (c.name for c in decision.characteristics))
    return Together(
        [
            InsertColumn(at + n, Characteristic(name, mark=decision.mark))
            for n, name in enumerate(names)
        ]
    )


def rename_rows(decision: Decision, part: Part, rows: Ints, names: Sequence[str]) -> Edit:
    others = np.delete(decision.table(part).names, rows)
    return Relabel(part, "names", rows, told_apart(names, ROW_NAMES[part], others))


def rename_characteristic(decision: Decision, column: int, name: str) -> Edit:
    former = decision.columns[column].name
    if column == len(decision.characteristics):
        return Restate(column, {"name": name.strip() or "Outcome"})
    others = (c.name for c in decision.characteristics if c.name != former)
    [name] = told_apart([name], "Characteristic", others)

    def renamed(side: Side) -> Side:
        return tuple(
            g._replace(characteristic=name) if g.characteristic == former else g for g in side
        )

    answers = tuple(Answer(renamed(a.first), renamed(a.second), a.reply) for a in decision.answers)
    return Together([Restate(column, {"name": name}), Set({"answers": answers})])


def put_entries(
    decision: Decision, part: Part, column: int, rows: Ints, entries: Sequence[Entry]
) -> Edit:
    """New values under the cells' old notes."""
    notes = decision.table(part).columns[column].take(rows).notes
    return PutCells(part, column, rows, Cells.of(entries, notes))


def put_note(decision: Decision, place: Place, note: str) -> Edit:
    check_lengths([note])
    row, column, part = place
    rows = np.array([row])
    if column is None:
        return Relabel(part, "notes", rows, [note])
    if row is None:
        return Restate(column, {"note": note})
    cell = decision.table(part).columns[column].take(rows)
    return PutCells(part, column, rows, replace(cell, notes={0: note} if note else {}))


def delete_characteristics(columns: Sequence[int]) -> Edit:
    return Together([DeleteColumn(column) for column in sorted(columns, reverse=True)])


def duplicate_rows(decision: Decision, part: Part, rows: Ints) -> Edit:
    table = decision.table(part)
    copies = table.take(rows)
    names = np.array(told_apart(copies.names, ROW_NAMES[part], table.names), dtype=object)
    return InsertRows(part, rows.max() + 1 + np.arange(len(rows)), replace(copies, names=names))


def duplicate_characteristics(decision: Decision, columns: Sequence[int]) -> Edit:
    originals = [column_of(decision, column) for column in columns]
    names = told_apart(
        (c.name for c, _ in originals), "", (c.name for c in decision.characteristics)
    )
    return Together(
        [
            InsertColumn(max(columns) + 1 + n, replace(characteristic, name=names[n]), cells)
            for n, (characteristic, cells) in enumerate(originals)
        ]
    )


def move_rows(decision: Decision, part: Part, rows: Ints, step: int) -> Edit:
    return Together(
        [DeleteRows(part, rows), InsertRows(part, rows + step, decision.table(part).take(rows))]
    )


def move_characteristics(decision: Decision, columns: Sequence[int], step: int) -> Edit:
    inserts = [
        InsertColumn(column + step, *column_of(decision, column)) for column in sorted(columns)
    ]
    return Together([delete_characteristics(columns), *inserts])


def weight_typed(text: Entry, mark: str) -> float:
    """A blank is 1; `30%` is 0.3; a minus sign is kept for the caller to act on."""
    cells = Cells.of([text.strip().strip("x×") if isinstance(text, str) else text])
    notation = settle([cells], mark)
    if text == "":
        return 1.0
    low, high, _ = read(cells, notation)
    if notation.family not in (Family.NUMBERS, Family.OUT_OF) or low[0] != high[0]:
        raise WeighupError(f"“{short(cells.text(0))}” is not a weight. Type a number, such as 2.")
    return float(low[0])


def set_weight(decision: Decision, column: int, text: Entry) -> Edit:
    """A negative weight means that lower is better."""
    weight = weight_typed(text, decision.mark)
    return Restate(
        column, {"weight": abs(weight)} | ({"better": Better.LOWER} if weight < 0 else {})
    )


def set_direction(decision: Decision, column: int, text: str) -> Edit:
    """A blank goes back to guessing."""
    better = direction_typed(text)
    if text.strip() and not better:
        raise WeighupError(
            f"“{short(text)}” is not a direction. Type higher or lower, or yes or no."
        )
    stated, now = decision.columns[column], _direction_of(decision, column)
    ends = {"worst": stated.best, "best": stated.worst} if better and better is not now else {}
    return Restate(column, {"better": better} | ends)


def _direction_of(decision: Decision, column: int) -> Better | None:
    stated = decision.columns[column]
    if stated.better or not (stated.worst or stated.best):
        return stated.better
    return rank(decision).own_scales[column].better


def set_ends(column: Column, position: int, worst: str, best: str) -> Edit:
    """Two ends also say which way is better."""
    ends = column.typed(worst), column.typed(best)
    fields: dict[str, object] = {"worst": worst.strip(), "best": best.strip()}
    if ends[0] < ends[1] or ends[0] > ends[1]:
        fields["better"] = Better.HIGHER if ends[0] < ends[1] else Better.LOWER
    return Restate(position, fields)


def fix_scale(column: Column, position: int, scale: Scale) -> Edit:
    """Make a scale stay as it is, whatever candidates come and go."""
    ends = {"worst": column.notation.show(scale.worst), "best": column.notation.show(scale.best)}
    return Restate(
        position,
        {"kind": scale.kind, "better": scale.better}
        | (ends if scale.kind in (Kind.RATING, Kind.MEASUREMENT) else {}),
    )


def record_outcome(decision: Decision, row: int, outcome: str) -> Edit:
    """Move a candidate into the history, with how it turned out."""
    rows = np.array([row])
    case = decision.candidates.take(rows)
    case = replace(case, columns=(*case.columns, Cells.of([outcome])), aside=np.array([False]))
    return Together([DeleteRows(Part.CANDIDATES, rows), append_cases(decision, case)])


def append_cases(decision: Decision, cases: Table) -> Edit:
    names = np.array(told_apart(cases.names, "Case", decision.history.names), dtype=object)
    return InsertRows(
        Part.HISTORY, len(decision.history) + np.arange(len(cases)), replace(cases, names=names)
    )
