"""The boundary that keeps a fault in one part from ending the evening, and the log of such faults."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from dealerassist.table.prompts import Follower

LOG_NAME = "faults.log"
_LOG_BYTES, _OLD_LOGS = 200_000, 2


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """On a full disk the usual report would print the fault that was being logged, message and all."""


class Faults:
    def __init__(self, folder: Path | None) -> None:
        """With no folder the log goes to standard error."""
        self._log = logging.Logger("dealerassist")
        # Each part that has raised, with its name. It is not called again.
        self.dark: dict[object, str] = {}
        if folder:
            file = _LogFile(folder / LOG_NAME, "a", _LOG_BYTES, _OLD_LOGS, "utf-8", delay=True)
            file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            self._log.addHandler(file)

    def record(self, where: str, error: BaseException) -> None:
        """Only the kind of error and the lines of code are kept, because its message could hold a card or a tag."""
        frames = "".join(traceback.format_tb(error.__traceback__))
        self._log.error("%s: %s\n%s", where, type(error).__name__, frames)

    @contextmanager
    def contained(self, part: object, name: str) -> Iterator[None]:
        """If the block raises, `part` goes dark and the caller carries on."""
        try:
            yield
        except Exception as error:
            self.darken(part, name, error)

    def darken(self, part: object, name: str, error: BaseException) -> None:
        """Safe on any thread."""
        self.dark = self.dark | {part: name}
        self.record(name, error)

    def close(self) -> None:
        for handler in self._log.handlers:
            with suppress(OSError):
                handler.close()


Report = TypeVar("Report")
Result = TypeVar("Result")


class Followers:
    """A follower that raises is left out from then on."""

    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._attached: list[Follower[Any]] = []
        self._queue: SimpleQueue[tuple[Follower[Any], Any]] = SimpleQueue()

    def __iter__(self) -> Iterator[Follower[Any]]:
        return (follower for follower in self._attached if follower not in self._faults.dark)

    def add(self, follower: Follower[Any]) -> None:
        self._attached.append(follower)

    def keep_only(self, kept: Callable[[Follower[Any]], bool]) -> None:
        self._attached = list(filter(kept, self._attached))

    def post(self, follower: Follower[Report], report: Report) -> None:
        """Safe on any thread."""
        self._queue.put((follower, report))

    def reports(self) -> Iterator[tuple[Follower[Any], Any]]:
        while not self._queue.empty():
            yield self._queue.get()

    def ask(
        self,
        follower: Follower[Any],
        method: Callable[..., Result],
        *arguments: object,
        passing: type[Exception] | tuple[()] = (),
    ) -> Result | None:
        """Call one of the follower's methods inside the boundary. None if the follower is dark, or goes dark."""
        if follower in self._faults.dark:
            return None
        try:
            return method(*arguments)
        except passing:
            raise
        except Exception as error:
            self._faults.darken(follower, follower.source, error)
            return None
