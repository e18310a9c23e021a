"""Who leads, by how much, and how sure, in plain words."""

from enum import StrEnum
from typing import NamedTuple

from weighup.domain.advice.stability import Dependence
from weighup.domain.decision import Sureness
from weighup.domain.ranking import Ranking
from weighup.domain.simulation.chances import Chances
from weighup.domain.words import counted, listed, percent, short

CLEAR = 0.7  # the leader's chance of being best
LEANING = 0.1  # its margin over the next likeliest


class Standing(StrEnum):
    NOTHING = "nothing to compare"
    TIE = "a tie"
    LEADS = "leads"  # the chances are not in yet
    DEPENDS = "depends on a scale"
    CLOSE = "too close to call"
    LEANING = "leaning"
    CLEAR = "clear"


class Verdict(NamedTuple):
    standing: Standing
    headline: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}".strip()


def verdict_of(
    ranking: Ranking, chances: Chances | None = None, depends: Dependence | None = None
) -> Verdict:
    if not ranking.is_contest:
        return Verdict(Standing.NOTHING, *_no_contest(ranking))
    if ranking.ranks[ranking.order[1]] == 1:
        return _tie(ranking)
    leader, score = ranking.name(ranking.leader), _score(ranking)
    if depends:
        return _depends(ranking, depends, score)
    if not chances:
        return Verdict(Standing.LEADS, f"{leader} leads: {score}.")
    chance = chances.best[ranking.leader]
    others = ranking.order[1:]
    rival = int(others[chances.best[others].argmax()])
    sure = _how_sure(ranking, chance)
    if chance >= CLEAR:
        return Verdict(Standing.CLEAR, f"{leader} is the clear choice: {score}.", f"It {sure}.")
    if chance - chances.best[rival] >= LEANING:
        return Verdict(Standing.LEANING, f"Leaning to {leader}: {score}.", f"It {sure}.")
    return Verdict(
        Standing.CLOSE,
        f"Too close to call: {leader} leads {score}.",
        f"It {sure}, against {percent(chances.best[rival])} for {ranking.name(rival)}.",
    )


def _depends(ranking: Ranking, depends: Dependence, score: str) -> Verdict:
    names = listed([ranking.columns[n].name for n in depends.columns])
    beaten = (
        listed([ranking.names[row] for row in depends.beaten])
        if len(depends.beaten) < 4
        else "several candidates"
    )
    return Verdict(
        Standing.DEPENDS,
        f"It depends on the scale of {names}.",
        f"{ranking.name(ranking.leader)} leads {score}, but only on a scale stretched by {beaten}, "
        f"beaten on everything. Otherwise {ranking.name(depends.rival)} "
        f"{'draws level' if depends.is_level else 'comes first'}. "
        f"Type the worst and the best {names} that you would consider.",
    )


def _how_sure(ranking: Ranking, chance: float) -> str:
    share = percent(chance).replace("<", "less than ").replace(">", "more than ")
    if ranking.model:
        return f"is best under {share} of the weights that fit your history"
    if ranking.decision.sureness is Sureness.EXACT:
        return f"is best in {share} of cases, taking your weights as exact"
    if chance == 1:
        return "is best under every set of priorities that was tried"
    return f"is best under {share} of possible priorities"


def _score(ranking: Ranking) -> str:
    """The top two scores, with as many decimals as tell them apart."""
    for decimals in range(2, 10):
        first, second = (ranking.show(row, decimals) for row in ranking.order[:2])
        if first != second:
            break
    expected = f" in expected {short(ranking.decision.outcome.name)}" if ranking.model else ""
    return f"{first} to {second}{expected}"


def _tie(ranking: Ranking) -> Verdict:
    tied = ranking.order[ranking.ranks[ranking.order] == 1]
    names = (
        listed([ranking.names[row] for row in tied[:4]])
        if len(tied) <= 4
        else counted(len(tied), "candidate")
    )
    headline = (
        f"A tie: {names} {'both' if len(tied) == 2 else 'all'} score "
        f"{ranking.show(ranking.leader)}."
    )
    shares = ranking.shares(tied[:100])[:, ranking.worth != 0]
    if (shares == shares[0]).all():
        return Verdict(Standing.TIE, headline, "Nothing in the table tells them apart.")
    return Verdict(Standing.TIE, headline, "Which is best depends on what matters most to you.")


def _no_contest(ranking: Ranking) -> tuple[str, str]:
    count = len(ranking.running)
    if not count:
        return "No candidates yet.", "Add the things that you are choosing between."
    if not len(ranking.order):
        return "No candidate is in the running.", "Each fails a must-have or is set aside."
    if len(ranking.order) == 1:
        only = f"{ranking.name(ranking.leader)} is the only candidate"
        return (
            (f"{only}.", "Add another to compare it with.")
            if count == 1
            else (f"{only} still in the running.", "")
        )
    if ranking.model:
        return (
            "The history favours no one.",
            "It shows no link between these values and the outcome.",
        )
    if any(scale.counts for scale in ranking.scales):
        return "All the weights are zero, so nothing counts.", "Give a weight to what matters."
    step = "Fill in some cells." if ranking.columns else "Add what matters to you."
    return "Nothing to compare them on yet.", step
