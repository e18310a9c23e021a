"""The chart on the Decision sheet, and the Leaders sheet that holds its data."""

from typing import Any

from weighup.domain.ranking import Ranking
from weighup.files.reading.grid import Cell
from weighup.files.workbook import layout
from weighup.files.workbook.layout import COLUMN_OF, FIRST_ROW, Heading, Sheet
from weighup.files.workbook.pen import Pen, address

_CHARTED = 15  # candidates
_NAMES, _SCORES = range(2)  # the columns of Leaders


def write_leaders(pen: Pen, ranking: Ranking, *, is_live: bool) -> None:
    """Those in the running, best first."""
    pen.put_row(0, ("The leaders when this was saved", "Score"), "heading")
    pen.sheet.set_column(_NAMES, _NAMES, width=40)
    for row, candidate in enumerate(ranking.order[:_CHARTED], start=1):
        pen.put((row, _NAMES), ranking.names[candidate])
        score = ranking.scores[candidate]
        if is_live:
            pen.formula((row, _SCORES), _score_by_name(address(row, _NAMES), ranking), score)
        else:
            pen.put((row, _SCORES), score)


def _score_by_name(name: str, ranking: Ranking) -> str:
    """By name, so that it survives sorting; and with EXACT, as names may hold wildcards."""
    last = layout.last_row(len(ranking.names))

    def all_of(heading: Heading) -> str:
        column = COLUMN_OF[heading]
        return f"{Sheet.DECISION}!{address(FIRST_ROW, column)}:{address(last, column)}"

    return f"SUMPRODUCT(--EXACT({all_of(Heading.CANDIDATE)},{name}),{all_of(Heading.SCORE)})"


def add_chart(workbook: Any, pen: Pen, ranking: Ranking) -> None:
    bars = len(ranking.order[:_CHARTED])
    score_axis: dict[str, Any] = {"visible": False, "major_gridlines": {"visible": False}}
    if ranking.scores.min() >= 0:
        score_axis["min"] = 0
    chart = workbook.add_chart({"type": "bar"})
    chart.add_series(_series(ranking))
    chart.set_title({"name": "Scores", "name_font": {"size": 12}})
    chart.set_legend({"none": True})
    chart.set_y_axis({"reverse": True, "label_position": "low"})
    chart.set_x_axis(score_axis)
    chart.set_size({"width": 620, "height": 90 + 28 * bars})
    pen.sheet.insert_chart(*_corner(ranking), chart)


def _series(ranking: Ranking) -> dict[str, Any]:
    """The data is given too, so that previews show it."""
    leaders = ranking.order[:_CHARTED]
    number_format = "0.00" if (ranking.scores % 1).any() else "0"
    return {
        "categories": [str(Sheet.LEADERS), 1, _NAMES, len(leaders), _NAMES],
        "values": [str(Sheet.LEADERS), 1, _SCORES, len(leaders), _SCORES],
        "categories_data": [ranking.names[candidate] for candidate in leaders],
        "values_data": ranking.scores[leaders].tolist(),
        "fill": {"color": "#2A9D8F"},
        "gap": 50,
        "data_labels": {"value": True, "num_format": number_format},
    }


def _corner(ranking: Ranking) -> Cell:
    """Under a short table, and beside a long one."""
    if len(ranking.names) > _CHARTED:
        return FIRST_ROW, layout.FIRST_COLUMN + len(ranking.columns) + 2
    return layout.last_row(len(ranking.names)) + 1, 0
