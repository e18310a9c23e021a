"""Offering the work that a crash left behind."""

from dataclasses import replace
from datetime import datetime

from weighup.domain.errors import WeighupError
from weighup.domain.words import counted
from weighup.files.recovery import read_recovery
from weighup.gui import dialogs
from weighup.gui.autosave import Claim, abandoned_work
from weighup.gui.settings import decimal_mark
from weighup.gui.window import Window

_RECOVER, _DISCARD, _LATER = "Recover it", "Discard it", "Ask me next time"


def offer_recovery(window: Window) -> None:
    for claim in abandoned_work():
        try:
            _offer(window, claim)
        except WeighupError as error:
            claim.path.rename(kept := claim.path.with_suffix(".unreadable"))
            dialogs.tell(window, str(error), f"It is kept in {kept}.")


def _offer(window: Window, claim: Claim) -> None:
    decision, origin = read_recovery(claim.path)
    name = origin.path.name if origin else decision.title or "an untitled decision"
    size = counted(len(decision.candidates), "candidate")
    when = datetime.fromtimestamp(claim.path.stat().st_mtime)
    question = f"Weighup closed before your work on {name} was saved."
    detail = f"{size}, last changed on {when:%Y-%m-%d at %H:%M}."
    choice = dialogs.ask(window, question, detail, _RECOVER, _DISCARD, _LATER)
    if choice == _RECOVER:
        home = window.or_another()
        home.autosave.take_over(claim)
        home.document.load(replace(decision, mark=decimal_mark()), origin, is_modified=True)
    elif choice == _DISCARD:
        claim.discard()
