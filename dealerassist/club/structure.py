"""A tournament's blind structure: its levels and breaks, in order."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.money import MOST, Chips, figures
from dealerassist.poker.refusals import Refusal

MOST_PERIODS = 200
MOST_MINUTES = 600


class BadStructure(Refusal):
    """A level or a structure that cannot be played."""


class Level(Struct, frozen=True, tag="level"):
    small: Chips
    big: Chips
    ante: Chips = 0
    minutes: int = 20

    @property
    def blinds(self) -> str:
        return f"{figures(self.small)} / {figures(self.big)}"

    def __str__(self) -> str:
        return f"{self.blinds}, ante {figures(self.ante)}" if self.ante else self.blinds

    def with_small(self, small: Chips) -> "Level":
        """The big blind follows if it was double, or would be left behind."""
        follows = small and (self.big == 2 * self.small or small > self.big)
        return replace(self.with_big(2 * small) if follows else self, small=small)

    def with_big(self, big: Chips) -> "Level":
        """An ante of one big blind follows it."""
        return Level(min(self.small, big), big, big if self.ante == self.big else self.ante, self.minutes)


class Break(Struct, frozen=True, tag="break"):
    minutes: int = 10

    def __str__(self) -> str:
        return "Break"


Period = Level | Break


class Structure(Struct, frozen=True):
    """Levels and breaks. The last level never ends."""

    periods: tuple[Period, ...]
    # The big blind pays each level's ante for the table. Otherwise every player pays it.
    big_blind_ante: bool = True

    def __post_init__(self) -> None:
        if not self.levels:
            raise BadStructure("A structure needs at least one level.")
        if len(self.periods) > MOST_PERIODS:
            raise BadStructure(f"A structure holds at most {MOST_PERIODS} levels and breaks.")
        for period in self.periods:
            check(period)

    @property
    def levels(self) -> tuple[Level, ...]:
        return tuple(period for period in self.periods if isinstance(period, Level))

    def number(self, index: int) -> int:
        """The level's number as the room counts it, without the breaks. A break has that of the level before."""
        return sum(isinstance(period, Level) for period in self.periods[: index + 1])

    def level_after(self, index: int) -> Level | None:
        return next((period for period in self.periods[index + 1 :] if isinstance(period, Level)), None)

    def level_at(self, index: int) -> Level:
        """The blinds of a hand dealt in this period. A hand dealt during a break is the first of the next level."""
        return self.level_after(index - 1) or self.levels[-1]

    def starts_after(self, index: int) -> int:
        """Minutes from the first deal to the start of this period."""
        return sum(period.minutes for period in self.periods[:index])

    def name(self, index: int) -> str:
        return "Break" if isinstance(self.periods[index], Break) else f"Level {self.number(index)}"

    def spliced(self, start: int, stop: int, *periods: Period) -> "Structure":
        return replace(self, periods=(*self.periods[:start], *periods, *self.periods[stop:]))

    def with_level_after(self, index: int) -> "Structure":
        """Add a level for the organiser to adjust: double the last, or a copy if there are more to come."""
        level = self.levels[max(0, self.number(index) - 1)]
        if self.level_after(index) is None:
            level = Level(2 * level.small, 2 * level.big, 2 * level.ante, level.minutes)
        return self.spliced(index + 1, index + 1, level)

    def with_minutes(self, minutes: int) -> "Structure":
        """Give every level the same length."""
        periods = (replace(period, minutes=minutes) if isinstance(period, Level) else period for period in self.periods)
        return replace(self, periods=tuple(periods))


def check(period: Period) -> None:
    if not 1 <= period.minutes <= MOST_MINUTES:
        raise BadStructure(f"A level or break lasts from 1 to {MOST_MINUTES} minutes.")
    if isinstance(period, Break):
        return
    if period.big <= 0:
        raise BadStructure("The big blind must be more than nothing.")
    if max(period.big, period.ante) > MOST:
        raise BadStructure(f"Blinds and antes go up to {figures(MOST)}.")
    if not 0 <= period.small <= period.big:
        raise BadStructure(f"The small blind, {figures(period.small)}, is above the big blind, {figures(period.big)}.")


class Race(Struct, frozen=True):
    """`low` chips are changed for `high` ones."""

    low: Chips
    high: Chips

    def chips_to_win(self, odd_chips: int) -> int:
        """The rule is silent on a part chip. By custom, half or more makes a whole one."""
        return (2 * odd_chips * self.low + self.high) // (2 * self.high)

    def steps(self, odd_chips: int) -> tuple[str, ...]:
        low, high, prizes = figures(self.low), figures(self.high), self.chips_to_win(odd_chips)
        change = f"Change {low}s for {high}s at full value. Players put their odd {low}s in front of them."
        if not odd_chips:
            return (change, "Count the odd chips on the whole table.")
        winners = {
            0: f"They come to less than half a {high}, so nobody wins one.",
            1: f"The highest card wins one {high}.",
        }.get(prizes, f"The {prizes} players with the highest cards win one {high} each. Nobody wins two.")
        deal = ("From seat 1, deal each player one card face up for each odd chip. Suits rank ♠ ♥ ♦ ♣.",)
        return (change, *deal[:prizes], winners, f"Take the {low}s away. Anyone left with no chips gets one {high}.")


def smallest_needed(structure: Structure, index: int, chips: Sequence[Chips]) -> Chips:
    """The largest chip in which every blind and ante from this period on can be posted."""
    levels = [period for period in structure.periods[index:] if isinstance(period, Level)] or structure.levels[-1:]
    amounts = {amount for level in levels for amount in (level.small, level.big, level.ante)}
    return max((chip for chip in chips if not any(amount % chip for amount in amounts)), default=min(chips))


def race_due(structure: Structure, index: int, chips: Sequence[Chips], in_play: Chips) -> Race | None:
    """The next race that the blinds allow, given the smallest chip now in play."""
    needed = smallest_needed(structure, index, chips)
    higher = [chip for chip in chips if in_play < chip <= needed]
    return Race(in_play, min(higher)) if higher else None


def level_before_race(structure: Structure, index: int, chips: Sequence[Chips], in_play: Chips) -> int | None:
    """The level after which the next race is due, or None if the smallest chip stays to the end."""
    later = (each for each in range(index + 1, len(structure.periods)) if race_due(structure, each, chips, in_play))
    return next((structure.number(each - 1) for each in later), None)
