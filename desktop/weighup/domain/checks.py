"""Looking over a ranked decision for all that its user should be told."""

from collections.abc import Iterator

import numpy as np

from weighup.domain.advice.why import about_idle, idle
from weighup.domain.cell_checks import cell_notices
from weighup.domain.decision import Better, Kind, Part
from weighup.domain.edits import Restate, Together
from weighup.domain.must_haves import rule_of
from weighup.domain.notices import Fix, Notice, Place, problems_first
from weighup.domain.ranking import Ranking
from weighup.domain.words import counted, listed, short

_FAR_OUTSIDE = 0.5  # of the history's range
_NAMED = 3  # candidates named one by one, before the rest are counted


def notices_of(ranking: Ranking) -> list[Notice]:
    """Problems come first."""
    found = [notice for check in _CHECKS for notice in check(ranking)]
    return problems_first(found)


def _cells(ranking: Ranking) -> Iterator[Notice]:
    for part, columns in (Part.CANDIDATES, ranking.columns), (Part.HISTORY, ranking.past_columns):
        names = ranking.decision.table(part).names
        for position, column in enumerate(columns):
            if len(names) and not column.characteristic.aside:
                yield from cell_notices(column, position, part, names)


def _settings(ranking: Ranking) -> Iterator[Notice]:
    for n, (column, scale) in enumerate(zip(ranking.columns, ranking.own_scales, strict=True)):
        stated, name, place = column.characteristic, short(column.name), Place(None, n)
        if stated.aside or not len(column.cells):
            continue
        if stated.must_have and n not in ranking.checks and (scale.counts or column.words.written):
            text = (
                f"The must-have “{short(stated.must_have)}” does not fit the values of {name}, "
                "so it is not applied."
            )
            yield Notice(text, place, is_problem=True)
        if scale.kind not in (Kind.RATING, Kind.MEASUREMENT) or not scale.counts:
            continue
        for end in stated.worst, stated.best:
            if end and np.isnan(column.typed(end)):
                yield Notice(
                    f"“{short(end)}” cannot be an end of {name}, so it is not used.",
                    place,
                    is_problem=True,
                )
        if column.typed(stated.worst) == column.typed(stated.best):
            yield Notice(
                f"The two ends of {name} are the same, so they are not used.",
                place,
                is_problem=True,
            )
        if any(scale.fixed):
            low, high, _ = column.values
            for row in np.flatnonzero(((low < scale.low) | (high > scale.high)) & ranking.running)[
                :1
            ]:
                ends = " to ".join(map(column.notation.show, (scale.low, scale.high)))
                text = (
                    f"{ranking.name(row)}’s {name} lies outside its scale of {ends}. It "
                    "counts as it stands."
                )
                yield Notice(text, Place(int(row), n))


def guessed_directions(ranking: Ranking) -> list[int]:
    """The measurements whose direction is no more than a guess from the name."""
    return [
        n
        for n, (stated, scale) in enumerate(
            zip(ranking.decision.characteristics, ranking.scales, strict=True)
        )
        if scale.counts
        and scale.kind is Kind.MEASUREMENT
        and not (stated.better or (all(scale.fixed) and not ranking.model))
    ]


def _directions(ranking: Ranking) -> Iterator[Notice]:
    if not (guessed := guessed_directions(ranking)):
        return
    clauses = [
        f"{better} is better for {listed(names, most=8)}"
        for better in (Better.LOWER, Better.HIGHER)
        if (
            names := [
                ranking.columns[n].name for n in guessed if ranking.scales[n].better is better
            ]
        )
    ]
    agree = Together([Restate(n, {"better": ranking.scales[n].better}) for n in guessed])
    yield Notice(
        f"Guessed from the names: {'; '.join(clauses)}.",
        Place(None, guessed[0]),
        [Fix("That’s right", agree)],
    )


