"""How close does the jackknife come to OLS?"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from weighup.domain.arrays import Floats
from weighup.domain.decision import Decision, Method
from weighup.domain.lab.closeness import (
    FIRST_ROWS,
    METHODS,
    NAMES,
    PRESETS,
    SLICES,
    Closeness,
    Setup,
    closeness,
)
from weighup.domain.learning.models import interval
from weighup.domain.learning.resampling import Resampling
from weighup.gui import markup, theme
from weighup.gui.jobs import Job
from weighup.gui.lab.experiment import Experiment
from weighup.gui.plots.weights import Series, WeightsPlot, style_of
from weighup.gui.widgets import STRETCH, Choice, Prose, button, column, row

_EXPLANATION = (
    "The jackknife weighs each column by itself and then scales them all together; OLS weighs them jointly. Here the "
    "true weights are known, so both can be judged. On the article’s data the jackknife predicts nearly as well, but "
    "its weights are off. It fails when a weight’s sign flips once the other columns are held fixed, and it wins when "
    "rows are few and columns alike."
)
_ARTICLES_MIX = -0.01  # the spin box's lowest value stands for no set correlation


class ClosenessExperiment(Experiment):
    def __init__(self, send: Callable[[Decision], object]) -> None:
        super().__init__()
        self.preset = Choice("Preset", self._use, PRESETS.items())
        self.rows = QSpinBox(
            minimum=2 * SLICES,
            maximum=100_000,
            singleStep=100,
            accessibleName="Rows",
            keyboardTracking=False,
        )
        self.noise = QDoubleSpinBox(
            maximum=10, singleStep=0.1, decimals=1, accessibleName="Noise", keyboardTracking=False
        )
        self.correlation = QDoubleSpinBox(
            minimum=_ARTICLES_MIX,
            maximum=0.99,
            singleStep=0.05,
            specialValueText="the article’s",
            accessibleName="Correlation",
            keyboardTracking=False,
        )
        self.whole, self.first, self.text = (
            WeightsPlot("Weights on all rows"),
            WeightsPlot("Weights on few rows"),
            Prose("Measures"),
        )
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * 7 + 24)
        self.send = button(
            "Send to the History tab", lambda: self.result and send(self.result.as_history())
        )
        controls = row(
            self.preset,
            "Rows",
            self.rows,
            "Noise",
            self.noise,
            "Correlation",
            self.correlation,
            STRETCH,
        )
        self.lay_out(
            _EXPLANATION, controls, column(row(self.whole, self.first), self.text), self.send
        )
        self._show_setup(Setup())
        for box in self.rows, self.noise, self.correlation:
            box.valueChanged.connect(lambda: self.start())

    def _show_setup(self, setup: Setup) -> None:
        self.rows.setValue(setup.rows)
        self.noise.setValue(setup.noise)
        self.correlation.setValue(_ARTICLES_MIX if setup.correlation is None else setup.correlation)

    def _use(self, setup: Setup) -> None:
        self._show_setup(setup)
        self.start()

    def job(self) -> Job:
        correlation = None if self.correlation.value() < 0 else self.correlation.value()
        return closeness(
            Setup(self.rows.value(), self.noise.value(), correlation, self.preset.value.truth),
            self.seed.value(),
        )

    def draw(self) -> None:
        result: Closeness = self.result
        true = Series("True", style_of(Method.BLEND), np.array(result.setup.truth, dtype=float))
        for plot, weights, spreads, by, title in (
            (
                self.whole,
                result.weights,
                result.redrawn,
                Resampling.NOISE,
                "All rows; lines hold 95% of the noise redraws",
            ),
            (
                self.first,
                result.first_weights,
                result.sliced,
                Resampling.SLICES,
                f"First {min(FIRST_ROWS, result.setup.rows)} rows; lines span ten slices of all rows",
            ),
        ):
            plot.draw(
                NAMES,
                [
                    true,
                    *(
                        Series(m.label, style_of(m), weights[m], interval(spreads[m], by))
                        for m in METHODS
                    ),
                ],
                title,
            )
        self.status.setText(f"{len(result.redrawn[Method.OLS]):,} redraws")
        self.text.write(lambda _: _measures(result))

    def numbers(self) -> tuple[str, Sequence[object], Mapping[str, Floats]]:
        return "column", NAMES, self.result.columns()


def _measures(result: Closeness) -> str:
    rows = [
        [
            "Jackknife against OLS (1 is alike)",
            "Ratio of correlations with the outcome",
            "Correlation between them",
            "Ratio of residual variances",
        ]
    ]
    for name, measures in (
        ("Fitted on all rows", result.measures),
        (f"Fitted on the first {FIRST_ROWS}", result.first_measures),
    ):
        rows.append([name, *(f"{measure:.3f}" for measure in measures)])
    misses = ", ".join(f"{method.label} {result.miss(method):.2f}" for method in METHODS)
    return markup.table(rows, theme.colours()) + markup.paragraphs(
        [f"Typical distance from the true weights, over the redraws: {misses}."]
    )
