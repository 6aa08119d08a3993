"""The club's choices that outlast an evening, kept as one small JSON file."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from dealerassist.club.plan import CASH_CHIPS, TOURNAMENT_CHIPS, Plan, SeatNumber
from dealerassist.poker.money import Chips
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.files import replacing, unused

FILE_NAME = "settings.json"
FORMAT = 1
MOST_BYTES = 1_000_000

ChipSet = Annotated[tuple[Annotated[Chips, Meta(ge=1)], ...], Meta(min_length=1)]


class Settings(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    last_plan: Plan | None = None
    # The club's own version of each preset, by title, as last started.
    plans: dict[str, Plan] = {}
    tournament_chips: ChipSet = TOURNAMENT_CHIPS
    cash_chips: ChipSet = CASH_CHIPS
    # Every name used so far, and how to say it. An empty spelling leaves that to the voice.
    names: dict[str, str] = {}

    voice_level: Literal["quiet", "standard", "teaching"] = "standard"

    theme: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    left_handed: bool = False
    # The seat drawn at the bottom of the screen. None is a dealer's own chair, between the last seat and seat 1.
    dealer_chair: SeatNumber | None = None

    def chips(self, *, cash: bool) -> tuple[Chips, ...]:
        return self.cash_chips if cash else self.tournament_chips

    def say(self, name: str) -> str:
        return self.names.get(name) or name


class SettingsStore:
    """Holds the current `Settings`. Never raises for the disk: `trouble` says what went wrong, and play goes on."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / FILE_NAME if folder else None
        self._watchers: list[Callable[[Settings], object]] = []
        self.trouble = ""
        self.value = self._load(self._path) if self._path else Settings()

    def watch(self, watcher: Callable[[Settings], object]) -> None:
        """Call `watcher` with the new value after each change."""
        self._watchers.append(watcher)

    def change(self, **fields: Any) -> None:
        changed = msgspec.structs.replace(self.value, **fields)
        if changed == self.value:
            return
        self.value = changed
        if self._path:
            self.trouble = _save(changed, self._path)
        for watcher in self._watchers:
            watcher(changed)

    def _load(self, path: Path) -> Settings:
        try:
            with path.open("rb") as file:
                stored = msgspec.json.decode(file.read(MOST_BYTES).removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
        except FileNotFoundError:
            return Settings()
        except OSError as error:
            self._leave_alone(f"The settings could not be read ({error.strerror}).")
            return Settings()
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self._set_aside(path)
            return Settings()

        sound = {name: value for name, value in stored.items() if _is_sound(name, value)}
        settings = msgspec.convert(sound, Settings, str_keys=True)
        if settings.format > FORMAT:
            self._leave_alone("The settings were saved by a newer version of the app.")
        elif sound != stored:
            self._set_aside(path)
            if self._path:
                self.trouble = _save(settings, path) or self.trouble
        return settings

    def _leave_alone(self, why: str) -> None:
        self._path = None
        self.trouble = f"{why} Changes hold until the app is closed."

    def _set_aside(self, path: Path) -> None:
        aside = unused(path.with_stem("settings-damaged"))
        try:
            path.rename(aside)
        except OSError:
            self._leave_alone("The settings file is damaged.")
        else:
            self.trouble = f"Some settings were damaged and are back to normal. The old file is kept as {aside.name}."


def _save(settings: Settings, path: Path) -> str:
    """Returns what went wrong, if anything."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(settings)))
    except OSError as error:
        return f"The settings could not be saved ({error.strerror}). They hold until the app is closed."
    return ""


def _is_sound(name: str, value: object) -> bool:
    """Each setting is judged alone, so that one bad value does not cost the rest."""
    try:
        msgspec.convert({name: value}, Settings, str_keys=True)
    except (msgspec.ValidationError, Refusal):
        return False
    return True
