"""How soon speech starts: python -m tests.benchmarks.speech [PIPER_MODEL.onnx]

The time runs from `say()` to the first audible sample that SDL hands to its device, here a named pipe (so Linux or
macOS). A real sound card adds its own buffer, and a Bluetooth speaker 100 ms or more.
"""

import os
import random
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from dealerassist.announce.numbers import spoken
from dealerassist.announce.sentences import Sentence
from dealerassist.poker.money import to_chips
from dealerassist.voice.renderer import VoiceSettings
from dealerassist.voice.voice import Voice

PHRASES = [f"Raise to {spoken(to_chips(amount))}. Seat four." for amount in range(425, 4_425, 100)]


def listen(pipe, sounding, quiet):
    with pipe.open("rb", buffering=0) as sound:
        while block := sound.read(65_536):
            is_audible = np.abs(np.frombuffer(block, "<i2", len(block) // 2).astype(int)).max() > 300
            (sounding if is_audible else quiet).set()


def delay(voice, phrase, sounding, quiet):
    sounding.clear()
    started = time.perf_counter()
    voice.say([Sentence("", phrase)])
    assert sounding.wait(30), voice.health
    elapsed = time.perf_counter() - started
    voice.hush()
    time.sleep(0.25)
    quiet.clear()
    quiet.wait()
    # The mixer works in blocks, and a tap can come at any point in one.
    time.sleep(random.uniform(0, 0.1))
    return 1000 * elapsed


def main(model=""):
    with tempfile.TemporaryDirectory() as folder, closing(Voice(Path(folder))) as voice:
        pipe, sounding, quiet = Path(folder, "sound"), threading.Event(), threading.Event()
        os.mkfifo(pipe)
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(pipe))
        threading.Thread(target=listen, args=[pipe, sounding, quiet], daemon=True).start()
        voice.settings = VoiceSettings(voice=model)
        voice.start()
        voice.sample()
        voice.wait_until_quiet()
        for kind, target in [("new", 400), ("cached", 150)]:
            delays = [delay(voice, phrase, sounding, quiet) for phrase in PHRASES]
            print(f"{kind} phrase: median {np.median(delays):.0f} ms, worst {max(delays):.0f} ms (target {target} ms)")
        assert not voice.health.remedy, voice.health


if __name__ == "__main__":
    main(*sys.argv[1:])
