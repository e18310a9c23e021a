"""Small widgets that are used all over. None of them takes the user's text for markup."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Item = QWidget | QLayout | str | None  # a text is a label
T = TypeVar("T", bound=QObject)


def configured(thing: T, **properties: object) -> T:
    """Set Qt properties by name. PySide's constructors take these too, but its stubs do not."""
    for name, value in properties.items():
        if not thing.setProperty(name, value):
            raise AttributeError(f"{type(thing).__name__} has no property {name}")
    return thing


def _filled(box: QBoxLayout, items: Iterable[Item], margin: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(6)
    for item in items:
        if item is STRETCH:
            box.addStretch()
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(label(item) if isinstance(item, str) else item)
    return box


def row(*items: Item, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin)


def column(*items: Item, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin)


def label(
    text: str = "",
    *,
    wraps: bool = False,
    scale: float = 1,
    bold: bool = False,
    muted: bool = False,
) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wraps)
    font = made.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    made.setFont(font)
    if muted:
        made.setForegroundRole(made.palette().ColorRole.PlaceholderText)
    return made


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tip(*lines: str) -> str:
    """A tooltip. Qt guesses whether one is markup, so it is always given escaped markup."""
    shown = "<br>".join(escape(line[:600]).replace("\n", "<br>") for line in lines if line)
    return f"<qt>{shown}</qt>" if shown else ""


def button(text: str, clicked: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    made.clicked.connect(lambda: clicked())
    return made


class Choice(QComboBox):
    """A list of values. `chosen` is called only when the user picks one."""

    def __init__(
        self, name: str, chosen: Callable[[Any], object], options: Iterable[tuple[str, Any]] = ()
    ) -> None:
        super().__init__()
        self._options: list[tuple[str, Any]] = []
        self.setAccessibleName(name)
        self.activated.connect(lambda position: chosen(self._options[position][1]))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.offer(options)

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        if (listed := list(options)) != self._options:
            self._options = listed
            self.clear()
            self.addItems([text for text, _ in listed])

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1]

    def show_value(self, value: Any) -> None:
        """The first option stands in for a value that is not offered."""
        values = [each for _, each in self._options]
        self.setCurrentIndex(values.index(value) if value in values else 0)


Link = Callable[[str, Callable[[], object]], str]
_LINK_STYLE = "text-decoration:none; white-space:nowrap"


class Prose(QTextBrowser):
    """Rich text whose links call functions. Whoever writes the markup escapes the user's text."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._actions: list[Callable[[], object]] = []
        self._markup = ""
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)

    def write(self, compose: Callable[[Link], str]) -> None:
        """`compose` is given a function that makes a link of some plain text and an action."""
        self._actions = []
        if (markup := compose(self._link)) != self._markup:
            self._markup, scrolled = markup, self.verticalScrollBar().value()
            self.setHtml(markup)
            self.verticalScrollBar().setValue(scrolled)

    def show_markup(self, markup: str) -> None:
        self.write(lambda _: markup)

    def say(self, text: str) -> None:
        self.show_markup(f"<p>{escape(text)}</p>")

    def _link(self, text: str, action: Callable[[], object]) -> str:
        number = len(self._actions)
        self._actions.append(action)
        return f'<a href="do:{number}" style="{_LINK_STYLE}">{escape(text)}</a>'

    def _follow(self, url: QUrl) -> None:
        self._actions[int(url.path())]()
