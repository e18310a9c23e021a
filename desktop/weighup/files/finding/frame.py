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
    elif anchor and _has_spanning_headings(grid, block, anchor - 1):
        headings = [int(block.rows[anchor - 1])]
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
    is_labelled = vocabulary.LEGEND.match(first) and first != "scale"  # which may be a criterion
    definitions = sum("=" in text[1:6] for text in texts)
    return bool(is_labelled or definitions > len(texts) / 2)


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
        is_words_over_values = not values[following] and values[following + 1 :].any()
        could_head = is_words_over_values and cover[following] >= cover[n]
        if not (could_head and _stands_above(grid, top, n, following)):
            return n
    return full[-1] if full else 0


def _stands_above(grid: Grid, top: Block, n: int, heading: int) -> bool:
    """Whether a row is weights, or a line such as `Date: 1 May`, above the real headings."""
    rows, (corner, *rest) = top.rows, top.columns
    is_apart = rows[heading] - rows[n] > 1 and rows[heading + 1] - rows[heading] == 1
    if is_apart or grid.text(rows[n], corner).endswith(":"):
        return True
    has_values = grid.valued[rows[n], rest].sum() > grid.filled[rows[n], rest].sum() / 2
    return has_values and not _could_be_names(grid, rows[n], rows[heading], top.columns)


def _could_be_names(grid: Grid, row: int, words: int, columns: Ints) -> bool:
    """Whole numbers such as 101 and 205, over a named row of words or over sub-headings."""
    corner = spaced(grid.text(row, columns[0]))
    has_a_corner = not corner or vocabulary.CHARACTERISTICS.match(corner)
    are_whole = not (grid.take(row, columns).first % 1).any()
    heads_the_words = grid.filled[words, columns[0]] or _repeats(grid, words, columns[1:])
    return bool(has_a_corner and are_whole and heads_the_words)


def _coarse(sorts: Ints) -> Ints:
    """0 for a word or a gap, 1 for a sign or a yes or no, and 2 for a number."""
    return np.asarray((sorts >= Sort.DASH).astype(int) + (sorts >= Sort.STARS))


def _is_heading(grid: Grid, block: Block, anchor: int) -> bool:
    """False when the table has no headings, and starts straight in with its values."""
    row, body = block.rows[anchor], Block(block.rows[anchor + 1 :][:_SAMPLE], block.columns)
    kinds, below = _coarse(grid.sorts[row, block.columns]), _coarse(body.of(grid.sorts))
    alike = (kinds > 0) & (below == kinds).any(axis=0)
    is_mostly_alike = alike.sum() > (below > 0).any(axis=0).sum() / 2
    is_alike_but_for_a_name = alike.any() and alike.sum() >= kinds.size - 1
    if not (is_mostly_alike or is_alike_but_for_a_name):
        return True
    corner = spaced(grid.text(row, block.columns[0]))
    if not corner or vocabulary.names_an_axis(corner):
        return True
    return _are_numbered_names(grid, row, Block(body.rows, block.columns[alike][:50]))


def _are_numbered_names(grid: Grid, row: int, body: Block) -> bool:
    """Names that are numbers count upward, or are unlike anything under them."""
    numbers = grid.take(row, body.columns).first
    under = np.abs([grid.take(body.rows, column).first for column in body.columns])
    counts_up = len(numbers) > 2 and (np.diff(numbers) == 1).all()
    if counts_up and (numbers[0] == 1 or numbers[0] > 10):  # 3, 4, 5 are likelier to be ratings
        return True
    is_far = (numbers > 3 * under.max(axis=1)) | (numbers < under.min(axis=1) / 3)
    are_distinct = len(set(numbers)) == len(numbers) > 1
    return bool(is_far.all() and are_distinct and not (numbers % 1).any())


