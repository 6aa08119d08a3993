"""The loudspeaker."""

import contextlib
from pathlib import Path
from typing import Protocol

from dealerassist.health import Health, Light
from dealerassist.voice.child import Child, VoiceError, own_program

SPEAKER_READY = Health(Light.READY, "The speaker takes sound. Only a sample can show that it is heard.")

_SOUND_CARDS = Path("/proc/asound/cards")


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
