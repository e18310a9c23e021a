"""Each leading candidate's chance of being best, settling inside its error band."""

import numpy as np

from weighup.domain.simulation.chances import Chances, margin_of
from weighup.domain.words import percent, short
from weighup.gui.plots.plot import Plot, log_ticks
from weighup.gui.theme import Colours

_CURVES = 5


class ConvergencePlot(Plot):
    def __init__(self, colours: Colours | None = None) -> None:
        super().__init__("Chance of being best", colours)
        self.item.showGrid(y=True, alpha=0.5)

    def draw(self, chances: Chances | None) -> None:
        self.begin()
        self.title("bottom", "Sets of priorities tried")
        if not chances or not chances.draws:
            self.show_key([(self.colours.muted, "", " ")])  # it keeps its room
            return
        rows, draws, traces = chances.trace
        x, key = np.log10(draws), []
        for n, (row, trace) in enumerate(zip(rows[:_CURVES], traces.T, strict=False)):
            colour, margin = self.colours.of(n), margin_of(trace, draws)
            self.band(x, trace - margin, trace + margin, colour)
            self.line(x, trace, colour)
            name = short(chances.ranking.names[row], 24)
            key.append((colour, "━", f"{name} {percent(trace[-1])}"))
        top = min(1.0, np.ceil(traces[-1].max() * 13 + 0.5) / 10)
        shares = np.arange(0, top + 0.01, 0.25 if top > 0.7 else 0.1)
        self.limits((x[0], max(x[-1], x[0] + 1)), (-0.02 * top, 1.04 * top))
        self.ticks("bottom", log_ticks(x[0], x[-1]))
        self.ticks("left", [(share, f"{share:.0%}") for share in shares])
        self.show_key(key)
