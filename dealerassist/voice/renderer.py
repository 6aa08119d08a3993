"""Turns a sentence into a clip: from the cache, by the chosen voice, or failing that by the standard one."""

import re
import threading
import unicodedata
from pathlib import Path
from typing import Annotated

import msgspec

from dealerassist.announce.sentences import sayable
from dealerassist.health import Health, Light
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.voice import clips, piper, system
from dealerassist.voice.cache import ClipCache
from dealerassist.voice.child import VoiceError
from dealerassist.voice.piper import PiperEngine

SLOWEST, FASTEST = 0.7, 1.4


class VoiceSettings(msgspec.Struct, frozen=True):
    """`voice` is a system voice's identifier, the path of a Piper model, or empty for the standard voice."""

    voice: str = ""
    rate: Annotated[float, msgspec.Meta(ge=SLOWEST, le=FASTEST)] = 1.0
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0
    piper_folder: str = ""
    format: int = 1

    @property
    def uses_piper(self) -> bool:
        return self.voice.endswith(".onnx")


def voice_settings(data: Path | None, *, reading_only: bool = False) -> SettingsFile[VoiceSettings]:
    return SettingsFile(VoiceSettings, data, "voice/settings.json", "voice's settings", reading_only=reading_only)


LONGEST_SENTENCE = 600

# SAPI obeys <tags>; eSpeak, Piper and macOS obey [[commands]]; and a line break would end the request.
_MARKUP = frozenset("<>[]{}\\|*_#~^`")
_SENTENCE_END = re.compile(r"(?<=[.?!:]) ")


class Renderer:
    """One thread renders; any thread may look in the cache, or close."""

    def __init__(self, cache: ClipCache, data: Path | None = None) -> None:
        self.health = Health(Light.WAITING, "The voice is starting.")
        self._cache, self._data = cache, data
        self._system = system.SystemEngine()
        self._piper: PiperEngine | None = None
        self._lock = threading.Lock()
        self._closed = False

    def chime(self) -> Path:
        return self._cache.get("chime") or self._cache.put("chime", clips.chime())

    def cached(self, text: str, settings: VoiceSettings) -> Path | None:
        return self._cache.get(_key(text, settings))

    def render(self, text: str, settings: VoiceSettings) -> Path | None:
        """None if no voice can say it, and then `health` says why."""
        try:
            clip = self._make_clip(text, settings)
        except (VoiceError, OSError) as error:
            return self._fall_back(text, settings, error)
        self.health = Health(Light.READY, "The voice is ready.")
        return clip

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._piper:
                self._piper.close()
        self._system.close()

    def _fall_back(self, text: str, settings: VoiceSettings, error: Exception) -> Path | None:
        if not settings.voice:
            summary = f"The speech engine is not working ({error}). Captions carry on."
            self.health = Health(Light.FAULT, summary, system.ENGINE_REMEDY)
            return None
        standard = VoiceSettings(rate=settings.rate)
        try:
            clip = self._make_clip(text, standard)
        except (VoiceError, OSError) as second_error:
            return self._fall_back(text, standard, second_error)
        summary = f"The chosen voice is not working ({error}), so the standard one speaks."
        lacks_piper = settings.uses_piper and piper.piper_command(self._data) is None
        remedy = piper.INSTALL_REMEDY if lacks_piper else "Choose another voice on the Voice page."
        self.health = Health(Light.FAULT, summary, remedy)
        return clip

    def _make_clip(self, text: str, settings: VoiceSettings) -> Path:
        if settings.uses_piper:
            rendered = self._piper_for(settings).render(text)
        else:
            rendered = self._system.render(text, settings.voice, settings.rate)
        return self._cache.put(_key(text, settings), clips.polish(rendered))

    def _piper_for(self, settings: VoiceSettings) -> PiperEngine:
        with self._lock:
            if self._closed:
                raise VoiceError("it was closed")
            if self._piper and (self._piper.model, self._piper.rate) != (settings.voice, settings.rate):
                self._piper.close()
                self._piper = None
            self._piper = self._piper or PiperEngine(settings.voice, settings.rate, self._data)
            return self._piper


def _key(text: str, settings: VoiceSettings) -> str:
    return f"{settings.voice}\n{settings.rate:.2f}\n{text}"


def sentences(announcement: str) -> list[str]:
    """Plain text for any engine, split so that "Seat four." is rendered once a night and an award starts sooner."""
    plain = "".join(" " if _is_command(character) else character for character in announcement)
    parts = _SENTENCE_END.split(sayable(plain))
    return [part[:LONGEST_SENTENCE] for part in parts if any(character.isalnum() for character in part)]


def _is_command(character: str) -> bool:
    return character in _MARKUP or unicodedata.category(character).startswith("C")
