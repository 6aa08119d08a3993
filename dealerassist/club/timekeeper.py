"""Running the tournament clock. Its time is outside undo, so it is kept beside the entries."""

import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club.clock import Clock
from dealerassist.club.plan import Plan


class Moment(Struct, frozen=True):
    # Seconds that run on through sleep and ignore the system time. They compare only within one boot.
    steady: float
    wall: float
    # Names this boot of the machine. Empty where the system cannot say.
    boot: str = ""

    def since(self, earlier: "Moment") -> float | None:
        """Seconds from a moment in an earlier run of the app. None if the system time has been set back past it."""
        same_boot = self.boot and self.boot == earlier.boot
        seconds = self.steady - earlier.steady if same_boot else self.wall - earlier.wall
        return seconds if seconds >= 0 else None


class RoomTime(Struct, frozen=True):
    """The desk's time as last known. A Raspberry Pi may not know the date, so it runs on by steady time alone."""

    seconds: float
    at: Moment

    def read(self, now: Moment) -> float:
        return self.seconds + now.steady - self.at.steady

    def resumed(self, now: Moment) -> "RoomTime":
        """After a restart."""
        return RoomTime(self.seconds + (now.since(self.at) or 0), now)


TimeSource = Callable[[], Moment]


def system_time() -> Moment:
    # `time.monotonic` stops while Linux or macOS sleeps, but the players do not.
    if sys.platform == "linux":
        steady = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        steady = time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        steady = time.monotonic()
    return Moment(steady, time.time(), _boot())


@cache
def _boot() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return ""


# A flat battery loses at most this much of a level.
SAVE_EVERY = 20


class ClockNote(Struct, frozen=True):
    """It is stored, so field names never change."""

    clock: Clock | None = None
    # The clock is stopped, but not by a person, so the next deal starts it.
    starts_at_deal: bool = True
    # When the clock was last known to be running.
    last_seen: Moment | None = None


class Timekeeper:
    """Hands each new note to `keep`."""

    def __init__(self, note: ClockNote, now: TimeSource, keep: Callable[[ClockNote], object], plan: Plan) -> None:
        self._now, self._keep, self._plan = now, keep, plan
        self.note = note
        # Steady time means nothing across a restart, and only a person knows whether play went on.
        if note.clock and note.clock.running:
            self.note = replace(note, clock=note.clock.paused(), starts_at_deal=True)

    def follow(self, plan: Plan) -> None:
        """The clock is first brought up to now, under the plan that it has been running on."""
        if plan is not self._plan:
            clock, followed_room, self._plan = self.clock, self.follows_room, plan
            if self.note.clock and clock.structure != plan.structure:
                self._change(clock.restructured(plan.structure))
            if followed_room != self.follows_room:
                self.pause(until_deal=True)

    @property
    def clock(self) -> Clock:
        return self.stored_clock.at(self._now().steady)

    @property
    def stored_clock(self) -> Clock:
        """As it stood when it was last kept, which stays the same while it runs."""
        structure = self._plan.structure
        clock = self.note.clock or Clock(structure)
        return clock if clock.structure == structure else clock.restructured(structure)

    @property
    def follows_room(self) -> bool:
        return self._plan.timing == "room"

    @property
    def time_off(self) -> float | None:
        """Seconds since a restart stopped the clock. None if it did not, or if there is no telling."""
        last_seen = self.note.last_seen
        return self._now().since(last_seen) if last_seen and self.was_interrupted else None

    @property
    def was_interrupted(self) -> bool:
        return self.note.starts_at_deal and self.note.last_seen is not None

    def shift(self, seconds: float) -> None:
        self._change(self.clock.shifted(seconds))

    def start(self) -> None:
        if not self.follows_room:
            self._change(self.clock.started(self._now().steady), starts_at_deal=False)

    def pause(self, *, until_deal: bool = False) -> None:
        if self.note.clock or not until_deal:
            self._change(self.clock.paused(), starts_at_deal=until_deal, last_seen=None)

    def carry_on(self, *, count_time_off: bool) -> None:
        """Start the clock again after a restart."""
        if self.was_interrupted:
            self.shift((self.time_off or 0) * count_time_off)
            self.start()

    def save(self, *, if_older_than: float = 0) -> None:
        clock = self.note.clock
        if clock and clock.since is not None and self._now().steady - clock.since >= if_older_than:
            self._change(self.clock)

    def _change(self, clock: Clock, **fields: Any) -> None:
        self.note = replace(self.note, clock=clock, **fields)
        if clock.running:
            self.note = replace(self.note, last_seen=self._now())
        self._keep(self.note)
