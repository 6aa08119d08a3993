"""The chosen voice, rate and volume, kept between evenings."""

import contextlib
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from dealerassist.voice.files import write_atomically

SLOWEST, FASTEST = 0.7, 1.4


class VoiceSettings(msgspec.Struct, frozen=True):
    """`voice` is a system voice's identifier, the path of a Piper model, or empty for the standard voice."""

    voice: str = ""
    rate: Annotated[float, msgspec.Meta(ge=SLOWEST, le=FASTEST)] = 1.0
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0
    piper_folder: str = ""
    format: Literal[1] = 1

    @property
    def uses_piper(self) -> bool:
        return self.voice.endswith(".onnx")


def load_settings(data: Path | None) -> VoiceSettings:
    """A missing or damaged file gives the defaults."""
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
        if data:
            return msgspec.json.decode(_file(data).read_text(encoding="utf-8-sig"), type=VoiceSettings)
    return VoiceSettings()


def save_settings(data: Path | None, settings: VoiceSettings) -> None:
    """In a read-only folder the choice still holds until the app closes."""
    with contextlib.suppress(OSError):
        if data:
            write_atomically(_file(data), msgspec.json.encode(settings))


def _file(data: Path) -> Path:
    return data / "voice" / "settings.json"
