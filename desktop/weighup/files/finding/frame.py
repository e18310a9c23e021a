"""A table's headings, body and names, before it is known which way round it is."""

from itertools import pairwise

import numpy as np

from weighup.domain.arrays import Bools, Ints
from weighup.domain.values.forms import Sort
from weighup.domain.values.units import is_known, unit_named
from weighup.domain.words import spaced
from weighup.files.finding import vocabulary
from weighup.files.finding.blocks import Block
from weighup.files.finding.plan import Plan, Role
from weighup.files.reading.grid import Grid

_TOP = 60  # rows in which the headings are sought
_SAMPLE = 1000


def frame(grid: Grid, block: Block) -> Plan:
    """Every line of the block is a label, data, or left out."""
    anchor = _first_full_row(grid, block)
    headings, extras, body = list[int](), list[int](), block.rows[anchor:]
    if _is_heading(grid, block, anchor):
        headings, extras = _headings(grid, block, anchor)
        body = block.rows[block.rows > max(headings)]
    body = _without_repeats(grid, block, headings, _before_the_legend(grid, block, body))
    used = grid.filled[np.r_[headings, body].astype(int)][:, block.columns].any(axis=0)
    plan = Plan.empty(grid).with_columns(block.columns[used], Role.DATA)
    return (
        plan.with_rows(headings, Role.LABEL)
        .with_rows(body, Role.DATA)
        .with_rows(extras, Role.WEIGHT)
    )


def _first_text(grid: Grid, row: int, columns: Ints) -> str:
    return spaced(grid.text(row, columns[grid.filled[row, columns].argmax()]))


def _is_legend(grid: Grid, row: int, columns: Ints) -> bool:
    texts = [text for text in grid.take(row, columns[:50]).shown() if text.strip()]
    first = spaced(texts[0])
    return bool(
        (vocabulary.LEGEND.match(first) and (first.endswith(":") or first != "scale"))
        or sum("=" in text[1:6] for text in texts) > len(texts) / 2
    )


def _first_full_row(grid: Grid, block: Block) -> int:
    """The position in the block of the first row that reaches across the table."""
    top = Block(block.rows[:_TOP], block.columns)
    filled, valued = top.of(grid.filled), top.of(grid.valued)
    main = np.flatnonzero(filled.sum(axis=0) >= min(2, len(top.rows)))
    cover, values = filled[:, main[1:]].sum(axis=1), valued.sum(axis=1)
    full = [
        n
        for n in np.flatnonzero(cover >= 0.6 * cover.max()).tolist()
        if not _is_legend(grid, top.rows[n], block.columns)
    ]
    for n, following in pairwise(full):
        could_head = (
            not values[following] and values[following + 1 :].any() and cover[following] >= cover[n]
        )
        if not (could_head and _stands_above(grid, top, n, following)):
            return n
    return full[-1] if full else 0


def _stands_above(grid: Grid, top: Block, n: int, heading: int) -> bool:
    """Whether a row is weights, or a line such as `Date: 1 May`, above the real headings."""
    rows, (corner, *rest) = top.rows, top.columns
    first = spaced(grid.text(rows[n], corner))
    is_apart = rows[heading] - rows[n] > 1 and rows[heading + 1] - rows[heading] == 1
    has_values = grid.valued[rows[n], rest].sum() > grid.filled[rows[n], rest].sum() / 2
    could_be_names = (not first or vocabulary.CHARACTERISTICS.match(first)) and not (
        grid.take(rows[n], top.columns).first % 1
    ).any()
    return bool(is_apart or first.endswith(":") or (has_values and not could_be_names))


def _coarse(sorts: Ints) -> Ints:
    """0 for a word or a gap, 1 for a sign or a yes or no, and 2 for a number."""
    return np.asarray((sorts >= Sort.DASH).astype(int) + (sorts >= Sort.STARS))


def _is_heading(grid: Grid, block: Block, anchor: int) -> bool:
    """False when the table has no headings, and starts straight in with its values."""
    row, body = block.rows[anchor], Block(block.rows[anchor + 1 :][:_SAMPLE], block.columns)
    kinds, below = _coarse(grid.sorts[row, block.columns]), _coarse(body.of(grid.sorts))
    alike = (kinds > 0) & (below == kinds).any(axis=0)
    if alike.sum() <= (below > 0).any(axis=0).sum() / 2 and not (
        alike.any() and alike.sum() >= kinds.size - 1
    ):
        return True
    corner = spaced(grid.text(row, block.columns[0]))
    if (
        not corner
        or vocabulary.CHARACTERISTICS.match(corner)
        or vocabulary.CANDIDATES.match(corner)
    ):
        return True
    # Names that are numbers count upward, or are unlike anything under them.
    columns = block.columns[alike][:50]
    numbers = grid.take(row, columns).first
    under = np.array([grid.take(body.rows, column).first for column in columns])
    is_far = (numbers > 3 * np.abs(under).max(axis=1)) | (numbers < np.abs(under).min(axis=1) / 3)
    counts_up = (
        len(numbers) > 2 and (np.diff(numbers) == 1).all() and (numbers[0] == 1 or numbers[0] > 10)
    )
    return bool(
        counts_up
        or (is_far.all() and not (numbers % 1).any() and len(set(numbers)) == len(numbers) > 1)
    )


