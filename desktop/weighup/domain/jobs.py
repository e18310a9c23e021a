"""Long work is a generator: it yields now and then, so that its caller can show it or drop it."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")


def finish(job: Generator[Any, None, T]) -> T:
    """Run a job to its end, and give what it returns."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
