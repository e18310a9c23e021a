"""The What if tab: tipping points, what a win would take, and what to find out."""

from functools import partial
from html import escape

from weighup.domain.advice.advice import Advice, Rivalry, rivalling
from weighup.domain.advice.finding_out import Enquiry
from weighup.domain.advice.tipping import Tip
from weighup.domain.notices import Place
from weighup.gui import markup
from weighup.gui.controller import Controller
from weighup.gui.jobs import Runner
from weighup.gui.panels.panel import WORKING, Panel, RivalChoice
from weighup.gui.widgets import STRETCH, Link, Prose, column, row


class WhatIfPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rival, self.text, self._runner = RivalChoice(self), Prose("What if"), Runner(self)
        self.setLayout(
            column(row("What would make this win?", self.rival, STRETCH), self.text, margin=10)
        )
        controller.document.changed.connect(self._runner.stop)

    def refresh(self) -> None:
        advice, rival = self.controller.advice, self.rival.row_in(self.controller.ranking)
        self._runner.stop()
        if advice and advice.rivalry and advice.rivalry.duel.rival == rival:
            self._show(advice, advice.rivalry)
            return
        self.text.say(WORKING)
        if advice:
            self._runner.start(rivalling(advice.chances, rival), partial(self._show, advice))

    def _show(self, advice: Advice, rivalry: Rivalry) -> None:
        self.text.write(
            lambda link: self._tips(advice, rivalry, link) + self._unknowns(advice, link)
        )

    def _tips(self, advice: Advice, rivalry: Rivalry, link: Link) -> str:
        text = ""
        for title, of_weight in (
            ("With one different value", False),
            ("With one different weight", True),
        ):
            if tips := [tip for tip in rivalry.tips if tip.of_weight == of_weight]:
                text += markup.heading(title)
                text += "".join(
                    markup.paragraph(
                        f"{escape(tip.sentence)} {link('Try it', partial(self._try, tip))}"
                    )
                    for tip in tips
                )
        name, is_level = (
            advice.ranking.name(rivalry.duel.rival),
            advice.ranking.ranks[rivalry.duel.rival] == 1,
        )
        nothing = (
            f"{name} already shares first place."
            if is_level
            else f"No one change would put {name} first."
        )
        return (
            (text or markup.paragraphs([nothing]))
            + markup.heading("What you would have to believe")
            + markup.paragraphs([rivalry.beliefs])
        )

    def _unknowns(self, advice: Advice, link: Link) -> str:
        if not advice.find_out:
            return ""
        lines = (
            markup.paragraph(
                f"{n}. {escape(each.sentence)} {link('Go to it', partial(self._go_to, each))}"
            )
            for n, each in enumerate(advice.enquiries, start=1)
        )
        return markup.heading("What to find out next") + (
            "".join(lines) or markup.paragraphs([advice.find_out])
        )

    def _go_to(self, enquiry: Enquiry) -> None:
        self.controller.place_wanted.emit(Place(enquiry.row, enquiry.column))

    def _try(self, tip: Tip) -> None:
        self.controller.change("Try a tipping point", lambda: tip.edit)
