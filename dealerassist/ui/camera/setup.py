"""Setting up the camera: calibrating from five cards, and then placing the areas where hands are shown."""

import time
from concurrent.futures import Future
from functools import cached_property, partial

from kivy.uix.widget import Widget

from dealerassist.camera.calibration import Area, Calibration, Layout, first_areas, layout_of
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.survey import Survey, survey
from dealerassist.camera.views import CommonArea, Place
from dealerassist.poker.moves import SEATS
from dealerassist.ui.camera.base import SIDE_WIDTH, CameraTool, in_background
from dealerassist.ui.camera.preview import AreaEditor, Preview, name_of
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Choice, Column, Grid, Kind, Panel, Row, Spacer, Text, aside
from dealerassist.ui.kit.cards import CardRow
from dealerassist.ui.theme import HEADING, LABEL, SMALL, theme

PAUSE = 0.5
MOST_ADVICE = 3

LAYOUTS = {Layout.BOARD_ONLY: "None", Layout.SHARED: "Shared", Layout.EACH_SEAT: "Each seat"}
NOTES = {
    Layout.BOARD_ONLY: "Only the board is read. You enter the hands at showdown.",
    Layout.SHARED: "Lay each hand here in turn, as the voice calls its seat.",
    Layout.EACH_SEAT: "Tap a number to add or remove that seat's area.",
}


class BoardPage(CameraTool):
    """The picture is judged over and over, so that a remedy shows its effect."""

    title = "Set up the board"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._survey = Survey(None, ())
        self._working: Future[Survey] | None = None
        self._due = 0.0
        self._swapped = False

    def build_unlocked(self) -> Widget:
        self._preview, self._findings = Preview(), Panel(gap=6)
        self._swap = Button("Swap ends", self._swap_ends, note="If the flop goes at the other end")
        self._keep = Button("Use this", self._use, kind=Kind.PRIMARY)
        self._show_findings()
        side = Column(self._findings, Spacer(), self._swap, self._keep, width=SIDE_WIDTH, fill=True)
        ask = Text("Lay five cards face up in a row, where the board goes.", HEADING, lines=1)
        return Row(Column(ask, self._preview, fill=True), side, gap=20, fill=True)

    def update(self) -> None:
        self._preview.show(frame := self.camera.preview)
        if self._working and self._working.done():
            self._survey, self._working, self._due = self._working.result(), None, time.monotonic() + PAUSE
            self._show_findings()
        elif not self._working and frame is not None and time.monotonic() > self._due:
            self._working = in_background(lambda: survey(frame, self._recogniser))

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser()

    @property
    def _calibration(self) -> Calibration | None:
        found = self._survey.calibration
        return found.turned() if found and self._swapped else found

    def _show_findings(self) -> None:
        colours, calibration = theme.colours, self._calibration
        self._preview.outline(calibration, {CommonArea.BOARD: calibration.board} if calibration else {})
        self._swap.enabled = self._keep.enabled = calibration is not None
        self._findings.replace()
        if cards := self._survey.cards:
            self._findings.add(CardRow(cards[::-1] if self._swapped else cards, height=84), Spacer(height=6))
        for advice in self._survey.advice[:MOST_ADVICE]:
            trouble = Text(advice.trouble, LABEL, colour=colours.accent, width=SIDE_WIDTH - 40)
            self._findings.add(trouble, Text(advice.remedy, SMALL, width=SIDE_WIDTH - 40))
        if not self._survey.advice:
            words, colour = ("The picture is good.", colours.good) if calibration else ("Looking…", colours.muted)
            self._findings.add(Text(words, LABEL, colour=colour, lines=1))

    def _swap_ends(self) -> None:
        self._swapped = not self._swapped
        self._show_findings()

    def _use(self) -> None:
        calibration, former = self._calibration, self.camera.calibration
        if calibration and former:
            # The seats have not moved around the board, even if the camera has.
            calibration = calibration.with_areas(former.areas | {CommonArea.BOARD: calibration.board})
        if self.attempt(partial(self.camera.calibrate, calibration)):
            self.ui.back()
            self.ui.open(AreasPage(self.ui))


class AreasPage(CameraTool):
    title = "Showing areas"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        assert self.camera.calibration is not None
        self.draft = self.camera.calibration
        self._layout = layout_of(self.draft)

    def build_unlocked(self) -> Widget:
        self.editor = AreaEditor(self._move)
        self.editor.show(self.camera.preview)
        self._trouble = Text("", SMALL, colour=theme.colours.accent, lines=2)
        self._show_draft()
        layouts = Choice(LAYOUTS, self._layout, self._lay_out)
        side = Column(layouts, aside(NOTES[self._layout]), width=SIDE_WIDTH, fill=True)
        if self._layout is Layout.EACH_SEAT:
            seats = (Button(str(n), partial(self._toggle, n), selected=n in self.draft.seats) for n in SEATS)
            side.add(Grid(4, seats, gap=6))
        side.add(Spacer(), Button("Save", self._save, kind=Kind.PRIMARY))
        ask = Text("Drag each area into place. Its handle changes its size.", HEADING, lines=1)
        return Row(Column(ask, self.editor, self._trouble, fill=True), side, gap=20, fill=True)

    def update(self) -> None:
        self.editor.show(self.camera.preview)

    def _show_draft(self) -> None:
        self.editor.outline(self.draft, self.draft.areas)
        troubles = [
            f"{name_of(place)} {trouble}."
            for place, area in self.draft.areas.items()
            if place is not CommonArea.BOARD and (trouble := self.draft.trouble_with(area))
        ]
        self._trouble.text = " ".join(troubles[:3])

    def _move(self, place: Place, area: Area) -> None:
        self.draft = self.draft.with_areas(self.draft.areas | {place: area})
        self._show_draft()

    def _lay_out(self, layout: Layout) -> None:
        if layout is not self._layout:
            seats = sorted(self.ui.table.seats) or SEATS[:6]
            self._layout, self.draft = layout, self.draft.with_areas(first_areas(self.draft, layout, seats))
            self.rebuild()

    def _toggle(self, seat: int) -> None:
        areas = self.draft.areas
        if areas.pop(seat, None) is None:
            areas[seat] = first_areas(self.draft, Layout.EACH_SEAT, SEATS)[seat]
        self.draft = self.draft.with_areas(areas)
        self.rebuild()

    def _save(self) -> None:
        if any(area.overlaps(self.draft.board) for area in self.draft.showing_areas):
            self.ui.notify("Move the showing areas off the board, or a hand could be taken for it.", problem=True)
        elif self.attempt(partial(self.camera.calibrate, self.draft)):
            self.ui.back()
