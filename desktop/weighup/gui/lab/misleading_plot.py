"""How often a pro/con list misleads, against the number of characteristics."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt

from weighup.domain.arrays import Floats
from weighup.domain.lab import misleading as theory
from weighup.domain.lab.misleading import Features, Misleading
from weighup.domain.simulation.chances import margin_of
from weighup.gui.plots.plot import DASHED, DOTTED, Plot

_COUNTS = range(2, max(theory.SIZES) + 1)
_LABELLED_COUNTS = (2, 3, 5, 7, 10, 20, 50, 100)
_COIN_TOSS = 0.5  # no rate is worse
_GLYPHS = {DASHED: "╌╌", DOTTED: "┈┈"}


class _Mark(NamedTuple):
    name: str
    colour: int  # among the theme's series
    symbol: str  # pyqtgraph's
    glyph: str  # the same, for the key


_MARKS = {
    Features.NORMAL: _Mark("Measurements", 1, "s", "■"),
    Features.UNIFORM: _Mark("Evenly spread measurements", 2, "t1", "▲"),
    Features.YES_NO: _Mark("Yes/no answers", 0, "o", "●"),
}
_TIES = _Mark("Yes/no lists that end in a tie", 4, "d", "◆")


class MisleadingPlot(Plot):
    """Counts are placed by their logarithms, as most of the change is among the small ones."""

    def __init__(self) -> None:
        super().__init__("How often a pro-con list misleads")
        self._exact_errors, self._exact_ties = np.transpose(list(map(theory.exact_yes_no, _COUNTS)))
        self._entries: list[tuple[str, str, str]] = []  # of the key
        self._drawn: dict[str, Floats] = {}  # the simulated rates, by name
        self.item.showGrid(y=True, alpha=0.5)

    def draw(
        self, curves: Misleading, own: Misleading | None, count: int, *, with_theory: bool
    ) -> None:
        """The open decision has `count` characteristics, and `own` rates under its weights."""
        self.begin()
        self._entries, self._drawn = [], {}
        shown = [each for each in _MARKS if with_theory or each is not Features.UNIFORM]
        for features in shown:
            self._simulated(_MARKS[features], curves, curves.errors[features])
        self._simulated(_TIES, curves, curves.ties)
        self._landmarks()
        if with_theory:
            self._theory()
        if count in _COUNTS:
            self._decision(count, {each: own.errors[each] for each in shown} if own else {})
        self._axes()
        self.show_key(self._entries)

    def hint_at(self, x: float, y: float) -> list[str]:
        nearest = np.abs(np.log10(theory.SIZES) - x).argmin()
        rates = [f"{name}: {rates[nearest]:.1%}" for name, rates in self._drawn.items()]
        return [f"With {theory.SIZES[nearest]} characteristics", *rates]

    def _simulated(self, mark: _Mark, curves: Misleading, rates: Floats) -> None:
        x, colour = np.log10(curves.sizes), self.colours.of(mark.colour)
        margin = margin_of(rates, curves.draws)
        self.band(x, rates - margin, rates + margin, colour)
        self.line(x, rates, colour, width=1)
        self.dots(x, rates, colour, mark.symbol, size=8)
        self._entries.append((colour, mark.glyph, mark.name))
        self._drawn[mark.name] = rates

    def _landmarks(self) -> None:
        worst = list(map(theory.worst_case, _COUNTS))
        self._curve("If just one of them matters", worst, self.colours.problem, DASHED)
        self._curve("One time in four", [theory.LIMIT] * len(_COUNTS), self.colours.muted, DOTTED)

    def _theory(self) -> None:
        colours, bound = self.colours, list(map(theory.bound, _COUNTS))
        yes_no = _MARKS[Features.YES_NO]
        self._curve("Proven limit for measurements", bound, colours.text, DASHED)
        self._curve("Yes/no, by formula", self._exact_errors, colours.of(yes_no.colour), DOTTED)
        self._curve("Ties, by formula", self._exact_ties, colours.of(_TIES.colour), DOTTED)

    def _curve(self, name: str, rates: ArrayLike, colour: str, style: Qt.PenStyle) -> None:
        """A rate for each of `_COUNTS`."""
        self.line(np.log10(_COUNTS), np.array(rates), colour, style, width=2)
        self._entries.append((colour, _GLYPHS[style], name))

    def _decision(self, count: int, own_rates: dict[Features, Floats]) -> None:
        x = np.log10([count, count])
        self.line(x, np.array([0, _COIN_TOSS]), self.colours.accent, width=1)
        self._entries.append((self.colours.accent, "│", f"Your {count} characteristics"))
        for features, rate in own_rates.items():
            self.dots(x[:1], rate, self.colours.of(_MARKS[features].colour), "star", size=18)
        if own_rates:
            self._entries.append((self.colours.text, "★", "With your weights"))

    def _axes(self) -> None:
        first, last = np.log10([_COUNTS[0], _COUNTS[-1]])
        self.limits((first - 0.03, last + 0.03), (-0.02, _COIN_TOSS + 0.01))  # room for the marks
        self.title("bottom", "Number of characteristics")
        self.title("left", "Pairs put in the wrong order")
        self.ticks("bottom", [(np.log10(count), str(count)) for count in _LABELLED_COUNTS])
        self.ticks("left", [(rate, f"{rate:.0%}") for rate in np.linspace(0, _COIN_TOSS, 6)])
