"""The results as a CSV file: the candidates, best first, each with its values."""

import codecs
import itertools
from pathlib import Path

from weighup.domain.simulation.chances import Chances
from weighup.files.csv_files import undated, write_csv

_HEADINGS = ("Candidate", "Rank", "Score", "Chance of being best", "Out of the running")


def write_results(chances: Chances, path: Path) -> None:
    ranking = chances.ranking
    values = [column.cells.shown(column.notation.mark, whole=True) for column in ranking.columns]

    def line(row: int) -> list[object]:
        return [*_standing(chances, row), *(undated(column[row]) for column in values)]

    headings = [*_HEADINGS, *(column.name for column in ranking.columns)]
    write_csv(itertools.chain([headings], map(line, ranking.everyone.tolist())), path)


def _standing(chances: Chances, row: int) -> list[object]:
    """A candidate's cells under `_HEADINGS`."""
    ranking = chances.ranking
    name = ranking.names[row]
    score = float(f"{ranking.scores[row]:.7g}")
    if not ranking.running[row]:
        return [name, "", score, "", ranking.why_out(row)]
    return [name, int(ranking.ranks[row]), score, round(float(chances.best[row]), 4), ""]


def begins_as_results(start: bytes) -> bool:
    """Whether a file that starts so was written by `write_results`."""
    return start.removeprefix(codecs.BOM_UTF8).startswith(",".join(_HEADINGS).encode())
