"""The one error that users are meant to see, and the limits that raise it."""

MOST_CANDIDATES = 250_000
MOST_CHARACTERISTICS = 500
MOST_CELLS = 5_000_000
LONGEST_TEXT = 32_767  # all that a cell of a workbook can hold


class WeighupError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it is."""


def check_size(rows: int, characteristics: int) -> None:
    for count, limit, things in (
        (rows, MOST_CANDIDATES, "candidates or past cases"),
        (characteristics, MOST_CHARACTERISTICS, "characteristics"),
        (rows * characteristics, MOST_CELLS, "cells"),
    ):
        if count > limit:
            raise WeighupError(f"That is {count:,} {things}; Weighup takes up to {limit:,}.")
