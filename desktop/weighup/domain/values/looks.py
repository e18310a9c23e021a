"""How a number is dressed: the part of a spreadsheet's number format that carries meaning."""

import re
from functools import lru_cache
from typing import NamedTuple

from weighup.domain.words import localised

_FORMAT_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"'
    r"|\\(?P<escaped>.)"
    r"|\[\$(?P<currency>[^\]-]*)[^\]]*\]"  # [$€-407]
    r"|\[[^\]]*\]|[_*]."  # colours, conditions and padding, which mean nothing
    r"|(?P<digits>General|[#0?][#0?,.]*)"
    r"|(?P<other>.)",
    re.IGNORECASE,
)
_NOT_A_PLAIN_NUMBER = "ymdhse/@"  # the codes of dates, times, exponents, fractions and text
_ALL_DIGITS = 15  # that a float is sure to hold


class Look(NamedTuple):
    """£1,250.00 has the prefix £ and two decimals, and is grouped in thousands."""

    prefix: str = ""
    suffix: str = ""
    decimals: int | None = None  # None: as many as the number needs
    grouped: bool = False
    percent: bool = False  # shown a hundred times over; the sign itself is in the suffix

    def show(self, number: float, mark: str = ".", digits: int = 12) -> str:
        size = abs(number) * (100 if self.percent else 1)
        precision = f".{digits}g" if self.decimals is None else f".{self.decimals}f"
        grouping = "," if self.grouped else ""
        sign = "-" if number < 0 else ""
        return sign + self.prefix + localised(f"{size:{grouping}{precision}}", mark) + self.suffix

    def show_whole(self, number: float, mark: str = ".") -> str:
        """The number in this look, with more decimals where the look would round it."""
        look = self._replace(decimals=None) if self._rounds(number) else self
        return look.show(number, mark, _ALL_DIGITS)

    def _rounds(self, number: float) -> bool:
        if self.decimals is None:
            return False
        ungrouped = self._replace(grouped=False)
        in_full = ungrouped._replace(decimals=None).show(number, digits=_ALL_DIGITS)
        return len(ungrouped.show(number)) < len(in_full) or "e-" in in_full

    def number_format(self) -> str:
        """This look as a spreadsheet writes it."""
        suffix = _literal(self.suffix)
        if self.percent:  # only a % outside quotes multiplies by a hundred
            before, sign, after = self.suffix.partition("%")
            suffix = _literal(before) + sign + _literal(after)
        return _literal(self.prefix) + self._digits_format() + suffix

    def _digits_format(self) -> str:
        if self.decimals is None:
            return "General"
        whole = "#,##0" if self.grouped else "0"
        return f"{whole}.{'0' * self.decimals}" if self.decimals else whole


PLAIN = Look()


def _literal(text: str) -> str:
    """Quoted, so that a spreadsheet shows it as it is."""
    return r"\"".join(f'"{part}"' if part else "" for part in text.split('"'))


@lru_cache(maxsize=1024)
def look_of(number_format: str) -> Look:
    """The look of a spreadsheet's number format. Dates, fractions and exponents give none."""
    prefix = digits = suffix = ""
    percent = False
    for piece in _FORMAT_PIECE.finditer(number_format):
        other = piece["other"]
        if other == ";":  # the rest is for negative numbers and zero
            break
        if (other and other.lower() in _NOT_A_PLAIN_NUMBER) or (digits and piece["digits"]):
            return PLAIN
        percent |= other == "%"
        text = piece[piece.lastgroup] if piece.lastgroup else ""
        if piece["digits"]:
            digits = text
        elif digits:
            suffix += text
        else:
            prefix += text
    if not digits or digits.endswith(","):  # a last comma would show thousands as units
        return PLAIN
    decimals = None if digits.lower() == "general" else len(digits.partition(".")[2])
    return Look(prefix.lstrip(), suffix.rstrip(), decimals, grouped="," in digits, percent=percent)
