"""Speakers that make no sound. The engine behind them is the real one."""

import contextlib
import time

import psutil


class InstantSpeaker:
    """Every clip is over as soon as it begins."""

    seconds = 0.0

    def __init__(self):
        self.clips = []
        self.volumes = []
        self.stops = 0

    def play(self, clip, volume):
        self.clips = [*self.clips[-199:], clip]
        self.volumes = [*self.volumes[-199:], volume]
        return self.seconds

    def stop(self):
        self.stops += 1

    def close(self):
        pass


class SlowSpeaker(InstantSpeaker):
    """Clips last until they are cut off."""

    seconds = 600.0


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition was never met"
        time.sleep(0.01)
    return result


def children(program):
    """This process's children that are running one of the voice's programs."""
    found = []
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error):
            if f"dealerassist.voice.programs.{program}" in child.cmdline():
                found.append(child)
    return found
