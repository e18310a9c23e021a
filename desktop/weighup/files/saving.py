"""Saving a decision, and exporting its results."""

import itertools
from pathlib import Path

from weighup.domain.advice.advice import advising
from weighup.domain.decision import Decision
from weighup.domain.errors import WeighupError
from weighup.domain.jobs import finish
from weighup.domain.ranking import rank
from weighup.domain.simulation.chances import Chances
from weighup.domain.words import listed
from weighup.files.csv_files import undated, write_csv
from weighup.files.reading.books import Book
from weighup.files.safety import NeedsAnotherName, Origin, is_same_file, replacing, stamp_of
from weighup.files.workbook.loading import is_ours, load

RESULT_HEADINGS = ("Candidate", "Rank", "Score", "Chance of being best", "Out of the running")


def save(
    decision: Decision, path: Path, origin: Origin | None = None, verdict: str | None = None
) -> Origin:
    """Write the workbook, unless that would destroy something. Gives the decision's new origin."""
    from weighup.files.workbook.writing import write_workbook  # XlsxWriter is slow to import

    before = stamp_of(path)
    check_replaceable(path, origin)
    ranking = rank(decision)
    with replacing(path) as draft:
        write_workbook(ranking, verdict or str(finish(advising(ranking)).verdict), draft)
        if stamp_of(path) != before:
            raise NeedsAnotherName(
                f"{path.name} was changed by another program just now. Choose another name."
            )
    return Origin(path, stamp_of(path), is_saved_decision=True, is_untouched=True)


def check_replaceable(path: Path, origin: Origin | None) -> None:
    """Only what Weighup itself wrote, with nothing added since, may be written over."""
    if not path.is_file() or not path.stat().st_size:
        return
    if origin and is_same_file(path, origin.path):
        if not origin.is_saved_decision:
            raise NeedsAnotherName(
                f"{path.name} is the file that you imported, and stays as it is. "
                "Choose another name."
            )
        if stamp_of(path) != origin.stamp:
            raise NeedsAnotherName(
                f"{path.name} has changed on disk since you opened it. Choose another name."
            )
        if origin.is_untouched:
            return
    if loss := _loss(path):
        raise NeedsAnotherName(f"Writing over {path.name} would lose {loss}. Choose another name.")


def _loss(path: Path) -> str:
    not_ours = "a file that Weighup did not write"
    try:
        with path.open("rb") as file:
            start = file.read(4096)
        if start.startswith(b"%PDF"):
            return "" if "Weighup".encode("utf-16-be") in start else not_ours
        if start.decode(errors="replace").lstrip("\ufeff").startswith(",".join(RESULT_HEADINGS)):
            return ""
        with Book(path) as book:
            return listed(finish(load(book))[1]) if is_ours(book) else not_ours
    except (WeighupError, OSError):
        return "a file that this version of Weighup cannot read"


def write_results(chances: Chances, path: Path) -> None:
    """The candidates, best first, each with its values."""
    ranking = chances.ranking
    values = [column.cells.shown(column.notation.mark, whole=True) for column in ranking.columns]

    def line(row: int) -> list[object]:
        rank_, chance = (
            (int(ranking.ranks[row]), round(float(chances.best[row]), 4))
            if ranking.running[row]
            else ("", "")
        )
        out = "" if ranking.running[row] else ranking.why_out(row)
        return [
            ranking.names[row],
            rank_,
            float(f"{ranking.scores[row]:.7g}"),
            chance,
            out,
            *(undated(column[row]) for column in values),
        ]

    headings = [*RESULT_HEADINGS, *(column.name for column in ranking.columns)]
    write_csv(itertools.chain([headings], map(line, ranking.everyone.tolist())), path)
