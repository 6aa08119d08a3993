"""What the microphone reports to the evening. It holds no sound."""

import math
from typing import NamedTuple

# The clauses of one phrase, such as "4 raise 900", "button call" and "players 3". Talk has none.
Meaning = tuple[str, ...]
# How well each meaning fits a sound: 0 is as well as any words at all, and less is worse, in natural logarithms.
Fits = dict[Meaning, float]
# What a voice is like: 64 numbers for a whole phrase, from which no sound can be rebuilt.
Voice = tuple[float, ...]


def best(fits: Fits) -> float:
    return max(fits.values(), default=-math.inf)


class Phrase(NamedTuple):
    fits: Fits
    # When the speech began and ended, by `time.monotonic`.
    began: float
    ended: float
    # The level of the speech and of the room, in decibels of full scale.
    level: float
    room: float
    # More was said straight after it, and not understood.
    trails_off: bool = False
    # The app was speaking at the time.
    over_voice: bool = False
    voice: Voice = ()
    # False if it is plainly another person's voice, and None if there is no telling.
    is_dealer: bool | None = True
    # It came as words, from `say`, so nothing is in doubt but what they mean.
    is_typed: bool = False
