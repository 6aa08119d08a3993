"""Makes a blind structure that ends a tournament at about the time wanted."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from math import log

from dealerassist.club.structure import BadStructure, Break, Level, Period, Structure
from dealerassist.poker.money import Chips

OPENING_DEPTH = 100
# A tournament is about over when all the chips in play come to this many big blinds.
CLOSING_DEPTH = 20
SPARE_LEVELS = 3
PLAY_BETWEEN_BREAKS = 90
BREAK = Break(10)
LENGTHS = (60, 45, 40, 30, 25, 20, 15, 12, 10, 8, 6, 5)
STEEPEST = 1.5

# Small blinds that look natural, in tenths of a power of ten.
_ROUND_FIGURES = (10, 15, 20, 25, 30, 40, 50, 60, 80)


def generate(*, stack: Chips, entries: int, minutes: int, chips: Sequence[Chips], antes: bool = False) -> Structure:
    """`entries` counts every stack that will be sold, rebuys included. `minutes` includes the breaks."""
    if entries < 2:
        raise BadStructure("A tournament needs at least two players.")
    if not 30 <= minutes <= 24 * 60:
        raise BadStructure("Allow from half an hour to 24 hours.")
    if stack < 2 * CLOSING_DEPTH * min(chips):
        raise BadStructure(f"The stack must be at least {2 * CLOSING_DEPTH} of the smallest chip.")

    ladder = list(takewhile(lambda small: small <= 100 * stack * entries, _small_blinds(chips)))
    first = _nearest(ladder, stack / OPENING_DEPTH / 2)
    last = max(first + 1, _nearest(ladder, stack * entries / CLOSING_DEPTH / 2))
    rise = ladder[last] / ladder[first]

    breaks = minutes // (PLAY_BETWEEN_BREAKS + BREAK.minutes)
    play = minutes - breaks * BREAK.minutes
    wanted = min(1 + log(rise, STEEPEST), last - first + 1)
    length = min(LENGTHS, key=lambda length: abs(play / length - wanted))
    levels = min(max(2, round(play / length)), last - first + 1)
    if abs(levels * length - play) > length / 2:
        length = round(play / levels)

    rungs = [first]
    for step in range(1, levels):
        ideal = _nearest(ladder, ladder[first] * rise ** (step / (levels - 1)))
        rungs.append(min(max(ideal, rungs[-1] + 1), last - (levels - 1 - step)))
    for _ in range(SPARE_LEVELS):
        rungs.append(max(rungs[-1] + 1, _nearest(ladder, ladder[rungs[-1]] * STEEPEST)))

    periods: list[Period] = []
    after_break = {round(levels * taken / (breaks + 1)) for taken in range(1, breaks + 1)}
    for number, rung in enumerate(rungs):
        if number and number in after_break:
            periods.append(BREAK)
        small = ladder[rung]
        periods.append(Level(small, 2 * small, 2 * small if antes and number else 0, length))
    return Structure(tuple(periods))


def _small_blinds(chips: Sequence[Chips]) -> Iterator[Chips]:
    """Rising round figures, each a whole number of the chips that are still worth having by then."""
    latest = 0
    for power in count():
        for tenths in _ROUND_FIGURES:
            figure = tenths * 10**power / 10
            unit = max((chip for chip in chips if 4 * chip <= figure), default=min(chips))
            small = round(figure / unit) * unit
            if small > latest:
                yield (latest := small)


def _nearest(ladder: Sequence[Chips], target: float) -> int:
    return min(range(len(ladder)), key=lambda rung: abs(log(ladder[rung] / target)))
