"""The tournament clock, as a value. Every `now` is in steady seconds, so nothing needs to tick."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club.structure import Break, Level, Period, Structure


class Clock(Struct, frozen=True):
    """`elapsed` seconds into the period at `index`, as of the time `since`. Paused when that is None."""

    structure: Structure
    index: int = 0
    elapsed: float = 0
    since: float | None = None

    @property
    def running(self) -> bool:
        return self.since is not None

    @property
    def period(self) -> Period:
        return self.structure.periods[self.index]

    @property
    def on_break(self) -> bool:
        return isinstance(self.period, Break)

    @property
    def is_last(self) -> bool:
        return self.index == len(self.structure.periods) - 1

    @property
    def level(self) -> Level:
        """The blinds for a hand dealt now."""
        return self.structure.level_at(self.index)

    @property
    def number(self) -> int:
        return self.structure.number(self.index)

    @property
    def dealing_number(self) -> int:
        """The number of `level`."""
        return min(self.number + self.on_break, len(self.structure.levels))

    @property
    def seconds_left(self) -> int:
        return max(0, ceil(self.period.minutes * 60 - self.elapsed))

    @property
    def position(self) -> float:
        """Seconds from the start of the first level."""
        return self.structure.starts_after(self.index) * 60 + self.elapsed

    def shifted(self, seconds: float) -> "Clock":
        """Either way, through as many periods as that takes."""
        return self.from_start_of(0).moved(round(self.position + seconds, 3))

    def at(self, now: float) -> "Clock":
        """The same clock, read at a later time."""
        return self if self.since is None else replace(self, since=now).moved(max(0, now - self.since))

    def moved(self, seconds: float) -> "Clock":
        """Forwards through as many periods as that takes, or back as far as the start of this one."""
        periods = self.structure.periods
        index, elapsed = self.index, max(0, self.elapsed + seconds)
        while index < len(periods) - 1 and elapsed >= periods[index].minutes * 60:
            elapsed -= periods[index].minutes * 60
            index += 1
        return replace(self, index=index, elapsed=elapsed)

    def started(self, now: float) -> "Clock":
        return replace(self.at(now), since=now)

    def paused(self) -> "Clock":
        return replace(self, since=None)

    def from_start_of(self, index: int) -> "Clock":
        return replace(self, index=min(max(index, 0), len(self.structure.periods) - 1), elapsed=0)

    def from_level(self, number: int) -> "Clock":
        numbers = map(self.structure.number, range(len(self.structure.periods)))
        return self.from_start_of(sum(each < max(number, 1) for each in numbers))

    def restructured(self, structure: Structure) -> "Clock":
        """Keep the blinds in play and the time played at them, though earlier levels come and go.

        If this level or a later one has changed too, it is the level's number that is kept.
        """
        to_come = self.structure.periods[self.index :]
        if self.position and structure.periods[-len(to_come) :] == to_come:
            index = len(structure.periods) - len(to_come)
            # A clock that has left the start is never back at it, so these blinds are kept if the change is undone.
            return replace(self, structure=structure, index=index, elapsed=self.elapsed or 0.001 * (index == 0))
        same = [
            index
            for index, period in enumerate(structure.periods)
            if structure.number(index) == self.number and isinstance(period, Break) == self.on_break
        ]
        if same:
            # A level cut to less than has been played ends now, without eating into the next.
            played = min(self.elapsed, structure.periods[same[0]].minutes * 60)
            return Clock(structure, same[0], played, self.since).moved(0)
        return replace(self, structure=structure).from_level(self.number + 1)


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def hours_and_minutes(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes:02}" if hours else f"{minutes} min"
