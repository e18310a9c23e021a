"""A private copy of unsaved work, quick enough to write after every edit.

It is a zip archive of JSON and NumPy arrays, and never a pickle, so that any later version can
read it and reading it runs no code.
"""

import json
import zipfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from weighup.domain.decision import (
    Answer,
    Characteristic,
    Decision,
    Gain,
    Method,
    Part,
    Reply,
    Side,
    Sureness,
    Table,
)
from weighup.domain.errors import WeighupError
from weighup.domain.values.cells import Cells
from weighup.domain.values.looks import Look
from weighup.domain.values.units import Unit
from weighup.files.safety import Origin, replacing

VERSION = 1
_PLAIN_FIELDS = "title", "method", "sureness", "points", "answers", "pros_and_cons", "across"


class Recovered(NamedTuple):
    decision: Decision
    origin: Origin | None


def write_recovery(path: Path, decision: Decision, origin: Origin | None) -> None:
    head = {name: getattr(decision, name) for name in _PLAIN_FIELDS}
    head |= {"version": VERSION, "columns": [asdict(c) for c in decision.columns], "origin": origin}
    with replacing(path, mode=0o600) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr("decision", json.dumps(head, default=str))
        for part in Part:
            table = decision.table(part)
            for field in "names", "aside", "notes":
                archive.writestr(f"{part}/{field}", json.dumps(getattr(table, field).tolist()))
            for n, cells in enumerate(table.columns):
                _write_cells(archive, f"{part}/{n}", cells)


def _write_cells(archive: zipfile.ZipFile, name: str, cells: Cells) -> None:
    looks = [form.look if form.stored else None for form in cells.forms]
    texts = cells.texts[~cells.stored].tolist()
    archive.writestr(
        name, json.dumps({"looks": looks, "texts": texts, "notes": list(cells.notes.items())})
    )
    archive.writestr(f"{name}.numbers", cells.first.astype("<f8").tobytes())
    archive.writestr(f"{name}.looks", cells.codes.astype("<i4").tobytes())


def read_recovery(path: Path) -> Recovered:
    try:
        with zipfile.ZipFile(path) as archive:
            head = json.loads(archive.read("decision"))
            if head["version"] > VERSION:
                raise WeighupError("This unsaved work is from a later version of Weighup.")
            return _recovered(archive, head)
    except (OSError, zipfile.BadZipFile, KeyError, json.JSONDecodeError) as error:
        raise WeighupError(f"The unsaved work could not be read: {error}.") from error


def _recovered(archive: zipfile.ZipFile, head: dict[str, Any]) -> Recovered:
    *characteristics, outcome = map(Characteristic.from_plain, head["columns"])
    decision = Decision(
        tuple(characteristics),
        _table(archive, Part.CANDIDATES, len(characteristics)),
        _table(archive, Part.HISTORY, len(characteristics) + 1),
        outcome,
        head["title"],
        head["method"] and Method(head["method"]),
        Sureness(head["sureness"]),
        head["points"] and tuple(head["points"]),
        tuple(
            Answer(_side(first), _side(second), Reply(reply))
            for first, second, reply in head["answers"]
        ),
        head["pros_and_cons"],
        head["across"],
    )
    if not head["origin"]:
        return Recovered(decision, None)
    path, stamp, *flags = head["origin"]
    return Recovered(decision, Origin(Path(path), stamp and tuple(stamp), *flags))


def _side(gains: list[Any]) -> Side:
    return tuple(Gain(name, amount, Unit(*unit)) for name, amount, unit in gains)


def _table(archive: zipfile.ZipFile, part: Part, width: int) -> Table:
    names, aside, notes = (
        json.loads(archive.read(f"{part}/{field}")) for field in ("names", "aside", "notes")
    )
    columns = tuple(_cells(archive, f"{part}/{n}") for n in range(width))
    return Table(
        np.array(names, dtype=object),
        columns,
        np.array(aside, dtype=bool),
        np.array(notes, dtype=object),
    )


def _cells(archive: zipfile.ZipFile, name: str) -> Cells:
    head = json.loads(archive.read(name))
    codes = np.frombuffer(archive.read(f"{name}.looks"), "<i4")
    looks = {
        Look(*look): np.flatnonzero(codes == code)
        for code, look in enumerate(head["looks"])
        if look
    }
    written = np.flatnonzero([not head["looks"][code] for code in codes.tolist()])
    cells = Cells.of_numbers(np.frombuffer(archive.read(f"{name}.numbers"), "<f8")).put(
        written, Cells.of(head["texts"])
    )
    return replace(cells.dressed(looks), notes=dict(head["notes"]))
