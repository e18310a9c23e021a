"""What the Edit and Decision menus do to the selection."""

import json
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from weighup.domain import gestures
from weighup.domain.arrays import Ints
from weighup.domain.decision import Decision
from weighup.domain.edits import DeleteRows, Edit, Relabel, Restate, Together
from weighup.domain.notices import Notice
from weighup.domain.words import short
from weighup.files.csv_files import as_text, undated
from weighup.files.reading.text import rows_of, text_of
from weighup.gui import dialogs
from weighup.gui.sheet import writing
from weighup.gui.sheet.layout import Area, Layout, Slot, Spot
from weighup.gui.sheet.view import SheetView

_OUR_CELLS = "application/x-weighup-cells"


def clipboard_rows() -> list[list[str]]:
    data = QApplication.clipboard().mimeData()
    if data and data.hasFormat(_OUR_CELLS):
        rows: list[list[str]] = json.loads(bytes(data.data(_OUR_CELLS).data()))
        return rows
    return [row or [""] for row in rows_of(QApplication.clipboard().text(), tabs_only=True)]


class Commands:
    """`rows` says whether to act on candidates or past cases, or else on characteristics."""

    def __init__(self, view: SheetView) -> None:
        self.view, self._controller = view, view.sheet.controller

    @property
    def layout(self) -> Layout:
        return self.view.sheet.layout

    @property
    def area(self) -> Area:
        return self.layout.area(*self.view.selected())

    @property
    def spot(self) -> Spot:
        return self.layout.spot(*self.view.anchor)

    @property
    def _decision(self) -> Decision:
        return self.layout.ranking.decision

    def noun(self, rows: bool) -> str:
        return gestures.ROW_NAMES[self.layout.part].lower() if rows else "characteristic"

    def lines(self, rows: bool) -> Ints:
        return (
            self.layout.rows_in(self.area)
            if rows
            else np.array(self.layout.columns_in(self.area), dtype=int)
        )

    def _change(self, name: str, make_edit: Callable[[], Edit | None]) -> bool:
        return self._controller.change(name, make_edit, self.layout.place(self.spot))

    def copy(self) -> None:
        rows, data = writing.copied(self.view.sheet.faces, self.area), QMimeData()
        data.setText(text_of([[as_text(undated(text)) for text in row] for row in rows]))
        data.setData(_OUR_CELLS, json.dumps(rows).encode())
        QApplication.clipboard().setMimeData(data)

    def cut(self) -> None:
        self.copy()
        self._change("Cut", lambda: writing.cleared(self.layout, self.area))

    def paste(self) -> None:
        self._change(
            "Paste",
            lambda: (
                writing.pasted(self.layout, self.area, rows)
                if any(rows := clipboard_rows())
                else None
            ),
        )

    def clear(self) -> None:
        self._change("Clear", lambda: writing.cleared(self.layout, self.area))

    def fill_down(self) -> None:
        self._change(
            "Fill down", lambda: writing.filled_down(self.view.sheet.faces, *self.view.selected())
        )

    def insert(self, rows: bool) -> None:
        lines, decision = self.lines(rows), self._decision
        at = (
            int(lines[0])
            if len(lines)
            else len(self.layout.table)
            if rows
            else len(decision.characteristics)
        )
        if self._change(
            f"Insert {self.noun(rows)}",
            lambda: (
                gestures.add_rows(decision, self.layout.part, at, [""])
                if rows
                else gestures.add_characteristics(decision, at, [""])
            ),
        ):
            self._go_to_name(rows, at)

    def rename(self, rows: bool) -> None:
        for line in self.lines(rows)[:1]:
            self._go_to_name(rows, int(line))
            self.view.begin_editing(selected=True)

    def _go_to_name(self, rows: bool, line: int) -> None:
        self.view.select(
            self.layout.cell_of(
                self.layout.place(Spot(line, Slot.NAME) if rows else Spot(Slot.NAME, line))
            )
        )

    def _on_lines(
        self,
        verb: str,
        rows: bool,
        of_rows: Callable[[Ints], Edit],
        of_columns: Callable[[list[int]], Edit],
    ) -> bool:
        lines = self.lines(rows)
        name = f"{verb} {self.noun(rows)}{'s' * (len(lines) > 1)}"
        return bool(len(lines)) and self._change(
            name, lambda: of_rows(lines) if rows else of_columns(lines.tolist())
        )

    def delete(self, rows: bool) -> None:
        if self._on_lines(
            "Delete",
            rows,
            lambda lines: DeleteRows(self.layout.part, lines),
            gestures.delete_characteristics,
        ):
            self.view.select(min(self.view.anchor, self.view.reach))

    def duplicate(self, rows: bool) -> None:
        decision, part = self._decision, self.layout.part
        self._on_lines(
            "Duplicate",
            rows,
            lambda lines: gestures.duplicate_rows(decision, part, lines),
            lambda lines: gestures.duplicate_characteristics(decision, lines),
        )

    def are_aside(self, rows: bool) -> bool:
        lines = self.lines(rows)
        flags = (
            self.layout.table.aside[lines]
            if rows
            else [self._decision.characteristics[n].aside for n in lines]
        )
        return bool(len(lines)) and bool(np.all(flags))

    def set_aside(self, rows: bool) -> None:
        """Or bring back, if they are all set aside."""
        aside = not self.are_aside(rows)
        self._on_lines(
            "Set aside" if aside else "Bring back",
            rows,
            lambda lines: Relabel(self.layout.part, "aside", lines, aside),
            lambda lines: Together([Restate(line, {"aside": aside}) for line in lines]),
        )

    def move(self, rows: bool, step: int) -> None:
        lines, decision, part = self.lines(rows), self._decision, self.layout.part
        if rows and self.layout.sorted_rows is not None:
            self._controller.mention(
                Notice(
                    "The view is sorted. Choose View, then Table’s own order, to "
                    "move things by hand."
                )
            )
        elif (
            len(lines)
            and lines[0] + step >= 0
            and lines[-1] + step
            < (len(self.layout.table) if rows else len(decision.characteristics))
        ):
            shift = self.layout.cell(*((step, 0) if rows else (0, step)))
            anchor, reach = (
                (r + shift[0], c + shift[1]) for r, c in (self.view.anchor, self.view.reach)
            )
            self._on_lines(
                "Move",
                rows,
                lambda lines: gestures.move_rows(decision, part, lines, step),
                lambda lines: gestures.move_characteristics(decision, lines, step),
            )
            self.view.select(anchor, reach)

    def edit_note(self) -> None:
        (item, feature), faces = self.spot, self.view.sheet.faces
        is_row, is_column = isinstance(item, int), isinstance(feature, int)
        spot = Spot(item if is_row else Slot.NAME, feature if is_column else Slot.NAME)
        names = [faces.at(each).text for each in (Spot(item, Slot.NAME), Spot(Slot.NAME, feature))]
        about = ": ".join(
            short(name) for name, is_one in zip(names, (is_row, is_column), strict=True) if is_one
        )
        if (
            not about
            or (note := dialogs.ask_note(self.view, f"A note on {about}", faces.at(spot).note))
            is None
        ):
            return
        self._change(
            "Note", lambda: gestures.put_note(self._decision, self.layout.place(spot), note)
        )

    def record_outcome(self) -> None:
        if self.layout.is_history or not isinstance(row := self.spot.item, int):
            self._controller.mention(
                Notice("Go to the candidate that you chose, then record how it turned out.")
            )
            return
        prompt = (
            f"How did {self.layout.ranking.name(row)} turn out? Type its "
            f"{short(self._decision.outcome.name)}: a number, or yes or no. It then moves "
            "to the History tab."
        )
        if outcome := dialogs.ask_text(self.view, "Record how it turned out", prompt):
            self._change(
                "Record outcome", lambda: gestures.record_outcome(self._decision, row, outcome)
            )
