"""Steps that know a row or a column by its label or its looks. Each takes a plan and refines it."""

import re
from collections import Counter

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.directions import direction_typed
from weighup.domain.values.forms import Sort
from weighup.domain.values.units import NO_UNIT, PERCENT
from weighup.domain.words import spaced
from weighup.files.finding import labels, vocabulary
from weighup.files.finding.plan import LISTED, Plan, Role

_AT_EACH_END = 300  # lines; in a longer table, the special ones are near its ends
WEIGHT_WORDS = {"low": 1.0, "medium": 2.0, "med": 2.0, "high": 3.0}


def ends_of(lines: Ints) -> Ints:
    return (
        lines
        if len(lines) <= 2 * _AT_EACH_END
        else np.r_[lines[:_AT_EACH_END], lines[-_AT_EACH_END:]]
    )


def labelled(plan: Plan, pattern: re.Pattern[str]) -> list[int]:
    """The data columns whose whole label, or whose heading over a group, fits the pattern."""
    columns = ends_of(plan.columns(Role.DATA))
    found = labels.keys(plan, columns)
    uses = Counter(label[-1] for label in found if label)
    return [
        int(column)
        for column, label in zip(columns, found, strict=True)
        if label
        and (
            pattern.match(label[0])
            or (len(uses) == len(found) and label[-1] != "min" and pattern.match(label[-1]))
        )
    ]


def _is_mostly_words(plan: Plan, column: int) -> bool:
    rows = plan.rows(Role.DATA)
    return bool(plan.grid.worded[rows, column].sum() >= plan.grid.valued[rows, column].sum())


def sub_columns(plan: Plan) -> Plan:
    """Reason, rating and weighted score under each heading."""
    columns = plan.columns(Role.DATA)[: 4 * _AT_EACH_END]
    inner = [label[-1] if label else "" for label in labels.keys(plan, columns)]
    uses, rows = Counter(inner), plan.rows(Role.DATA)
    repeated = {
        text: columns[[each == text for each in inner]] for text, count in uses.items() if count > 1
    }
    if not repeated or (len(uses) == 1) or sum(map(len, repeated.values())) < 0.3 * len(columns):
        return plan
    for text, group in repeated.items():
        words, values = (
            matrix[rows][:, group].sum() for matrix in (plan.grid.worded, plan.grid.valued)
        )
        if words > values or (not values and vocabulary.NOTE.match(text)):
            plan = plan.with_columns(group, Role.NOTE)
        elif vocabulary.WEIGHTED.search(text):
            plan = plan.with_columns(group, Role.TOTAL)
    return plan


def remarks(plan: Plan) -> Plan:
    """Notes, Comments, `Rent reason`; and the words beside a rating under one heading."""
    columns = ends_of(plan.columns(Role.DATA))
    found = dict(zip(columns.tolist(), labels.keys(plan, columns), strict=True))
    named = [
        column for column, label in found.items() if label and vocabulary.NOTE_ON.search(label[-1])
    ]
    beside = [
        column
        for column, label in found.items()
        if label
        and found.get(column + 1) == []
        and Role.LABEL in plan.row_roles
        and not _is_mostly_words(plan, column + 1)
    ]
    suspects = {*labelled(plan, vocabulary.NOTE), *named, *beside}
    return plan.with_columns(
        [column for column in suspects if _is_mostly_words(plan, column)], Role.NOTE
    )


def summaries(plan: Plan) -> Plan:
    """Totals, averages and ranks, by their labels."""
    found = [*labelled(plan, vocabulary.TOTAL), *labelled(plan, vocabulary.STATISTIC)]
    columns = ends_of(plan.columns(Role.DATA))
    found += [
        int(c)
        for c, label in zip(columns, labels.keys(plan, columns), strict=True)
        if label and re.search(r"\bweighted\b", label[-1])
    ]
    return plan.with_columns(found, Role.TOTAL) if len(set(found)) < len(columns) else plan


