"""Notices as rich text, with links to their cells and their fixes."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from weighup.domain.notices import Fix, Notice, Place
from weighup.gui import markup, theme
from weighup.gui.widgets import Link

_MOST = 60


def notices_markup(
    notices: Sequence[Notice],
    link: Link,
    use_fix: Callable[[Notice, Fix], object],
    go_to: Callable[[Place], object] | None = None,
    last_line: str = "",
) -> str:
    colours, lines = theme.colours(), []
    warning, bullet = f'<b style="color:{colours.problem}">!</b>', markup.muted("•", colours)
    for notice in notices[:_MOST]:
        links = [link(fix.label, partial(use_fix, notice, fix)) for fix in notice.fixes]
        if go_to and notice.place:
            links.insert(0, link("Show", partial(go_to, notice.place)))
        text = f"{escape(notice.text)} &nbsp;{'&nbsp; · &nbsp;'.join(links)}"
        lines.append(_line(warning if notice.is_problem else bullet, text))
    if len(notices) > _MOST:
        lines.append(_line("", markup.muted(f"and {len(notices) - _MOST} more", colours)))
    if last_line:
        lines.append(_line("", last_line))
    return f'<table cellspacing="0" cellpadding="1">{"".join(lines)}</table>'


def _line(sign: str, text: str) -> str:
    return f'<tr><td width="12">{sign}</td><td>{text}</td></tr>'
