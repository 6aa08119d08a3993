"""How this machine looks and sounds, and the club's chips, kept as one small JSON file."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from dealerassist.club.plan import CASH_CHIPS, TOURNAMENT_CHIPS, Plan, SeatNumber
from dealerassist.poker.money import Chips
from dealerassist.storage.folders import SETTINGS
from dealerassist.storage.settings_file import SettingsFile

ChipSet = Annotated[tuple[Annotated[Chips, Meta(ge=1)], ...], Meta(min_length=1)]


class SetUpDraft(Struct, frozen=True):
    """The set-up page as it was left, before Start."""

    plan: Plan
    # It began as last time's plan, rather than as its preset.
    is_last: bool = False
    button: SeatNumber | None = None


class Settings(Struct, frozen=True, kw_only=True):
    format: int = 1
    draft: SetUpDraft | None = None
    tournament_chips: ChipSet = TOURNAMENT_CHIPS
    cash_chips: ChipSet = CASH_CHIPS

    voice_level: Literal["quiet", "standard", "teaching"] = "standard"

    theme: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    left_handed: bool = False
    # The seat drawn at the bottom of the screen. None is a dealer's own chair, between the last seat and seat 1.
    dealer_chair: SeatNumber | None = None

    def chips(self, *, cash: bool) -> tuple[Chips, ...]:
        return self.cash_chips if cash else self.tournament_chips


def open_settings(folder: Path | None) -> SettingsFile[Settings]:
    return SettingsFile(Settings, folder, SETTINGS, "settings")
