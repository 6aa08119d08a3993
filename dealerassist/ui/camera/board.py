"""Calibrating from five cards. The picture is judged over and over, so that a remedy shows its effect."""

import time
from concurrent.futures import Future
from functools import cached_property, partial

from kivy.uix.widget import Widget

from dealerassist.camera.calibration import Calibration
from dealerassist.camera.frames import Frame
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.survey import Survey, survey
from dealerassist.camera.views import Common
from dealerassist.ui.camera.areas import AreasPage
from dealerassist.ui.camera.base import SIDE_WIDTH, CameraTool, in_background
from dealerassist.ui.camera.preview import Preview
from dealerassist.ui.context import Context
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.cards import CardRow
from dealerassist.ui.kit.layout import Column, Panel, Row, Spacer
from dealerassist.ui.kit.text import Text
from dealerassist.ui.theme import HEADING, LABEL, SMALL, theme

PAUSE = 0.5
MOST_ADVICE = 3


class BoardPage(CameraTool):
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
            self._working = in_background(partial(self._examine, frame))

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser()

    def _examine(self, frame: Frame) -> Survey:
        return survey(frame, self._recogniser)

    @property
    def _calibration(self) -> Calibration | None:
        found = self._survey.calibration
        return found.turned() if found and self._swapped else found

    def _show_findings(self) -> None:
        colours, calibration = theme.colours, self._calibration
        self._preview.outline(calibration, {Common.BOARD: calibration.board} if calibration else {})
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
            calibration = calibration.with_areas(former.areas | {Common.BOARD: calibration.board})
        if self.attempt(partial(self.camera.calibrate, calibration)):
            self.ui.back()
            self.ui.open(AreasPage(self.ui))
