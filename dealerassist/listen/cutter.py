"""Cuts a stream of sound into phrases, by how far it stands above the room."""

from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from dealerassist.listen.sound import Sound, resampled

_FRAMES_A_SECOND = 50
# In frames: the quiet that ends a phrase, the sound kept on either side of it, and the shortest phrase.
_GAP, _BEFORE, _AFTER, _SHORTEST = 17, 12, 16, 5
LONGEST_SECONDS = 9
# The room's level is a low percentile of this many frames.
_ROOM_FRAMES, _ROOM_PERCENTILE = 6 * _FRAMES_A_SECOND, 20
# In decibels above the room: the peak that makes a phrase, and the level that keeps it going.
_TO_START, _TO_GO_ON = 15, 8
# In decibels below its own peak: what always belongs to a phrase, and what never does.
_ALWAYS_IN, _NEVER_IN = 11, 18
SILENCE = -80.0
# Rumble lies below this band, and much of the clatter of chips above it.
_BAND = (120, 6_000)


class Cut(NamedTuple):
    """Where speech began and ended, in seconds of the stream; its level and the room's, in decibels of full scale."""

    start: float
    end: float
    level: float
    room: float


class Cutter:
    """Holds the last few seconds of sound, and nothing older."""

    def __init__(self, rate: int) -> None:
        self.rate, self._frame = rate, rate // _FRAMES_A_SECOND
        hertz = np.fft.rfftfreq(self._frame, 1 / rate)
        self._band = (hertz > _BAND[0]) & (hertz < _BAND[1])
        self._window = np.hanning(self._frame) * (2.3 / self._frame)
        self._unframed: Sound = np.zeros(0, np.float32)
        self._frames: deque[Sound] = deque(maxlen=_ROOM_FRAMES + LONGEST_SECONDS * _FRAMES_A_SECOND)
        self._levels: deque[float] = deque(maxlen=self._frames.maxlen)
        self._count = 0
        # How many of the latest frames may yet be part of a phrase.
        self._open = 0

    @property
    def now(self) -> float:
        return self._seconds(self._count)

    @property
    def level(self) -> float:
        return max(_last(self._levels, _SHORTEST), default=SILENCE)

    @property
    def speech_since(self) -> float | None:
        """When the phrase that is now being spoken began."""
        span = self._span(_TO_START)
        return self._seconds(span[0]) if span else None

    def feed(self, sound: Sound) -> Iterator[Cut | None]:
        """For each frame, the phrase that ended there, if any."""
        sound = np.concatenate([self._unframed, sound])
        whole = len(sound) - len(sound) % self._frame
        frames, self._unframed = sound[:whole].reshape(-1, self._frame), sound[whole:]
        spectra = np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * self._window)
        levels = 10 * np.log10((abs(spectra[:, self._band]) ** 2).sum(axis=1) + 10 ** (SILENCE / 10))
        for frame, level in zip(frames, levels.tolist(), strict=True):
            self._frames.append(frame)
            self._levels.append(level)
            self._count += 1
            self._open = min(self._open + 1, len(self._levels))
            span = self._span(_TO_START)
            # A stream may start with speech, which stands out only once the room has been heard too.
            if span is None and self._count > _ROOM_FRAMES // 2:
                self.skip()
            yield self._cut(*span) if span and self._count - span[1] >= _GAP else None

    def skip(self) -> None:
        """Let no phrase begin earlier than a moment ago."""
        self._open = min(self._open, _GAP)

    def flush(self) -> Cut | None:
        """The stream has ended, perhaps on the last syllable and with nothing but speech in it."""
        span = self._span(_TO_START if self._open < self._count else _TO_START / 3)
        return self._cut(*span) if span else None

    def sound(self, cut: Cut) -> Sound:
        """At the recogniser's rate, with a little of the room on either side."""
        oldest = self._count - len(self._frames)
        start, end = (round(seconds * self.rate / self._frame) - oldest for seconds in (cut.start, cut.end))
        return resampled(np.concatenate(list(islice(self._frames, max(start - _BEFORE, 0), end + _AFTER))), self.rate)

    def _room(self) -> float:
        recent = sorted(_last(self._levels, _ROOM_FRAMES + self._open))
        return recent[len(recent) * _ROOM_PERCENTILE // 100]

    def _span(self, rise: float) -> tuple[int, int] | None:
        """The first frame of the open phrase, and the one after its last."""
        levels = _last(self._levels, self._open)
        if not levels or (peak := max(levels)) < (room := self._room()) + rise:
            return None
        least = min(max(room + _TO_GO_ON, peak - _NEVER_IN), peak - _ALWAYS_IN)
        loud = [place for place, level in enumerate(levels, start=self._count - self._open) if level >= least]
        top = self._count - self._open + levels.index(peak)
        return max([loud[0], *(b for a, b in pairwise(loud) if b - a > _GAP and b <= top)]), loud[-1] + 1

    def _cut(self, start: int, end: int) -> Cut | None:
        # With next to nothing heard around the speech, the room is unknown.
        room = self._room() if self._count - (end - start) > _GAP + _BEFORE else SILENCE
        level = float(np.percentile(_last(self._levels, self._count - start)[: end - start], 90))
        self._open = 0
        return Cut(self._seconds(start), self._seconds(end), level, room) if end - start >= _SHORTEST else None

    def _seconds(self, frames: int) -> float:
        return frames * self._frame / self.rate


def _last(levels: deque[float], count: int) -> list[float]:
    return list(islice(levels, max(len(levels) - count, 0), None))
