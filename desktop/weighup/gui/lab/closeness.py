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
from weighup.domain.learning.models import Interval, interval
from weighup.domain.learning.resampling import Resampling
from weighup.gui import markup, theme
from weighup.gui.jobs import Job
from weighup.gui.lab.experiment import Experiment
from weighup.gui.plots.weights import Series, WeightsPlot, style_of
from weighup.gui.widgets import STRETCH, Choice, Prose, button, column, configured, row

_EXPLANATION = (
    "The jackknife weighs each column by itself and then scales them all together; OLS weighs "
    "them jointly. Here the "
    "true weights are known, so both can be judged. On the article’s data the jackknife "
    "predicts nearly as well, but "
    "its weights are off. It fails when a weight’s sign flips once the other columns are held "
    "fixed, and it wins when "
    "rows are few and columns alike."
)
_ARTICLES_MIX = -0.01  # the spin box's lowest value stands for no set correlation


class ClosenessExperiment(Experiment):
    def __init__(self, send: Callable[[Decision], object]) -> None:
        super().__init__()
        self.preset = Choice("Preset", self._use, PRESETS.items())
        self.rows = configured(
            QSpinBox(),
            minimum=2 * SLICES,
            maximum=100_000,
            singleStep=100,
            accessibleName="Rows",
            keyboardTracking=False,
        )
        self.noise = configured(
            QDoubleSpinBox(),
            maximum=10,
            singleStep=0.1,
            decimals=1,
            accessibleName="Noise",
            keyboardTracking=False,
        )
        self.correlation = configured(
            QDoubleSpinBox(),
            minimum=_ARTICLES_MIX,
            maximum=0.99,
            singleStep=0.05,
            specialValueText="the article’s",
            accessibleName="Correlation",
            keyboardTracking=False,
        )
        self.plots = [
            WeightsPlot(f"Weights on {rows}") for rows in ("all rows", "slices", "few rows")
        ]
        self.text = Prose("Measures")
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
        self.lay_out(_EXPLANATION, controls, column(row(*self.plots), self.text), self.send)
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
        slice_means = {method: fits.mean(axis=0) for method, fits in result.sliced.items()}
        views: tuple[tuple[str, dict[Method, Floats], dict[Method, Interval]], ...] = (
            (
                "All rows, with 95% of redraws",
                result.weights,
                {m: interval(fits, Resampling.NOISE) for m, fits in result.redrawn.items()},
            ),
            (
                "Ten slices, lowest to highest",
                slice_means,
                {m: interval(fits, Resampling.SLICES) for m, fits in result.sliced.items()},
            ),
            (
                f"The first {min(FIRST_ROWS, result.setup.rows)} rows alone",
                result.first_weights,
                {},
            ),
        )
        for plot, (title, weights, ranges) in zip(self.plots, views, strict=True):
            plot.draw(
                NAMES,
                [true, *(Series(m.label, style_of(m), weights[m], ranges.get(m)) for m in METHODS)],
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
