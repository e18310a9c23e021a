"""Several sets of weights side by side, each weight a mark with its interval."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.decision import Method
from weighup.gui.plots.plot import Plot
from weighup.gui.theme import Colours

# pyqtgraph's symbols and their glyphs, so that colour is never the only difference.
_MARKS = (("s", "■"), ("d", "◆"), ("t1", "▲"), ("t", "▼"), ("+", "✚"), ("x", "✖"), ("o", "●"))
_STYLES = (
    Method.UNIT,
    Method.BLEND,
    Method.JACKKNIFE,
    Method.GROUPED,
    Method.OLS,
    Method.RIDGE,
    Method.OWN,
)
_MOST_NAMES = 14


class Series(NamedTuple):
    name: str
    style: int  # picks its colour and its mark
    weights: Floats
    interval: tuple[Floats, Floats] | None = None


def style_of(method: Method) -> int:
    return _STYLES.index(method)


class WeightsPlot(Plot):
    def __init__(self, name: str = "Weights", colours: Colours | None = None) -> None:
        super().__init__(name, colours)
        self._marks: list[tuple[float, int, int]] = []  # the height, the series and the column
        self._describe: Callable[[int, int], list[str]] = lambda series, column: []
        self.item.invertY()

    def draw(
        self,
        names: Sequence[str],
        series: Sequence[Series],
        title: str,
        describe: Callable[[int, int], list[str]] | None = None,
    ) -> None:
        """Of many names, those with the largest weights. `describe` gives a mark's tooltip."""
        self.begin()
        sizes = np.abs([each.weights for each in series]).max(axis=0, initial=0)
        shown = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_NAMES])
        self._marks, self._describe = [], describe or self._describe
        reach = [0.0, *np.concatenate([each.weights[shown] for each in series])]
        room = 2 * (max(reach) - min(reach)) or 1.0  # a wild interval runs off the edge
        low, high = min(reach) - room / 2, max(reach) + room / 2
        for n, each in enumerate(series):
            y, colour = (
                np.arange(len(shown)) + (n - (len(series) - 1) / 2) * min(0.72 / len(series), 0.2),
                self.colours.of(each.style),
            )
            if each.interval:
                lows, highs = (np.clip(end[shown], low, high) for end in each.interval)
                self.whiskers(lows, highs, y, colour)
                reach += [*lows, *highs]
            self.dots(each.weights[shown], y, colour, _MARKS[each.style][0], 9)
            self._marks += [
                (height, n, int(column)) for height, column in zip(y, shown, strict=True)
            ]
        margin = (max(reach) - min(reach)) * 0.04 or 1.0
        x = np.array([min(reach) - margin, max(reach) + margin])
        self.line(np.zeros(2), np.array([-1, len(shown)]), self.colours.muted, width=1)
        rules = np.arange(len(shown)) + 0.5
        self.whiskers(
            np.full_like(rules, x[0]), np.full_like(rules, x[1]), rules, self.colours.line
        )
        self.limits((x[0], x[1]), (-0.5, len(shown) - 0.5))
        self.ticks("left", [(n, self.fitted(names[column])) for n, column in enumerate(shown)])
        self.title(
            "bottom", title if len(shown) == len(names) else f"{title} (largest {len(shown)})"
        )
        self.show_key(
            [(self.colours.of(each.style), _MARKS[each.style][1], each.name) for each in series]
        )

    def hint_at(self, x: float, y: float) -> list[str]:
        if not self._marks:
            return []
        _, series, column = min(self._marks, key=lambda mark: abs(mark[0] - y))
        return self._describe(series, column)
