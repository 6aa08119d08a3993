"""What is remembered of listening between evenings. It holds no sound."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from dealerassist.storage.settings_file import SettingsFile

# Two sources that are not a microphone's own name.
DEFAULT, TABLET = "default", "tablet"


class ListeningSettings(Struct, frozen=True):
    format: int = 1
    is_on: bool = False
    source: str = DEFAULT
    # The dealer's level in decibels, from the check that allows open listening. None is hold-to-talk.
    level: Annotated[float, Meta(ge=-100, lt=0)] | None = None
    # From the same check. With none, only loudness tells the dealer from the players.
    voice: tuple[Annotated[float, Meta(ge=-1, le=1)], ...] = ()
    # The code of the key that is held to talk, at first the space bar. Most foot pedals act as a key.
    key: int = 32
    # A home game: anybody's voice is taken, with no button and no level check.
    players_call: bool = False


def listening_settings(data: Path | None, *, reading_only: bool = False) -> SettingsFile[ListeningSettings]:
    return SettingsFile(ListeningSettings, data, "listening.json", "listening settings", reading_only=reading_only)