def _has_spanning_headings(grid: Grid, block: Block, n: int) -> bool:
    """Names that each stand over two or three columns leave their row half empty."""
    row, rest = block.rows[n], block.columns[1:]
    words = grid.worded[row, rest].sum()
    return bool(words >= max(2, len(rest) // 3) and not _is_legend(grid, row, block.columns))


def _headings(grid: Grid, block: Block, anchor: int) -> tuple[list[int], list[int]]:
    """The rows of headings around the anchor, and any rows of numbers among or above them."""
    rows, corner, rest = block.rows, block.columns[0], block.columns[1:]
    headings, weights = [int(rows[anchor])], list[int]()
    for n in range(anchor - 1, max(anchor - 4, -1), -1):
        row = int(rows[n])
        if not (_could_be_weights(grid, row, block.columns) or _joins_the_next(grid, block, n)):
            break
        is_words = grid.valued[row, rest].sum() <= grid.filled[row, rest].sum() / 2
        is_bare_top = n == 0 and len(headings) == 1 and not grid.filled[row, corner]
        numbers_the_groups = is_bare_top and _repeats(grid, headings[0], rest)
        (headings if is_words or numbers_the_groups else weights).append(row)
    for row in rows[anchor + 1 : anchor + 3].tolist():
        if not _is_subheading(grid, row, max(headings), block.columns):
            break
        headings.append(row)
    return sorted(headings), weights


def _could_be_weights(grid: Grid, row: int, columns: Ints) -> bool:
    rest = columns[1:]
    is_labelled = vocabulary.WEIGHT.match(_first_text(grid, row, columns))
    is_wide = grid.filled[row, rest].sum() >= max(2, 0.3 * len(rest))
    return bool(grid.valued[row, rest].any() and (is_labelled or is_wide))


def _joins_the_next(grid: Grid, block: Block, n: int) -> bool:
    """As an upper heading does, and a title or a legend does not."""
    row = block.rows[n]
    is_wide, touches = grid.filled[row, block.columns[1:]].sum() >= 2, block.rows[n + 1] == row + 1
    return bool(is_wide and touches and not _is_legend(grid, row, block.columns))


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
    spanned = ~headed & np.logical_or.accumulate(headed)
    is_under_spans = (grid.filled[row, columns[1:]] & spanned).sum() >= 2
    corner = spaced(grid.text(row, columns[0]))
    is_the_corner = corner.startswith("criteri") and not grid.filled[above, columns[0]]
    has_values = grid.valued[row, columns[1:]].any()
    return bool(not has_values and (is_under_spans or is_the_corner or not corner))


def _before_the_legend(grid: Grid, block: Block, body: Ints) -> Ints:
    """What follows the last gap belongs to the table only if it is as full as the table's rows."""
    counts = grid.filled[body][:, block.columns[1:]].sum(axis=1)
    bands = np.cumsum(np.diff(body, prepend=body[:1]) > 1)
    if not len(body) or bands[-1] > 0.8 * len(body):  # a blank row follows every row
        return body
    keep: Bools = counts > 0.5 * np.median(counts[: max(1, (bands == 0).sum())])
    for n in range(max(len(body) - _TOP, 1), len(body)):
        if _opens_a_legend(grid, body[n], body[n - 1], block.columns):
            body, bands, keep = body[:n], bands[:n], keep[:n]
            break
        first = _first_text(grid, body[n], block.columns)
        is_summary = vocabulary.TOTAL.match(first) or vocabulary.WEIGHT.match(first)
        keep[n] = bool(is_summary or (keep[n] and not vocabulary.FOOTNOTE.match(first)))
    return np.asarray(body[bands <= bands[keep].max(initial=0)])


def _opens_a_legend(grid: Grid, row: int, above: int, columns: Ints) -> bool:
    """A row of values that runs on from the table is part of it, even if it is called Key."""
    first, rest = _first_text(grid, row, columns), columns[1:]
    count = grid.filled[row, rest].sum()
    if not count:
        return first in ("notes", "notes:") or _is_legend(grid, row, columns)
    is_like_the_last = grid.valued[row, rest].sum() == count == grid.filled[above, rest].sum()
    runs_on = row == above + 1 and is_like_the_last and not first.endswith(":")
    return not runs_on and _is_legend(grid, row, columns)


def _without_repeats(grid: Grid, block: Block, headings: list[int], body: Ints) -> Ints:
    """Long tables sometimes repeat their headings."""
    if not headings:
        return body
    columns = block.columns[:50]
    look_alike = (grid.sorts[body][:, columns] == grid.sorts[headings[-1], columns]).all(axis=1)
    heading = grid.take(headings[-1], columns).shown()
    suspects = body[look_alike][:_SAMPLE]
    repeats = [row for row in suspects if grid.take(row, columns).shown() == heading]
    return np.setdiff1d(body, repeats).astype(int)
