"""Renders sentences to WAV files with pyttsx3. Its own `say()` cannot be interrupted and hides a missing speaker."""

import contextlib
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dealerassist.voice.programs import serve

_ESPEAK = sys.platform not in ("win32", "darwin")
_ENGLISH = 9


class _Engine:
    def __init__(self) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        self._errors: list[Exception] = []
        self._engine.connect("error", lambda exception, **_: self._errors.append(exception))

    def voices(self) -> dict[str, str]:
        """The English voices, as names by identifier."""
        if sys.platform == "win32":
            import comtypes.client

            return english_sapi_voices(comtypes.client.CreateObject("SAPI.SpVoice").GetVoices())
        return {
            voice.id: voice.name
            for voice in self._engine.getProperty("voices")
            if any(str(language).lower().startswith("en") for language in voice.languages or ["en"])
        }

    def render(self, text: str, voice: str, words_per_minute: int, path: str) -> None:
        # pyttsx3 2.99 leaves itself idle after a run, and then starts the next command early and purges it.
        self._engine.proxy.setBusy(True)
        if voice:
            self._engine.setProperty("voice", voice)
        self._engine.setProperty("rate", words_per_minute)
        self._engine.save_to_file(text, path)
        if _ESPEAK:
            # Here `runAndWait()` returns before the file is written. The driver's own loop ends just after.
            self._engine.proxy.startLoop(True)
        else:
            self._engine.runAndWait()
        if self._errors:
            raise self._errors.pop()
        if sys.platform == "darwin":
            _convert_aiff(Path(path))


def english_sapi_voices(tokens: Iterable[Any]) -> dict[str, str]:
    """pyttsx3 2.99 lists no voice at all if one has two languages, as in "409;9", or lacks an attribute."""
    voices = {}
    for token in tokens:
        # COM raises its own error, which exists only on Windows.
        with contextlib.suppress(Exception):
            # The low ten bits of a locale's number are its language.
            if any(int(code, 16) & 0x3FF == _ENGLISH for code in token.GetAttribute("Language").split(";") if code):
                voices[token.Id] = token.GetDescription()
    return voices


def _convert_aiff(path: Path) -> None:
    """macOS writes AIFF, whatever the file is called."""
    aiff = path.replace(path.with_suffix(".aiff"))
    subprocess.run(["afconvert", "-f", "WAVE", "-d", "LEI16", aiff, path], check=True)


if __name__ == "__main__":
    serve(_Engine)
