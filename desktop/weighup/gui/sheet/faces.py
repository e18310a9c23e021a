"""What each cell says, and how it is to be drawn."""

import math
from enum import Enum, auto
from typing import NamedTuple

from weighup.domain.decision import Better
from weighup.domain.gestures import ROW_NAMES
from weighup.domain.values.looks import PLAIN
from weighup.domain.values.notation import Family
from weighup.domain.words import figure, key, ordinal
from weighup.gui.sheet.layout import Layout, Slot, Spot


class Style(Enum):
    VALUE = auto()
    NAME = auto()
    HEADING = auto()
    SETTING = auto()
    PROMPT = auto()
    RESULT = auto()
    LEADER = auto()
    EMPTY = auto()


class Face(NamedTuple):
    style: Style
    text: str = ""
    aside: str = ""  # smaller, beside the text
    share: float | None = None  # of the best end's points
    is_faint: bool = False
    is_struck: bool = False
    is_problem: bool = False
    note: str = ""


class Faces:
    def __init__(self, layout: Layout) -> None:
        self.layout, self._ranking = layout, layout.ranking
        self._guessed = set(layout.ranking.guessed)

    def at(self, spot: Spot) -> Face:
        item, feature = spot
        if isinstance(item, int):
            return (
                self._value(item, feature)
                if isinstance(feature, int)
                else self._of_row(item, feature)
            )
        return (
            self._of_column(feature, item)
            if isinstance(feature, int)
            else self._corner(item, feature)
        )

    def text(self, spot: Spot) -> str:
        """What is edited and copied: no prompt, no mark of a guess, and no digit rounded away."""
        item, feature = spot
        if isinstance(item, int) and isinstance(feature, int):
            column = self.layout.columns[feature]
            return column.cells.text(item, column.notation.mark, whole=True)
        face = self.at(spot)
        return (
            ""
            if face.style is Style.PROMPT
            else face.text.removesuffix("?")
            if item is Slot.BETTER
            else face.text
        )

    def _value(self, row: int, position: int) -> Face:
        ranking, column = self._ranking, self.layout.columns[position]
        text, note = column.text(row), column.cells.notes.get(row, "")
        is_stray = column.notation.family is not Family.WORDS and bool(column.values.stray[row])
        is_placed = is_stray and key(text) in column.characteristic.words
        is_off = column.characteristic.aside or bool(self.layout.table.aside[row])
        if self.layout.is_history or is_off:
            style = Style.RESULT if position == len(ranking.columns) else Style.VALUE
            return Face(
                style,
                text,
                is_faint=is_off,
                is_problem=is_stray and not (is_placed or is_off),
                note=note,
            )
        check = ranking.checks.get(position)
        fails = bool(check and check.fails[row])
        is_known = not math.isnan(column.values.low[row]) or (
            column.word_shares is not None and not math.isnan(column.word_shares[row])
        )
        is_scored = is_known and ranking.scales[position].counts and ranking.running[row]
        share = float(ranking.column_shares(position)[row]) if is_scored else None
        return Face(
            Style.VALUE,
            text,
            "✗" if fails else "",
            share,
            not is_scored and not fails and not is_stray,
            False,
            fails or (is_stray and not is_placed),
            note,
        )

    def _of_row(self, row: int, feature: Slot) -> Face:
        ranking, table = self._ranking, self.layout.table
        is_out = bool(table.aside[row]) if self.layout.is_history else not ranking.running[row]
        if feature is Slot.NAME:
            return Face(
                Style.NAME,
                table.names[row],
                is_faint=is_out,
                is_struck=is_out,
                note=table.notes[row],
            )
        if feature is Slot.SPARE:
            is_side = ranking.decision.pros_and_cons and row < 2
            return (
                Face(Style.PROMPT, ("+ reason for", "+ reason against")[row])
                if is_side
                else Face(Style.EMPTY)
            )
        if is_out:
            return Face(Style.RESULT, "set aside" if table.aside[row] else "out", is_faint=True)
        if not ranking.worth.any():
            return Face(Style.RESULT)
        place = int(ranking.ranks[row])
        return Face(
            Style.LEADER if place == 1 and ranking.is_contest else Style.RESULT,
            ranking.show(row),
            ordinal(place),
        )

    def _of_column(self, position: int, item: Slot) -> Face:
        ranking, stated = self._ranking, self.layout.columns[position].characteristic
        is_outcome = position == len(ranking.columns)
        if item is Slot.NAME:
            must = "must" if stated.must_have and not self.layout.is_history else ""
            return Face(
                Style.NAME,
                stated.name,
                must,
                is_faint=stated.aside,
                is_struck=stated.aside,
                note=stated.note,
            )
        if item is Slot.SPARE:
            return Face(Style.EMPTY)
        if is_outcome:
            sides = (
                ("yes", "no")
                if ranking.history and ranking.history.cases.yes_no
                else ("higher", "lower")
            )
            return Face(Style.SETTING, sides[stated.better is Better.LOWER])
        is_idle = not ranking.scales[position].counts
        if item is Slot.WEIGHT:
            return Face(
                Style.SETTING,
                PLAIN.show(stated.weight, ranking.decision.mark),
                is_faint=is_idle or stated.weight == 1,
            )
        if is_idle and not (stated.better or stated.kind):
            return Face(Style.SETTING)
        return Face(
            Style.SETTING,
            ranking.better(position) + "?" * (position in self._guessed),
            is_faint=not stated.better,
        )

    def _corner(self, item: Slot, feature: Slot) -> Face:
        ranking = self._ranking
        if (item, feature) == (Slot.SPARE, Slot.NAME):
            return Face(Style.PROMPT, f"+ {ROW_NAMES[self.layout.part].lower()}")
        if (item, feature) == (Slot.NAME, Slot.SPARE):
            return Face(Style.PROMPT, "" if ranking.decision.pros_and_cons else "+ characteristic")
        if (item, feature) == (Slot.NAME, Slot.SCORE):
            return Face(
                Style.NAME,
                f"Expected {ranking.decision.outcome.name}" if ranking.model else "Score",
            )
        if feature is Slot.NAME:
            return Face(Style.HEADING, "" if item is Slot.NAME else item.value)
        return Face(Style.RESULT if feature is Slot.SCORE else Style.EMPTY)

    def hints(self, spot: Spot) -> list[str]:
        """The lines of a cell's tooltip."""
        ranking, face, (item, feature) = self._ranking, self.at(spot), spot
        lines = [face.text if len(face.text) > 12 and face.style is not Style.PROMPT else ""]
        if isinstance(item, int) and not self.layout.is_history:
            lines.append(self._about_value(item, feature, face) if isinstance(feature, int) else "")
            lines.append(
                "" if ranking.running[item] else f"Out of the running: {ranking.why_out(item)}."
            )
        elif (
            item is Slot.NAME
            and isinstance(feature, int)
            and (must := self.layout.columns[feature].characteristic.must_have)
        ):
            lines.append(f"Must be {must}.")
        elif item is Slot.BETTER:
            lines.append(
                f"{'A guess from the name. ' * face.text.endswith('?')}Which way is better? "
                "Space or a double click turns it round."
            )
        elif item is Slot.WEIGHT:
            lines.append("How much this matters: 2 counts twice as much as 1.")
        return [*lines, face.note]

    def _about_value(self, row: int, position: int, face: Face) -> str:
        ranking, mark = self._ranking, self._ranking.decision.mark
        if not (ranking.scales[position].counts and ranking.running[row]):
            return ""
        if face.share is None:
            return "Unknown: scored at the middle, and tried everywhere between the ends."
        bottom, top = ranking.points
        return (
            f"{figure(bottom + face.share * (top - bottom), mark)} points, on a scale of "
            f"{bottom:g} to {top:g}."
        )
