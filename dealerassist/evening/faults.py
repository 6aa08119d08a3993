"""The boundary that keeps a fault in one part from ending the evening, and the log of such faults."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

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
