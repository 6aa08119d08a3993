"""Choosing a file to open or where to save one, and the buttons that a tablet's browser answers itself."""

import os
from collections.abc import Callable, Collection
from functools import partial
from itertools import islice
from pathlib import Path

import platformdirs
import psutil
from kivy.uix.widget import Widget

from dealerassist.formats.export import Export, write
from dealerassist.storage.files import safe_name
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Column, Icon, Panel, Row, Sheet, Text, TextSheet
from dealerassist.ui.kit.button import Action, Button, Kind, do_nothing
from dealerassist.ui.kit.lists import Item, ItemList, ItemRow, Scroll
from dealerassist.ui.page import Page
from dealerassist.ui.stage import Browser
from dealerassist.ui.theme import theme

_MOST_LISTED = 5000


def places() -> dict[str, Path]:
    """The user's own folders and any memory sticks."""
    found = {
        "Home": Path.home(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
    }
    for drive in psutil.disk_partitions():
        if os.name == "nt" or drive.mountpoint.startswith(("/media/", "/run/media/", "/mnt/", "/Volumes/")):
            found[Path(drive.mountpoint).name or drive.mountpoint] = Path(drive.mountpoint)
    return {name: path for name, path in found.items() if os.access(path, os.R_OK)}


class UploadButton(Button):
    """The browser answers this one itself, with its own chooser."""

    def __init__(self, suffixes: Collection[str]) -> None:
        super().__init__("Choose a file", do_nothing, kind=Kind.PRIMARY, icon=Icon.FOLDER)
        self.accepts = ",".join(suffixes)


class ShareButton(Button):
    """A browser is sent the picture along with the button, and shares or saves it. `on_tap` is for the app's window."""

    def __init__(self, label: str, on_tap: Action, name: str, png: bytes) -> None:
        super().__init__(label, on_tap, kind=Kind.PRIMARY)
        self.shares, self.png = name, png


class CopyButton(Button):
    """A browser copies to its own clipboard."""

    def __init__(self, ui: Context, label: str, text: str) -> None:
        super().__init__(label, self._copy)
        self._ui, self.copies = ui, text

    def _copy(self) -> None:
        # Importing it looks for the system's clipboard, which most evenings never use.
        from kivy.core.clipboard import Clipboard

        Clipboard.copy(self.copies)
        self._ui.notify("Copied.")


class FileChooser(Page):
    """Opens a file with one of `suffixes`, or given a `name` saves one under it. It goes back, then answers.

    On a served screen the file is the tablet's, and the path that it answers with is a temporary one.
    """

    def __init__(
        self, ui: Context, title: str, on_done: Callable[[Path], object], suffixes: Collection[str], name: str = ""
    ) -> None:
        super().__init__(ui)
        self.title = title
        self._on_done, self._name = on_done, name
        self._suffixes = tuple(suffix.lower() for suffix in suffixes)
        self._folder = Path.home().absolute()

    def build(self) -> Widget:
        return self._through(tablet) if (tablet := self.ui.stage.tablet) else self._folders()

    def receive(self, path: Path) -> None:
        """Take a file that the tablet has sent."""
        if not self._name:
            self._finish(path)

    def _through(self, tablet: Browser) -> Widget:
        if not self._name:
            words = f"Choose a file on this tablet ({', '.join(self._suffixes)})."
            return Panel(Text(words), UploadButton(self._suffixes))
        save = partial(tablet.download, self._name, self._finish)
        words = f"{self._name} goes to this tablet's downloads."
        return Panel(Text(words), Button("Download", save, kind=Kind.PRIMARY))

    def _folders(self) -> Widget:
        shortcuts = (Item(name, on_tap=partial(self._visit, path), icon=Icon.FOLDER) for name, path in places().items())
        parent = self._folder.parent
        up = Button("Up", partial(self._visit, parent), icon=Icon.UP, enabled=parent != self._folder, width=140)
        where = Text(str(self._folder), colour=theme.colours.muted, lines=2)
        listing = Column(Row(up, where, gap=20), ItemList(self._items()), fill=True)
        if self._name:
            name = Button(self._name, self._rename, note="Tap to change the name")
            listing.add(Row(name, Button("Save here", self._save, kind=Kind.PRIMARY, width=240)))
        return Row(Column(Scroll(*map(ItemRow, shortcuts)), width=280, fill=True), listing, gap=20, fill=True)

    def _items(self) -> list[Item]:
        try:
            with os.scandir(self._folder) as entries:
                found = [(not entry.is_dir(), entry.name) for entry in islice(entries, _MOST_LISTED)]
        except OSError as error:
            return [Item("Cannot open this folder", error.strerror or "")]
        items = []
        for is_file, name in sorted(found, key=lambda entry: (entry[0], entry[1].casefold())):
            if name.startswith("."):
                continue
            if not is_file:
                items.append(Item(name, on_tap=partial(self._visit, self._folder / name), icon=Icon.FOLDER))
            elif name.lower().endswith(self._suffixes):
                items.append(Item(name, on_tap=partial(self._pick, name), icon=Icon.FILE))
        if len(found) == _MOST_LISTED:
            items.append(Item(f"Only {_MOST_LISTED:,} files are listed", "Use a folder with fewer files."))
        return items or [Item("No files of this kind here", " ".join(self._suffixes))]

    def _visit(self, folder: Path) -> None:
        self._folder = folder
        self.rebuild()

    def _pick(self, name: str) -> None:
        if self._name:
            self._set_name(name)
        else:
            self._finish(self._folder / name)

    def _rename(self) -> None:
        self.ui.show(TextSheet("File name", self._set_name, text=self._name, most=60))

    def _set_name(self, name: str) -> None:
        if name := safe_name(name):
            self._name = name if name.lower().endswith(self._suffixes) else name + self._suffixes[0]
            self.rebuild()

    def _save(self) -> None:
        path = self._folder / self._name
        if not os.access(self._folder, os.W_OK):
            self.ui.notify("This folder cannot be written to. Choose another.", problem=True)
        elif path.exists():
            replace = Button("Replace it", partial(self._finish, path), kind=Kind.DANGER)
            self.ui.show(Sheet(f"{path.name} is already there", Row(Button("Change the name", self._rename), replace)))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.ui.back()
        with self.ui.refusals_shown():
            self._on_done(path)


def save_as(ui: Context, title: str, name: str, make: Callable[[], Export | bytes]) -> None:
    """Ask where, write there what `make` gives, and say so along with its notes."""

    def save(path: Path) -> None:
        write(made := make(), path, ui.data)
        ui.notify(" ".join((f"Saved {path.name}.", *(made.notes if isinstance(made, Export) else ()))))

    ui.open(FileChooser(ui, title, save, [Path(name).suffix], name))
