"""The examples and the templates that come with Weighup."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from weighup.domain.decision import OUTCOME, Characteristic, Decision
from weighup_resources import EXAMPLES, TEMPLATES


class Starter(NamedTuple):
    label: str
    path: Path

    def decision(self, mark: str = ".") -> Decision:
        stated = tomllib.loads(self.path.read_text("utf-8"))
        characteristics = list(map(Characteristic.from_plain, stated["characteristics"]))
        rows = {
            name: cells or [""] * len(characteristics)
            for name, cells in stated["candidates"].items()
        }
        if not any(stated["candidates"].values()):  # a template is filled in in the user's own way
            characteristics = [replace(each, mark=mark) for each in characteristics]
        decision = Decision.from_rows(characteristics, rows, title=stated["title"], mark=mark)
        if "history" not in stated:
            return decision
        outcome = replace(OUTCOME, name=stated["outcome"])
        past = Decision.from_rows([*characteristics, outcome], stated["history"])
        return replace(decision, history=past.candidates, outcome=outcome)


@cache
def _starters(folder: Path) -> list[Starter]:
    return [
        Starter(tomllib.loads(path.read_text("utf-8"))["label"], path)
        for path in sorted(folder.glob("*.toml"))
    ]


def examples() -> list[Starter]:
    return _starters(EXAMPLES)


def templates() -> list[Starter]:
    return _starters(TEMPLATES)
