"""The What if tab: tipping points, what a win would take, and what to find out."""

from functools import partial
from html import escape

from weighup.domain.advice.advice import Advice, Rivalry, rivalling
from weighup.domain.notices import Place
from weighup.domain.ranking import Ranking
from weighup.gui import markup
from weighup.gui.controller import Controller
from weighup.gui.jobs import Runner
from weighup.gui.panels.panel import WORKING, Panel, RivalChoice
from weighup.gui.widgets import STRETCH, Link, Prose, column, row

_SORTS = {"With one different value": False, "With one different weight": True}


class WhatIfPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rival, self.text, self._runner = RivalChoice(self), Prose("What if"), Runner(self)
        top = row("What would it take for", self.rival, "to win?", STRETCH)
        self.setLayout(column(top, self.text, margin=10))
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
        beliefs = markup.heading("What you would have to believe") + markup.paragraphs(
            [rivalry.beliefs]
        )

        def compose(link: Link) -> str:
            tips = self._tips(rivalry, link) or _no_tips(advice.ranking, rivalry.duel.rival)
            return tips + beliefs + self._unknowns(advice, link)

        self.text.write(compose)

    def _tips(self, rivalry: Rivalry, link: Link) -> str:
        text = ""
        for title, of_weight in _SORTS.items():
            tips = [tip for tip in rivalry.tips if tip.of_weight == of_weight]
            text += markup.heading(title) if tips else ""
            for tip in tips:
                try_it = partial(self.controller.apply, "Try a tipping point", tip.edit)
                text += markup.paragraph(f"{escape(tip.sentence)} {link('Try it', try_it)}")
        return text

    def _unknowns(self, advice: Advice, link: Link) -> str:
        if not advice.find_out:
            return ""
        text = ""
        for n, enquiry in enumerate(advice.enquiries, start=1):
            go = partial(self.controller.place_wanted.emit, Place(enquiry.row, enquiry.column))
            text += markup.paragraph(f"{n}. {escape(enquiry.sentence)} {link('Go to it', go)}")
        return markup.heading("What to find out next") + (
            text or markup.paragraphs([advice.find_out])
        )


def _no_tips(ranking: Ranking, rival: int) -> str:
    name = ranking.name(rival)
    if ranking.ranks[rival] == 1:
        return markup.paragraphs([f"{name} already shares first place."])
    return markup.paragraphs([f"No one change would put {name} first."])
