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
        return bool(
            vocabulary.CANDIDATES.match(self.label) or vocabulary.CHARACTERISTICS.match(self.label)
        )


def with_names(plan: Plan) -> Plan:
    rows, searched = plan.rows(Role.DATA), plan.columns(Role.DATA)[:_SEARCHED]
    rows = rows[plan.grid.filled[rows][:, searched].sum(axis=1) > 1][:_SAMPLE]
    if not len(rows):
        rows = plan.rows(Role.DATA)[:_SAMPLE]
    if not len(rows) or len(searched) < 2:
        return plan
    columns = [
        _describe(plan, rows, int(n), label)
        for n, label in zip(searched, labels.keys(plan, searched), strict=True)
    ]
    chosen = _in_words(columns) or _in_numbers(columns[0])
    first, second = columns[:2]
    numbers_the_rows = (
        first.counts_up
        and (not first.label or second in chosen)
        and not vocabulary.WEIGHT.match(first.label)
    )
    if (
        numbers_the_rows
        or vocabulary.INDEX.match(first.label)
        or (second in chosen and _is_group(first, second))
    ):
        plan = plan.with_columns([first.position], Role.IGNORED)
    return plan.with_columns([column.position for column in chosen], Role.LABEL)


def _describe(plan: Plan, rows: Ints, index: int, label: list[str]) -> _Column:
    cells, sorts = plan.grid.take(rows, index), plan.grid.sorts[rows, index]
    texts = [key(text) for text in cells.shown()]
    filled, numbers = sorts != Sort.BLANK, cells.first[sorts == Sort.NUMBER]
    # X, Y and Z are names, though the first two could be a tick and a yes.
    letters = [text for text in texts if len(text) == 1 and text.isalpha()]
    words = plan.grid.worded[rows, index].sum()
    is_words = words >= max(filled.sum() / 2, 1) or (
        len(set(letters)) == filled.sum() > 1 and set(letters) != {"y", "n"}
    )
    counts_up = len(numbers) > 1 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    return _Column(
        index,
        label[-1] if label else "",
        texts,
        bool(is_words),
        bool(counts_up),
        Role.LABEL in plan.row_roles,
    )


def _in_words(columns: list[_Column]) -> list[_Column]:
    """The first column of words, with as many of its neighbours as it takes to tell rows apart."""
    worded = [
        n
        for n, c in enumerate(columns)
        if c.is_words and not (n and vocabulary.NOTE.match(c.label))
    ]
    if not worded:
        return []
    start = worded[0]
    if start + 1 in worded and _is_group(columns[start], columns[start + 1]):
        start += 1
    chosen = [columns[start]]
    while (n := start + len(chosen)) in worded and _continues(chosen, columns[n]):
        chosen.append(columns[n])
    if (
        start
        and names_a_year(columns[start - 1].label)
        and _variety([columns[start - 1], *chosen]) > _variety(chosen)
    ):
        chosen.insert(0, columns[start - 1])
    # Words further along are a choice, unless they are plainly the names.
    is_plain = (
        chosen[0].names_an_axis
        or (not chosen[0].label and chosen[0].has_headings and bool(columns[0].label))
        or (_variety(chosen) > 0.9 and (start == 1 or not _in_numbers(columns[0])))
    )
    return (
        chosen
        if start == 0
        or is_plain
        or len(chosen) > 1
        or (start == 1 and (columns[0].counts_up or columns[0].is_words))
        else []
    )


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
    is_heading = (
        "" in first.texts
        or bool(vocabulary.CHARACTERISTICS.match(second.label))
        or first.label in ("category", "group")
    )
    return (
        first.is_words
        and second.variety > max(first.variety, 0.9)
        and is_heading
        and not vocabulary.CANDIDATES.match(first.label)
    )


def _in_numbers(first: _Column) -> list[_Column]:
    """Flat numbers, years or model numbers are names if their heading says so, or is blank."""
    label = first.label
    is_named = (
        first.names_an_axis
        or vocabulary.INDEX.match(label)
        or vocabulary.IDENTIFIER.match(label)
        or names_a_year(label)
    )
    return (
        [first] if (is_named or (not label and first.has_headings)) and first.variety > 0.6 else []
    )
