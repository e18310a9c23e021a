"""Looking over a ranked decision for all that its user should be told."""

from weighup.domain.checks import candidates, cells, choices, history, settings
from weighup.domain.notices import Notice, problems_first
from weighup.domain.ranking import Ranking

# Each takes a ranking and yields notices, which are shown in this order.
_CHECKS = (
    cells.misread,
    settings.unusable,
    candidates.off_the_scale,
    candidates.failing,
    settings.guessed_directions,
    choices.without_points,
    history.learning,
    history.far_outside,
    candidates.unknowns,
    candidates.alike,
)


def notices_of(ranking: Ranking) -> list[Notice]:
    """Problems come first."""
    return problems_first(notice for check in _CHECKS for notice in check(ranking))
