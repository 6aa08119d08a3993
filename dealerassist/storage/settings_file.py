"""The one way in which settings are kept: a frozen struct, as a small JSON file in the data folder."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import msgspec

from dealerassist.poker.refusals import Refusal
from dealerassist.storage.files import unused, write_atomically
from dealerassist.storage.text import decode

MOST_BYTES = 5_000_000

Value = TypeVar("Value", bound=msgspec.Struct)

_in_use: "WeakValueDictionary[Path, SettingsFile[Any]]" = WeakValueDictionary()


class SettingsFile(Generic[Value]):
    """Never raises for the disk: `trouble` says what went wrong, and play goes on. With no folder nothing is stored.

    Every field of `kind` has a default, and one is its `format`. Its `__post_init__` may refuse a stored value with a
    `ValueError` or a `Refusal`. Each field is judged alone, so that one bad value does not cost the rest.
    """

    def __init__(
        self, kind: type[Value], folder: Path | None, name: str, title: str, *, reading_only: bool = False
    ) -> None:
        """`title` names it in messages, as in "shoe's settings"."""
        self._kind, self._title = kind, title
        self._path = folder / name if folder and not reading_only else None
        self._watchers: list[Callable[[Value], object]] = []
        self._changing = threading.Lock()
        self.is_saved = True
        self.trouble = ""
        self.value = kind()
        if self._path:
            _in_use[self._path] = self
        if folder:
            self._load(folder / name)

    def watch(self, watcher: Callable[[Value], object]) -> None:
        """Call `watcher` with the new value after each change."""
        self._watchers.append(watcher)

    def change(self, **fields: Any) -> None:
        """Safe on any thread."""
        with self._changing:
            changed = msgspec.structs.replace(self.value, **fields)
            if changed == self.value:
                return
            self.value = changed
            self._save()
        for watcher in self._watchers:
            watcher(changed)

    def reload(self) -> None:
        """The file has been replaced, or taken away, by a restore."""
        if self._path:
            self.value, self.is_saved, self.trouble = self._kind(), True, ""
            self._load(self._path)
            for watcher in self._watchers:
                watcher(self.value)

    def save_again(self) -> None:
        """If the last save failed, or the file has been deleted since."""
        with self._changing:
            if self._path and self.value != self._kind() and not (self.is_saved and self._path.exists()):
                self._save()

    def _save(self) -> None:
        if self._path is None:
            return
        try:
            write_atomically(self._path, msgspec.json.format(msgspec.json.encode(self.value)))
            self.is_saved, self.trouble = True, ""
        except OSError as error:
            self.is_saved = False
            self.trouble = f"The {self._title} cannot be saved ({error.strerror}). Saving is tried again."

    def _load(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                stored = msgspec.json.decode(decode(file.read(MOST_BYTES)), type=dict[str, Any])
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self._leave_alone(f"The {self._title} could not be read ({error.strerror}).")
            return
        except (msgspec.DecodeError, RecursionError):
            self._set_aside()
            return
        sound = {name: value for name, value in stored.items() if self._is_sound(name, value)}
        self.value = msgspec.convert(sound, self._kind, str_keys=True)
        if sound.get("format", 0) > msgspec.structs.asdict(self._kind())["format"]:
            self._leave_alone(f"The {self._title} were saved by a newer version of the app.")
        elif len(sound) < len(stored):
            self._set_aside()

    def _is_sound(self, name: str, value: object) -> bool:
        try:
            msgspec.convert({name: value}, self._kind, str_keys=True)
        except (msgspec.ValidationError, Refusal):
            return False
        return True

    def _leave_alone(self, why: str) -> None:
        self._path, self.is_saved = None, False
        self.trouble = f"{why} Changes hold until the app is closed."

    def _set_aside(self) -> None:
        if self._path is None:
            return
        aside = unused(self._path.with_stem(f"{self._path.stem}-damaged"))
        try:
            self._path.rename(aside)
        except OSError:
            self._leave_alone(f"The {self._title} are damaged.")
        else:
            self._save()
            self.trouble = f"The {self._title} were damaged, and some are reset. The old file is kept as {aside.name}."


def in_use(folder: Path | None) -> list[SettingsFile[Any]]:
    """The settings that this program has open in a data folder, whichever device they are for."""
    # This is asked at every tick, and `is_relative_to` is slow.
    start = folder.parts if folder else None
    return [each for path, each in list(_in_use.items()) if start is not None and path.parts[: len(start)] == start]


def save_again(folder: Path | None) -> None:
    for settings in in_use(folder):
        settings.save_again()
