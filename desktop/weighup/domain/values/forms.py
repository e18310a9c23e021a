"""The ways in which a cell can be written."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from weighup.domain.arrays import Floats
from weighup.domain.values.looks import Look
from weighup.domain.values.units import NO_UNIT, Unit


class Sort(IntEnum):
    """What a cell looks like by itself. Its neighbours settle what it means."""

    BLANK = 0
    UNKNOWN = 1  # ?, tbd
    ABSENT = 2  # n/a: unknown among numbers, a word among words
    ERROR = 3  # #DIV/0!
    WORD = 4
    NONE = 5  # no among yeses, otherwise a word
    DASH = 6  # minus among signs, no among yeses, unknown among numbers
    LEVEL = 7  # o or S, the middle of + / o / -
    SIGN = 8
    YES = 9
    NO = 10
    TICK = 11
    CROSS = 12  # x: a tick, unless there are real ticks beside it
    STARS = 13
    OUT_OF = 14
    DATE = 15
    NUMBER = 16
    RANGE = 17


class Form(NamedTuple):
    """All that cells of one shape share. Each cell adds two numbers of its own.

    The first is its value. The second is the top of a range, the 5 of 4/5, or a date read
    with the month first.
    """

    sort: Sort
    unit: Unit = NO_UNIT
    look: Look | None = None
    mark: str = ""  # the decimal mark that this form proves
    doubts: tuple[str, str] = ("", "")  # for each number, a mark that might be either, as in 1,250
    stored: bool = False  # a number from a workbook or a frame, which has no text


Pair = tuple[Floats, Floats]  # the first and the second numbers of some cells


class Recipe(NamedTuple):
    """A form, and how to get the two numbers out of all the texts that have it."""

    form: Form
    numbers: Callable[[Sequence[str]], Pair]


def constant(sort: Sort, first: float = 0.0, second: float = 0.0) -> Recipe:
    """For a shape whose texts all mean the same, such as `yes`."""

    def numbers(texts: Sequence[str]) -> Pair:
        return np.full(len(texts), first), np.full(len(texts), second)

    return Recipe(Form(sort), numbers)


def single(form: Form, read: Callable[[Sequence[str]], Floats]) -> Recipe:
    """For a shape that holds one number, which then serves as both."""

    def numbers(texts: Sequence[str]) -> Pair:
        values = read(texts)
        return values, values

    return Recipe(form, numbers)
