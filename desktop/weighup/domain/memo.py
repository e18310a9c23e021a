"""Keeping what was worked out from an immutable thing, so that an edit redoes only its own part."""

import weakref
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


def remembered(owner: object, topic: str, given: object, work_out: Callable[[], T]) -> T:
    """The result of `work_out`, kept on `owner` for as long as `given` stays equal."""
    memory: dict[str, tuple[object, Any]] = vars(owner).setdefault("_remembered", {})
    if (known := memory.get(topic)) is None or known[0] != given:
        known = memory[topic] = given, work_out()
    result: T = known[1]
    return result


def without_memory(owner: Any) -> dict[str, Any]:
    """A dataclass's own fields. What was worked out from them is not sent to another process."""
    return {field.name: getattr(owner, field.name) for field in fields(owner)}


class Same:
    """Equal only while it stands for the very same object, which it does not keep alive."""

    def __init__(self, thing: object) -> None:
        self._thing = weakref.ref(thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self._thing() is other._thing() is not None
