"""Piper's natural voices. Piper is under the GPL, so it is only ever run as a separate program, never imported."""

import importlib.util
import os
import shutil
import sys
import unicodedata
from pathlib import Path

from dealerassist.voice.child import Child, VoiceError, is_bundled
from dealerassist.voice.files import scratch_folder

_IN_A_CHECKOUT = (Path(__file__).parents[2] / "run").is_file()
INSTALL_REMEDY = (
    f"Start the app once with: .{os.sep}run piper" if _IN_A_CHECKOUT else "Install it with: uv tool install piper-tts"
)

LENGTH_SCALE = 1.0


def piper_command() -> list[str] | None:
    """Piper from the optional extra, or else from the PATH."""
    if not is_bundled() and importlib.util.find_spec("piper"):
        return [sys.executable, "-P", "-X", "utf8", "-m", "piper"]
    program = shutil.which("piper")
    return [program] if program else None


class PiperEngine:
    """One running Piper. It takes its voice and rate as it starts, so a change of either needs a new engine."""

    def __init__(self, model: str, rate: float) -> None:
        command = piper_command()
        if command is None:
            raise VoiceError("Piper is not installed")
        if not Path(model).is_file():
            raise VoiceError("its file is missing")
        self.model, self.rate = model, rate
        self._folder = scratch_folder()
        options = ["--model", model, "--output_dir", self._folder.name, "--length_scale", f"{LENGTH_SCALE / rate:.2f}"]
        self._child = Child([*command, *options], timeout=10.0)

    def render(self, text: str) -> bytes:
        self._child.ask(unicodedata.normalize("NFC", text), lambda line: line if line.endswith(".wav") else None)
        rendered = b""
        # Files are named by the time. Any but the newest were left by a Piper that was ended in mid-sentence.
        for path in sorted(Path(self._folder.name).glob("*.wav")):
            rendered = path.read_bytes()
            path.unlink()
        return rendered

    def close(self) -> None:
        self._child.close()
        self._folder.cleanup()
