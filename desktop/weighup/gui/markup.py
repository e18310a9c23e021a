"""Advice as rich text, for the panels and the report alike. All of the user's text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest

from weighup.domain.advice.advice import Advice
from weighup.domain.advice.why import Duel, Reason
from weighup.domain.ranking import Ranking
from weighup.domain.words import listed, ordinal, percent, short
from weighup.gui.theme import Colours, mixed

_MOST_REASONS = 8
_PLACES = 4


def heading(text: str) -> str:
    return f'<p style="margin-top:10px; margin-bottom:3px"><b>{escape(text)}</b></p>'


def paragraph(markup: str) -> str:
    return f'<p style="margin-top:3px; margin-bottom:3px">{markup}</p>'


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(paragraph(escape(text)) for text in texts if text)


def muted(text: str, colours: Colours) -> str:
    return f'<span style="color:{colours.muted}">{escape(text)}</span>'


def table(
    rows: Sequence[Sequence[str]], colours: Colours, shares: Sequence[Sequence[float]] = ()
) -> str:
    """Plain text, the first row being the headings. `shares` shade the cells after each name."""
    lines = [
        "".join(
            f'<td align="{"center" if n else "left"}" valign="bottom">{muted(text, colours)}</td>'
            for n, text in enumerate(rows[0])
        )
    ]
    for (name, *cells), row_shares in zip(rows[1:], shares or [()] * len(rows), strict=False):
        shades = [
            f' bgcolor="{mixed(colours.paper, colours.good, 0.5 * min(max(share, 0), 1)).name()}"'
            for share in row_shares
        ]
        lines.append(
            f'<td width="{_name_width(len(cells))}%">{escape(name)}</td>'
            + "".join(
                f'<td align="center"{shade}>{escape(text)}</td>'
                for text, shade in zip_longest(cells, shades, fillvalue="")
            )
        )
    return (
        '<table width="100%" cellspacing="1" cellpadding="2">'
        f"{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
    )


def _name_width(other_columns: int) -> int:
    """In percent."""
    return 65 if other_columns == 1 else 40 if other_columns <= 5 else 30


def two_columns(ranking: Ranking, duel: Duel, colours: Colours, most: int = _MOST_REASONS) -> str:
    """Franklin's list: what the two share is struck out, and the rest is sized by its points."""
    largest = max((abs(reason.margin) for reason in (*duel.for_leader, *duel.for_rival)), default=1)

    def entry(reason: Reason) -> str:
        ours, theirs = (reason.leader_has, reason.rival_has)[:: 1 if reason.margin > 0 else -1]
        colour, size = (
            colours.good if reason.margin > 0 else colours.warm,
            max(round(100 * abs(reason.margin) / largest), 2),
        )
        filled = f'<td width="{size}%" bgcolor="{colour}" style="font-size:4px">&nbsp;</td>'
        rest = f'<td width="{100 - size}%" style="font-size:4px"></td>' * (size < 100)
        bar = f'<table width="100%" cellspacing="0"><tr>{filled}{rest}</tr></table>'
        detail = muted(f"{short(ours, 18)} against {short(theirs, 18)}", colours)
        return (
            f"<b>{escape(short(reason.name))}</b> "
            f"+{ranking.show_points(abs(reason.margin))}<br>{detail}{bar}"
        )

    def side(row: int, reasons: list[Reason]) -> list[str]:
        total = ranking.show_points(sum(abs(reason.margin) for reason in reasons))
        more = [muted(f"and {len(reasons) - most} smaller", colours)] if len(reasons) > most else []
        return [
            f"<b>For {escape(ranking.name(row))}</b>: {total}",
            *(map(entry, reasons[:most]) if reasons else [muted("Nothing", colours)]),
            *more,
        ]

    head, *body = zip_longest(
        side(duel.leader, duel.for_leader), side(duel.rival, duel.for_rival), fillvalue=""
    )
    lines = [
        f'<tr bgcolor="{colours.window}"><td width="50%">{head[0]}</td><td width="50%">'
        f"{head[1]}</td></tr>",
        *(f"<tr><td>{a}</td><td>{b}</td></tr>" for a, b in body),
    ]
    shared = (
        f"{muted('Level, so they cancel out:', colours)} <s>"
        f"{escape(listed([reason.name for reason in duel.shared], most=12))}</s>"
    )
    return (
        f'<table width="100%" cellspacing="3" cellpadding="3">{"".join(lines)}</table>'
        f"{paragraph(shared) if duel.shared else ''}"
    )


def places(advice: Advice, colours: Colours, most: int) -> str:
    """The leading candidates' chances of each place, and their regret."""
    ranking, chances = advice.ranking, advice.chances
    rows = list(dict.fromkeys([*ranking.order[:most].tolist(), chances.likeliest]))
    shown = chances.places[rows, :_PLACES]
    lines = [["Chance of coming", *(ordinal(n + 1) for n in range(shown.shape[1])), "Regret"]]
    for row, row_places in zip(rows, shown, strict=True):
        lines.append(
            [
                short(ranking.names[row], 32),
                *(percent(p) for p in row_places),
                ranking.show_points(chances.regret[row]),
            ]
        )
    return table(lines, colours, shown.tolist()) + paragraph(
        muted("Regret is how far a candidate falls short of the best, on average.", colours)
    )


def how_sure(advice: Advice) -> list[str]:
    return [advice.split_vote, advice.safest.sentence if advice.safest else "", advice.assumption]
