"""Reading and writing as the command line and the API ask for it, with no one to preview."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from weighup.domain.advice.advice import Advice, advising
from weighup.domain.decision import Decision
from weighup.domain.edits import applied
from weighup.domain.errors import WeighupError
from weighup.domain.jobs import finish
from weighup.domain.learning.borrowing import as_history, borrow_history
from weighup.domain.ranking import rank
from weighup.domain.simulation.run import simulating
from weighup.files.finding.pipeline import Hints
from weighup.files.importing import Opened, opening
from weighup.files.safety import Origin
from weighup.files.saving import check_replaceable, save, write_results

WriteReport = Callable[[Advice, Path], None]


class Request(NamedTuple):
    path: Path
    sheet: str | None = None
    lower: Sequence[str] = ()
    higher: Sequence[str] = ()
    history: Path | None = None
    outcome: str | None = None  # of `history`, or else of the past cases in `path` itself


def fulfil(request: Request) -> Opened:
    named = [*request.lower, *request.higher]
    opened = finish(
        opening(
            request.path, request.sheet, Hints(named, None if request.history else request.outcome)
        )
    )
    decision, notices = (
        opened.decision,
        [*(opened.found.guesses() if opened.found else ()), *opened.notices],
    )
    if request.history:
        past = finish(
            opening(
                request.history,
                hints=Hints([c.name for c in decision.characteristics], request.outcome),
            )
        )
        edit, about_history = borrow_history(decision, as_history(past.decision, request.outcome))
        problems = [notice for notice in past.notices if notice.is_problem]
        decision, notices = applied(edit, decision), [*notices, *problems, *about_history]
    elif request.outcome:
        decision = as_history(decision, request.outcome)
    return replace(
        opened,
        decision=decision.stating(lower=request.lower, higher=request.higher),
        notices=notices,
    )


def export(
    decision: Decision,
    path: Path,
    origin: Origin | None = None,
    write_report: WriteReport | None = None,
) -> None:
    """Write whatever the name's ending asks for. Only a caller that has Qt can draw a report."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        save(decision, path, origin)
    elif suffix == ".csv":
        check_replaceable(path, origin)
        write_results(finish(simulating(rank(decision))), path)
    elif suffix == ".pdf" and write_report:
        check_replaceable(path, origin)
        write_report(finish(advising(rank(decision))), path)
    else:
        raise WeighupError(
            f"{path.name} must end in {'.xlsx, .csv or .pdf' if write_report else '.xlsx or .csv'}."
        )
