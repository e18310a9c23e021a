"""Recognising texts by their shape.

`£1,250` and `£3,995` share the shape `£9,999`. Each shape is recognised once, and the numbers of
all its texts are then read together, so a long column costs little more than a short one.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from weighup.domain.values import quantities
from weighup.domain.values.dates import calendar_date
from weighup.domain.values.forms import Form, Pair, Recipe, Sort, constant
from weighup.domain.values.numerals import numeral_at
from weighup.domain.words import key

NOT_COMPUTED = "#NOT-COMPUTED"  # stands for a formula that was saved without its value

_SPELLINGS: dict[tuple[Sort, float], str] = {
    (Sort.UNKNOWN, 0): "? ?? ??? tbd tbc unknown unsure nan null",
    (Sort.ABSENT, 0): "n/a na n.a. k.a.",
    (Sort.NONE, 0): "none",
    (Sort.DASH, -1): "- – — −",
    (Sort.LEVEL, 0): "o s = ○ +/- ±",
    (Sort.SIGN, 1): "+",
    (Sort.SIGN, 2): "++",
    (Sort.SIGN, 3): "+++",
    (Sort.SIGN, -2): "--",
    (Sort.SIGN, -3): "---",
    (Sort.YES, 1): "yes y true ja j wahr oui vrai sí si sim",
    (Sort.NO, 0): "no n false nein falsch non faux não ✗ ✘ ✕ ✖ ❌ ☐ 👎",
    (Sort.TICK, 1): "✓ ✔ ✅ ☑ √ 👍 ● •",
    (Sort.CROSS, 1): "x × ☒",
}
_TOKENS = {
    token: constant(*meaning) for meaning, tokens in _SPELLINGS.items() for token in tokens.split()
} | {"": constant(Sort.BLANK)}
WORD = constant(Sort.WORD)

_ERROR = re.compile(rf"#(?:N/A|NV|DIV/9!|[A-Z_]+[!?]|{NOT_COMPUTED[1:]})|Err:999", re.IGNORECASE)
_STARS = re.compile(r"([★⭐*]*)(½?)(☆*)")
_OUT_OF = re.compile(
    r"\s*(\d+(?:[.,]\d\d?)?)\s*(?:(?:/|of|out of|von)\s*(\d{1,3})(?:[.,]9)?\s*(?:★|stars?)?"
    r"|(?:★|⭐|stars?))\s*",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"(?<=\S)(?:\s*[(\[].*|\s*[*†?]+|\s[-–—]\s\D.*|[,;:]\s\D.*|[.!]"
    r"|\s*[x×*]\s*[\d.,]+%?\s*=\s*[\d.,]+)\s*$",  # a rating with its working: 4 x 5 = 20
    re.DOTALL,
)
_LONGEST_VALUE = 48

_LEADING_ZERO = re.compile(rb"0(?=[.,][0-9]{3}(?![0-9]))(?<![0-9.,]0)")
_NINES = bytes.maketrans(b"012345678\xfe", b"9999999990")


def shapes_of(texts: Sequence[str]) -> list[bytes]:
    """Every digit becomes a 9, but for the 0 that tells 0.125 from 1.250."""
    # UTF-8 has no byte FE or FF, which leaves them free for our own use.
    joined = b"\xff".join([text.encode(errors="replace") for text in texts])
    return _LEADING_ZERO.sub(b"\xfe", joined).translate(_NINES).split(b"\xff") if texts else []


def _token(shape: str) -> Recipe | None:
    return _TOKENS.get(key(shape).replace("\ufe0f", ""))


def _error(shape: str) -> Recipe | None:
    return constant(Sort.ERROR) if _ERROR.fullmatch(shape.strip()) else None


def _stars(shape: str) -> Recipe | None:
    if not (found := _STARS.fullmatch(shape.replace("\ufe0f", "").replace(" ", ""))):
        return None
    return constant(Sort.STARS, len(found[1]) + len(found[2]) / 2, max(5, len(found[0])))


def _out_of(shape: str) -> Recipe | None:
    """4/5, 8 out of 10, 4★."""
    if not (found := _OUT_OF.fullmatch(shape)) or not (score := numeral_at(shape, *found.span(1))):
        return None
    top = numeral_at(shape, *found.span(2)) if found[2] else None

    def numbers(texts: Sequence[str]) -> Pair:
        return score.read(texts), top.read(texts) if top else np.full(len(texts), 5.0)

    return Recipe(Form(Sort.OUT_OF if top else Sort.STARS, mark=score.mark), numbers)


# The first to recognise a shape has it. To teach Weighup another way of writing, add one here.
_RECOGNISERS: tuple[Callable[[str], Recipe | None], ...] = (_token, _error, _stars)
_RECOGNISERS_OF_DIGITS: tuple[Callable[[str], Recipe | None], ...] = (
    _error,
    _out_of,
    quantities.number,
    calendar_date,
    quantities.clock,
    quantities.compound,
    quantities.number_range,
    quantities.give_or_take,
)


@lru_cache(maxsize=16_384)
def recipe_for(shape: bytes) -> Recipe:
    text = shape.decode().rstrip()
    return _recognise(text) or _recognise(_without_remark(text)) or WORD


def _recognise(shape: str) -> Recipe | None:
    if len(shape.strip()) > _LONGEST_VALUE:
        return None
    recognisers = _RECOGNISERS_OF_DIGITS if "9" in shape else _RECOGNISERS
    return next(filter(None, (recognise(shape) for recognise in recognisers)), None)


def _without_remark(shape: str) -> str:
    """`Yes (optional)`, `Y [1]` and `No - too old` say yes or no first."""
    remark = _REMARK.search(shape[: 2 * _LONGEST_VALUE])
    return shape[: remark.start()] if remark else shape