def outcome(plan: Plan, named: str | None) -> Plan:
    columns = plan.columns(Role.DATA)[: 2 * _AT_EACH_END]
    if named is None:
        found = [
            column
            for column in labelled(plan, vocabulary.OUTCOME)
            if not _is_mostly_words(plan, column)
        ]
    else:
        found = [
            int(c)
            for c, name in zip(columns, labels.names(plan, columns, innermost=True), strict=True)
            if spaced(name) == spaced(named)
        ]
    return plan.with_columns(found[:1], Role.OUTCOME)


def identifiers(plan: Plan) -> Plan:
    """A higher id or postcode is no better, so these start set aside."""
    found = [*labelled(plan, vocabulary.IDENTIFIER), *labelled(plan, vocabulary.INDEX)]
    rows = plan.rows(Role.DATA)
    numbered = [
        column
        for column in found
        if (plan.grid.sorts[rows, column] >= Sort.NUMBER).sum() > len(rows) / 2
    ]
    return plan.with_columns(numbered, Role.ASIDE)


def directions(plan: Plan) -> Plan:
    """A row of higher and lower, of max and min, or of + and - under a label that says so."""
    columns, named = plan.columns(Role.DATA)[:_AT_EACH_END], labelled(plan.T, vocabulary.DIRECTION)
    rows = plan.rows(Role.DATA)
    for row in dict.fromkeys([*named, *rows[:3].tolist(), *rows[-3:].tolist()]):
        texts = [text for text in plan.grid.take(row, columns).shown() if text.strip()]
        is_plain = all(
            re.match(r"(higher|lower|max|min|benefit|cost|↑|↓)", spaced(text)) for text in texts
        )
        if (
            texts
            and all(map(direction_typed, texts))
            and (row in named or (is_plain and len(texts) > len(columns) / 2))
        ):
            return plan.with_rows([row], Role.DIRECTION)
    return plan


def could_be_weights(plan: Plan, row: int) -> bool:
    cells = plan.grid.take(row, plan.columns(Role.DATA, Role.NOTE)[: 4 * _AT_EACH_END])
    numbers = sum(
        n
        for form, n in cells.counts.items()
        if form.sort is Sort.NUMBER
        and (form.unit in (NO_UNIT, PERCENT) or form.unit.measure in "x×")
    )
    numbers += sum(spaced(text) in WEIGHT_WORDS for text in cells.texts)
    return bool(numbers > (cells.sorts != Sort.BLANK).sum() / 2)


def weights(plan: Plan) -> Plan:
    """Rows labelled as weights. Of several, such as raw and normalised, arithmetic picks one."""
    return plan.with_rows(
        [row for row in labelled(plan.T, vocabulary.WEIGHT) if could_be_weights(plan, row)],
        Role.WEIGHT,
    )


def empty_lines(plan: Plan) -> Plan:
    """Template slots, section titles and footnotes have a label and nothing else.

    So has a candidate of which nothing is known yet; it is kept if it is named like one.
    """
    rows, columns = plan.rows(Role.DATA), plan.columns(*LISTED)
    filled = plan.grid.filled[rows][:, columns]
    if not filled.any():
        return plan
    empty, full = rows[~filled.any(axis=1)], rows[filled.any(axis=1)]
    names = [spaced(name) for name in labels.names(plan.T, empty)]
    longest = max(map(len, labels.names(plan.T, full[:_AT_EACH_END])))
    is_template = len(plan.rows(Role.NOTE, Role.TOTAL)) > 1
    dropped = [
        row
        for row, name in zip(empty.tolist(), names, strict=True)
        if is_template or _is_not_a_name(name, longest)
    ]
    return plan.with_rows(dropped, Role.IGNORED).with_columns(
        columns[~filled.any(axis=0) & (plan.column_roles[columns] == Role.DATA)], Role.IGNORED
    )


def _is_not_a_name(name: str, longest: int) -> bool:
    return (
        not any(map(str.isalnum, name))
        or len(name) > 2 * longest + 10
        or bool(vocabulary.FOOTNOTE.match(name) or vocabulary.PLACEHOLDER.match(name))
    )
