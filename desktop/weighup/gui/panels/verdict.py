"""The verdict, with the two most useful things to know besides."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent

from weighup.domain.advice.verdict import Standing, Verdict
from weighup.domain.notices import Place
from weighup.gui import markup, theme
from weighup.gui.controller import Controller
from weighup.gui.widgets import Link, Prose

_LINES = 7.6


class VerdictCard(Prose):
    """Its height is fixed, so that the panels under it do not jump as the user types."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("Verdict")
        self._controller = controller
        self.setFixedHeight(round(self.fontMetrics().lineSpacing() * _LINES) + 24)
        self.document().setDocumentMargin(10)
        controller.updated.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.write(self._compose)

    def _compose(self, link: Link) -> str:
        verdict, advice = self._controller.verdict, self._controller.advice
        detail = escape(verdict.detail)
        if advice and advice.depends and verdict.standing is Standing.DEPENDS:
            ask = partial(self._controller.ends_wanted.emit, Place(None, advice.depends.columns[0]))
            detail += f" {link('Type them', ask)}"
        highlights = advice.highlights if advice else ()
        return self._headline(verdict) + markup.paragraph(detail) + markup.paragraphs(highlights)

    def _headline(self, verdict: Verdict) -> str:
        colours = theme.colours()
        inks = {Standing.CLEAR: colours.good, Standing.DEPENDS: colours.warm}
        size = self.font().pointSizeF() * (1.4 if len(verdict.headline) < 48 else 1.15)
        style = f"font-size:{size:.1f}pt; color:{inks.get(verdict.standing, colours.text)}"
        return f'<p style="{style}; margin-bottom:4px"><b>{escape(verdict.headline)}</b></p>'

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_controller"):
            self.refresh()
        super().changeEvent(event)
