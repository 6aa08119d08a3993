"""The device: one thread that loads the model, listens, and posts each phrase. It keeps no sound."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from queue import Empty, Full, Queue
from typing import NamedTuple

import numpy as np

from dealerassist.health import Health, Light
from dealerassist.listen.cutter import SILENCE
from dealerassist.listen.decision import likeliest
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.listener import Listener
from dealerassist.listen.phrase import Phrase
from dealerassist.listen.recogniser import SpeechRecogniser
from dealerassist.listen.settings import TABLET, listening_settings
from dealerassist.listen.sound import RATE, Recording, Sound, is_recording, open_microphone
from dealerassist.listen.speaker import DealersVoice
from dealerassist.poker.refusals import Refusal

_OFF = Health(Light.OFF, "Listening is off.")
_NEW_DEALER = Health(Light.WAITING, "That is not the dealer's voice.", "For a new dealer, choose Open in Listening.")
# In seconds: letting go of the button on the last syllable, a source that has gone quiet, and the wait to try it again.
_LET_GO, _LOST, _RETRY = 0.25, 2.0, 2.0
# A tablet says when its sound starts afresh, so until then a wait is only a busy machine, and no sound is missing.
_TABLET_LOST = 6.0
_MOST_WAITING = 500
# Seconds for which the app's voice may go on being heard after it has ended, besides the time that a link takes.
_ECHO_LAG = 0.6


class _Block(NamedTuple):
    sound: Sound
    rate: int
    # When its last sample was heard, by `time.monotonic`.
    time: float
    is_wanted: bool

    @property
    def link_lag(self) -> float:
        """A tablet sends a block once the last is answered. One may wait to be sent, as speech waited to be played."""
        return 3 * len(self.sound) / self.rate


class Loan:
    """The microphone as a device of another evening, which neither starts nor closes it."""

    def __init__(self, microphone: "Microphone", post: Callable[[Phrase], object], follower: SpeechFollower) -> None:
        self._microphone, self._opened = microphone, ExitStack()
        self._opened.enter_context(microphone.diverted(post, follower))

    @property
    def health(self) -> Health:
        return self._microphone.health

    def close(self) -> None:
        self._opened.close()


class Microphone:
    """A fault is never raised: it shows in `health`."""

    def __init__(self, data: Path | None, named: str | None, *, can_hold: bool) -> None:
        """Naming a microphone or a recording turns listening on. Raises a `Refusal` for an unreadable recording."""
        self.settings = listening_settings(data if can_hold else None)
        self.follower = SpeechFollower()
        self.health = _OFF
        # Given each phrase, on the microphone's thread.
        self.post: Callable[[Phrase], object] = lambda _: None
        self.is_speaking: Callable[[], bool] = lambda: False
        # For the screen, in decibels.
        self.level = SILENCE
        # Open listening is stopped for a while, as when the dealer is chatting.
        self.paused = False
        self._recording = Recording(Path(named)) if named and is_recording(named) else None
        self._named, self._can_hold = named, can_hold
        self._recogniser = cache(SpeechRecogniser)
        self._blocks: Queue[_Block] = Queue(_MOST_WAITING)
        self._stopped = threading.Event()
        self._stopped.set()
        self._thread: threading.Thread | None = None
        self._held_until = self._spoke_from = self._spoke_at = self._diverted_at = -math.inf
        self._dealer, self._in_other_voices = DealersVoice(), 0

    def start(self) -> None:
        if self._named or self.settings.value.is_on:
            self._restart()

    def close(self) -> None:
        """Python aborts if it exits while a thread is inside onnxruntime."""
        self._stop()
        if self._thread:
            self._thread.join()

    @property
    def is_on(self) -> bool:
        return not self._stopped.is_set()

    @property
    def source(self) -> str:
        return self._named if self._named and not self._recording else self.settings.value.source

    @property
    def needs_holding(self) -> bool:
        """Open listening needs the level check, unless there is no button to hold or the sound is a recording."""
        settings = self.settings.value
        return self._can_hold and self._recording is None and settings.level is None and not settings.players_call

    @property
    def is_held(self) -> bool:
        return self._held_until == math.inf

    def wait_for_recording(self, seconds: float) -> bool:
        """True if a recording was named, and has still not all been heard."""
        if self._recording is None or self._thread is None:
            return False
        self._thread.join(seconds)
        return self._thread.is_alive()

    def turn_on(self, source: str) -> None:
        """Another microphone has another level, so it starts in hold-to-talk."""
        level = self.settings.value.level if source == self.source else None
        self._named = self._recording = None
        self.settings.change(is_on=True, source=source, level=level)
        self._restart()

    def turn_off(self) -> None:
        self.settings.change(is_on=False)
        self._stop()
        self.health, self.level = _OFF, SILENCE

    def hold(self, *, down: bool) -> None:
        self._held_until = math.inf if down else min(self._held_until, time.monotonic() + _LET_GO)

    @contextmanager
    def diverted(self, post: Callable[[Phrase], object], follower: SpeechFollower | None = None) -> Iterator[None]:
        """Meanwhile the evening hears nothing, because the dealer is trying the microphone or practising."""
        usual = self.post, self.follower
        self.post, self.follower, self._diverted_at = post, follower or SpeechFollower(), time.monotonic()
        try:
            yield
        finally:
            self.post, self.follower, self._diverted_at = *usual, time.monotonic()

    def lend(self, attach: Callable[[SpeechFollower], Callable[[Phrase], object]]) -> Loan:
        follower = SpeechFollower()
        return Loan(self, attach(follower), follower)

    def phrases_in(self, recording: Recording) -> Iterator[Phrase]:
        """On the caller's thread, as fast as it can."""
        listener = Listener(self._recogniser(), recording.rate, lambda: self.follower)
        for sound in recording:
            yield from listener.feed(sound)
        yield from listener.finish()

    # A tablet's browser.

    @property
    def wants_tablet(self) -> bool:
        return self.is_on and self.source == TABLET and not self._recording

    def push(self, pcm: bytes) -> None:
        """One channel of little-endian 16-bit samples, at `RATE`. None at all means that some may have been lost."""
        if self.wants_tablet:
            self._take((np.frombuffer(pcm, "<i2", len(pcm) // 2) / 32768).astype(np.float32), RATE)

    # The thread.

    def _stop(self) -> None:
        self._stopped.set()
        # The thread may be waiting for sound.
        self._take(np.zeros(0, np.float32), RATE)

    def _restart(self) -> None:
        self._stop()
        # What a tablet sends while the model loads is heard once it has.
        self._stopped, self._blocks = threading.Event(), Queue(_MOST_WAITING)
        self.health = Health(Light.WAITING, "Listening is starting.")
        earlier = self._thread
        self._thread = threading.Thread(target=self._run, args=(self._stopped, earlier), name="listen", daemon=True)
        self._thread.start()

    def _run(self, stopped: threading.Event, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        try:
            self._recogniser()
            if recording := self._recording:
                timed = recording.in_real_time(stopped)
                self._listen(_Block(sound, recording.rate, due, not self.paused) for sound, due in timed)
                self._set_health(stopped, Health(Light.OFF, "The recording has ended."))
            while not (recording or stopped.is_set()):
                self._listen(self._live_blocks(stopped))
        except Refusal as refusal:
            self._set_health(stopped, Health(Light.FAULT, str(refusal)))
        except Exception as error:
            remedy = "Play goes on. Turn listening off and on again."
            self._set_health(stopped, Health(Light.FAULT, f"Listening stopped ({type(error).__name__}).", remedy))

    def _set_health(self, stopped: threading.Event, health: Health) -> None:
        if not stopped.is_set():
            self.health = health

    def _take(self, sound: Sound, rate: int) -> None:
        now = time.monotonic()
        with suppress(Full):
            is_wanted = now < self._held_until if self.needs_holding else not self.paused
            self._blocks.put_nowait(_Block(sound, rate, now, is_wanted))

    def _live_blocks(self, stopped: threading.Event) -> Iterator[_Block]:
        """Until the source fails, which shows in the light."""
        blocks = self._blocks
        try:
            with ExitStack() as opened:
                if self.source != TABLET:
                    opened.enter_context(open_microphone(self.source, self._take))
                while not stopped.is_set():
                    yield blocks.get(timeout=_TABLET_LOST if self.source == TABLET else _LOST)
        except Empty:
            remedy = "Allow the microphone in the tablet's browser." if self.source == TABLET else "Check its cable."
            self._set_health(stopped, Health(Light.FAULT, "No sound comes from the microphone.", remedy))
        except Refusal as refusal:
            remedy = "Plug in a headset, or choose another microphone."
            self._set_health(stopped, Health(Light.FAULT, str(refusal), remedy))
            stopped.wait(_RETRY)

    def _listen(self, blocks: Iterable[_Block]) -> None:
        listener, last, stopped = None, None, self._stopped
        for block in blocks:
            # Words from either side of a gap must not be joined.
            if listener is None or listener.cutter.rate != block.rate or not len(block.sound):
                listener = Listener(self._recogniser(), block.rate, lambda: self.follower)
            settings, is_checked = self.settings.value, not (self._recording or self.needs_holding)
            self.follower.is_held, self.follower.players_call = self.needs_holding, settings.players_call
            self.follower.checked_level = settings.level if is_checked else None
            voice = settings.voice if is_checked and not settings.players_call else ()
            listener.dealer = self._dealer = self._dealer if voice == self._dealer.checked else DealersVoice(voice)
            ready = Health(Light.READY, "Hold to talk." if self.needs_holding and not self.is_held else "Listening.")
            self._set_health(stopped, _NEW_DEALER if voice and self._in_other_voices > 2 else ready)
            if self.is_speaking():
                if block.time > self._spoke_at + 2 * (_ECHO_LAG + block.link_lag):
                    self._spoke_from = block.time
                self._spoke_at = block.time
            if block.is_wanted:
                self._post(listener.feed(block.sound), listener, block)
            else:
                if last and last.is_wanted:
                    self._post(listener.finish(), listener, last)
                listener.follow_level(block.sound)
            self.level, last = listener.cutter.level, block
        # Only a recording has an end. A phrase that a lost microphone cut off may lack its last word.
        if listener and last and self._recording and not stopped.is_set():
            self._post(listener.finish(), listener, last)

    def _post(self, phrases: Iterable[Phrase], listener: Listener, block: _Block) -> None:
        # A late block may be seconds long. Its time is that of its end, so all of it is heard first.
        for phrase in list(phrases):
            origin = block.time - listener.cutter.now
            began, ended = origin + phrase.began, origin + phrase.ended
            if self._is_own_voice(phrase, began, ended, self._spoke_at + block.link_lag):
                continue
            if likeliest(phrase):
                self._in_other_voices = 0 if phrase.is_dealer else self._in_other_voices + 1
                self._dealer.learn(phrase.voice if phrase.is_dealer else ())
            if self.is_on and began > self._diverted_at:
                self.post(phrase._replace(began=began, ended=ended, over_voice=self._spoke_at > began))

    def _is_own_voice(self, phrase: Phrase, began: float, ended: float, heard_until: float) -> bool:
        """A microphone on the table hears the app, and can mishear it, so its words are no guide. Its timing is."""
        is_anyones = self.settings.value.players_call or (self.source == TABLET and not phrase.is_dealer)
        is_within = self._spoke_from < began < heard_until and ended < heard_until + _ECHO_LAG
        return is_anyones and is_within and not self._recording
