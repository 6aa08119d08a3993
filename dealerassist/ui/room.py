"""The page by which a table joins a room."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.camera.capture import NoPicture, scan
from dealerassist.camera.frames import Frame
from dealerassist.club.checks import MOST_TABLES
from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import Join, look_up
from dealerassist.ui.camera.base import in_background
from dealerassist.ui.camera.preview import Preview
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Field, Icon, Kind, Panel, Row, Stepper, Text, TextSheet, aside
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY, HEADING
from dealerassist.view.offers import Destination, Go

_STEPS = (
    "In a room, the desk gives this table its players, seats and blinds, and learns who is out.",
    "For the code, tap Link tablets at the desk, and choose Join a table.",
)


class JoinPage(Page):
    title = "Join a room"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._room = ui.room
        self._number = self._room.table.link.number if self._room.table else 1
        # Asking the desk or the camera takes seconds, so it is done on a thread.
        self._finding: Future[Join] | None = None
        self._stop = threading.Event()
        self._frame: Frame | None = None
        self._preview: Preview | None = None

    def build(self) -> Widget:
        if self._finding:
            self._preview = Preview()
            return Column(Text("Hold the desk's code up to the camera", HEADING, lines=1), self._preview, fill=True)
        self._preview = None
        number = Stepper("table", range(1, MOST_TABLES + 1), self._number, partial(setattr, self, "_number"))
        ways = [
            Button("Scan the code", partial(self._find, self._scan, is_scanning=True), icon=Icon.CAMERA),
            Button("Type the code", self._ask_for_code, icon=Icon.KEYPAD),
        ]
        words: list[Widget] = [*map(Text, _STEPS)]
        if table := self._room.table:
            ways.insert(0, Button("Change the number", partial(self._join, table.link.join), kind=Kind.PRIMARY))
            words = [Text(table.link.health.summary, HEADING), aside(table.link.health.remedy, BODY)]
        return Column(Panel(*words), Panel(Field("This table's number", number)), Row(*ways), gap=16)

    def tick(self) -> None:
        if self._preview:
            self._preview.show(self._frame)
        if (finding := self._finding) and finding.done():
            self._finding = self._frame = None
            self.rebuild()
            with self.ui.refusals_shown():
                self._join(finding.result())

    def closed(self) -> None:
        self._stop.set()

    def _ask_for_code(self) -> None:
        self.ui.show(TextSheet("The desk's code", lambda typed: self._find(partial(look_up, typed))))

    def _find(self, find: Callable[[], Join], *, is_scanning: bool = False) -> None:
        self._finding = in_background(find)
        if is_scanning:
            self.rebuild()

    def _scan(self) -> Join:
        source = self.ui.devices.camera.showdown_source()
        if source is None:
            raise Refusal("There is no camera. Type the code instead.")
        try:
            return Join.parse(scan(source, self._stop, partial(setattr, self, "_frame")))
        except NoPicture as fault:
            raise Refusal(f"{fault.health.summary} Type the code instead.") from None

    def _join(self, join: Join) -> None:
        with self.ui.refusals_shown():
            self.ui.evening.take_part(self._room.join(join, self._number))
            self.ui.notify(f"This is now table {self._number}.")
            self.ui.go(Go(Destination.FIRST_PAGE))
