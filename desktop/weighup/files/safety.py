"""Writing files so that nothing is ever lost: all at once, and never over what is not ours."""

import glob
import os
import shutil
import stat
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from weighup.domain.errors import WeighupError

Stamp = tuple[int, int] | None  # a file's size and time of change; None if there is no file

_ABANDONED_AFTER = 3600  # seconds
_LONGEST_STEM = 100  # of a draft's name, which must not outgrow what the system allows
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class NeedsAnotherName(WeighupError):
    """Writing here would destroy something."""


class Origin(NamedTuple):
    """The file that a decision came from, as it was then."""

    path: Path
    stamp: Stamp
    is_saved_decision: bool
    is_untouched: bool = False  # known to hold nothing that saving would drop


def stamp_of(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


def is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Gives a file to write, which then takes the place of `path` in a single step."""
    path = path.resolve()
    draft = path.with_name(f"{_draft_stem(path)}.{uuid.uuid4().hex[:8]}.saving")
    try:
        _check_free(path)
        draft.touch(mode, exist_ok=False)
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        why = _why(error, path)
        raise WeighupError(
            f"{path.name} could not be saved: {why}. Nothing was changed."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    _tidy(path)


def _draft_stem(path: Path) -> str:
    return f".{path.name[:_LONGEST_STEM]}"


def _check_free(path: Path) -> None:
    """Only Windows stops us from replacing a file that is read-only, or open in a spreadsheet."""
    if not path.exists():
        return
    if not path.stat().st_mode & _WRITABLE:
        raise WeighupError(f"{path.name} is read-only. Save under another name.")
    locks = f"~${path.name}", f".~lock.{path.name}#"
    if any(path.with_name(lock).exists() for lock in locks):
        raise WeighupError(
            f"{path.name} is open in Excel or LibreOffice. "
            "Close it there, or save under another name."
        )


def _why(error: OSError, path: Path) -> str:
    if isinstance(error, FileNotFoundError):
        return "its folder does not exist"
    if not isinstance(error, PermissionError):
        return str(error.strerror or error).lower()
    if os.access(path.parent, os.W_OK):
        return "it is read-only, or open in another program"
    return "its folder is read-only"


def _tidy(path: Path) -> None:
    """Remove drafts that were left by a crash."""
    for draft in path.parent.glob(f"{glob.escape(_draft_stem(path))}.*.saving"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
