"""The ranking, as bars stacked by characteristic."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal

from weighup.domain.advice.remarks import SHOWN
from weighup.domain.arrays import Floats, Ints
from weighup.domain.notices import Place
from weighup.domain.ranking import Ranking
from weighup.domain.simulation.chances import Chances
from weighup.domain.words import percent
from weighup.gui.plots.plot import Plot
from weighup.gui.theme import Colours

_THICKNESS = 0.62
_FEWEST_SLOTS = 4  # so that two bars are not drawn as two slabs


class RankingPlot(Plot):
    chosen = Signal(object)  # a Place

    def __init__(self, colours: Colours | None = None) -> None:
        super().__init__("Ranking", colours)
        self._drawn: tuple[object, ...] = ()
        self._rows: Ints = np.empty(0, int)
        self.item.invertY()
        self.item.hideAxis("bottom")

    def draw(self, ranking: Ranking, chances: Chances | None) -> None:
        room = int(np.clip(self.canvas.height() // (self.fontMetrics().height() + 6) - 1, 4, SHOWN))
        if self._drawn != (now := (ranking, self.colours, room, self.width())):
            self._drawn, self._ranking = now, ranking
            self._rows = ranking.order[: room if len(ranking.order) > room + 1 else None]
            self._draw_bars(ranking, ranking.order[len(self._rows) :])
        texts = [ranking.show(row) for row in self._rows]
        if chances and chances.draws:
            shares = map(percent, chances.best[self._rows])
            texts = [f"{score}  ·  {share}" for score, share in zip(texts, shares, strict=True)]
        if rest := len(ranking.order) - len(self._rows):
            last, first = (ranking.show(ranking.order[n]) for n in (-1, -rest))
            texts.append(f"{last} to {first}")
        self.ticks("right", list(enumerate(texts)))
        # The chances come a moment after the scores, and must not make the bars jump.
        self.item.getAxis("right").setWidth(
            max(
                self.item.getAxis("right").maximumWidth(),
                self.fontMetrics().horizontalAdvance(f"{ranking.show(ranking.leader)}0  ·  100%")
                + 12,
            )
        )

    def _draw_bars(self, ranking: Ranking, rest: Ints) -> None:
        self.begin()
        self._columns = ranking.counted
        names, parts = (
            [self.fitted(ranking.names[row], 0.36) for row in self._rows],
            ranking.contributions(self._rows),
        )
        if len(rest):
            names.append(f"{len(rest):,} others")
            parts = np.vstack(
                [parts, ranking.contributions(rest[:: len(rest) // 2000 + 1]).mean(axis=0)]
            )
        self._parts = parts[:, self._columns]
        self._starts = _starts(self._parts)
        ends = self._starts + self._parts
        brushes = [pg.mkBrush(self.colours.of(column)) for column in ranking.counted] * len(names)
        y = np.repeat(np.arange(len(names)), len(self._columns))
        left, right = np.minimum(self._starts, ends).ravel(), np.maximum(self._starts, ends).ravel()
        self.item.addItem(
            pg.BarGraphItem(
                x0=left, x1=right, y=y, height=_THICKNESS, brushes=brushes, pen=self.colours.paper
            )
        )
        self.ticks("left", list(enumerate(names)))
        self.limits(
            (left.min(initial=0), right.max(initial=0) * 1.01 or 1e-9),
            (-0.55, max(len(names), _FEWEST_SLOTS) - 0.45),
        )

    def key(self) -> list[tuple[str, str, str]]:
        return [
            (self.colours.of(n), "■", self._ranking.columns[n].name) for n in self._columns[:20]
        ]

    def _place_at(self, x: float, y: float) -> Place | None:
        if not 0 <= (slot := round(y)) < len(self._rows):
            return None
        inside = np.flatnonzero(
            (x - self._starts[slot]) * (x - self._starts[slot] - self._parts[slot]) < 0
        )
        return Place(int(self._rows[slot]), int(self._columns[inside[0]]) if len(inside) else None)

    def click_at(self, x: float, y: float) -> None:
        if place := self._place_at(x, y):
            self.chosen.emit(place)

    def hint_at(self, x: float, y: float) -> list[str]:
        row, column, _ = self._place_at(x, y) or (None, None, None)
        if row is None or column is None:
            return [] if row is None else [self._ranking.names[row]]
        ranking, source = self._ranking, self._ranking.columns[column]
        adds = ranking.show_points(ranking.contributions(np.array([row]))[0, column])
        return [
            ranking.names[row],
            f"{source.name}: {source.text(row) or 'blank'}, which adds {adds}",
        ]


def _starts(parts: Floats) -> Floats:
    """Positive parts stack to the right of zero, and negative ones to the left."""
    ups, downs = np.maximum(parts, 0), np.minimum(parts, 0)
    return np.where(parts >= 0, ups.cumsum(axis=1), downs.cumsum(axis=1)) - parts
