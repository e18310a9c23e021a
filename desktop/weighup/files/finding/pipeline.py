"""The finder. To teach it one more habit, write a step like those in `habits` and list it here."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from weighup.domain.errors import MOST_CHARACTERISTICS
from weighup.files.finding import arithmetic, habits, orientation, pros_and_cons, summaries
from weighup.files.finding.blocks import Block, blocks_of
from weighup.files.finding.frame import frame
from weighup.files.finding.naming import with_names
from weighup.files.finding.plan import LISTED, Plan, Role
from weighup.files.reading.grid import Grid

Step = Callable[[Plan], Plan]

# These hold whichever way round the table is, and are run on its columns and on its rows.
EITHER_WAY: tuple[Step, ...] = (
    habits.sub_columns,
    habits.remarks,
    summaries.by_label,
    summaries.conclusions,
)
# These take the plan's rows to be the candidates.
ONE_WAY: tuple[Step, ...] = (
    habits.units,
    habits.requirements,
    habits.identifiers,
    habits.directions,
    habits.weights,
    summaries.tallies,
    summaries.subtotals,
    summaries.ranked_score,
)

_WIDEST = 3 * MOST_CHARACTERISTICS  # each may have a reason and a weighted score
_SURE = 0.6  # the lead that one way round needs over the other


class Hints(NamedTuple):
    """What the user has said already."""

    characteristics: Collection[str] = ()
    outcome: str | None = None


class Table(NamedTuple):
    """A table read both ways round, the likelier first."""

    plan: Plan
    turned: Plan | None  # None where the other way is out of the question
    is_sure: bool = True

    @property
    def size(self) -> int:
        """How many of its cells can be scored."""
        grid, rows, columns = self.plan.grid, self.plan.rows(*LISTED), self.plan.columns(*LISTED)
        reasons = grid.filled[rows][:, self.plan.columns(Role.PRO, Role.CON)]
        return int(grid.valued[rows][:, columns].sum() + reasons.sum())


def tables_in(grid: Grid, hints: Hints) -> list[Table]:
    """In the sheet's order, but with legends and empty templates last."""
    if plan := pros_and_cons.find(grid):
        return [Table(plan, None)]
    blocks = [block for block in blocks_of(grid) if len(block.rows) > 1]
    tables = [_table(grid, block, hints) for block in blocks]
    tables = [table for table in tables if len(table.plan.rows(*LISTED))]
    largest = max((table.size for table in tables), default=0)
    return sorted(tables, key=lambda table: table.size < 0.3 * largest)


def _table(grid: Grid, block: Block, hints: Hints) -> Table:
    framed = with_names(frame(grid, block))
    ways = [way for way in (framed, framed.T) if len(way.columns(Role.DATA)) <= _WIDEST]
    if len(ways) < 2:
        return Table(_refined(ways[0] if ways else framed, hints).plan, None)
    upright, turned = (_refined(way, hints) for way in ways)
    named = [*hints.characteristics, *filter(None, [hints.outcome])]
    lead = upright.strength - turned.strength + orientation.lead(upright.plan, turned.plan, named)
    likelier, other = (upright, turned) if lead >= 0 else (turned, upright)
    # Lines of words are told apart only now, as until now they were evidence.
    return Table(
        habits.descriptions(likelier.plan), habits.descriptions(other.plan), abs(lead) >= _SURE
    )


def _refined(plan: Plan, hints: Hints) -> arithmetic.Proof:
    plan = habits.outcome(plan, hints.outcome)
    for step in EITHER_WAY:
        plan = step(step(plan).T).T
    for step in ONE_WAY:
        plan = step(plan)
    plan, strength = arithmetic.prove(plan)
    return arithmetic.Proof(habits.empty_lines(plan), strength)
