"""Plays one clip at a time through Kivy's SDL mixer."""

import os
from typing import Any

from dealerassist.voice.programs import serve


class _Player:
    def __init__(self) -> None:
        os.environ.update(
            KIVY_AUDIO="sdl2", KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON"
        )
        from kivy.core.audio import SoundLoader

        self._load = SoundLoader.load
        self._sound: Any = None

    def play(self, path: str, volume: float) -> float:
        """Start the clip and return its length in seconds."""
        self.stop()
        sound = self._load(path)
        # With no device, Kivy still returns a sound: an empty one.
        if sound is None or not sound.length:
            raise OSError("no sound device could be opened")
        sound.volume = volume
        sound.play()
        self._sound = sound
        return float(sound.length)

    def stop(self) -> None:
        if self._sound is not None:
            self._sound.stop()
            self._sound.unload()
            self._sound = None


if __name__ == "__main__":
    serve(_Player)
