"""What every page is given: the evening, its devices, and the way to other pages."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from kivy.base import EventLoop

from dealerassist.storage.settings import Settings, SettingsStore
from dealerassist.ui.kit.notice import Notice
from dealerassist.ui.kit.page import Page, Sheet
from dealerassist.ui.stage import Stage
from dealerassist.ui.theme import DARK, LIGHT, theme

if TYPE_CHECKING:
    from dealerassist.session.rig import Rig
    from dealerassist.session.session import Reply, Session
    from dealerassist.table.entries import Entry
    from dealerassist.table.state import Table
    from dealerassist.voice.voice import Voice


class Context:
    def __init__(self, rig: Rig, voice: Voice, settings: SettingsStore) -> None:
        self.rig, self.voice, self.settings = rig, voice, settings
        self.stage = Stage()
        self.pages: list[Page] = []
        self._look: object = None
        self._restyle(settings.value)
        settings.watch(self._restyle)

    @property
    def session(self) -> Session:
        return self.rig.session

    @property
    def table(self) -> Table:
        return self.session.table

    @property
    def data(self) -> Path | None:
        return self.rig.data

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.stage.present(page)

    def back(self) -> None:
        self._leave(keep=len(self.pages) - 1)

    def home(self) -> None:
        """Go back to the table."""
        self._leave(keep=1)

    def show(self, sheet: Sheet) -> None:
        self.stage.show(sheet)

    def notify(self, text: str, *, problem: bool = False) -> None:
        self.stage.notify(Notice(text, problem=problem))

    def enter(self, entry: Entry) -> Reply:
        return self.tell(self.session.enter(entry))

    def tell(self, reply: Reply) -> Reply:
        """Speak and show what the session replied, whether to an entry, an undo or a correction."""
        self.voice.say(reply.said)
        self.refresh()
        return reply

    def refresh(self) -> None:
        self.page.refresh()
        if self.stage.sheet:
            self.stage.sheet.refresh()

    def tick(self) -> None:
        self.page.tick()
        if self.stage.sheet:
            self.stage.sheet.tick()

    def press(self, key: str) -> None:
        sheet = self.stage.sheet
        if sheet and key == "escape":
            sheet.close()
        elif not (sheet and sheet.press(key)) and not self.page.press(key) and key == "escape" and self.page.has_back:
            self.back()

    def resize(self, width: int, height: int) -> None:
        theme.fit(width, height)
        self._restyle(self.settings.value)

    def _leave(self, keep: int) -> None:
        leaving = self.pages[max(1, keep) :]
        if leaving:
            del self.pages[max(1, keep) :]
            for page in reversed(leaving):
                page.closed()
            self.stage.present(self.page)

    def _restyle(self, settings: Settings) -> None:
        theme.colours = LIGHT if settings.theme == "light" else DARK
        theme.four_colour, theme.left_handed = settings.four_colour, settings.left_handed
        look = (theme.colours, theme.four_colour, theme.left_handed, theme.scale)
        if look != self._look:
            self._look = look
            EventLoop.window.clearcolor = theme.colours.background
            if self.pages:
                self.stage.present(self.page)
