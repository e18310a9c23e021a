"""Steps that know a row or a column by its label or its looks. Each takes a plan and refines it."""

import re
from collections import defaultdict
from itertools import takewhile

import numpy as np

from weighup.domain.arrays import Ints
from weighup.domain.directions import direction_typed
from weighup.domain.values.forms import Form, Sort
from weighup.domain.words import spaced
from weighup.files.finding import labels, sums, vocabulary
from weighup.files.finding.plan import LISTED, Plan, Role

_SAMPLE = 300  # lines
_PLAIN_DIRECTION = re.compile(r"higher|lower|max|min|benefit|cost|↑|↓")


def _is_mostly_words(plan: Plan, column: int) -> bool:
    rows = plan.rows(Role.DATA)
    return bool(plan.grid.worded[rows, column].sum() >= plan.grid.valued[rows, column].sum())


def sub_columns(plan: Plan) -> Plan:
    """Reason, rating and weighted score under each heading."""
    rows, groups = plan.rows(Role.DATA), _by_sub_heading(plan)
    has_ratings = any(map(vocabulary.RATING.match, groups))
    for text, group in groups.items():
        words = plan.grid.worded[rows][:, group].sum()
        values = plan.grid.valued[rows][:, group].sum()
        is_what_was_rated = has_ratings and vocabulary.FACT.match(text)
        if is_what_was_rated or words > values or (not values and vocabulary.NOTE.match(text)):
            plan = plan.with_columns(group, Role.NOTE)
        elif vocabulary.WEIGHTED.search(text):
            plan = plan.with_columns(group, Role.TOTAL)
    return plan


def _by_sub_heading(plan: Plan) -> dict[str, list[int]]:
    """The columns under each innermost label that repeats, if that is the table's habit."""
    columns, groups = plan.columns(Role.DATA)[: 4 * _SAMPLE], defaultdict(list)
    for column, label in labels.by_column(plan, columns).items():
        groups[label[-1] if label else ""].append(column)
    repeated = {text: group for text, group in groups.items() if len(group) > 1}
    is_a_habit = len(groups) > 1 and sum(map(len, repeated.values())) >= 0.3 * len(columns)
    return repeated if is_a_habit else {}


def remarks(plan: Plan) -> Plan:
    """Notes, Comments, `Rent reason`; and the words beside a rating under one heading."""
    headed = labels.by_column(plan, labels.ends_of(plan.columns(Role.DATA)))
    suspects = set(labels.matching(plan, vocabulary.NOTE))
    for column, label in headed.items():
        shares_its_heading = headed.get(column + 1) == [] and not _is_mostly_words(plan, column + 1)
        if label and (shares_its_heading or vocabulary.NOTE_ON.search(label[-1])):
            suspects.add(column)
    return plan.with_columns([c for c in suspects if _is_mostly_words(plan, c)], Role.NOTE)


def units(plan: Plan) -> Plan:
    """A line of units is part of the characteristics' names."""
    found = [
        row for row in labels.matching(plan.T, vocabulary.UNIT) if _is_mostly_words(plan.T, row)
    ]
    return plan.with_rows(found, Role.LABEL)


def requirements(plan: Plan) -> Plan:
    """`Must have?` beside the candidates says something of each characteristic, and is not one."""
    return plan.with_rows(labels.matching(plan.T, vocabulary.REQUIREMENT), Role.NOTE)


def outcome(plan: Plan, named: str | None) -> Plan:
    """The column that the user has named, or else one of values that is labelled as such."""
    if named is None:
        labelled = labels.matching(plan, vocabulary.OUTCOME)
        found = [column for column in labelled if not _is_mostly_words(plan, column)]
    else:
        columns = plan.columns(Role.DATA)[: 2 * _SAMPLE]
        names = labels.names(plan, columns, innermost=True)
        found = [int(columns[n]) for n, name in enumerate(names) if spaced(name) == spaced(named)]
    return plan.with_columns(found[:1], Role.OUTCOME)


def identifiers(plan: Plan) -> Plan:
    """A higher id or postcode is no better, so these start set aside."""
    found = [
        *labels.matching(plan, vocabulary.IDENTIFIER),
        *labels.matching(plan, vocabulary.INDEX),
    ]
    rows = plan.rows(Role.DATA)
    numbered = [
        column
        for column in found
        if (plan.grid.sorts[rows, column] >= Sort.NUMBER).sum() > len(rows) / 2
    ]
    return plan.with_columns(numbered, Role.ASIDE)


