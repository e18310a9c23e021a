"""Turning what is typed, pasted, filled or cleared in the grid into one edit."""

from collections.abc import Iterator, Sequence

import numpy as np

from weighup.domain import gestures
from weighup.domain.arrays import Ints, Objects
from weighup.domain.decision import Better, Decision, Kind
from weighup.domain.directions import direction_typed
from weighup.domain.edits import Edit, Together, applied
from weighup.domain.errors import WeighupError
from weighup.domain.franklin import TICK
from weighup.domain.values.cells import Cells, Entry
from weighup.domain.values.forms import Sort
from weighup.domain.values.notation import Family
from weighup.gui.sheet.faces import Faces
from weighup.gui.sheet.layout import Area, Layout, Slot, Spot


def write(layout: Layout, items: Ints, features: Ints, entries: Objects) -> Edit:
    """(items, features) entries at rising positions. The table grows to reach them."""
    decision, first = layout.ranking.decision, len(layout.before)
    if layout.is_history and features[-1] >= len(layout.features):
        raise WeighupError(
            "The history has no room for so many columns. Add the characteristics "
            "under Candidates first."
        )
    growth = Together(list(_growth(layout, int(items[-1]) - first + 1, int(features[-1]))))
    decision = applied(growth, decision)
    is_row = items >= first
    rows = np.r_[layout.order, np.arange(len(layout.table), len(decision.table(layout.part)))][
        items[is_row] - first
    ]
    edits: list[Edit] = [growth]
    for feature, column in zip(features.tolist(), entries.T, strict=True):
        for item, entry in zip(items[~is_row].tolist(), column[~is_row], strict=True):
            if feature:
                edits.append(_setting(decision, layout.before[item], feature - 1, entry))
                decision = applied(edits[-1], decision)  # the next name must differ from this one
        if len(rows) and feature:
            edits.append(
                gestures.put_entries(
                    decision, layout.part, feature - 1, rows, column[is_row].tolist()
                )
            )
        elif len(rows):
            edits.append(gestures.rename_rows(decision, layout.part, rows, column[is_row].tolist()))
    return Together(edits)


def _growth(layout: Layout, rows: int, columns: int) -> Iterator[Edit]:
    decision, table = layout.ranking.decision, layout.table
    if rows > len(table):
        yield gestures.add_rows(decision, layout.part, len(table), [""] * (rows - len(table)))
    if columns > len(layout.columns):
        yield gestures.add_characteristics(
            decision, len(layout.columns), [""] * (columns - len(layout.columns))
        )


def _setting(decision: Decision, slot: Slot, column: int, entry: str) -> Edit:
    setter = {
        Slot.NAME: gestures.rename_characteristic,
        Slot.BETTER: gestures.set_direction,
        Slot.WEIGHT: gestures.set_weight,
    }
    return setter[slot](decision, column, entry)


def _block(rows: Sequence[Sequence[Entry]]) -> Objects:
    block = np.full((len(rows), max(map(len, rows))), "", dtype=object)
    for line, row in zip(block, rows, strict=True):
        line[: len(row)] = np.fromiter(row, dtype=object)
    return block


def typed(layout: Layout, row: int, column: int, text: str) -> Edit:
    gestures.check_lengths([text])
    (item, feature), spot = layout.cell(row, column), layout.spot(row, column)
    is_side = layout.ranking.decision.pros_and_cons and isinstance(spot.item, int) and feature
    if is_side and not layout.is_history and Cells.of([text]).form(0).sort is Sort.WORD:
        spare = np.array([len(layout.columns) + 1])  # a reason of its own, wherever it was typed
        return write(layout, np.array([0, item]), spare, _block([[text], [TICK]]))
    return write(layout, np.array([item]), np.array([feature]), _block([[text]]))


def pasted(layout: Layout, area: Area, rows: list[list[str]]) -> Edit:
    """One value fills the whole area. More start at its corner."""
    gestures.check_lengths([text for row in rows for text in row])
    block = _block(rows).T if layout.across else _block(rows)
    if block.size == 1 and len(area.items) * len(area.features) > 1:
        return _spread(layout, area, block[0, 0])
    if layout.features[area.features.start] is Slot.SCORE:
        raise WeighupError("Scores are worked out for you, and cannot be pasted over.")
    items, features = (
        area.items.start + np.arange(len(block)),
        area.features.start + np.arange(block.shape[1]),
    )
    if area.items.start == 0 and len(block) > 1 and not _are_directions(block[1]):
        items[1:] += len(layout.before) - 1  # names and values, as any other sheet has them
    if (
        block.shape[1] > 1
        and area.items.start == 0
        and block[0, -1] == Slot.SCORE.value
        and not layout.is_history
    ):
        block, features = block[:, :-1], features[:-1]
    return write(layout, items, features, block)


