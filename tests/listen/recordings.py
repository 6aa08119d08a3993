"""Recordings for tests, put together from the clips beside this file.

The clips are synthetic: Piper's john and ljspeech voices, whose training data is in the public domain. To add one, run
`python -m tests.listen.recordings "Seat two folds"` with calibration/requirements.txt installed.
"""

import re
import sys
import time
from pathlib import Path

import numpy as np
import soundfile

from dealerassist.listen.phrase import Phrase
from dealerassist.listen.sound import RATE

CLIPS = Path(__file__).with_name("clips")


def phrase(*meanings, began=None, level=-20.0, room=-50.0, **how):
    """What the microphone would report just now. Each meaning is typed commands, or those and how well they fit."""
    pairs = ((each, 0.0) if isinstance(each, str) else each for each in meanings)
    began = time.monotonic() if began is None else began
    return Phrase(
        {tuple(filter(None, typed.split("; "))): fit for typed, fit in pairs}, began, began + 0.4, level, room, **how
    )


def play(evening, script):
    """Type commands, such as "blinds 1 2; sit 1", and give the last reply."""
    for command in script.split(";"):
        evening.tell(reply := evening.run(command))
        assert reply.error is None, f"{command}: {reply.error}"
    return reply


def clip(words):
    return soundfile.read(_path(words), dtype="float32")[0]


def speech(*phrases, gap=1.0):
    """Each phrase in turn, given as words or as sound, with some seconds of silence before and after."""
    silence = np.zeros(int(gap * RATE), np.float32)
    sounds = (clip(each) if isinstance(each, str) else each for each in phrases)
    return np.concatenate([silence, *(part for sound in sounds for part in (sound, silence))])


def recording(path, *phrases, gap=1.0):
    soundfile.write(path, speech(*phrases, gap=gap), RATE)
    return path


def _path(words):
    return CLIPS / f"{'-'.join(re.findall('[a-z]+', words.lower()))}.opus"


if __name__ == "__main__":
    from tests.benchmarks.listening_voices import spoken

    for words in sys.argv[1:]:
        voice = "piper en_US-john-medium" if len(words.split()) > 1 else "piper en_US-ljspeech-medium"
        soundfile.write(_path(words), spoken(voice, f"{words}.") * 2, RATE, format="OGG", subtype="OPUS")
