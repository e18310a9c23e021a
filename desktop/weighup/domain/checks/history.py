"""What the history can teach, and what it cannot."""

from collections.abc import Iterator

import numpy as np

from weighup.domain.checks.choices import ladder_fixes
from weighup.domain.decision import Method
from weighup.domain.edits import Set
from weighup.domain.notices import Fix, Notice, Place
from weighup.domain.ranking import Ranking
from weighup.domain.scales import CLOSEST_ENDS
from weighup.domain.tables import Part
from weighup.domain.values.notation import Family
from weighup.domain.words import counted, short

_FAR_OUTSIDE = 0.5  # of the history's range
_FEW_CASES = 10


def learning(ranking: Ranking) -> Iterator[Notice]:
    yield from _outcomes(ranking)
    if ranking.method.learns and not ranking.model:
        label = ranking.method.label
        yield Notice(f"“{label}” has no history to learn from, so your own weights are used.")
    elif ranking.model and not ranking.decision.method and len(ranking.model.cases) < _FEW_CASES:
        # The default has changed what a score means, and the user may not have meant it to.
        text = (
            f"Scores are now the expected {short(ranking.decision.outcome.name)}, from your "
            f"weights and only {counted(len(ranking.model.cases), 'past case')}."
        )
        yield Notice(text, fixes=[Fix("Use my weights alone", Set({"method": Method.OWN}))])


def _outcomes(ranking: Ranking) -> Iterator[Notice]:
    if not (history := ranking.history):
        return
    position = len(ranking.columns)
    outcome, place = ranking.past_columns[position], Place(None, position, Part.HISTORY)
    if outcome.notation.family is Family.WORDS and history.left_out:
        text = (
            f"Nothing is learned from the words in {short(outcome.name)}: "
            "an outcome is a number, or yes or no."
        )
        yield Notice(text, place, ladder_fixes(outcome, position), is_problem=True)
        return
    for text in history.cases.oddities():
        yield Notice(text, place)
    if history.left_out:
        cases = counted(history.left_out, "past case")
        yield Notice(f"Left out of the learning for want of an outcome: {cases}.", place)


def far_outside(ranking: Ranking) -> Iterator[Notice]:
    if not (ranking.model and (history := ranking.history)):
        return
    for n, (least, most) in zip(history.columns, history.cases.extents, strict=True):
        values = ranking.columns[n].values.middle
        reach = _FAR_OUTSIDE * max(most - least, CLOSEST_ENDS * abs(most))
        is_far = (values < least - reach) | (values > most + reach)
        if len(rows := np.flatnonzero(is_far & ranking.running)):
            others = f" (and {counted(len(rows) - 1, 'other')})" if len(rows) > 1 else ""
            text = (
                f"{ranking.cell_name(rows[0], n)}{others} is far outside your history, "
                "so its prediction is a stretch."
            )
            yield Notice(text, Place(int(rows[0]), n))
