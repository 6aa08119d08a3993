"""The kinds of reader, and finding which is on a line and at what speed. No input or output."""

from itertools import cycle
from typing import NamedTuple

from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.protocols.driver import Driver, LineSettings, PolledDriver
from dealerassist.shoe.protocols.feig import Feig
from dealerassist.shoe.protocols.pepper import Pepper
from dealerassist.shoe.protocols.pn532 import Pn532
from dealerassist.shoe.protocols.text_lines import Em4100, TextLines
from dealerassist.shoe.protocols.uhf import Uhf

# Strictest first: when two drivers understand the same bytes, the earlier one is believed.
DRIVERS: dict[str, type[Driver]] = {driver.name: driver for driver in (Pn532, Pepper, Uhf, Feig, Em4100, TextLines)}
# Seconds on each setting. Even a rare one gets two tries in each kind of frame, in case the first is lost.
_USUAL, _RARE, _LISTENING = 0.55, 0.38, 1.1
_TEXT = bytes(range(32, 127)) + b"\t\r\n\x02\x03"


def driver_named(name: str) -> type[Driver]:
    try:
        return DRIVERS[name.strip().lower()]
    except KeyError:
        raise Refusal(f"There is no protocol {name[:40]!r}. Choose from {', '.join(sorted(DRIVERS))}.") from None


class _Attempt(NamedTuple):
    line: LineSettings
    # The driver that may speak meanwhile. All of them listen.
    speaker: type[Driver]
    seconds: float


def _attempts(kinds: list[type[Driver]]) -> list[_Attempt]:
    """Listening comes first, and lasts over two seconds in all.

    An Arduino Mega resets when its port opens, and stays in its bootloader for as long as bytes keep arriving.
    """
    polled = [kind for kind in kinds if issubclass(kind, PolledDriver)]
    silent = {line: kind for kind in reversed(kinds) if kind not in polled for line in kind.usual_lines}
    return [
        *(_Attempt(line, kind, _LISTENING) for line, kind in silent.items()),
        *(_Attempt(line, kind, _USUAL) for kind in polled for line in kind.usual_lines),
        *(_Attempt(line, kind, _RARE) for kind in polled or kinds for line in kind.rare_lines),
    ]


class Search:
    """Tries each reader's greeting in turn while every driver listens, until one hears its own kind.

    Tags that arrive meanwhile are passed on, so the first card is not spent on finding the reader.
    """

    def __init__(
        self, kind: type[Driver] | None = None, likely: tuple[type[Driver], LineSettings] | None = None
    ) -> None:
        kinds = [kind] if kind else list(DRIVERS.values())
        self._drivers = {kind: kind() for kind in kinds}
        first = [_Attempt(likely[1], likely[0], _LISTENING)] if likely and likely[0] in kinds else []
        self._attempts = cycle(first + _attempts(kinds))
        self._attempt = next(self._attempts)
        self._until: float | None = None
        self._garbled = False
        self._expected = kind or (likely[0] if likely else None)
        self.found: Driver | None = None

    @property
    def line(self) -> LineSettings:
        return self._attempt.line

    @property
    def listening(self) -> bool:
        """Whether the expected reader speaks only when a card is near, so that only garbled bytes mean a fault."""
        return self._attempt.speaker is self._expected and not issubclass(self._expected, PolledDriver)

    def feed(self, data: bytes) -> list[str]:
        if self.found:
            return self.found.feed(data)
        self._garbled = self._garbled or bool(data.translate(None, _TEXT))
        for driver in self._drivers.values():
            uids = driver.feed(data)
            if driver.messages:
                self.found = driver
                return uids
        return []

    def command(self, now: float) -> bytes:
        """What to send now. Set the port to `line` first, since this may have changed it."""
        if self.found:
            return self.found.command(now)
        if self._until is None or (self.listening and not self._garbled):
            self._until = now + (_RARE if self.listening else self._attempt.seconds)
        elif now >= self._until:
            self._attempt, self._garbled = next(self._attempts), False
            self._until = now + self._attempt.seconds
        return self._drivers[self._attempt.speaker].command(now)
