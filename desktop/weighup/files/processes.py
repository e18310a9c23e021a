"""Running a job in a process of its own.

Reading and writing a large workbook is mostly Python, which in a thread would starve the window.
A process can also be cancelled at once, and cannot take the window with it if it crashes.
"""

import io
import multiprocessing
import pickle
import traceback
from collections.abc import Callable, Generator
from typing import Any

from weighup.domain.errors import WeighupError

_PATIENCE = 0.05  # seconds between chances to cancel


def in_process(work: Callable[..., Any], *arguments: Any) -> Generator[Any, None, Any]:
    """Yields and returns what `work` does, be it a generator or a plain function."""
    context = multiprocessing.get_context("spawn")
    (their_inbox, outbox), (inbox, their_outbox) = (
        context.Pipe(duplex=False),
        context.Pipe(duplex=False),
    )
    process = context.Process(target=_serve, args=(their_inbox, their_outbox), daemon=True)
    process.start()
    their_inbox.close()
    their_outbox.close()
    try:
        _send(outbox, (work, arguments))
        while True:
            while not inbox.poll(_PATIENCE):
                yield None
            event, value = _receive(inbox)
            if event == "failed":
                raise value
            if event == "done":
                return value
            yield value
    except (EOFError, BrokenPipeError) as error:
        raise WeighupError(
            "The file could not be handled: it may be damaged, or too large for this "
            "computer's memory."
        ) from error
    finally:
        process.kill()
        process.join()
        inbox.close()
        outbox.close()


def _serve(inbox: Any, outbox: Any) -> None:
    work, arguments = _receive(inbox)
    try:
        result = work(*arguments)
        while isinstance(result, Generator):
            _send(outbox, ("step", next(result)))
    except StopIteration as end:
        result = end.value
    except Exception as error:
        _send(
            outbox,
            (
                "failed",
                error if isinstance(error, WeighupError) else RuntimeError(traceback.format_exc()),
            ),
        )
        return
    _send(outbox, ("done", result))


class _Stream(io.RawIOBase):
    """A connection as a file. Pickling in pieces lets other threads run between them."""

    def __init__(self, connection: Any) -> None:
        self._connection, self._unread = connection, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or memoryview(self._connection.recv_bytes())
        count = min(len(buffer), len(self._unread))
        buffer[:count], self._unread = self._unread[:count], self._unread[count:]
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
