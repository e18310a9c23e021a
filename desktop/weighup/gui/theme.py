"""Colours, in light and dark."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

CHOICES = ("System", "Light", "Dark")


class Colours(NamedTuple):
    paper: str
    window: str
    text: str
    muted: str
    line: str
    accent: str
    good: str
    warm: str
    problem: str
    series: tuple[str, ...]

    def of(self, position: int) -> str:
        return self.series[position % len(self.series)]


LIGHT = Colours(
    "#ffffff", "#f2f4f6", "#1c252e", "#5c6874", "#d8dee4", "#17629e", "#1f8f80", "#b96a08", "#c0332b",
    ("#3b7fb8", "#e8973a", "#3aa592", "#cf5f6d", "#8d73c0", "#b5a23c", "#63bfe0", "#9a6b4f", "#d98cc0", "#6b9a46"),
)  # fmt: skip
DARK = Colours(
    "#1b2127", "#252d35", "#e6ebf0", "#9ca9b5", "#3a444e", "#74b6ee", "#45c4b2", "#f0ad52", "#ff8a80",
    ("#5b9fd6", "#eda552", "#4bbba7", "#e07d89", "#a68fd6", "#c9b752", "#86d3ee", "#b98a6d", "#e6a3d0", "#86b560"),
)  # fmt: skip


def colours() -> Colours:
    return DARK if QApplication.palette().base().color().lightness() < 128 else LIGHT


def mixed(under: str, over: str, amount: float) -> QColor:
    a, b = QColor(under), QColor(over)
    pairs = (a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF())
    return QColor.fromRgbF(*(x + (y - x) * amount for x, y in pairs))


def apply_theme(choice: str) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if choice == "Dark" or (choice == "System" and system_is_dark) else LIGHT
    palette, role = QPalette(QColor(chosen.window), QColor(chosen.window)), QPalette.ColorRole
    for colour, roles in (
        (chosen.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.line, (role.Mid,)),
        (chosen.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in role.Text, role.WindowText, role.ButtonText:
        palette.setColor(
            QPalette.ColorGroup.Disabled, each, mixed(chosen.window, chosen.muted, 0.65)
        )
    QApplication.setPalette(palette)