def _headings(grid: Grid, block: Block, anchor: int) -> tuple[list[int], list[int]]:
    """The rows of headings around the anchor, and any rows of numbers among or above them."""
    rows, rest = block.rows, block.columns[1:]
    headings, extras = [int(rows[anchor])], list[int]()
    for n in range(anchor - 1, max(anchor - 4, -1), -1):
        count, values = grid.filled[rows[n], rest].sum(), grid.valued[rows[n], rest].sum()
        is_weights = values and (
            vocabulary.WEIGHT.match(_first_text(grid, rows[n], block.columns))
            or count >= max(2, 0.3 * len(rest))
        )
        if not is_weights and (
            count < 2 or rows[n + 1] - rows[n] > 1 or _is_legend(grid, rows[n], block.columns)
        ):
            break
        names_groups = values <= count / 2 or (
            _repeats(grid, headings[0], rest)
            and len(headings) == 1
            and not grid.filled[rows[n], block.columns[0]]
            and not n
        )
        (headings if names_groups else extras).append(int(rows[n]))
    for row in rows[anchor + 1 : anchor + 3].tolist():
        if not _is_subheading(grid, row, max(headings), block.columns):
            break
        headings.append(row)
    return sorted(headings), extras


def _repeats(grid: Grid, row: int, columns: Ints) -> bool:
    texts = [spaced(text) for text in grid.take(row, columns[:200]).shown() if text.strip()]
    return len(set(texts)) <= len(texts) * 0.7


def _is_subheading(grid: Grid, row: int, above: int, columns: Ints) -> bool:
    """Words with no name beside them, units, or the same few words under spanning headings."""
    texts = [text.strip("()[] ") for text in grid.take(row, columns[1:200]).shown() if text.strip()]
    if not texts:
        return False
    units = [text for text in texts if text != "-"]
    is_nameless = spaced(grid.text(row, columns[0])) in ("", "unit", "units", "-")
    if is_nameless and all(is_known(unit_named(text)) for text in units):
        return True
    headed = grid.filled[above, columns[1:]]
    spans = (grid.filled[row, columns[1:]] & ~headed & np.logical_or.accumulate(headed)).sum() >= 2
    return not grid.valued[row, columns[1:]].any() and bool(
        spans or not grid.filled[row, columns[0]]
    )


def _before_the_legend(grid: Grid, block: Block, body: Ints) -> Ints:
    """What follows the last gap belongs to the table only if it is as full as the table's rows."""
    rest = block.columns[1:]
    counts = grid.filled[body][:, rest].sum(axis=1)
    bands = np.cumsum(np.diff(body, prepend=body[:1]) > 1)
    if not len(body) or bands[-1] > 0.8 * len(body):  # a blank row follows every row
        return body
    keep: Bools = counts > 0.5 * np.median(counts[: max(1, (bands == 0).sum())])
    for n in range(max(len(body) - _TOP, 1), len(body)):
        first = _first_text(grid, body[n], block.columns)
        if _is_legend(grid, body[n], block.columns) or (
            not counts[n] and first in ("notes", "notes:")
        ):
            body, bands, keep = body[:n], bands[:n], keep[:n]
            break
        is_summary = vocabulary.TOTAL.match(first) or vocabulary.WEIGHT.match(first)
        keep[n] = bool(is_summary or (keep[n] and not vocabulary.FOOTNOTE.match(first)))
    return np.asarray(body[bands <= bands[keep].max(initial=0)])


def _without_repeats(grid: Grid, block: Block, headings: list[int], body: Ints) -> Ints:
    """Long tables sometimes repeat their headings."""
    if not headings:
        return body
    columns = block.columns[:50]
    suspects = body[
        (grid.sorts[body][:, columns] == grid.sorts[headings[-1], columns]).all(axis=1)
    ][:_SAMPLE]
    heading = grid.take(headings[-1], columns).shown()
    return np.setdiff1d(
        body, [row for row in suspects if grid.take(row, columns).shown() == heading]
    ).astype(int)
