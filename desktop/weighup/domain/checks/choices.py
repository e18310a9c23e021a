"""Words that have no points yet, and one click that gives them some where their order is plain."""

from collections.abc import Iterator

import numpy as np

from weighup.domain.characteristics import Kind
from weighup.domain.columns import Column
from weighup.domain.edits import Restate
from weighup.domain.gestures import put_entries
from weighup.domain.ladders import misspelt, orders_of
from weighup.domain.notices import Fix, Notice, Place
from weighup.domain.ranking import Ranking
from weighup.domain.tables import Part
from weighup.domain.words import listed, short


def without_points(ranking: Ranking) -> Iterator[Notice]:
    notes = []
    for n, (column, scale) in enumerate(zip(ranking.columns, ranking.own_scales, strict=True)):
        if scale.kind is not Kind.CHOICE or column.characteristic.aside:
            continue
        yield from _slip(ranking, n)
        if scale.counts:
            yield from _new_words(column, n)
        elif fixes := ladder_fixes(column, n):
            text = f"{short(column.name)} is not counted until its words have points."
            yield Notice(text, Place(None, n), fixes)
        else:
            notes.append(n)
    if notes:
        names = listed([ranking.columns[n].name for n in notes])
        yield Notice(
            f"Not counted until you give the words points: {names}.", Place(None, notes[0])
        )


def _slip(ranking: Ranking, n: int) -> Iterator[Notice]:
    column = ranking.columns[n]
    written, which = column.words
    if not (slip := misspelt(written)) or slip[0] in column.characteristic.words:
        return
    typed, meant = written[slip[0]], written.get(slip[1], slip[1].capitalize())
    rows = np.flatnonzero(which == list(written).index(slip[0]))
    edit = put_entries(ranking.decision, Part.CANDIDATES, n, rows, [meant] * len(rows))
    text = f"{ranking.cell_name(rows[0], n)}: did you mean “{meant}” by “{short(typed)}”?"
    yield Notice(text, Place(int(rows[0]), n), [Fix("Yes", edit)], is_problem=True)


def _new_words(column: Column, position: int) -> Iterator[Notice]:
    placed = column.characteristic.words
    if new := [text for word, text in column.words.written.items() if word not in placed]:
        text = f"{short(column.name)} has no points yet for {listed(new)}, which counts as unknown."
        agreeing = ladder_fixes(column, position)
        yield Notice(text, Place(None, position), agreeing, is_problem=True)


def ladder_fixes(column: Column, position: int) -> list[Fix]:
    """A fix for each order that the words could have, unless it would undo the user's points."""
    written, placed = column.words.written, column.characteristic.words
    fixes = []
    for shares in orders_of(written):
        if all(shares.get(word, share) == share for word, share in placed.items()):
            rising = sorted(written, key=shares.__getitem__)
            label = f"Score from {written[rising[0]]} up to {written[rising[-1]]}"
            fixes.append(Fix(label, Restate(position, {"words": {**placed, **shares}})))
    return fixes
