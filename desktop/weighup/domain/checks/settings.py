"""What the user has said about a characteristic that cannot be used, or has not said at all."""

import math
from collections.abc import Iterator

from weighup.domain.characteristics import Better
from weighup.domain.columns import Column
from weighup.domain.edits import Restate, Together
from weighup.domain.notices import Fix, Notice, Place
from weighup.domain.ranking import Ranking
from weighup.domain.words import listed, short


def unusable(ranking: Ranking) -> Iterator[Notice]:
    for n, column in enumerate(ranking.columns):
        if not column.characteristic.aside and len(column.cells):
            for text in _problems(ranking, n):
                yield Notice(text, Place(None, n), is_problem=True)


def _problems(ranking: Ranking, n: int) -> Iterator[str]:
    column, scale = ranking.columns[n], ranking.own_scales[n]
    must_have = column.characteristic.must_have
    if must_have and n not in ranking.checks and (scale.counts or column.words.written):
        yield (
            f"The must-have “{short(must_have)}” does not fit the values of "
            f"{short(column.name)}, so it is not applied."
        )
    if scale.has_ends and scale.counts:
        yield from _bad_ends(column)


def _bad_ends(column: Column) -> Iterator[str]:
    stated, name = column.characteristic, short(column.name)
    for side, end in ("worst", stated.worst), ("best", stated.best):
        if end and math.isnan(column.typed(end)):
            yield f"“{short(end)}” cannot be the {side} {name}, so it is not used."
    if column.typed(stated.worst) == column.typed(stated.best):
        yield f"The worst and the best {name} are the same, so they are not used."


def guessed_directions(ranking: Ranking) -> Iterator[Notice]:
    guesses = {n: ranking.scales[n].better for n in ranking.guessed}
    clauses = []
    for better in Better.LOWER, Better.HIGHER:
        if names := [ranking.columns[n].name for n, guess in guesses.items() if guess is better]:
            clauses.append(f"{better} is better for {listed(names, most=8)}")
    if clauses:
        agree = Together([Restate(n, {"better": guess}) for n, guess in guesses.items()])
        text = f"Guessed from the names: {'; '.join(clauses)}."
        yield Notice(text, Place(None, ranking.guessed[0]), [Fix("That’s right", agree)])
