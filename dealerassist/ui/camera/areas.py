"""Placing the areas where hands are shown."""

from functools import partial

from kivy.uix.widget import Widget

from dealerassist.camera.advice import judge_area
from dealerassist.camera.calibration import Area
from dealerassist.camera.layouts import Layout, first_areas, layout_of
from dealerassist.camera.views import Common, Place
from dealerassist.poker.moves import SEATS
from dealerassist.ui.camera.base import SIDE_WIDTH, CameraTool
from dealerassist.ui.camera.preview import AreaEditor, name_of
from dealerassist.ui.context import Context
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.controls import Choice
from dealerassist.ui.kit.layout import Column, Grid, Row, Spacer
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import HEADING, SMALL, theme

LAYOUTS = {Layout.BOARD_ONLY: "None", Layout.SHARED: "Shared", Layout.EACH_SEAT: "Each seat"}
NOTES = {
    Layout.BOARD_ONLY: "Only the board is read. You enter the hands at showdown.",
    Layout.SHARED: "Lay each hand here in turn, as the voice calls its seat.",
    Layout.EACH_SEAT: "Tap a number to add or remove that seat's area.",
}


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
        side = Column(
            Choice(LAYOUTS, self._layout, self._lay_out),
            aside(NOTES[self._layout]),
            width=SIDE_WIDTH,
            fill=True,
        )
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
            if place is not Common.BOARD and (trouble := judge_area(self.draft, area))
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
