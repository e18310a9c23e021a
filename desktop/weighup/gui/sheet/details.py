"""The strip under the grid: the kind, ends and must-have of the characteristic at the cursor."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QScrollArea,
    QStackedLayout,
    QWidget,
)

from weighup.domain import gestures
from weighup.domain.columns import Column
from weighup.domain.decision import Better, Kind
from weighup.domain.edits import Edit, Restate
from weighup.domain.notices import Place
from weighup.domain.words import short
from weighup.gui import dialogs
from weighup.gui.controller import Controller
from weighup.gui.widgets import STRETCH, Choice, button, column, configured, label, row, tip

_MOST_WORDS = 200


class Details(QWidget):
    def __init__(self, controller: Controller, done: Callable[[], object]) -> None:
        """`done` is called when Enter is pressed in a field."""
        super().__init__()
        self._controller, self._position = controller, -1
        self._name, self._hint = label(bold=True), label(muted=True, wraps=True)
        self.kind = Choice(
            "Kind",
            lambda kind: self._change(
                "Change kind", lambda _: Restate(self._position, {"kind": kind})
            ),
        )
        self.worst = self._field(
            "Worst",
            "The value that gets the fewest points. Leave it blank to follow the candidates.",
            self._set_ends,
            done,
        )
        self.best = self._field(
            "Best",
            "The value that gets the most points. Leave it blank to follow the candidates.",
            self._set_ends,
            done,
        )
        self.must_have = self._field(
            "Must have",
            "A candidate that fails this is out of the running.",
            self._set_must_have,
            done,
        )
        self.words = button("Points for words…", self._give_points)
        self._ends = QWidget()
        self._ends.setLayout(row("Worst", self.worst, "Best", self.best))
        form = QWidget()
        form.setLayout(
            column(
                row(self._name, "is a", self.kind, self.words, STRETCH),
                row(self._ends, "Must be", self.must_have),
                margin=8,
            )
        )
        self._hint.setMargin(8)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._hint)
        self._pages.addWidget(form)

    def _field(
        self, name: str, hint: str, store: Callable[[], None], done: Callable[[], object]
    ) -> QLineEdit:
        field = configured(QLineEdit(), accessibleName=name, toolTip=tip(hint))
        field.editingFinished.connect(store)
        field.returnPressed.connect(done)
        return field

    def commit(self) -> None:
        self._set_ends()
        self._set_must_have()

    def show_column(self, position: int | None, hint: str) -> None:
        ranking = self._controller.document.ranking
        self._position = (
            position if position is not None and position < len(ranking.columns) else -1
        )
        self._pages.setCurrentIndex(self._position >= 0)
        self._hint.setText(hint)
        if self._position < 0:
            return
        source, scale = ranking.columns[self._position], ranking.scales[self._position]
        stated, show = source.characteristic, source.notation.show
        self._name.setText(short(stated.name))
        inferred = (
            f"{scale.kind} (automatic)"
            if scale.counts or scale.kind is Kind.CHOICE
            else "(automatic)"
        )
        self.kind.offer(
            [
                ("(automatic)" if stated.kind else inferred, None),
                *((str(kind), kind) for kind in Kind),
            ]
        )
        self.kind.show_value(stated.kind)
        self._ends.setVisible(scale.kind in (Kind.RATING, Kind.MEASUREMENT))
        self.words.setVisible(bool(stated.words) or scale.kind is Kind.CHOICE)
        bound = "at most" if scale.better is Better.LOWER else "at least"
        example = {
            Kind.YES_NO: ranking.better(self._position),
            Kind.CHOICE: " or ".join(list(source.words.written.values())[:2])
            if scale.kind is Kind.CHOICE
            else "",
        }.get(scale.kind, f"{bound} {show(scale.worst, 4)}")
        for field, text, placeholder in (
            (self.worst, stated.worst, show(scale.worst, 4)),
            (self.best, stated.best, show(scale.best, 4)),
            (self.must_have, stated.must_have, f"e.g. {short(example)}"),
        ):
            field.setText(text)
            field.setPlaceholderText(
                placeholder if scale.counts or scale.kind is Kind.CHOICE else ""
            )

    def _change(self, name: str, make_edit: Callable[[Column], Edit]) -> None:
        source = self._controller.document.ranking.columns[self._position]
        self._controller.change(name, lambda: make_edit(source), Place(None, self._position))

    def _set_ends(self) -> None:
        if self.worst.isModified() or self.best.isModified():
            self._change(
                "Set ends",
                lambda source: gestures.set_ends(
                    source, self._position, self.worst.text(), self.best.text()
                ),
            )

    def _set_must_have(self) -> None:
        if self.must_have.isModified():
            self._change(
                "Set must-have",
                lambda _: Restate(self._position, {"must_have": self.must_have.text().strip()}),
            )

    def _give_points(self) -> None:
        ranking = self._controller.document.ranking
        source, (bottom, top) = ranking.columns[self._position], ranking.points
        stated, form, boxes = source.characteristic, QFormLayout(), {}
        step = 0.25 if top - bottom <= 1 else 1
        for word, text in list(source.words.written.items())[:_MOST_WORDS]:
            boxes[word] = box = configured(
                QDoubleSpinBox(),
                minimum=bottom - step,
                maximum=top,
                singleStep=step,
                specialValueText="unknown",
                accessibleName=text,
            )
            share = stated.words.get(word)
            box.setValue(box.minimum() if share is None else bottom + share * (top - bottom))
            form.addRow(label(short(text)), box)
        listing, scroller = QWidget(), QScrollArea(widgetResizable=True)
        listing.setLayout(form)
        scroller.setWidget(listing)
        for first in list(boxes.values())[:1]:
            first.setFocus()
            first.selectAll()
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # so that typing starts in the first box
        if dialogs.confirmed(
            self,
            "Points for words",
            f"Give each word of {short(stated.name)} its points, from {bottom:g} for the worst "
            f"to {top:g} for the best.",
            scroller,
        ):
            shares = {
                word: None if box.value() < bottom else (box.value() - bottom) / (top - bottom)
                for word, box in boxes.items()
            }
            self._change(
                "Give words points",
                lambda _: Restate(self._position, {"words": {**stated.words, **shares}}),
            )
