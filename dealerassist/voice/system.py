"""The system's own voices and its loudspeaker, each in a child process."""

import contextlib
import sys
from pathlib import Path
from typing import Protocol

from dealerassist.health import Health, Light
from dealerassist.voice.child import Child, VoiceError, own_program, scratch_folder

WORDS_PER_MINUTE = 165
IS_ESPEAK = sys.platform not in ("win32", "darwin")

ENGINE_REMEDY = {
    "win32": "Add an English voice under Settings, Time & language, Speech.",
    "darwin": "Add an English voice under System Settings, Accessibility, Spoken Content.",
}.get(sys.platform, "Install it with: sudo apt-get install espeak-ng")

SPEAKER_READY = Health(Light.READY, "The speaker takes sound. Only a sample can show that it is heard.")

_SOUND_CARDS = Path("/proc/asound/cards")


class SystemEngine:
    """Through pyttsx3: eSpeak NG on Linux, SAPI on Windows, and Apple's voices on macOS."""

    def __init__(self) -> None:
        self._child = Child(own_program("engine"), timeout=5.0)
        self._voice = ""

    def voices(self) -> dict[str, str]:
        """The English voices, as names by identifier."""
        return dict(self._child.call("voices"))

    def render(self, text: str, voice: str, rate: float) -> bytes:
        if voice != self._voice:
            # Only a fresh engine goes back to the standard voice.
            self._child.reset()
            self._voice = voice
        with scratch_folder() as folder:
            path = Path(folder, "speech.wav")
            pace = round(WORDS_PER_MINUTE * rate)
            self._child.call("render", text=text, voice=voice, words_per_minute=pace, path=str(path))
            return path.read_bytes()

    def close(self) -> None:
        self._child.close()


class Speaker(Protocol):
    def play(self, clip: Path, volume: float) -> float:
        """Start a clip in place of the last, and return its length in seconds. Raises `VoiceError`."""

    def stop(self) -> None: ...

    def close(self) -> None: ...


class SystemSpeaker:
    """The system's default sound output."""

    def __init__(self) -> None:
        self._child = Child(own_program("player"), timeout=3.0)
        self._cards = ""

    def play(self, clip: Path, volume: float) -> float:
        # Sound servers follow a speaker that comes and goes. Bare ALSA plays on into the void until it is reopened.
        if (cards := _sound_cards()) != self._cards:
            self._cards = cards
            self._child.reset()
        # Loudness is heard logarithmically; squaring makes the steps of the volume control sound even.
        return float(self._child.call("play", path=str(clip), volume=volume**2))

    def stop(self) -> None:
        with contextlib.suppress(VoiceError):
            self._child.call("stop")

    def close(self) -> None:
        self._child.close()


def speaker_fault(error: Exception) -> Health:
    summary = f"The speaker is not working ({error}). Captions carry on."
    return Health(Light.FAULT, summary, "Plug in or pair a speaker, and make it the system's sound output.")


def _sound_cards() -> str:
    try:
        return _SOUND_CARDS.read_text(errors="replace")
    except OSError:
        return ""
