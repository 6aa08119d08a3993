"""From a stream of sound to phrases: cuts it, recognises each piece, and joins those that belong together."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dealerassist.listen.cutter import LONGEST_SECONDS, Cut, Cutter
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.phrase import Phrase, best
from dealerassist.listen.recogniser import Recognition, SpeechRecogniser
from dealerassist.listen.sound import Sound
from dealerassist.listen.speaker import DealersVoice

# Seconds to wait for more: after an amount or half a command, and after something that was not understood.
_LONG_PAUSE, _SHORT_PAUSE = 0.8, 0.55
# A meaning that fits this well is worth acting on at once, and one that fits this badly was not understood.
_CLEAR, _UNCLEAR = -0.75, -4.0
# Pieces whose levels differ by more decibels than this come from two people.
_OTHER_LEVEL = 12
# A room is quiet if it is this many decibels below the speech.
_QUIET_ROOM = 30
# No more words could change a phrase whose meaning ends with one of these.
_FINISHED = {"fold", "pass", "muck", "check", "call", "deal", "yes", "undo"}


class _Pending(NamedTuple):
    cut: Cut
    phrase: Phrase
    until: float


class Listener:
    """Its phrases are timed in seconds of the stream. The follower may change, so it is fetched for each."""

    def __init__(self, recogniser: SpeechRecogniser, rate: int, follower: Callable[[], SpeechFollower]) -> None:
        self.cutter, self._recogniser, self._follower = Cutter(rate), recogniser, follower
        self.dealer = DealersVoice()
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
        if cut.level < max(self._follower().quietest, pending.cut.level - _OTHER_LEVEL if pending else -math.inf):
            return
        latest = self._recognised(cut)
        is_near = pending and cut.start <= pending.until and cut.level < pending.cut.level + _OTHER_LEVEL
        if pending and is_near and (pending.phrase.is_dealer is False) == (latest.phrase.is_dealer is False):
            latest = self._recognised(pending.cut._replace(end=cut.end))
            if best(latest.phrase.fits) < _UNCLEAR < best(pending.phrase.fits):
                latest = latest._replace(phrase=pending.phrase._replace(ended=cut.end, trails_off=True))
        else:
            yield from self._release()
        self._pending = latest

    def _recognised(self, cut: Cut) -> _Pending:
        seconds, heard = cut.end - cut.start, Recognition({}, False, ())
        if seconds <= LONGEST_SECONDS:
            is_quiet = cut.level - cut.room > _QUIET_ROOM
            heard = self._recogniser.recognise(self.cutter.sound(cut), self._follower().grammar, is_quiet=is_quiet)
        phrase = Phrase(heard.fits, *cut, voice=heard.voice, is_dealer=self.dealer.is_in(heard.voice, seconds))
        pause = _LONG_PAUSE if heard.is_unfinished else _SHORT_PAUSE
        if best(heard.fits) >= _CLEAR and (meaning := max(heard.fits, key=heard.fits.__getitem__)):
            pause = 0 if meaning[-1].split()[-1] in _FINISHED else _LONG_PAUSE
        return _Pending(cut, phrase, cut.end + pause)

    def _release(self) -> Iterator[Phrase]:
        pending, self._pending = self._pending, None
        if pending:
            yield pending.phrase
