"""A slider for each weight. With their colours, they are also the key to the ranking's bars."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QSlider, QWidget

from weighup.domain.decision import Method
from weighup.domain.edits import Restate
from weighup.domain.words import figure, short
from weighup.gui import theme
from weighup.gui.controller import Controller
from weighup.gui.widgets import configured, label, row, tip

_STEPS = 50
_MOST = 40
_LINES_IN_SIGHT = 5


class WeightSlider(QWidget):
    def __init__(self, controller: Controller, position: int, name: str) -> None:
        super().__init__(toolTip=tip(f"How much {name} matters"))
        self._controller, self._position, self._top = controller, position, 1.0
        self._drag: object = None
        self.slider = configured(
            QSlider(Qt.Orientation.Horizontal),
            maximum=_STEPS,
            pageStep=5,
            minimumWidth=60,
            accessibleName=f"Weight of {name}",
        )
        self._value, swatch, caption = label(), QFrame(), label()
        swatch.setFixedSize(11, 11)
        swatch.setStyleSheet(f"background:{theme.colours().of(position)}; border-radius:2px")
        caption.setFixedWidth(self.fontMetrics().averageCharWidth() * 15)
        caption.setText(
            self.fontMetrics().elidedText(
                short(name, 60), Qt.TextElideMode.ElideRight, caption.width()
            )
        )
        self._value.setFixedWidth(self.fontMetrics().horizontalAdvance("0.000"))
        self.setLayout(row(swatch, caption, self.slider, self._value))
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderPressed.connect(lambda: setattr(self, "_drag", object()))
        self.slider.sliderReleased.connect(lambda: setattr(self, "_drag", None))

    def show_weight(self, weight: float, top: float, mark: str) -> None:
        self._value.setText(figure(weight, mark))
        if not self.slider.isSliderDown():
            # While the keys move it, a slider keeps its range for as long as the weight fits.
            self._top = (
                self._top if self.slider.hasFocus() and top / 10 < self._top >= weight else top
            )
            self.slider.blockSignals(True)
            self.slider.setValue(round(weight / self._top * _STEPS))
            self.slider.blockSignals(False)

    def _moved(self, step: int) -> None:
        weight = float(f"{step * self._top / _STEPS:.3g}")
        self._controller.change(
            "Change weight", lambda: Restate(self._position, {"weight": weight}), gesture=self._drag
        )


class Sliders(QScrollArea):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        configured(self, widgetResizable=True, accessibleName="Weights")
        self._controller = controller
        self._built_for: object = None
        self.sliders: dict[int, WeightSlider] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self) -> None:
        ranking = self._controller.ranking
        names = {
            n: column.name
            for n, column in enumerate(ranking.columns)
            if ranking.scales[n].counts or ranking.own_scales[n].counts
        }
        if self._built_for != (wanted := (names, theme.colours())):
            self._built_for = wanted
            self._build(dict(list(names.items())[:_MOST]))
        weights = {n: ranking.decision.characteristics[n].weight for n in self.sliders}
        top = _round_above(2 * max(weights.values(), default=1) or 1)
        for n, slider in self.sliders.items():
            slider.show_weight(weights[n], top, ranking.decision.mark)
            slider.slider.setEnabled(
                ranking.method in (Method.OWN, Method.BLEND)
                or not (ranking.model or ranking.method is Method.UNIT)
            )

    def _build(self, names: dict[int, str]) -> None:
        self.sliders = {n: WeightSlider(self._controller, n, name) for n, name in names.items()}
        sheet, grid = QWidget(), QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        for position, slider in enumerate(self.sliders.values()):
            grid.addWidget(slider, *divmod(position, 2))
        sheet.setLayout(grid)
        self.setWidget(sheet)
        lines = max((len(names) + 1) // 2, 1)
        self.setFixedHeight(sheet.sizeHint().height() * min(lines, _LINES_IN_SIGHT) // lines + 2)


def _round_above(number: float) -> float:
    power = 10.0 ** math.floor(math.log10(number))
    return 5 * power if number <= 5 * power else 10 * power
