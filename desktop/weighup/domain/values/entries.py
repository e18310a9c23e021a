"""Python's own values as cell entries."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Real

import numpy as np

from weighup.domain.values.cells import Entry


def entry_of(value: object) -> Entry:
    """Numbers stay numbers; all else becomes the text that a person would type for it."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(" ", "seconds")
    if isinstance(value, date):
        return value.isoformat().partition("T")[0]
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value)
