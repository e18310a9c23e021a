"""The pieces of Qt's rich text. Each escapes what it is given, unless it asks for markup."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest

from weighup.gui.theme import Colours, mixed


def heading(text: str) -> str:
    return f'<p style="margin-top:10px; margin-bottom:3px"><b>{escape(text)}</b></p>'


def paragraph(markup: str) -> str:
    return f'<p style="margin-top:3px; margin-bottom:3px">{markup}</p>'


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(paragraph(escape(text)) for text in texts if text)


def muted(text: str, colours: Colours) -> str:
    return f'<span style="color:{colours.muted}">{escape(text)}</span>'


def small_print(text: str, colours: Colours) -> str:
    return paragraph(muted(text, colours))


def table(
    rows: Sequence[Sequence[str]], colours: Colours, shares: Sequence[Sequence[float]] = ()
) -> str:
    """Plain text, the first row being the headings. `shares` shade the cells after each name."""
    (corner, *headings), *body = rows
    head = f'<td valign="bottom">{muted(corner, colours)}</td>' + "".join(
        f'<td align="center" valign="bottom">{muted(text, colours)}</td>' for text in headings
    )
    lines = [_line(row, each, colours) for row, each in zip_longest(body, shares, fillvalue=())]
    markup = "".join(f"<tr>{line}</tr>" for line in (head, *lines))
    return f'<table width="100%" cellspacing="1" cellpadding="2">{markup}</table>'


def _line(row: Sequence[str], shares: Sequence[float], colours: Colours) -> str:
    name, *texts = row
    depths = (0.5 * min(max(share, 0), 1) for share in shares)
    shades = [f' bgcolor="{mixed(colours.paper, colours.good, d).name()}"' for d in depths]
    return f'<td width="{_name_width(len(texts))}%">{escape(name)}</td>' + "".join(
        f'<td align="center"{shade}>{escape(text)}</td>'
        for text, shade in zip_longest(texts, shades, fillvalue="")
    )


def _name_width(other_columns: int) -> int:
    """In percent."""
    if other_columns == 1:
        return 65
    return 40 if other_columns <= 5 else 30


def bar(share: float, colour: str) -> str:
    size = max(round(100 * share), 2)
    filled = f'<td width="{size}%" bgcolor="{colour}" style="font-size:4px">&nbsp;</td>'
    rest = f'<td width="{100 - size}%" style="font-size:4px"></td>' if size < 100 else ""
    return f'<table width="100%" cellspacing="0"><tr>{filled}{rest}</tr></table>'