def directions(plan: Plan) -> Plan:
    """A row of higher and lower, of max and min, or of + and - under a label that says so."""
    rows, columns = plan.rows(Role.DATA).tolist(), plan.columns(Role.DATA)[:_SAMPLE]
    named = labels.matching(plan.T, vocabulary.DIRECTION)
    for row in dict.fromkeys([*named, *rows[:3], *rows[-3:]]):
        texts = [spaced(text) for text in plan.grid.take(row, columns).shown() if text.strip()]
        is_plain = len(texts) > len(columns) / 2 and all(map(_PLAIN_DIRECTION.match, texts))
        if texts and all(map(direction_typed, texts)) and (row in named or is_plain):
            return plan.with_rows([row], Role.DIRECTION)
    return plan


def could_be_weights(plan: Plan, row: int) -> bool:
    cells = plan.grid.take(row, plan.columns(Role.DATA, Role.NOTE)[: 4 * _SAMPLE])
    numbers = sum(count for form, count in cells.counts.items() if _is_a_factor(form))
    words = np.isfinite(sums.worded_weights(cells)).sum()
    return bool(numbers + words > (cells.sorts != Sort.BLANK).sum() / 2)


def _is_a_factor(form: Form) -> bool:
    """3, 30% or 3x, but not 3 kg."""
    return form.sort is Sort.NUMBER and form.unit.measure in ("", "%", "x", "×")


def weights(plan: Plan) -> Plan:
    """Rows labelled as weights. Of several, such as raw and normalised, arithmetic picks one."""
    named = [*labels.matching(plan.T, vocabulary.WEIGHT), *_repeated_weights(plan)]
    return plan.with_rows([row for row in named if could_be_weights(plan, row)], Role.WEIGHT)


def _repeated_weights(plan: Plan) -> list[int]:
    """The same weights, written out again under each candidate's name."""
    headed = labels.by_column(plan.T, plan.rows(Role.DATA)[:_SAMPLE])
    rows = [r for r, label in headed.items() if label[1:] and vocabulary.WEIGHT.match(label[-1])]
    versions = {tuple(plan.grid.take(row, plan.columns(Role.DATA)).shown()) for row in rows}
    return rows if len(rows) > 1 and len(versions) == 1 else []


def descriptions(plan: Plan) -> Plan:
    """Beside the criteria, what each one means or its scale, under any heading at all."""
    rows, columns = plan.rows(Role.DATA), plan.columns(Role.DATA)
    if not plan.grid.turned or len(rows) < 3:
        return plan
    scored = columns[plan.grid.valued[rows][:, columns].sum(axis=0) >= 2]
    leading = list(takewhile(lambda row: _describes(plan, row, scored), rows[:-2].tolist()))
    return plan.with_rows(leading, Role.NOTE)


def _describes(plan: Plan, row: int, columns: Ints) -> bool:
    texts = {text for text in plan.grid.take(row, columns).shown() if text.strip()}
    if len(columns) > 1 and (plan.grid.sorts[row, columns] == Sort.RANGE).all():
        return len(texts) == 1
    # A Pugh matrix may spell out D, A, T, U, M, or repeat one word, down its first candidate.
    is_prose = len(texts) > 1 and min(map(len, texts)) > 1
    has_words, has_values = plan.grid.worded[row, columns], plan.grid.valued[row, columns]
    return bool(is_prose and has_words.mean() > 0.5 and not has_values.any())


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
    longest = max(map(len, labels.names(plan.T, full[:_SAMPLE])))
    is_template = len(plan.rows(Role.NOTE, Role.TOTAL)) > 1
    dropped = [
        row
        for row, name in zip(empty.tolist(), names, strict=True)
        if is_template or _is_not_a_name(name, longest)
    ]
    unused = columns[~filled.any(axis=0) & (plan.column_roles[columns] == Role.DATA)]
    return plan.with_rows(dropped, Role.IGNORED).with_columns(unused, Role.IGNORED)


def _is_not_a_name(name: str, longest: int) -> bool:
    return (
        not any(map(str.isalnum, name))
        or len(name) > 2 * longest + 10
        or bool(vocabulary.FOOTNOTE.match(name) or vocabulary.PLACEHOLDER.match(name))
    )
