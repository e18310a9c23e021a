"""Taking a history from another table, matched by name."""

from dataclasses import replace

import numpy as np

from weighup.domain.columns import notation_of
from weighup.domain.decision import OUTCOME, Decision, Table, position_of
from weighup.domain.edits import DeleteColumn, Edit, Set, Together, applied, column_of
from weighup.domain.errors import WeighupError
from weighup.domain.gestures import append_cases
from weighup.domain.notices import Notice
from weighup.domain.values.cells import Cells
from weighup.domain.values.forms import Sort
from weighup.domain.words import counted, listed


def as_history(source: Decision, outcome: str | None) -> Decision:
    """`source` with a history: its own, or else those of its candidates that have an `outcome`."""
    if len(source.history):
        if outcome is not None and source.find(outcome) != len(source.characteristics):
            raise WeighupError(
                f"The outcome of this history is {source.outcome.name}, not {outcome}."
            )
        return source
    if outcome is None:
        names = listed([c.name for c in source.characteristics], "or", most=12)
        raise WeighupError(f"Name the outcome that the past cases had: {names}.")
    chosen = source.find(outcome)
    stated, (outcomes, _) = column_of(source, chosen)
    rest = applied(DeleteColumn(chosen), source)
    is_past = outcomes.sorts > Sort.ABSENT
    if notation_of(stated, (outcomes,)).ticks_only:
        is_past[:] = True
    history = replace(rest.candidates, columns=(*rest.candidates.columns, outcomes))
    # An outcome is better higher until the user says otherwise, whatever it is called.
    last = replace(OUTCOME, name=stated.name, mark=stated.mark, note=stated.note)
    return replace(
        rest,
        candidates=rest.candidates.take(np.flatnonzero(~is_past)),
        history=history.take(np.flatnonzero(is_past)),
        outcome=last,
    )


def borrow_history(decision: Decision, source: Decision) -> tuple[Edit, list[Notice]]:
    """The edit that adds the history of `source` to `decision`, and what did not match."""
    if not len(source.history):
        raise WeighupError("That has no past cases with outcomes.")
    if not decision.characteristics:
        decision = replace(
            decision,
            characteristics=source.characteristics,
            candidates=Table.blank(decision.candidates.names.tolist(), len(source.characteristics)),
        )
        fields = {name: getattr(decision, name) for name in ("characteristics", "candidates")}
        return Set(fields | {"history": source.history, "outcome": source.outcome}), []
    theirs = [c.name for c in source.characteristics]
    matches = [position_of(c.name, theirs) for c in decision.characteristics]
    if all(match is None for match in matches):
        raise WeighupError(
            "The history has none of this decision's characteristics; it has "
            f"{listed(theirs, most=8)}."
        )
    past, blank = source.history, Cells.blank(len(source.history))
    columns = (
        *(blank if match is None else past.columns[match] for match in matches),
        past.columns[-1],
    )
    edits = [append_cases(decision, replace(past, columns=columns))]
    notices = [Notice(f"Added {counted(len(past), 'past case')} to the history.")]
    if not len(decision.history):
        edits.append(Set({"outcome": source.outcome}))
    elif position_of(source.outcome.name, [decision.outcome.name]) is None:
        notices.append(
            Notice(
                f"Their {source.outcome.name} is taken as your {decision.outcome.name}.",
                is_problem=True,
            )
        )
    if missing := [
        c.name for c, match in zip(decision.characteristics, matches, strict=True) if match is None
    ]:
        notices.append(Notice(f"The past cases have no column called {listed(missing, 'or')}."))
    if len(source.candidates):
        notices.append(
            Notice(f"Left out for want of an outcome: {counted(len(source.candidates), 'line')}.")
        )
    if unused := [name for n, name in enumerate(theirs) if n not in matches]:
        notices.append(
            Notice(
                f"Left out of the history, as no characteristic has the name: {listed(unused)}.",
                is_problem=True,
            )
        )
    return Together(edits), notices
