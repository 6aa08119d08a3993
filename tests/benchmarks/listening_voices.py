"""The voices and rooms of the listening benchmark. Each synthetic clip is made once and kept."""

import hashlib
import random
from functools import cache

import numpy as np
import soundfile

from calibration.speech import WORK
from dealerassist.listen.sound import RATE, Recording

LOUDNESS = 0.05
_TAKES = 4
_ROOM_TALK = (
    "We drove up on the Friday and the traffic was terrible the whole way there.",
    "He had two pair on the turn and still could not find the call, can you believe it.",
    "Does anybody want another drink while I am up, or something from the kitchen?",
    "I told her it would cost about three hundred, and that was before the parts.",
    "The last time I raised with jacks I ran straight into aces and went home early.",
    "They are saying it will rain all weekend, so the match is probably off again.",
)


def spoken(voice, text, take=0):
    """One of a few takes of `text`, with no silence at either end."""
    key = f"{voice} {take % _TAKES} {text}"
    path = WORK / "benchmark" / f"{hashlib.sha1(key.encode()).hexdigest()}.flac"
    if not path.exists():
        from calibration.speech import voices

        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, voices.spoken(voice, text, random.Random(key)), RATE)
    return levelled(soundfile.read(path, dtype="float32")[0])


@cache
def babble(voices):
    """A minute of eight people talking at once."""
    rng, talkers = random.Random(0), []
    for voice in (voices * 2)[:8]:
        talk = [spoken(voice, rng.choice(_ROOM_TALK)) for _ in range(30)]
        talkers.append(np.concatenate(talk)[rng.randrange(3 * RATE) :][: 60 * RATE])
    return levelled(np.sum(talkers, axis=0))


@cache
def restaurant(folder):
    return levelled(Recording(folder / "restaurant.flac").whole())


def in_room(speech, room, decibels, rng, before, after):
    """The speech, that many decibels above the room, with some seconds of the room on each side."""
    sound = np.pad(speech, (int(before * RATE), int(after * RATE)))
    start = rng.randrange(len(room))
    return sound + room.take(np.arange(start, start + len(sound)), mode="wrap") * np.float32(10 ** (-decibels / 20))


def levelled(sound):
    return (sound * (LOUDNESS / sound.std())).astype(np.float32)