def _are_directions(texts: Objects) -> bool:
    """Whether a block has our own settings in it. Yes and no alone would be values."""
    words = [text for text in texts if text.strip()]
    return Slot.BETTER.value in words[:1] or (
        all(map(direction_typed, words)) and any(len(word) > 3 for word in words)
    )


def _spread(layout: Layout, area: Area, entry: str) -> Edit:
    """One entry in every value of an area; in its settings or names only if it has no values."""
    rows, columns = _existing(layout, area)
    items = (
        rows[rows >= len(layout.before)]
        if (rows >= len(layout.before)).any() and columns.any()
        else rows
    )
    items = items[items > 0] if items.any() else items
    features = columns[columns > 0] if columns.any() else columns
    if not len(items) or not len(features):
        return Together([])
    return write(layout, items, features, np.full((len(items), len(features)), entry, dtype=object))


def _existing(layout: Layout, area: Area) -> tuple[Ints, Ints]:
    """The positions in an area, less the spares and the score."""
    stops = len(layout.before) + len(layout.table), len(layout.columns) + 1
    items, features = (
        np.arange(line.start, min(line.stop, stop)) for line, stop in zip(area, stops, strict=True)
    )
    return items, features


def cleared(layout: Layout, area: Area) -> Edit | None:
    items, features = _existing(layout, area)
    return (
        _spread(layout, area, "")
        if len(items) and len(features) and (items.any() or features.any())
        else None
    )


def filled_down(faces: Faces, rows: range, columns: range) -> Edit | None:
    """The top row of the area, or the row above a single one, is copied down."""
    layout = faces.layout
    source, rows = (rows.start, rows[1:]) if len(rows) > 1 else (rows.start - 1, rows)
    items, features = _existing(layout, layout.area(rows, columns))
    if source < 1 or not len(items) or not len(features):
        return None
    spots = [
        layout.spot(source, column) for column in (items if layout.across else features).tolist()
    ]
    if not layout.across and isinstance(spots[0].item, Slot):
        return None
    line = _block([[_entry(faces, spot) for spot in spots]])
    return write(
        layout,
        items,
        features,
        np.broadcast_to(line.T if layout.across else line, (len(items), len(features))),
    )


def _entry(faces: Faces, spot: Spot) -> Entry:
    item, feature = spot
    return (
        faces.layout.columns[feature].cells.entry(item)
        if isinstance(item, int) and isinstance(feature, int)
        else faces.text(spot)
    )


def toggled(faces: Faces, row: int, column: int) -> Edit | None:
    """Turns a yes or no, or a direction, round. None for any other cell."""
    layout, spot = faces.layout, faces.layout.spot(row, column)
    if not isinstance(spot.feature, int):
        return None
    if spot.item is Slot.BETTER:
        now = direction_typed(faces.text(spot)) or Better.HIGHER
        return gestures.set_direction(layout.ranking.decision, spot.feature, now.opposite)
    source, scales = layout.columns[spot.feature], layout.ranking.own_scales
    is_yes_no = source.notation.family in (Family.YES_NO, Family.EMPTY) or (
        spot.feature < len(scales) and scales[spot.feature].kind is Kind.YES_NO
    )
    if not isinstance(spot.item, int) or not is_yes_no:
        return None
    yes, no = source.yes_and_no
    return typed(layout, row, column, no if source.values.low[spot.item] == 1 else yes)


def copied(faces: Faces, area: Area) -> list[list[str]]:
    """Rows of text, without the spares."""
    layout = faces.layout
    rows, before = layout.rows_in(area), layout.before[area.items.start : area.items.stop]
    lines = []
    for feature in (layout.features[position] for position in area.features):
        if isinstance(feature, int):
            column = layout.columns[feature]
            body = column.cells.take(rows).shown(column.notation.mark, whole=True)
        else:
            body = [
                faces.text(Spot(row, feature)) for row in rows.tolist() if feature is not Slot.SPARE
            ]
        if feature is not Slot.SPARE:
            lines.append([*(faces.text(Spot(slot, feature)) for slot in before), *body])
    return lines if layout.across else [list(row) for row in zip(*lines, strict=True)]
