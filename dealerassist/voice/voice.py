"""The table's voice: brief, never late, and never in the screen's way."""

import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msgspec.structs import asdict, replace

from dealerassist.announce.sentences import Sentence
from dealerassist.health import Health, Light
from dealerassist.voice.cache import ClipCache
from dealerassist.voice.child import VoiceError
from dealerassist.voice.library import NaturalVoice
from dealerassist.voice.renderer import FASTEST, SLOWEST, Renderer, VoiceSettings, sentences, voice_settings
from dealerassist.voice.system import IS_ESPEAK, SPEAKER_READY, Speaker, SystemSpeaker, speaker_fault

SAMPLE = "Raise to twelve hundred. Seat four to act."
LONGEST_QUEUE = 64

_CHIME = ""


class TabletSpeaker(Speaker, Protocol):
    @property
    def health(self) -> Health: ...


@dataclass(eq=False)
class _Phrase:
    text: str
    urgent: bool = False
    clip: Path | None = None
    tries: int = 0

    @property
    def is_settled(self) -> bool:
        """A second try gets a restarted engine. A third would only be late."""
        return self.clip is not None or self.tries >= 2


class Voice:
    """Every method returns at once, from any thread. A fault is never raised: it shows in `health`.

    One thread renders the queue from the front while another plays it, so a hung engine delays only new sentences.
    """

    def __init__(self, data: Path | None, *, muted: bool = False, speaker: Speaker | None = None) -> None:
        self.data = data
        self.played: deque[str] = deque(maxlen=200)
        self._stored = voice_settings(data)
        self._cache = ClipCache(data / "voice" / "cache" if data else None)
        self._renderer = Renderer(self._cache, data)
        self.natural = NaturalVoice(data, self._use_natural)
        self._speaker = speaker or SystemSpeaker()
        self._speaker_health = Health(Light.WAITING, "The voice is starting.")
        # While a browser shows the screen, it does the speaking too.
        self.tablet: TabletSpeaker | None = None
        self._changed = threading.Condition()
        self._queue: deque[_Phrase] = deque()
        self._common: list[str] = []
        self._to_warm: deque[str] = deque()
        self._muted = muted
        self._closed = False
        self._threads: list[threading.Thread] = []

    def start(self, warm: Iterable[str] = ()) -> None:
        """Begin, and in quiet moments render `warm`, the announcements that are sure to come."""
        self._common = list(dict.fromkeys(part for text in (SAMPLE, *warm) for part in sentences(text)))
        self._to_warm = deque(self._common)
        self._threads = [
            threading.Thread(target=self._render_queue, name="voice-render", daemon=True),
            threading.Thread(target=self._play_queue, name="voice-play", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def say(self, lines: Iterable[Sentence]) -> None:
        """Say these in place of whatever is not urgent. No lines change nothing."""
        phrases = [phrase for line in lines for phrase in _phrases(line)]
        with self._changed:
            if phrases and not self._muted:
                unfinished = [phrase for phrase in self._queue if phrase.urgent]
                self._queue = deque([*unfinished, *phrases], maxlen=LONGEST_QUEUE)
                self._changed.notify_all()

    def sample(self, text: str = SAMPLE) -> None:
        """Try the volume, or how a name sounds. Asking to hear something ends Mute."""
        self.muted = False
        self.say([Sentence(text, text)])

    def hush(self) -> None:
        """Stop at once, even in an award."""
        with self._changed:
            self._queue.clear()
            self._changed.notify_all()

    def wait_until_quiet(self, timeout: float = 60) -> bool:
        """The one method that waits. False if there was still speech after `timeout` seconds."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._queue, timeout)

    def close(self) -> None:
        self._closed = True
        self.hush()
        self.natural.close()
        self._renderer.close()
        self._speaker.close()
        for thread in self._threads:
            thread.join(timeout=5)
        self._cache.close()

    @property
    def health(self) -> Health:
        if self._muted:
            return Health(Light.OFF, "The voice is muted.")
        parts = (self._renderer.health, self.speaker_health)
        worst = min(parts, key=lambda part: (Light.FAULT, Light.WAITING, Light.READY).index(part.light))
        return worst._replace(remedy=worst.remedy or self.natural.trouble)

    @property
    def offers_natural(self) -> bool:
        """There is only eSpeak, which is often misheard in a loud room, and nobody has chosen one of its voices."""
        return IS_ESPEAK and self.data is not None and not self.settings.voice

    @property
    def speaker_health(self) -> Health:
        return tablet.health if (tablet := self.tablet) else self._speaker_health

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        with self._changed:
            self._muted = muted
            if muted:
                self._queue.clear()
            self._changed.notify_all()

    @property
    def settings(self) -> VoiceSettings:
        return self._stored.value

    @settings.setter
    def settings(self, settings: VoiceSettings) -> None:
        was = self.settings
        self._stored.change(**asdict(settings))
        if (settings.voice, settings.rate) != (was.voice, was.rate):
            with self._changed:
                self._to_warm = deque(self._common)
                self._changed.notify_all()

    @property
    def volume(self) -> float:
        return self.settings.volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self.settings = replace(self.settings, volume=round(min(max(volume, 0.0), 1.0), 2))

    @property
    def rate(self) -> float:
        return self.settings.rate

    @rate.setter
    def rate(self, rate: float) -> None:
        self.settings = replace(self.settings, rate=round(min(max(rate, SLOWEST), FASTEST), 2))

    def _use_natural(self, model: Path) -> None:
        """It says nothing of itself, because a hand may be in play by now."""
        self.settings = replace(self.settings, voice=str(model))

    def _render_queue(self) -> None:
        loaded = None
        while phrase := self._next_to_render():
            settings = self.settings
            # Each voice renders once even if cached, so that it is loaded, and its light is true, before it is needed.
            clip = self._renderer.cached(phrase.text, settings) if loaded == (settings.voice, settings.rate) else None
            clip = clip or self._renderer.render(phrase.text, settings)
            loaded = (settings.voice, settings.rate)
            with self._changed:
                phrase.clip = phrase.clip or clip
                phrase.tries += 1
                if self._renderer.health.light is Light.FAULT:
                    self._to_warm.clear()
                    loaded = None
                self._changed.notify_all()

    def _next_to_render(self) -> _Phrase | None:
        with self._changed:
            while not self._closed:
                if waiting := next((p for p in self._queue if p.text != _CHIME and not p.is_settled), None):
                    return waiting
                if self._to_warm and not self._muted:
                    return _Phrase(self._to_warm.popleft())
                self._changed.wait()
            return None

    def _play_queue(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or not self._muted)
        # Opening the speaker takes longer than the first announcement may.
        if not self._closed:
            self._begin(None, volume=0)
        while phrase := self._next_to_play():
            self._play(phrase)
            with self._changed:
                if self._is_current(phrase):
                    self._queue.popleft()
                self._changed.notify_all()

    def _next_to_play(self) -> _Phrase | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._queue)
            return None if self._closed else self._queue[0]

    def _play(self, phrase: _Phrase) -> None:
        clip = None
        if phrase.text != _CHIME and not (clip := self._clip_of(phrase)):
            return
        seconds = self._begin(clip, self.volume)
        if seconds is None and self._is_current(phrase):
            seconds = self._begin(clip, self.volume)
        if seconds is None:
            return
        if clip:
            self.played.append(phrase.text)
        with self._changed:
            cut_off = self._changed.wait_for(lambda: not self._is_current(phrase), seconds)
        if cut_off:
            (self.tablet or self._speaker).stop()

    def _clip_of(self, phrase: _Phrase) -> Path | None:
        """Wait for its clip. None if it could not be rendered, or went stale first."""
        cached = self._renderer.cached(phrase.text, self.settings)
        with self._changed:
            phrase.clip = phrase.clip or cached
            self._changed.wait_for(lambda: phrase.is_settled or not self._is_current(phrase))
            return phrase.clip if self._is_current(phrase) else None

    def _begin(self, clip: Path | None, volume: float) -> float | None:
        """Start a clip, or else the chime, and return its length. None if the speaker failed."""
        try:
            seconds = (self.tablet or self._speaker).play(clip or self._renderer.chime(), volume)
        except (VoiceError, OSError) as error:
            self._speaker_health = speaker_fault(error)
            return None
        self._speaker_health = SPEAKER_READY
        return seconds

    def _is_current(self, phrase: _Phrase) -> bool:
        with self._changed:
            return bool(self._queue) and self._queue[0] is phrase


def _phrases(line: Sentence) -> list[_Phrase]:
    texts = sentences(line.spoken)
    return [_Phrase(text, line.urgent) for text in ([_CHIME, *texts] if line.chime else texts)]
