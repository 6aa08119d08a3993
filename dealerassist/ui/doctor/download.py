"""Downloading the natural voice in a thread, for a page to watch."""

import threading
from pathlib import Path

from dealerassist.voice import library
from dealerassist.voice.child import VoiceError


class VoiceDownload:
    """Starts at once. When it is over there is either a `model` or `trouble`."""

    def __init__(self, folder: Path) -> None:
        self.fraction = 0.0
        self.model: Path | None = None
        self.trouble = ""
        self._cancelled = False
        threading.Thread(target=self._run, args=[folder], name="voice-download", daemon=True).start()

    @property
    def is_over(self) -> bool:
        return bool(self.model or self.trouble)

    def cancel(self) -> None:
        self._cancelled = True

    def _run(self, folder: Path) -> None:
        try:
            self.model = library.download_voice(folder, self._advance, library.NATURAL_VOICE)
        except VoiceError as error:
            self.trouble = str(error)

    def _advance(self, fraction: float) -> None:
        if self._cancelled:
            raise VoiceError("The download was cancelled.")
        self.fraction = fraction
