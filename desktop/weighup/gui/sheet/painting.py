"""Drawing one cell."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from weighup.gui.sheet.faces import Face, Style
from weighup.gui.theme import Colours, mixed

PADDING = 7
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_ELIDE = Qt.TextElideMode.ElideMiddle
_BOLD = (Style.NAME, Style.RESULT, Style.LEADER)
_SHADES = 20


class Brush:
    """Holds the colours and fonts, which are slow to make, for as long as the theme lasts."""

    def __init__(self, colours: Colours, font: QFont) -> None:
        self.colours = colours
        self._font, self._fonts = font, dict[tuple[bool, bool, bool], tuple[QFont, QFontMetrics]]()
        self._small = QFont(font)
        self._small.setPointSizeF(font.pointSizeF() * 0.82)
        self._small_metrics = QFontMetrics(self._small)
        self._ink = {name: QColor(getattr(colours, name)) for name in Colours._fields[:-1]}
        self._shades = [
            mixed(colours.paper, colours.good, 0.3 * n / _SHADES) for n in range(_SHADES + 1)
        ]
        self._grounds = dict.fromkeys(
            (Style.NAME, Style.HEADING, Style.RESULT), self._ink["window"]
        )
        self._grounds[Style.LEADER] = mixed(colours.paper, colours.warm, 0.28)

    def width(self, face: Face) -> int:
        aside = self._small_metrics.horizontalAdvance(face.aside) + PADDING if face.aside else 0
        return self._font_of(face)[1].horizontalAdvance(face.text[:80]) + aside + 2 * PADDING + 3

    def paint(self, painter: QPainter, rect: QRect, face: Face, *, at_left: bool) -> None:
        x, y, width, height = rect.x(), rect.y(), rect.width() - 1, rect.height() - 1
        painter.fillRect(rect, self._ink["line"])
        if face.share is None:
            painter.fillRect(x, y, width, height, self._grounds.get(face.style, self._ink["paper"]))
        else:  # the bar says what the shade does, for those who cannot tell shades apart
            share = min(max(face.share, 0), 1)
            painter.fillRect(x, y, width, height, self._shades[round(share * _SHADES)])
            painter.fillRect(x, y + height - 2, round(width * share), 2, self._ink["good"])
        if face.note:
            self._corner(painter, x + width, y, -8, "warm")
        if face.is_problem:
            self._corner(painter, x, y, 8, "problem")
        if face.text:
            self._text(painter, QRect(x + PADDING, y, width - 2 * PADDING, height), face, at_left)

    def _text(self, painter: QPainter, room: QRect, face: Face, at_left: bool) -> None:
        if face.aside:
            painter.setFont(self._small)
            painter.setPen(self._ink["problem" if face.is_problem else "muted"])
            painter.drawText(room, _RIGHT, face.aside)
            room.setWidth(room.width() - self._small_metrics.horizontalAdvance(face.aside) - 4)
        font, metrics = self._font_of(face)
        is_quiet = face.is_faint or face.style is Style.HEADING
        painter.setFont(font)
        painter.setPen(
            self._ink[
                "problem"
                if face.is_problem
                else "accent"
                if face.style is Style.PROMPT
                else "muted"
                if is_quiet
                else "text"
            ]
        )
        text = metrics.elidedText(face.text[:300].replace("\n", " "), _ELIDE, room.width())
        painter.drawText(room, _LEFT if at_left else _CENTRE, text)

    def _corner(self, painter: QPainter, x: int, y: int, reach: int, ink: str) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._ink[ink])
        painter.drawPolygon([QPoint(x, y), QPoint(x + reach, y), QPoint(x, y + abs(reach))])

    def _font_of(self, face: Face) -> tuple[QFont, QFontMetrics]:
        key = (
            face.style in _BOLD and not face.is_faint,
            face.style is Style.SETTING and face.text.endswith("?"),
            face.is_struck,
        )
        if key not in self._fonts:
            font = QFont(self._font)
            font.setBold(key[0])
            font.setItalic(key[1])
            font.setStrikeOut(key[2])
            self._fonts[key] = font, QFontMetrics(font)
        return self._fonts[key]
