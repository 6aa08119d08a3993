"""Piper's natural voices. Piper is under the GPL, so it is only ever run as a separate program, never imported."""

import importlib.util
import shutil
import sys
import threading
import unicodedata
from pathlib import Path

import uv

from dealerassist.voice.child import Child, VoiceError, is_bundled, run, scratch_folder

INSTALL_REMEDY = "Open Voice in the menu, and tap Get the natural voice."

# The release that the voice was measured with.
_REQUIREMENT = "piper-tts==1.8.0"


def piper_command(data: Path | None) -> list[str] | None:
    """Piper from the optional extra, from the data folder, or else from the PATH."""
    if not is_bundled() and importlib.util.find_spec("piper"):
        return [sys.executable, "-P", "-X", "utf8", "-m", "piper"]
    program = (data and shutil.which("piper", path=_home(data) / "bin")) or shutil.which("piper")
    return [program] if program else None


def install(data: Path, stop: threading.Event) -> None:
    """Give Piper an environment of its own in the data folder. Raises `VoiceError`."""
    home = _home(data)
    folders = {"UV_TOOL_DIR": str(home), "UV_TOOL_BIN_DIR": str(home / "bin")}
    try:
        # A bundle has no Python to lend, so there uv finds or fetches one.
        program, python = ("uv", []) if is_bundled() else (uv.find_uv_bin(), ["--python", sys.executable])
        command = [program, "tool", "install", "--force", "--no-cache", "--no-build", "--quiet", *python, _REQUIREMENT]
        run(command, folders, stop)
    except (OSError, VoiceError) as error:
        raise VoiceError(f"Piper could not be installed ({error}). Check the network and the disk.") from error


def _home(data: Path) -> Path:
    return data.absolute() / "voice" / "program"


class PiperEngine:
    """One running Piper. It takes its voice and rate as it starts, so a change of either needs a new engine."""

    def __init__(self, model: str, rate: float, data: Path | None = None) -> None:
        command = piper_command(data)
        if command is None:
            raise VoiceError("Piper is not installed")
        if not Path(model).is_file():
            raise VoiceError("its file is missing")
        self.model, self.rate = model, rate
        self._folder = scratch_folder()
        options = ["--model", model, "--output_dir", self._folder.name, "--length_scale", f"{1 / rate:.2f}"]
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