def _must_haves(ranking: Ranking) -> Iterator[Notice]:
    for n, check in ranking.checks.items():
        rule = rule_of(ranking.columns[n])
        failing = check.fails & ~ranking.decision.candidates.aside
        for flags, one, many in (
            (failing, "is out of the running", "are out of the running"),
            (
                check.might_fail & ranking.running,
                "might fail a must-have",
                "might fail a must-have",
            ),
        ):
            if len(rows := np.flatnonzero(flags)):
                who = (
                    listed([ranking.names[row] for row in rows])
                    if len(rows) <= _NAMED
                    else counted(len(rows), "candidate")
                )
                yield Notice(
                    f"{who} {one if len(rows) == 1 else many}: {rule}.", Place(int(rows[0]), n)
                )


def _unknowns(ranking: Ranking) -> Iterator[Notice]:
    doubts = ranking.doubts
    unknown = np.flatnonzero((doubts.low == 0) & (doubts.high == 1))
    if len(unknown):
        row, column = int(doubts.rows[unknown[0]]), int(doubts.columns[unknown[0]])
        first = f"{ranking.name(row)}’s {short(ranking.columns[column].name)}"
        others = (
            f" and {counted(len(unknown) - 1, 'other cell')} are" if len(unknown) > 1 else " is"
        )
        yield Notice(f"{first}{others} unknown, and scored at the middle.", Place(row, column))


def _no_difference(ranking: Ranking) -> Iterator[Notice]:
    if ranking.is_contest and (same := idle(ranking)):
        yield Notice(about_idle(ranking, same), Place(None, same[0]))


def _choices(ranking: Ranking) -> Iterator[Notice]:
    choices = [
        n
        for n, scale in enumerate(ranking.own_scales)
        if scale.kind is Kind.CHOICE and not ranking.columns[n].characteristic.aside
    ]
    if notes := [n for n in choices if not ranking.own_scales[n].counts]:
        names = listed([ranking.columns[n].name for n in notes])
        yield Notice(
            f"Not counted until you give the words points: {names}.", Place(None, notes[0])
        )
    for n in (n for n in choices if ranking.own_scales[n].counts):
        column = ranking.columns[n]
        if new := [
            text
            for word, text in column.words.written.items()
            if word not in column.characteristic.words
        ]:
            text = (
                f"{short(column.name)} has no points yet for {listed(new)}, which "
                "counts as unknown."
            )
            yield Notice(text, Place(None, n), is_problem=True)


def _history(ranking: Ranking) -> Iterator[Notice]:
    history, outcome = ranking.history, Place(None, len(ranking.columns), Part.HISTORY)
    if history:
        yield from (Notice(text, outcome) for text in history.cases.oddities())
    if history and history.left_out:
        yield Notice(
            "Left out of the learning for want of an outcome: "
            f"{counted(history.left_out, 'past case')}.",
            outcome,
        )
    if ranking.method.learns and not ranking.model:
        yield Notice(
            f"“{ranking.method.label}” has no history to learn from, so your own weights are used."
        )


def _far_outside(ranking: Ranking) -> Iterator[Notice]:
    if not (ranking.history and ranking.model):
        return
    for n, (least, most) in zip(
        ranking.history.columns, ranking.history.cases.extents, strict=True
    ):
        values, reach = (
            ranking.columns[n].values.middle,
            _FAR_OUTSIDE * max(most - least, 0.1 * abs(most)),
        )
        rows = np.flatnonzero(
            ((values < least - reach) | (values > most + reach)) & ranking.running
        )
        if len(rows):
            others = f" (and {counted(len(rows) - 1, 'other')})" if len(rows) > 1 else ""
            text = (
                f"{ranking.name(rows[0])}’s {short(ranking.columns[n].name)}{others} is far "
                "outside your history, so its prediction is a stretch."
            )
            yield Notice(text, Place(int(rows[0]), n))


_CHECKS = (
    _cells,
    _settings,
    _must_haves,
    _directions,
    _choices,
    _history,
    _far_outside,
    _unknowns,
    _no_difference,
)
