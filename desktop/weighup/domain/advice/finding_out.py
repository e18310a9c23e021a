"""Which unknown is most worth finding out."""

from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import ratio
from weighup.domain.decision import Part
from weighup.domain.edits import applied
from weighup.domain.gestures import put_entries
from weighup.domain.ranking import Ranking, rank
from weighup.domain.words import short

_MOST = 10
NOTHING_MATTERS = "None of the unknowns can change the winner at these weights."


class Enquiry(NamedTuple):
    row: int
    column: int
    saves: float  # the regret that knowing it is expected to spare, in the score's units
    sentence: str


def enquiries(ranking: Ranking) -> list[Enquiry]:
    """The unknown and ranged cells that could change the winner, the most valuable first."""
    found: dict[tuple[int, int], Enquiry] = {}
    for enquiry in (*_must_haves(ranking), *_by_regret(ranking), *_end_setters(ranking)):
        found.setdefault((enquiry.row, enquiry.column), enquiry)
    return list(found.values())[:_MOST]


def _enquiry(ranking: Ranking, row: int, column: int, saves: float, why: str) -> Enquiry:
    return Enquiry(
        int(row),
        int(column),
        float(saves),
        f"{ranking.name(row)}’s {short(ranking.columns[column].name)}, which {why}.",
    )


def _must_haves(ranking: Ranking) -> list[Enquiry]:
    leader, lead = ranking.leader, ranking.merit[ranking.leader] - ranking.merit[ranking.order[1]]
    return [
        _enquiry(ranking, leader, n, lead, "might fail your must-have")
        for n, check in ranking.checks.items()
        if check.might_fail[leader]
    ]


def _by_regret(ranking: Ranking) -> list[Enquiry]:
    """A cell moves a merit evenly within ±reach. Knowing it pays only when that crosses the gap to
    the best other candidate, and then by (reach - gap)² / (4 reach) on average.
    """
    rows, columns, low, high = ranking.doubts
    leader, merit = ranking.leader, ranking.merit
    reaches = np.abs(ranking.worth[columns]) * (high - low) / 2
    gaps = np.where(
        rows == leader, merit[leader] - merit[ranking.order[1]], merit[leader] - merit[rows]
    )
    saves = ratio(np.maximum(reaches - gaps, 0) ** 2, 4 * reaches)
    swings = np.bincount(rows, reaches, len(merit))
    threatens = ranking.running & (
        merit + swings > merit[leader] - swings[leader] + ranking.tolerance
    )
    threatens[leader] = threatens[ranking.order[1:]].any()
    live = np.flatnonzero(threatens[rows])
    best = live[np.lexsort((gaps[live] - reaches[live], -saves[live]))[:_MOST]]
    return [
        _enquiry(
            ranking,
            rows[n],
            columns[n],
            saves[n],
            "could change the winner" + ("" if saves[n] else " together with other unknowns"),
        )
        for n in best
    ]


def _end_setters(ranking: Ranking) -> list[Enquiry]:
    """A range that sets an automatic end moves everyone's points once it is known."""
    found = []
    for n in ranking.counted:
        column = ranking.columns[n]
        low, high, _ = column.values
        if high is low or all(ranking.scales[n].fixed) or ranking.model:
            continue
        for values, other_end in (low, high), (-high, low):
            row = ranking.order[np.nan_to_num(values[ranking.order], nan=np.inf).argmin()]
            if low[row] < high[row]:
                edit = put_entries(
                    ranking.decision,
                    Part.CANDIDATES,
                    n,
                    np.array([row]),
                    [column.notation.show(other_end[row])],
                )
                if rank(applied(edit, ranking.decision), ranking.method).ranks[ranking.leader] != 1:
                    found.append(_enquiry(ranking, row, n, 0, "could change the winner"))
    return found
