"""The camera's own page, with its picture and the way to everything else, and choosing a camera by its picture."""

from functools import partial

from kivy.uix.widget import Widget

from dealerassist.camera.camera import Candidate
from dealerassist.camera.running import MOVED
from dealerassist.ui.camera.base import SIDE_WIDTH, CameraTool, in_background
from dealerassist.ui.camera.deck import DeckPage
from dealerassist.ui.camera.preview import Preview, fitted, picture_of
from dealerassist.ui.camera.setup import AreasPage, BoardPage
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Action, Button, DeviceLight, Kind, Tappable, Text, TextSheet, aside
from dealerassist.ui.kit.layout import Column, Grid, Panel, Row, Spacer
from dealerassist.ui.kit.paint import Painter, sized
from dealerassist.ui.theme import BLACK, BODY, LABEL, WHITE, faded, scaled, theme

PROMISE = "During betting only the board is read. No picture is ever stored."
NOT_SET_UP = "Not set up: it enters only cards that lie in a row, and reads hands when you tap Read the cards."

COLUMNS = 3


class CameraPage(CameraTool):
    title = "Camera"

    def build_unlocked(self) -> Widget:
        health, has_picture, calibration = self.camera.health, self.camera.preview is not None, self.camera.calibration
        self._preview = Preview()
        self._preview.outline(calibration, calibration.areas if calibration else {})
        self._preview.show(self.camera.preview)

        def opens(label: str, page: type[CameraTool], *, enabled: bool = True, first: bool = False) -> Button:
            kind = Kind.PRIMARY if first else Kind.PLAIN
            return Button(label, lambda: self.ui.open(page(self.ui)), kind=kind, enabled=enabled)

        moved = health == MOVED
        side = Column(
            opens("Choose the camera", ChoosePage, first=not has_picture),
            opens("Set up the board", BoardPage, enabled=has_picture, first=moved or not calibration),
            opens("Showing areas", AreasPage, enabled=has_picture and calibration is not None and not moved),
            opens("Check tonight's deck", DeckPage, enabled=has_picture),
            width=SIDE_WIDTH,
            fill=True,
        )
        if moved:
            accept = partial(self.attempt, self.camera.accept_view)
            side.add(Button("It has not moved", accept, note="The outlines are still in place"))
        note = NOT_SET_UP if has_picture and not calibration else PROMISE
        side.add(Spacer(), Panel(aside(note)))
        return Row(Column(self._preview, DeviceLight("Camera", health), fill=True), side, gap=20, fill=True)

    def depends_on(self) -> object:
        return self.camera.locked, self.camera.health, self.camera.preview is None

    def update(self) -> None:
        self._preview.show(self.camera.preview)


class Thumbnail(Tappable):
    def __init__(self, candidate: Candidate, on_tap: Action, *, in_use: bool) -> None:
        super().__init__(candidate.name, on_tap, **sized(None, 290))
        self._bitmap = None if candidate.picture is None else picture_of(candidate.picture, 480)
        self._in_use = in_use

    def draw(self, paint: Painter) -> None:
        colours = theme.colours
        paint.fill(self.box, colours.raised if self.pressed else colours.panel)
        paint.outline(self.box, colours.accent if self._in_use else colours.line, stroke=2)
        picture, name = self.box.inset(scaled(10)).split_top(scaled(216))
        paint.fill(picture, BLACK, 6)
        if self._bitmap:
            paint.picture(self._bitmap, fitted(self._bitmap, picture))
        else:
            paint.text("No picture", picture, BODY, faded(WHITE, 0.7))
        paint.text(f"{self.label} (in use)" if self._in_use else self.label, name, LABEL, colours.text)


class ChoosePage(CameraTool):
    title = "Choose the camera"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._search = in_background(self.camera.candidates)

    def depends_on(self) -> object:
        return self.camera.locked, self._search.done()

    def build_unlocked(self) -> Widget:
        if not (is_done := self._search.done()):
            cameras: Widget = Panel(Text("Looking for cameras…"))
        elif found := self._search.result():
            chosen = self.camera.source
            tiles = [Thumbnail(it, partial(self._choose, it.source), in_use=it.source == chosen) for it in found]
            cameras = Grid(COLUMNS, [*tiles, *(Spacer() for _ in range(COLUMNS - len(tiles)))])
        else:
            cameras = Panel(Text("No camera was found. Plug one in and look again, or use a phone."))
        others = Row(
            Button("Look again", self._look_again, enabled=is_done),
            Button("Use a phone", self._ask_address, note="With a streaming app"),
            Button("No camera", partial(self._choose, None)),
        )
        return Column(cameras, others, gap=20)

    def _look_again(self) -> None:
        self._search = in_background(self.camera.candidates)
        self.rebuild()

    def _ask_address(self) -> None:
        self.ui.show(TextSheet("The address that the phone shows", self._choose_stream, text="http://"))

    def _choose_stream(self, address: str) -> None:
        self._choose(address if "://" in address else f"http://{address.strip()}")

    def _choose(self, source: str | None) -> None:
        if self.attempt(partial(self.camera.choose, source)):
            self.ui.back()
