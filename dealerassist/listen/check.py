"""Whether listening works here: `doctor`'s check and the level check. They keep no sound."""

import math
import statistics
import time
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from dealerassist.health import Health, Light
from dealerassist.listen.grammar import Grammar
from dealerassist.listen.phrase import Meaning, Phrase, Voice
from dealerassist.listen.pronouncing import MODEL
from dealerassist.listen.recogniser import SpeechRecogniser
from dealerassist.listen.settings import TABLET, listening_settings
from dealerassist.listen.sound import Recording, Sound, is_recording, open_microphone
from dealerassist.poker.refusals import Refusal

SCRIPT: tuple[tuple[str, Meaning], ...] = (
    ("Seat four calls", ("4 call",)),
    ("Raise to twelve hundred", ("raise 1200",)),
    ("Seat six folds", ("6 fold",)),
)
# Only the words asked for count, so the level cannot be that of somebody else's talk.
_LEAST_FIT = -5.0
# In decibels: a margin over what one phrase needs, since the room will get louder.
_ABOVE_ROOM = 16


class LevelCheck(NamedTuple):
    """Before open listening, three phrases give the dealer's level and voice, by which other people are told apart."""

    heard: tuple[Phrase, ...] = ()

    @property
    def asking(self) -> str | None:
        """The words to say next, until all have been heard."""
        return SCRIPT[len(self.heard)][0] if len(self.heard) < len(SCRIPT) else None

    @property
    def level(self) -> float | None:
        """None until the check is passed. It fails if the dealer is not well above the room."""
        if self.asking or statistics.median(each.level - each.room for each in self.heard) < _ABOVE_ROOM:
            return None
        return round(min(statistics.median(each.level for each in self.heard), -1.0), 1)

    @property
    def voice(self) -> Voice:
        total = [sum(numbers) for numbers in zip(*(each.voice for each in self.heard), strict=True)]
        return tuple(round(each / math.hypot(*total), 3) for each in total)

    def after(self, phrase: Phrase) -> "LevelCheck":
        is_asked_for = self.asking and phrase.fits.get(SCRIPT[len(self.heard)][1], _LEAST_FIT) > _LEAST_FIT
        return LevelCheck((*self.heard, phrase)) if is_asked_for else self


def check(data: Path | None, named: str | None) -> Health:
    settings = listening_settings(data, reading_only=True).value
    if not (named or settings.is_on):
        return Health(Light.OFF, "Listening is off. It is optional.", "To speak the bets, open Listening in the menu.")
    try:
        _check_source(named or settings.source)
        return _check_model()
    except Refusal as refusal:
        return Health(Light.FAULT, str(refusal), "Open Listening in the menu.")


def _check_source(source: str) -> None:
    if is_recording(source):
        Recording(Path(source))
    elif source != TABLET:
        heard: SimpleQueue[Sound] = SimpleQueue()
        with open_microphone(source, lambda sound, _: heard.put(sound)):
            try:
                is_silent = not any(heard.get(timeout=2).any() for _ in range(25))
            except Empty:
                is_silent = True
        if is_silent:
            raise Refusal("No sound comes from the microphone. It may be muted, or the system may not allow it.")


def _check_model() -> Health:
    recogniser, sample = SpeechRecogniser(), Recording(MODEL / "sample.flac")
    started = time.perf_counter()
    fits = recogniser.recognise(sample.whole(), Grammar({})).fits
    if max(fits, key=fits.__getitem__, default=()) != ("raise 1200",):
        raise Refusal("The speech model misheard its test phrase.")
    milliseconds = 1000 * (time.perf_counter() - started)
    return Health(Light.READY, f"Listening understood its test phrase in {milliseconds:,.0f} ms.")
