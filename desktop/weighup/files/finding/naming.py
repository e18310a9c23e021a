"""Which of a framed table's columns name its rows."""

from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.directions import names_a_year
from weighup.domain.values.forms import Sort
from weighup.domain.words import key
from weighup.files.finding import labels, vocabulary
from weighup.files.finding.plan import Plan, Role

_SAMPLE = 1000
_SEARCHED = 60  # columns
_GROUPS = ("category", "group")


class _Column(NamedTuple):
    position: int
    label: str
    texts: list[str]
    is_words: bool
    counts_up: bool
    has_headings: bool

    @property
    def variety(self) -> float:
        return len(set(self.texts) - {""}) / len(self.texts)

    @property
    def names_an_axis(self) -> bool:
        return vocabulary.names_an_axis(self.label)

    @property
    def is_under_a_blank(self) -> bool:
        return self.has_headings and not self.label


def with_names(plan: Plan) -> Plan:
    searched = plan.columns(Role.DATA)[:_SEARCHED]
    rows = _typical_rows(plan, searched)
    if not len(rows) or len(searched) < 2:
        return plan
    columns = [
        _describe(plan, rows, int(n), label)
        for n, label in zip(searched, labels.keys(plan, searched), strict=True)
    ]
    if grouping := _before_the_criteria(columns):
        plan = plan.with_columns([column.position for column in grouping], Role.IGNORED)
        return plan.with_columns([columns[len(grouping)].position], Role.LABEL)
    chosen = _in_words(columns) or _in_numbers(columns[0])
    if _only_orders(columns[0], columns[1], chosen):
        plan = plan.with_columns([columns[0].position], Role.IGNORED)
    return plan.with_columns([column.position for column in chosen], Role.LABEL)


def _typical_rows(plan: Plan, columns: Ints) -> Ints:
    """Without section titles and totals, whose labels may stand in any column."""
    rows = plan.rows(Role.DATA)
    typical = rows[plan.grid.filled[rows][:, columns].sum(axis=1) > 1][:_SAMPLE]
    while len(typical) > 2 and _is_a_summary(plan, typical[-1], columns):
        typical = typical[:-1]
    return typical if len(typical) else rows[:_SAMPLE]


def _is_a_summary(plan: Plan, row: int, columns: Ints) -> bool:
    first = columns[plan.grid.filled[row, columns].argmax()]
    return vocabulary.names_a_summary(key(plan.grid.text(row, first)[:200]))


def _only_orders(first: _Column, second: _Column, names: list[_Column]) -> bool:
    """Whether the first column does no more than number the rows, or group them."""
    precedes_the_names = second in names
    counts_up = first.counts_up and not vocabulary.WEIGHT.match(first.label)
    is_an_index = counts_up and (not first.label or precedes_the_names)
    is_a_group = precedes_the_names and _is_group(first, second)
    return bool(is_an_index or is_a_group or vocabulary.INDEX.match(first.label))


def _describe(plan: Plan, rows: Ints, index: int, label: list[str]) -> _Column:
    cells = plan.grid.take(rows, index)
    texts = [key(text) for text in cells.shown()]
    filled, numbers = plan.grid.filled[rows, index].sum(), cells.first[cells.sorts == Sort.NUMBER]
    words = plan.grid.worded[rows, index].sum()
    counts_up = len(numbers) > 1 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    return _Column(
        index,
        label[-1] if label else "",
        texts,
        is_words=bool(words >= max(filled / 2, 1) or _are_letters(texts, filled)),
        counts_up=bool(counts_up),
        has_headings=Role.LABEL in plan.row_roles,
    )


def _are_letters(texts: list[str], filled: int) -> bool:
    """X, Y and Z are names, though the first two could be a tick and a yes."""
    letters = {text for text in texts if len(text) == 1 and text.isalpha()}
    return len(letters) == filled > 1 and letters != {"y", "n"}


def _before_the_criteria(columns: list[_Column]) -> list[_Column]:
    """A category and the category's own weight, to the left of the criteria that they group."""
    if len(columns) < 4:
        return []
    category, share, criteria = columns[:3]
    is_grouped = _is_group(category, criteria) and vocabulary.CHARACTERISTICS.match(criteria.label)
    return [category, share] if is_grouped and criteria.is_words and "" in share.texts else []


def _in_words(columns: list[_Column]) -> list[_Column]:
    """The first column of words, with as many of its neighbours as it takes to tell rows apart."""
    worded = [n for n, column in enumerate(columns) if column.is_words]
    worded = [n for n in worded if n == 0 or not vocabulary.NOTE.match(columns[n].label)]
    if not worded:
        return []
    start = worded[0]
    if start + 1 in worded and _is_group(columns[start], columns[start + 1]):
        start += 1
    chosen = [columns[start]]
    while (n := start + len(chosen)) in worded and _continues(chosen, columns[n]):
        chosen.append(columns[n])
    if start and _is_a_model_year(columns[start - 1], chosen):
        chosen.insert(0, columns[start - 1])
    return chosen if start == 0 or _are_plainly_names(chosen, columns[0], start) else []


def _is_a_model_year(before: _Column, names: list[_Column]) -> bool:
    return names_a_year(before.label) and _variety([before, *names]) > _variety(names)


def _are_plainly_names(chosen: list[_Column], first: _Column, start: int) -> bool:
    """Words that do not come first are otherwise a choice, such as Garage or Street."""
    if len(chosen) > 1 or chosen[0].names_an_axis or (chosen[0].is_under_a_blank and first.label):
        return True
    all_differ = _variety(chosen) > 0.9
    if start == 1:
        return all_differ or first.counts_up or first.is_words
    return all_differ and not _in_numbers(first)


def _continues(chosen: list[_Column], following: _Column) -> bool:
    """Make, model and trim by their headings; unknown headings while the names still repeat."""
    if len(chosen) > 1 and "" in chosen[-2].texts:
        return False
    if "" in chosen[-1].texts and following.variety <= 0.5 and "" not in following.texts[:2]:
        return True  # reason, rating and weighted score, on a row each
    named = [bool(vocabulary.CANDIDATES.match(column.label)) for column in (*chosen, following)]
    if all(named) or (len(chosen) > 1 and all(named[:-1])):
        return all(named)
    return len(following.texts) > 3 and _variety(chosen) < min(0.7, _variety([*chosen, following]))


def _variety(columns: list[_Column]) -> float:
    return len(set(zip(*(column.texts for column in columns), strict=True))) / len(columns[0].texts)


def _is_group(first: _Column, second: _Column) -> bool:
    """A column such as Category, which sorts the rows that the next one names."""
    if not first.is_words or vocabulary.CANDIDATES.match(first.label):
        return False
    is_said_to_be = vocabulary.CHARACTERISTICS.match(second.label) or first.label in _GROUPS
    if is_said_to_be:  # the names may repeat a little, as Subtotal does
        return second.variety > max(first.variety, 0.7)
    return "" in first.texts and second.variety > max(first.variety, 0.9)


def _in_numbers(first: _Column) -> list[_Column]:
    """Flat numbers, years or model numbers are names if their heading says so, or is blank."""
    is_an_id = vocabulary.INDEX.match(first.label) or vocabulary.IDENTIFIER.match(first.label)
    is_named = first.names_an_axis or is_an_id or names_a_year(first.label)
    return [first] if (is_named or first.is_under_a_blank) and first.variety > 0.6 else []
