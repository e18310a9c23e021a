"""Notices as rich text, with links to their cells and their fixes."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from weighup.domain.notices import Fix, Notice
from weighup.gui import markup, theme
from weighup.gui.widgets import Link

_MOST = 60


def notices_markup(
    notices: Sequence[Notice],
    link: Link,
    use_fix: Callable[[Notice, Fix], object],
    go_to: Callable[[object], object] | None = None,
) -> str:
    colours, lines = theme.colours(), []
    for notice in notices[:_MOST]:
        sign = (
            f'<b style="color:{colours.problem}">!</b>'
            if notice.is_problem
            else markup.muted("•", colours)
        )
        links = [link(fix.label, partial(use_fix, notice, fix)) for fix in notice.fixes]
        if go_to and notice.place:
            links.insert(0, link("Show", partial(go_to, notice.place)))
        lines.append(
            f'<tr><td width="12">{sign}</td><td>{escape(notice.text)} '
            f"&nbsp;{' &nbsp;·&nbsp; '.join(links)}</td></tr>"
        )
    more = markup.muted(f"and {len(notices) - _MOST} more", colours) if len(notices) > _MOST else ""
    return f'<table cellspacing="0" cellpadding="1">{"".join(lines)}</table>{more}'
