"""Running a job in a process of its own.

Reading and writing a large workbook is mostly Python, which in a thread would starve the window.
A process can also be cancelled at once, and cannot take the window with it if it crashes.
"""

import io
import multiprocessing
import pickle
import traceback
from collections.abc import Callable, Generator
from enum import Enum, auto
from typing import Any

from weighup.domain.errors import WeighupError

_PATIENCE = 0.05  # seconds between chances to cancel


class _Event(Enum):
    """What the child has to tell. Each comes with a value."""

    STEP = auto()
    DONE = auto()
    FAILED = auto()


def in_process(work: Callable[..., Any], *arguments: Any) -> Generator[Any, None, Any]:
    """Yields and returns what `work` does, be it a generator or a plain function."""
    context = multiprocessing.get_context("spawn")
    their_inbox, outbox = context.Pipe(duplex=False)
    inbox, their_outbox = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(their_inbox, their_outbox), daemon=True)
    process.start()
    # With our copies of its ends closed, the child's death is the end of the pipe.
    their_inbox.close()
    their_outbox.close()
    try:
        _send(outbox, (work, arguments))
        return (yield from _relayed(inbox))
    except (EOFError, BrokenPipeError) as error:
        raise WeighupError(
            "The file could not be handled: "
            "it may be damaged, or too large for this computer's memory."
        ) from error
    finally:
        process.kill()
        process.join()
        inbox.close()
        outbox.close()


def _relayed(inbox: Any) -> Generator[Any, None, Any]:
    """Yields the child's steps, and None while it has nothing to tell."""
    while True:
        while not inbox.poll(_PATIENCE):
            yield None
        event, value = _receive(inbox)
        if event is _Event.FAILED:
            raise value
        if event is _Event.DONE:
            return value
        yield value


def _serve(inbox: Any, outbox: Any) -> None:
    """Runs in the child."""
    work, arguments = _receive(inbox)
    try:
        result = work(*arguments)
        while isinstance(result, Generator):
            _send(outbox, (_Event.STEP, next(result)))
    except StopIteration as end:
        _send(outbox, (_Event.DONE, end.value))
    except WeighupError as error:
        _send(outbox, (_Event.FAILED, error))
    except Exception:  # pickling would lose its traceback, so that goes as text
        _send(outbox, (_Event.FAILED, RuntimeError(traceback.format_exc())))
    else:
        _send(outbox, (_Event.DONE, result))


class _Stream(io.RawIOBase):
    """A connection as a file. Pickling in pieces lets other threads run between them."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or memoryview(self._connection.recv_bytes())
        count = min(len(buffer), len(self._unread))
        buffer[:count] = self._unread[:count]
        self._unread = self._unread[count:]
        return count

    def write(self, data: Any) -> int:
        piece = pickle.PickleBuffer(data).raw()
        if piece:
            self._connection.send_bytes(piece)
        return len(piece)


def _send(connection: Any, message: object) -> None:
    pickle.dump(message, _Stream(connection), protocol=5)


def _receive(connection: Any) -> Any:
    return pickle.load(io.BufferedReader(_Stream(connection)))
