"""The verdict, with the two most useful things to know besides."""

from html import escape

from PySide6.QtCore import QEvent

from weighup.domain.advice.verdict import Standing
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
        verdict, advice, colours = (
            self._controller.verdict,
            self._controller.advice,
            theme.colours(),
        )
        colour = {Standing.CLEAR: colours.good, Standing.DEPENDS: colours.warm}.get(
            verdict.standing, colours.text
        )
        size = self.font().pointSizeF() * (1.4 if len(verdict.headline) < 48 else 1.15)
        headline = (
            f'<p style="font-size:{size:.1f}pt; color:{colour}; margin-bottom:4px"><b>'
            f"{escape(verdict.headline)}</b></p>"
        )
        detail = escape(verdict.detail)
        if advice and (depends := advice.depends):
            detail += " " + link(
                "Set the ends",
                lambda: self._controller.ends_wanted.emit(Place(None, depends.columns[0])),
            )
        return (
            headline
            + markup.paragraph(detail)
            + markup.paragraphs(advice.highlights if advice else ())
        )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_controller"):
            self.refresh()
        super().changeEvent(event)
