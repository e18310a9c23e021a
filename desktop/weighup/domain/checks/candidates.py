"""What is worth knowing about the candidates' values."""

from collections.abc import Iterator

import numpy as np

from weighup.domain.advice.remarks import about_idle, idle
from weighup.domain.arrays import Ints
from weighup.domain.must_haves import rule_of
from weighup.domain.notices import Notice, Place
from weighup.domain.ranking import Ranking
from weighup.domain.words import counted

_NAMED = 3  # of more candidates than this, only the number is given


def off_the_scale(ranking: Ranking) -> Iterator[Notice]:
    for n, (column, scale) in enumerate(zip(ranking.columns, ranking.own_scales, strict=True)):
        if not (scale.has_ends and scale.counts and any(scale.fixed)):
            continue
        low, high, _ = column.values
        if (outside := ((low < scale.low) | (high > scale.high)) & ranking.running).any():
            row = int(outside.argmax())
            ends = " to ".join(map(column.notation.show, (scale.low, scale.high)))
            text = (
                f"{ranking.cell_name(row, n)} is outside its scale of {ends}, and counts as it is."
            )
            yield Notice(text, Place(row, n), is_problem=scale.is_rating)


def failing(ranking: Ranking) -> Iterator[Notice]:
    for n, check in ranking.checks.items():
        rule = rule_of(ranking.columns[n])
        if len(rows := np.flatnonzero(check.fails & ~ranking.decision.candidates.aside)):
            verb = "is" if len(rows) == 1 else "are"
            yield _about(ranking, rows, n, f"{verb} out of the running: {rule}.")
        if len(rows := np.flatnonzero(check.might_fail & ranking.running)):
            yield _about(ranking, rows, n, f"might fail a must-have: {rule}.")


def _about(ranking: Ranking, rows: Ints, column: int, what: str) -> Notice:
    return Notice(f"{ranking.who(rows, _NAMED)} {what}", Place(int(rows[0]), column))


def unknowns(ranking: Ranking) -> Iterator[Notice]:
    doubts = ranking.doubts
    if len(unknown := np.flatnonzero((doubts.low == 0) & (doubts.high == 1))):
        row, column = int(doubts.rows[unknown[0]]), int(doubts.columns[unknown[0]])
        others = len(unknown) - 1
        verb = f"and {counted(others, 'other cell')} are" if others else "is"
        text = f"{ranking.cell_name(row, column)} {verb} unknown, and scored at the middle."
        yield Notice(text, Place(row, column))


def alike(ranking: Ranking) -> Iterator[Notice]:
    if ranking.is_contest and (same := idle(ranking)):
        yield Notice(about_idle(ranking, same), Place(None, same[0]))
