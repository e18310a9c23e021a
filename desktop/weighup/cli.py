"""The command line."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from weighup.domain.advice.advice import Advice, advising
from weighup.domain.advice.summary import advice_data, study_data
from weighup.domain.checks import notices_of
from weighup.domain.decision import Method
from weighup.domain.errors import WeighupError
from weighup.domain.jobs import finish
from weighup.domain.learning.borrowing import as_history
from weighup.domain.learning.resampling import Resampling
from weighup.domain.learning.study import Study, studying
from weighup.domain.ranking import Ranking, rank
from weighup.domain.words import figure, percent, short
from weighup.files.importing import Opened
from weighup.files.requests import Request, WriteReport, export, fulfil
from weighup.version import __version__

_LISTED = 25  # candidates, without --json


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WeighupError(f"{message}. See weighup --help.")


def _parser() -> _Parser:
    parser = _Parser(
        prog="weighup",
        description="Weigh up candidates. With a file alone, or nothing, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Weighup {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    ranker = commands.add_parser("rank", help="rank the candidates in a file")
    learner = commands.add_parser("learn", help="fit every scorer to past cases, and compare them")
    converter = commands.add_parser("convert", help="write a workbook, results or a report")
    for command in ranker, learner, converter:
        command.add_argument("file", type=Path, metavar="FILE")
        command.add_argument("--sheet", metavar="NAME", help="the sheet to read")
        for way in "lower", "higher":
            command.add_argument(
                f"--{way}",
                action="append",
                default=[],
                metavar="NAME",
                help=f"{way} is better for this; can be repeated",
            )
        command.add_argument(
            "--outcome", metavar="NAME", help="the column that says how past cases turned out"
        )
    for command in ranker, converter:
        command.add_argument(
            "--history", type=Path, metavar="FILE", help="past cases to learn from"
        )
    for command in ranker, learner:
        command.add_argument("--seed", type=int, default=0, metavar="N")
        command.add_argument("--json", action="store_true", help="give everything, as JSON")
    ranker.add_argument(
        "--method",
        type=str.lower,
        choices=[str(m) for m in Method],
        help="default: own, or blend with a history",
    )
    ranker.add_argument(
        "--draws", type=int, metavar="N", help="default: until the chances are precise enough"
    )
    learner.add_argument("--intervals", choices=[str(r) for r in Resampling], default="bootstrap")
    converter.add_argument("out", type=Path, metavar="OUT", help="ends in .xlsx, .csv or .pdf")
    return parser


def run(arguments: Sequence[str], write_report: WriteReport | None = None) -> int:
    """Gives the exit code: 2, after one line on standard error, for bad input."""
    try:
        options = _parser().parse_args(arguments)
        if getattr(options, "seed", 0) < 0:
            raise WeighupError("The seed must be a whole number from 0 up.")
        history = getattr(options, "history", None)
        opened = fulfil(
            Request(
                options.file, options.sheet, options.lower, options.higher, history, options.outcome
            )
        )
        if options.command == "convert":
            export(opened.decision, options.out, opened.origin, write_report)
            print(
                *_notes(_notices(opened, rank(opened.decision))), f"Wrote {options.out}", sep="\n"
            )
        else:
            print((_rank if options.command == "rank" else _learn)(opened, options))
    except WeighupError as error:
        print(f"weighup: {_printable(str(error))}", file=sys.stderr)
        return 2
    return 0


def _notices(opened: Opened, ranking: Ranking) -> list[str]:
    return [notice.text for notice in (*opened.notices, *notices_of(ranking))]


def _rank(opened: Opened, options: argparse.Namespace) -> str:
    ranking = rank(opened.decision, options.method)
    if options.method and ranking.method.learns and not ranking.history:
        raise WeighupError(
            f"The method {options.method} learns from past cases. Give --history and --outcome."
        )
    advice, notices = (
        finish(advising(ranking, options.draws, options.seed)),
        _notices(opened, ranking),
    )
    if options.json:
        return json.dumps(advice_data(advice, notices), allow_nan=False)
    return "\n".join(
        [
            *map(_printable, (str(advice.verdict), *advice.highlights)),
            "",
            *_standings(advice),
            "",
            *_notes(notices),
        ]
    ).rstrip()


def _standings(advice: Advice) -> list[str]:
    ranking, rows = advice.ranking, [["Candidate", "Rank", "Score", "Chance best"]]
    for row in ranking.everyone[:_LISTED]:
        place, chance = (
            (str(ranking.ranks[row]), percent(advice.chances.best[row]))
            if ranking.running[row]
            else ("out", "")
        )
        rows.append([ranking.name(row), place, ranking.show(row), chance])
    more = len(ranking.names) - _LISTED
    return (
        [*_aligned(rows), *([f"and {more:,} more; --json gives all"] if more > 0 else [])]
        if len(rows) > 1
        else []
    )


def _learn(opened: Opened, options: argparse.Namespace) -> str:
    ranking = rank(as_history(opened.decision, options.outcome))
    study, notices = (
        finish(studying(ranking, Resampling(options.intervals), options.seed)),
        _notices(opened, ranking),
    )
    if options.json:
        return json.dumps(study_data(study, notices), allow_nan=False)
    opening = (
        f"How much {short(ranking.decision.outcome.name)} improves from the worst end "
        "of each to its best:"
    )
    notices += [sentence for _, sentence in study.contradictions()]
    return "\n".join(
        [study.scoreboard.advice, "", _printable(opening), *_weights(study), "", *_notes(notices)]
    ).rstrip()


def _weights(study: Study) -> list[str]:
    rows = [["", *Method]]
    rows += [
        [short(name), *(figure(study.weights(m)[n]) for m in Method)]
        for n, name in enumerate(study.names)
    ]
    if marks := study.scoreboard.marks:
        rows += [
            [""] * len(rows[0]),
            ["Unseen pairs in the right order", *(f"{marks[m].pairs_right:.0%}" for m in Method)],
        ]
        rows += [["Mean error", *(figure(marks[m].mean_error) for m in Method)]]
        rows += [["Correlation", *(f"{marks[m].correlation:.2f}" for m in Method)]]
    return _aligned(rows)


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([_printable(row[0]).ljust(first), *map(str.rjust, row[1:], widths)]).rstrip()
        for row in rows
    ]


def _notes(notices: Sequence[str]) -> list[str]:
    return [f"Note: {_printable(text)}" for text in notices]


def _printable(text: str) -> str:
    """The user's text on one line, and with nothing that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
