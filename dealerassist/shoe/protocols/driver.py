"""What every reader's driver has in common: finding frames among noise, and taking turns with a polled reader."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple

# Seconds to wait for a reply before starting the conversation again, and for the first reply of all.
_WAIT, _FIRST_WAIT = 0.25, 0.1
# Seconds of quiet after a reply. Feig asks for 5 ms, and a UHF round has no closing frame.
_GAP = 0.008
# Reported in place of a UID when the reader was lost for a time.
INTERRUPTED = "interrupted"


class SamePoll(str):
    """A UID found by the same poll as the one before it, so nobody knows which of them came first."""

    __slots__ = ()


def one_poll(uids: Sequence[bytes]) -> list[str]:
    return [SamePoll(uid.hex().upper()) if index else uid.hex().upper() for index, uid in enumerate(uids)]


class LineSettings(NamedTuple):
    """Serial settings. Every reader uses eight data bits and one stop bit."""

    baud: int
    parity: str = "N"


class Driver(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    usual_lines: ClassVar[tuple[LineSettings, ...]]
    rare_lines: ClassVar[tuple[LineSettings, ...]] = ()
    # Whether silence means that the reader has stopped, and not merely that no card is near.
    speaks_regularly = False

    def __init__(self) -> None:
        # Messages that only this kind of reader would send: the evidence that finds it, and that shows it alive.
        self.messages = 0
        # What the reader says is wrong with it, in a volunteer's words.
        self.complaint = ""
        # The bytes that wait for the rest of their message.
        self._buffer = b""

    @abstractmethod
    def feed(self, data: bytes) -> list[str]:
        """The UIDs that `data` completes, in upper-case hex, repeats included. Never raises, whatever the bytes."""

    def command(self, now: float) -> bytes:
        """What to send to the reader at this moment, which is usually nothing."""
        return b""


class NoFrame(Enum):
    NOISE = auto()
    UNFINISHED = auto()


class FramedDriver(Driver):
    """Tries every byte that could start a frame, so a false start never holds up the true frame behind it."""

    start: ClassVar[re.Pattern[bytes]]
    longest: ClassVar[int]

    def __init__(self) -> None:
        super().__init__()
        self._unfinished: list[int] = []

    @abstractmethod
    def _measure(self, data: bytes) -> int | NoFrame:
        """The length of the sound frame with which `data` begins."""

    @abstractmethod
    def _read(self, frame: bytes) -> list[str]:
        """The UIDs in a sound frame."""

    def feed(self, data: bytes) -> list[str]:
        buffer = self._buffer + data
        starts = self._unfinished + [match.start() for match in self.start.finditer(buffer, len(self._buffer))]
        uids: list[str] = []
        unfinished: list[int] = []
        end = 0
        for start in starts:
            if start < end:
                continue
            window = buffer[start : start + self.longest]
            size = self._measure(window)
            if isinstance(size, int):
                self.messages += 1
                end = start + size
                if found := self._read(window[:size]):
                    uids += found
                    unfinished.clear()
            elif size is NoFrame.UNFINISHED and len(window) < self.longest:
                unfinished.append(start)
        keep = unfinished[0] if unfinished else len(buffer)
        self._buffer = buffer[keep:]
        self._unfinished = [start - keep for start in unfinished]
        return uids


class PolledDriver(FramedDriver):
    """Greets the reader, then polls it, one command at a time. Silence starts the conversation again."""

    speaks_regularly = True

    def __init__(self) -> None:
        super().__init__()
        self._script: deque[bytes] = deque()
        self._greetings = 0
        self._answered = 0
        self._awaiting = True
        self._due = float("-inf")

    @abstractmethod
    def _greeting(self, attempt: int) -> Sequence[bytes]:
        """The commands that bring the reader from any state to being ready for polls."""

    @abstractmethod
    def _poll(self) -> bytes: ...

    def command(self, now: float) -> bytes:
        if self.messages != self._answered:
            self._answered, self._awaiting, self._due = self.messages, False, now + _GAP
        if now < self._due:
            return b""
        if self._awaiting:
            self._script = deque(self._greeting(self._greetings))
            self._greetings += 1
        self._awaiting, self._due = True, now + (_WAIT if self.messages else _FIRST_WAIT)
        return self._script.popleft() if self._script else self._poll()
