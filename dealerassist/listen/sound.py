"""Sound as one channel of floats, and where it comes from: a recording, or a microphone of this machine."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import ModuleType

import numpy as np
import soundfile
from numpy.typing import NDArray

from dealerassist.listen.settings import DEFAULT
from dealerassist.poker.refusals import Refusal, Unreadable

Sound = NDArray[np.float32]

# What the recogniser was trained on.
RATE = 16_000
_RATES = range(8_000, 192_001)
_LONGEST_HOURS = 6
_BLOCKS_A_SECOND = 25
_SOUND_FILES = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".m4a", ".au", ".caf"}
_PORT_AUDIO_LOCK = threading.Lock()


def resampled(sound: Sound, rate: int) -> Sound:
    """A short sound, at `RATE`."""
    length = round(len(sound) * RATE / rate)
    return (np.fft.irfft(np.fft.rfft(sound), length) * (length / len(sound))).astype(np.float32)


class Recording:
    """A sound file, read a little at a time. Raises `Unreadable`, with the file's name and the cause."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise self._unreadable("it is a folder" if path.is_dir() else "there is no such file")
        try:
            with path.open("rb") as file:
                info = soundfile.info(file)
        except OSError as error:
            raise self._unreadable(str(error.strerror)) from None
        except soundfile.SoundFileError:
            raise self._unreadable("it is not a recording in WAV, FLAC, Ogg, MP3 or AIFF") from None
        self.rate: int = info.samplerate
        if self.rate not in _RATES:
            raise self._unreadable(f"its sample rate is not between {_RATES[0]:,} and {_RATES[-1]:,}")
        if info.duration > _LONGEST_HOURS * 3600:
            raise self._unreadable(f"it lasts more than {_LONGEST_HOURS} hours")

    def __iter__(self) -> Iterator[Sound]:
        try:
            with self.path.open("rb") as file, soundfile.SoundFile(file) as sound:
                while len(block := sound.read(self.rate // _BLOCKS_A_SECOND, "float32", always_2d=True)):
                    yield np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1)
        except (OSError, soundfile.SoundFileError):
            raise self._unreadable("it is damaged") from None

    def whole(self) -> Sound:
        """A short one, at `RATE`."""
        return resampled(np.concatenate(list(self)), self.rate)

    def in_real_time(self, stopped: threading.Event) -> Iterator[tuple[Sound, float]]:
        """Each piece once it is due, with the time at which it was."""
        due = time.monotonic()
        for sound in self:
            due += len(sound) / self.rate
            if stopped.wait(due - time.monotonic()):
                return
            yield sound, due

    def _unreadable(self, cause: str) -> Unreadable:
        return Unreadable(f"Cannot read {str(self.path)[:200]}: {cause}.")


def is_recording(name: str) -> bool:
    return Path(name).suffix.lower() in _SOUND_FILES or Path(name).exists()


def microphones() -> list[str]:
    """The names of this machine's microphones. None can be listed without PortAudio."""
    try:
        with _port_audio() as library:
            return list(_inputs(library))
    except Refusal:
        return []


@contextmanager
def open_microphone(name: str, sink: Callable[[Sound, int], object]) -> Iterator[None]:
    """Any part of its name will do. `sink` takes each sound and its rate, and must not block. Raises a `Refusal`."""
    # PortAudio looks for devices only as it starts, and a headset may have been plugged in since.
    with _port_audio(afresh=True) as library:
        found = [index for each, index in _inputs(library).items() if name == DEFAULT or name.lower() in each.lower()]
        if not found:
            raise Refusal("There is no microphone." if name == DEFAULT else f"No microphone is called {name[:80]!r}.")
        device = None if name == DEFAULT else found[0]
        try:
            rate = round(library.query_devices(device, "input")["default_samplerate"])
            stream = library.InputStream(rate, rate // 25, device, 1, callback=lambda x, *_: sink(x[:, 0].copy(), rate))
            stream.start()
        except (library.PortAudioError, ValueError) as error:
            raise Refusal(f"The microphone cannot be opened ({error.args[0]}).") from None
    with closing(stream):
        yield


def _inputs(library: ModuleType) -> dict[str, int]:
    # Windows lists each microphone once for each of its four sound systems.
    devices = (each for each in library.query_devices() if each["hostapi"] == library.default.hostapi)
    return {each["name"]: each["index"] for each in devices if each["max_input_channels"]}


@contextmanager
def _port_audio(*, afresh: bool = False) -> Iterator[ModuleType]:
    """It is not safe on two threads at once."""
    with _PORT_AUDIO_LOCK:
        try:
            import sounddevice  # type: ignore[import-untyped]

            if afresh and sounddevice._initialized:
                sounddevice._terminate()
            if not sounddevice._initialized:
                sounddevice._initialize()
        except OSError:
            raise Refusal("PortAudio is not installed. On Linux, install libportaudio2.") from None
        # The import starts PortAudio, so the library's own error cannot be named here.
        except Exception as error:
            raise Refusal(f"The system's sound could not be started ({error.args[0]}).") from None
        yield sounddevice
