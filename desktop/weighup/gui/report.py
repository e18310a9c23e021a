"""The PDF report: one or two pages that someone who has not seen Weighup can follow."""

from datetime import date
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from weighup.domain.advice.advice import Advice
from weighup.domain.advice.questions import interview
from weighup.domain.ranking import Ranking
from weighup.domain.words import figure, short
from weighup.files.safety import replacing
from weighup.gui import markup
from weighup.gui.plots.bars import RankingPlot
from weighup.gui.plots.plot import picture
from weighup.gui.theme import LIGHT

# Pages, and the most lines in each part; tried in turn until the report fits.
_FITS = ((1, 30), (1, 12), (2, 30), (2, 20), (2, 12), (2, 8), (2, 5), (2, 3), (2, 1))
_WIDTH = 660  # of the page's text, in pixels
_CANDIDATES = 5


def write_report(advice: Advice, path: Path) -> None:
    pdf = QBuffer()
    pdf.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(pdf)
    writer.setCreator("Weighup")
    writer.setTitle(title := advice.ranking.decision.title or path.stem)
    writer.setPageLayout(
        QPageLayout(
            QPageSize(QPageSize.PageSizeId.A4),
            QPageLayout.Orientation.Portrait,
            QMarginsF(50, 34, 50, 34),
        )
    )
    document = _document(advice, title, QSizeF(_WIDTH, _WIDTH * writer.height() / writer.width()))
    context, height = QAbstractTextDocumentLayout.PaintContext(), document.pageSize().height()
    context.palette.setColor(
        QPalette.ColorRole.Text, QColor(LIGHT.text)
    )  # whatever the window's theme
    with QPainter(writer) as painter:
        painter.scale(writer.width() / _WIDTH, writer.width() / _WIDTH)
        for page in range(document.pageCount()):
            if page:
                writer.newPage()
                painter.translate(0, -height)
            context.clip = QRectF(0, page * height, _WIDTH, height)
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
    with replacing(path) as draft:
        draft.write_bytes(pdf.data().data())


def _document(advice: Advice, title: str, page: QSizeF) -> QTextDocument:
    document, font = QTextDocument(), QFont()
    font.setPixelSize(12)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    chart = _chart(advice) if advice.rivalry else None
    for pages, lines in _FITS:
        document.setHtml(_markup(advice, title, lines))
        if chart:
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("chart"), chart)
        document.setPageSize(page)
        if document.pageCount() <= pages:
            break
    return document


def _chart(advice: Advice) -> QImage:
    plot = RankingPlot(LIGHT)
    plot.resize(
        _WIDTH,
        70
        + 26 * min(max(len(advice.ranking.order), 4), 10)
        + 3 * min(len(advice.ranking.counted), 20),
    )
    for _ in range(2):  # the key takes room from the bars, which are then drawn to fit
        plot.draw(advice.ranking, advice.chances)
        plot.show_key(plot.key())
        image = picture([plot], scale=3)
    plot.deleteLater()
    return image


def _markup(advice: Advice, title: str, lines: int) -> str:
    ranking, verdict = advice.ranking, advice.verdict
    parts = [
        f'<p style="font-size:22px; margin-bottom:0"><b>{escape(short(title, 120))}</b></p>',
        markup.paragraph(
            markup.muted(
                f"Weighed up on {date.today():%Y-%m-%d} with Weighup. Ranked by: "
                f"{ranking.method.label}.",
                LIGHT,
            )
        ),
        f'<p style="font-size:16px; margin-bottom:2px"><b>{escape(verdict.headline)}</b></p>',
        markup.paragraphs([verdict.detail]),
    ]
    if rivalry := advice.rivalry:
        asked = interview(ranking.decision)
        question = f"Ask yourself: {asked.wording()}" if asked and asked.question else ""
        tips = [
            tip.sentence
            for of_weight in (False, True)
            for tip in [t for t in rivalry.tips if t.of_weight == of_weight][: min(lines, 3)]
        ]
        parts += [
            f'<p><img src="chart" width="{_WIDTH - 10}"></p>',
            markup.paragraph(
                markup.muted("Beside each bar: the score, and the chance of being best.", LIGHT)
            ),
            markup.heading("Why"),
            markup.two_columns(ranking, rivalry.duel, LIGHT, min(lines, 5)),
            markup.paragraphs(advice.remarks[:lines]),
            markup.heading("What would change it"),
            markup.paragraphs([*tips, rivalry.beliefs, advice.find_out, question]),
            markup.heading("How sure"),
            markup.places(advice, LIGHT, min(lines, 6)),
            markup.paragraphs(markup.how_sure(advice)),
        ]
    return "".join([*parts, _table(ranking, lines)])


def _table(ranking: Ranking, lines: int) -> str:
    rows, columns = (
        ranking.everyone[:_CANDIDATES],
        [n for n, scale in enumerate(ranking.scales) if scale.counts],
    )
    if not len(rows) or not columns:
        return ""
    cells = [["", "Better", "Weight", *(short(ranking.names[row], 28) for row in rows)]]
    for n in columns[:lines]:
        column, weight = ranking.columns[n], figure(ranking.weights[n], ranking.decision.mark)
        cells.append(
            [
                short(column.name, 30),
                ranking.better(n),
                weight,
                *(short(column.text(row), 16) for row in rows),
            ]
        )
    cells.append(
        ["Score", "", "", *(ranking.show(row) if ranking.running[row] else "out" for row in rows)]
    )
    notes = [
        f"{ranking.name(row)} is out of the running: {short(ranking.why_out(row), 100)}."
        for row in rows
        if not ranking.running[row]
    ]
    notes += [
        f"{ranking.name(row)}’s {short(column.name)}: {short(note, 200)}"
        for column in ranking.columns
        for row in rows
        if (note := column.cells.notes.get(row))
    ][: lines // 3]
    if len(rows) < len(ranking.names) or len(columns) > lines:
        notes.append(
            f"Shown: {len(rows)} of {len(ranking.names):,} candidates, and "
            f"{min(len(columns), lines)} of {len(columns)} characteristics."
        )
    return markup.heading("The table") + markup.table(cells, LIGHT) + markup.paragraphs(notes)
