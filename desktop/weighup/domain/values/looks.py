"""How a number is dressed: the part of a spreadsheet's number format that carries meaning."""

import re
from functools import lru_cache
from typing import NamedTuple

from weighup.domain.words import localised

_FORMAT_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<digits>General|[#0?][#0?,.]*)|(?P<other>.)",
    re.IGNORECASE,
)


class Look(NamedTuple):
    prefix: str = ""
    suffix: str = ""
    decimals: int | None = None  # None: as many as the number needs
    grouped: bool = False
    percent: bool = False  # shown a hundred times over; the sign itself is in the suffix

    def show(self, number: float, mark: str = ".", digits: int = 12) -> str:
        size = abs(number) * (100 if self.percent else 1)
        form = f".{digits}g" if self.decimals is None else f".{self.decimals}f"
        text = localised(format(size, "," + form if self.grouped else form), mark)
        return f"{'-' if number < 0 else ''}{self.prefix}{text}{self.suffix}"

    def show_whole(self, number: float, mark: str = ".") -> str:
        """The number in this look, with more decimals where the look would round it."""
        if self.decimals is None:
            return self.show(number, mark, digits=15)
        needed = self._replace(decimals=None, grouped=False).show(number, digits=15)
        fixed = self._replace(grouped=False).show(number)
        fits = len(fixed) >= len(needed) and "e-" not in needed
        return (self if fits else self._replace(decimals=None)).show(number, mark, digits=15)

    def number_format(self) -> str:
        """This look as a spreadsheet writes it."""
        digits = "General"
        if self.decimals is not None:
            digits = ("#,##0" if self.grouped else "0") + ("." + "0" * self.decimals).rstrip(".")
        before, sign, after = self.suffix.partition("%") if self.percent else (self.suffix, "", "")
        return _literal(self.prefix) + digits + _literal(before) + sign + _literal(after)


PLAIN = Look()


def _literal(text: str) -> str:
    return r"\"".join(f'"{part}"' if part else "" for part in text.split('"'))


@lru_cache(maxsize=1024)
def look_of(number_format: str) -> Look:
    """The look of a spreadsheet's number format. Dates, fractions and exponents give none."""
    sides, digits, percent = ["", ""], "", False
    for piece in _FORMAT_PIECE.finditer(number_format):
        if (other := piece["other"]) == ";":
            break
        if (other and other.lower() in "ymdhse/@") or (digits and piece["digits"]):
            return PLAIN
        if piece.lastgroup == "digits":
            digits = piece["digits"]
        elif piece.lastgroup:
            sides[bool(digits)] += piece[piece.lastgroup]
            percent |= other == "%"
    if not digits or digits.endswith(","):  # a last comma would show thousands as units
        return PLAIN
    decimals = None if digits.lower() == "general" else len(digits.partition(".")[2])
    return Look(sides[0].lstrip(), sides[1].rstrip(), decimals, "," in digits, percent)
