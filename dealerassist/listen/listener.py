"""From a stream of sound to phrases: cuts it, recognises each piece, and joins those that belong together."""

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from dealerassist.listen.cutter import LONGEST_SECONDS, Cut, Cutter
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.phrase import Fits, Phrase, best
from dealerassist.listen.sound import Sound

if TYPE_CHECKING:
    from dealerassist.listen.recogniser import SpeechRecogniser

# Seconds to wait for more: after an amount or half a command, and after something that was not understood.
_LONG_PAUSE, _SHORT_PAUSE = 0.8, 0.55
# A meaning that fits this well is worth acting on at once, and one that fits this badly was not understood.
_CLEAR, _UNCLEAR = -1.75, -4.0
# Pieces whose levels differ by more decibels than this come from two people.
_OTHER_VOICE = 12
# The fewest seconds in which one word of a typed command can be said.
_QUICKEST_WORD = 0.19
# More words could change what these mean.
_OPEN_ENDED = {"bet", "raise", "all-in", "straddle", "rebuy", "buy-in", "bomb", "rejoin", "award", "game"}


class _Pending(NamedTuple):
    cut: Cut
    phrase: Phrase
    until: float


class Listener:
    """Its phrases are timed in seconds of the stream. The follower may change, so it is fetched for each."""

    def __init__(self, recogniser: "SpeechRecogniser", rate: int, follower: Callable[[], SpeechFollower]) -> None:
        self.cutter, self._recogniser, self._follower = Cutter(rate), recogniser, follower
        self._pending: _Pending | None = None

    def feed(self, sound: Sound) -> Iterator[Phrase]:
        for cut in self.cutter.feed(sound):
            if cut:
                yield from self._take(cut)
            if self._pending and self.cutter.now >= self._pending.until < (self.cutter.speech_since or math.inf):
                yield from self._release()

    def follow_level(self, sound: Sound) -> None:
        """Keep up with the room's level, and recognise nothing."""
        for _ in self.cutter.feed(sound):
            self.cutter.skip()

    def finish(self) -> Iterator[Phrase]:
        """The recording has ended, or the dealer has let go of the button."""
        if cut := self.cutter.flush():
            yield from self._take(cut)
        yield from self._release()

    def _take(self, cut: Cut) -> Iterator[Phrase]:
        pending = self._pending
        if cut.level < max(self._follower().quietest, pending.cut.level - _OTHER_VOICE if pending else -math.inf):
            return
        if pending and cut.start <= pending.until and cut.level < pending.cut.level + _OTHER_VOICE:
            cut = pending.cut._replace(end=cut.end)
        else:
            pending = None
            yield from self._release()
        fits, pause = self._recognise(cut)
        phrase = Phrase(fits, cut.start, cut.end, cut.level, cut.room)
        if pending and best(fits) < _UNCLEAR < best(pending.phrase.fits):
            phrase = pending.phrase._replace(ended=cut.end, trails_off=True)
        self._pending = _Pending(cut, phrase, cut.end + pause)

    def _recognise(self, cut: Cut) -> tuple[Fits, float]:
        """How well each meaning fits, and how long to wait for more."""
        if cut.end - cut.start > LONGEST_SECONDS:
            return {}, _SHORT_PAUSE
        fits, is_unfinished = self._recogniser.recognise(self.cutter.sound(cut), self._follower().grammar)
        # A model that is lost in noise can hear a whole sentence in one syllable.
        most_words = max((cut.end - cut.start) / _QUICKEST_WORD, 1)
        fits = {meaning: fit for meaning, fit in fits.items() if len(" ".join(meaning).split()) <= most_words}
        if best(fits) < _CLEAR:
            return fits, _LONG_PAUSE if is_unfinished else _SHORT_PAUSE
        last = "".join(max(fits, key=fits.__getitem__)[-1:])
        if not last:
            return fits, _SHORT_PAUSE
        return fits, _LONG_PAUSE if _OPEN_ENDED.intersection(last.split()) else 0

    def _release(self) -> Iterator[Phrase]:
        pending, self._pending = self._pending, None
        if pending:
            yield pending.phrase
