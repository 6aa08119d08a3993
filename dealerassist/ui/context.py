"""What every page is given: the evening, and the way to other pages."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from kivy.base import EventLoop
from kivy.clock import Clock
from msgspec.structs import replace

from dealerassist.club.books import Books
from dealerassist.club.commands import InEvening
from dealerassist.club.entries import SetFinished
from dealerassist.club.timekeeper import Timekeeper
from dealerassist.evening.desks import STALE_SECONDS
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import Reply
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.journal import Journal
from dealerassist.storage.settings import Settings, SetUpDraft
from dealerassist.table.entries import Command
from dealerassist.table.state import Table
from dealerassist.ui.kit import Button
from dealerassist.ui.kit.page import BarePage, Notice, Sheet
from dealerassist.ui.stage import Stage
from dealerassist.ui.theme import DARK, LIGHT, theme
from dealerassist.view.offers import Destination, Go, Scene, SetUp
from dealerassist.view.plan.editing import LAST_TIME
from dealerassist.voice.voice import Voice

# The way to each destination, given what it needs to know. With these, no page need import one that leads to it.
Routes = Mapping[Destination, Callable[..., object]]


class Context:
    def __init__(self, evening: Evening, routes: Routes) -> None:
        self.evening, self.routes = evening, routes
        self.devices, self.settings, self.room = evening.devices, evening.settings, evening.room
        self.data = evening.data
        self.stage = Stage()
        self.pages: list[BarePage] = []
        # The last step, if it was refused and the dealer has not moved on.
        self.refusal: Reply | None = None
        # The id of the earlier evening that the open pages are putting right.
        self.mending: int | None = None
        self._look: object = None
        self._set_up: tuple[SetUpDraft | None, SetUp] = None, SetUp()
        self._follow(self.settings.value)
        self.settings.watch(self._follow)
        self._listen = evening.wake = Clock.create_trigger(self._hear_devices)

    @property
    def voice(self) -> Voice:
        return self.devices.voice

    @property
    def journal(self) -> Journal:
        """Only to be read."""
        return self.evening.journal

    @property
    def keeper(self) -> Timekeeper:
        """Only to be read: why the clock is stopped, and for how long it was."""
        return self.evening.desk.keeper

    @property
    def books(self) -> Books:
        return self.evening.desk.books

    @property
    def table(self) -> Table:
        return self.evening.table

    @property
    def caption(self) -> str:
        return self.evening.narrator.caption

    @property
    def scene(self) -> Scene:
        return replace(self.state, prompts=self.evening.prompts())

    @property
    def state(self) -> Scene:
        """Without the questions, it is cheap enough for every tick."""
        if (kept := self.settings.value.draft) != self._set_up[0]:
            name = kept.plan.preset if kept and not kept.is_last else LAST_TIME
            self._set_up = kept, SetUp(name, {name: kept.plan}, kept.button) if kept else SetUp()
        state = self.evening.state_of(self.mending) if self.mending else self.evening.state
        return replace(state, set_up=self._set_up[1])

    @property
    def idle_seconds(self) -> float | None:
        """Since the last command, or None if there was none or it finished the evening."""
        last = self.evening.last_command
        return None if last is None or SetFinished(True) in last.entries else self.evening.desk.time - last.at

    @property
    def is_under_way(self) -> bool:
        return bool(self.table.seats) and (idle := self.idle_seconds) is not None and idle < STALE_SECONDS

    @property
    def page(self) -> BarePage:
        return self.pages[-1]

    def open(self, page: BarePage) -> None:
        self.pages.append(page)
        self.stage.present(page)

    def go(self, go: Go) -> None:
        self.routes[go.to](self, *go.given)

    def back(self) -> None:
        if len(self.pages) > 1:
            self.start_over(*self.pages[:-1])

    def home(self) -> None:
        """Go back to the table."""
        if len(self.pages) > 1:
            self.start_over(self.pages[0])

    def start_over(self, *pages: BarePage) -> None:
        """Leave every page but these. The first is the one that `home` goes to."""
        leaving, self.pages = [each for each in self.pages if each not in pages], list(pages)
        for page in reversed(leaving):
            page.closed()
        self.stage.present(self.page)

    def show(self, sheet: Sheet) -> None:
        self.stage.show(sheet)

    def notify(self, text: str, *, problem: bool = False) -> None:
        self.stage.notify(Notice(text, problem=problem))

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.notify(str(refusal), problem=True)

    def do(self, command: Command, *, in_silence: bool = False) -> Reply:
        reply = self.evening.do(InEvening(self.mending, command) if self.mending else command)
        return self.tell(replace(reply, speech=()) if in_silence else reply)

    def keep_set_up(self, set_up: SetUp) -> None:
        """The plan that is chosen outlasts a restart."""
        name = set_up.chosen or LAST_TIME
        self._set_up = SetUpDraft(set_up.edited[name], name == LAST_TIME, set_up.button), set_up
        self.settings.change(draft=self._set_up[0])
        self.refresh()

    def tell(self, reply: Reply) -> Reply:
        """Speak and show what the evening replied, whether to an entry, an undo or a correction."""
        self.stage.close_answerable_notice()
        self.refusal = reply if reply.error and self.page.is_table and not self.stage.sheet else None
        if reply.error and not self.refusal:
            remedies = (Button(each.label, partial(self.do, each.entry)) for each in reply.remedies)
            self.stage.notify(Notice(reply.error, *remedies, problem=True))
        self.evening.tell(reply)
        self.refresh()
        return reply

    def refresh(self) -> None:
        self.page.refresh()
        self.page.update_frame()
        if self.stage.sheet:
            self.stage.sheet.refresh()

    def tick(self) -> None:
        if self.evening.tick():
            self.refresh()
        if warnings := self.evening.new_warnings():
            self.notify(" ".join(warnings), problem=True)
        self.page.tick()
        if self.stage.sheet:
            self.stage.sheet.tick()

    def press(self, key: str) -> None:
        """An open sheet has all the keys. A number pad has no Escape, so there a spare Backspace closes it."""
        if sheet := self.stage.sheet:
            if key == "escape" or (not sheet.press(key) and key == "backspace"):
                sheet.close()
        elif not self.page.press(key) and key == "escape" and self.page.has_back:
            self.back()

    def resize(self, width: int, height: int) -> None:
        theme.fit(width, height)
        self._follow(self.settings.value)

    def close(self) -> None:
        self._listen.cancel()
        self.evening.wake = lambda: None
        for page in reversed(self.pages):
            page.closed()

    def _hear_devices(self, _elapsed: float) -> None:
        if self.evening.tell():
            # Its remedies were for a position that has gone.
            self.refusal = None
            self.refresh()

    def _follow(self, settings: Settings) -> None:
        theme.colours = LIGHT if settings.theme == "light" else DARK
        theme.four_colour, theme.left_handed = settings.four_colour, settings.left_handed
        look = (theme.colours, theme.four_colour, theme.left_handed, theme.scale, theme.upright)
        if look != self._look:
            self._look = look
            EventLoop.window.clearcolor = theme.colours.background
            if self.pages:
                self.stage.present(self.page)
