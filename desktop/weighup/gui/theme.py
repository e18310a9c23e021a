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
    paper="#ffffff",
    window="#f2f4f6",
    text="#1c252e",
    muted="#5c6874",
    line="#d8dee4",
    accent="#17629e",
    good="#1f8f80",
    warm="#b96a08",
    problem="#c0332b",
    series=(
        "#3b7fb8", "#e8973a", "#3aa592", "#cf5f6d", "#8d73c0",
        "#b5a23c", "#63bfe0", "#9a6b4f", "#d98cc0", "#6b9a46",
    ),
)  # fmt: skip
DARK = Colours(
    paper="#1b2127",
    window="#252d35",
    text="#e6ebf0",
    muted="#9ca9b5",
    line="#3a444e",
    accent="#74b6ee",
    good="#45c4b2",
    warm="#f0ad52",
    problem="#ff8a80",
    series=(
        "#5b9fd6", "#eda552", "#4bbba7", "#e07d89", "#a68fd6",
        "#c9b752", "#86d3ee", "#b98a6d", "#e6a3d0", "#86b560",
    ),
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
