"""The voices on offer: the system's own, Piper models in a folder, and the one that can be downloaded."""

import contextlib
import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dealerassist.storage.files import replacing
from dealerassist.voice import piper
from dealerassist.voice.child import VoiceError
from dealerassist.voice.system import SystemEngine

MOST_MODELS = 50


class OfferedVoice(NamedTuple):
    voice: str
    name: str


class VoiceFile(NamedTuple):
    """One file of a voice. Its hash is pinned, so what plays is what was measured."""

    url: str
    size: int
    sha256: str


STANDARD = OfferedVoice("", "Standard")

_VOICES = "https://huggingface.co/rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413"
_LJSPEECH = f"{_VOICES}/en/en_US/ljspeech/medium/en_US-ljspeech-medium"
NATURAL_VOICE = (
    VoiceFile(f"{_LJSPEECH}.onnx.json", 4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    VoiceFile(f"{_LJSPEECH}.onnx", 63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
)


def downloads_folder(data: Path) -> Path:
    return data / "voice" / "piper"


def system_voices() -> list[OfferedVoice]:
    """Starts an engine, so keep it off the screen's thread. With no engine the list is empty."""
    with contextlib.closing(SystemEngine()) as engine, contextlib.suppress(VoiceError):
        return sorted((OfferedVoice(*voice) for voice in engine.voices().items()), key=lambda choice: choice.name)
    return []


def is_piper_voice(model: Path) -> bool:
    """A Piper voice is a pair of files, NAME.onnx and NAME.onnx.json."""
    return model.suffix == ".onnx" and model.with_suffix(".onnx.json").is_file()


def piper_voices(folder: Path) -> list[OfferedVoice]:
    try:
        models = [path for path in folder.absolute().glob("*.onnx") if is_piper_voice(path)]
    except OSError:
        return []
    # macOS leaves a hidden twin of each file on a memory stick.
    visible = sorted(model for model in models if not model.name.startswith("."))
    return [OfferedVoice(str(model), _model_name(model)) for model in visible[:MOST_MODELS]]


def download_voice(folder: Path, on_progress: Callable[[float], None], files: tuple[VoiceFile, ...]) -> Path:
    """Fetch a voice, reporting the fraction done, and return its last file, the model. Raises `VoiceError`."""
    from http.client import HTTPException

    total, done = sum(file.size for file in files), 0

    def count(size: int) -> None:
        nonlocal done
        done += size
        on_progress(done / total)

    try:
        folder.mkdir(parents=True, exist_ok=True)
        return [_fetch(file, folder.absolute(), count) for file in files][-1]
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        reason = getattr(cause, "strerror", None) or cause
        raise VoiceError(f"The voice could not be downloaded ({reason}). Check the network and the disk.") from error


def _fetch(file: VoiceFile, folder: Path, count: Callable[[int], None]) -> Path:
    # They are slow to import, and a voice is fetched once.
    import ssl
    from urllib.request import urlopen

    import truststore

    path = folder / file.url.rpartition("/")[2]
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == file.sha256:
        count(file.size)
        return path
    digest = hashlib.sha256()
    # python.org's Python on a Mac trusts no site by itself, so the system's own certificates are used.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with replacing(path) as draft, urlopen(file.url, timeout=30, context=trust) as response, draft.open("wb") as output:
        while chunk := response.read(min(2**18, file.size - output.tell())):
            output.write(chunk)
            digest.update(chunk)
            count(len(chunk))
        if digest.hexdigest() != file.sha256:
            raise VoiceError("The download was not the expected voice. Sign in to the Wi-Fi, then try again.")
    return path


def _model_name(model: Path) -> str:
    match model.stem.split("-"):
        case [language, speaker, quality]:
            return f"Natural: {speaker.replace('_', ' ').title()} ({language.rpartition('_')[2]}, {quality})"
    return f"Natural: {model.stem}"


class NaturalVoice:
    """Fetches Piper and its voice in the background, while play goes on, and then gives `on_ready` the model.

    A failure is left in `trouble`, and may be tried again.
    """

    def __init__(self, data: Path | None, on_ready: Callable[[Path], object]) -> None:
        self._data, self._on_ready = data, on_ready
        # What is being fetched and how far it has got, in a few words. Empty while nothing is.
        self.progress = ""
        self.trouble = ""
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def fetch(self) -> None:
        if self._data and not self.progress:
            self.progress, self.trouble = "Starting", ""
            self._thread = threading.Thread(target=self._run, args=[self._data], name="natural-voice", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join(timeout=1)

    def _run(self, data: Path) -> None:
        try:
            model = download_voice(downloads_folder(data), self._advance, NATURAL_VOICE)
            # The copy in the data folder is made again, so that the same tap mends a broken one.
            if piper.piper_command(None) is None:
                self.progress = "Installing Piper"
                piper.install(data, self._stop)
            self._on_ready(model)
        except VoiceError as error:
            self.trouble = str(error)
        finally:
            self.progress = ""

    def _advance(self, fraction: float) -> None:
        if self._stop.is_set():
            raise VoiceError("The download was cancelled.")
        self.progress = f"Downloading, {fraction:.0%}"
