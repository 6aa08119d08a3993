"""Checking that the camera can read every card of tonight's deck, under tonight's light."""

from kivy.uix.widget import Widget

from dealerassist.camera.camera import DeckCheck
from dealerassist.camera.running import SPREAD_AREA
from dealerassist.camera.views import CommonArea
from dealerassist.poker.cards import DECK, labels
from dealerassist.ui.camera.base import CameraTool
from dealerassist.ui.camera.preview import Preview
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Icon, Panel, Row, Spacer, Text
from dealerassist.ui.kit.cards import draw_card
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized
from dealerassist.ui.theme import HEADING, faded, scaled, theme

RANKS, SUITS = 13, 4
MOST_NAMED = 13
CHART_WIDTH = 650
HOW = "Spread the deck around the board, with each corner showing. A suit at a time will do."


class DeckChart(Drawn):
    """Each card, until it is read and a tick takes its place."""

    def __init__(self, check: DeckCheck) -> None:
        super().__init__(**sized(CHART_WIDTH, 268))
        self._check = check

    def draw(self, paint: Painter) -> None:
        width, height = self.width / RANKS, self.height / SUITS
        for number, card in enumerate(DECK):
            row, column = divmod(number, RANKS)
            cell = Box(self.x + column * width, self.top - (row + 1) * height, width, height).inset(scaled(3))
            if card in self._check.read:
                paint.fill(cell, faded(theme.colours.good, 0.14), 5)
                paint.symbol(Icon.TICK, cell.centre, 22, theme.colours.good)
            else:
                draw_card(paint, card, cell)


class DeckPage(CameraTool):
    title = "Check tonight's deck"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._check = DeckCheck()

    def build_unlocked(self) -> Widget:
        self._preview, self._chart = Preview(), DeckChart(self._check)
        self._preview.outline(self.camera.calibration, {CommonArea.BOARD: SPREAD_AREA}, named=False)
        self._tally, self._detail = Text("", HEADING, lines=1), Text("")
        self._show_tally()
        findings = Panel(self._tally, self._chart, self._detail)
        side = Column(findings, Spacer(), Button("Start again", self._start_again), width=CHART_WIDTH + 40, fill=True)
        return Column(Text(HOW, HEADING), Row(self._preview, side, gap=20, fill=True), fill=True)

    def update(self) -> None:
        self._preview.show(self.camera.preview)
        if self._check.note(self.camera.spread_cards()):
            self._show_tally()

    def _show_tally(self) -> None:
        check, unread = self._check, self._check.unread
        self._chart.redraw()
        self._tally.text = f"{len(check.read)} of {len(DECK)} read" if unread else "Every card can be read"
        lines = []
        if 0 < len(unread) <= MOST_NAMED:
            lines.append(f"Not read: {labels(unread)}. Move them clear. Any that stay unread will need a tap in play.")
        if check.doubled:
            doubled = labels(sorted(check.doubled)[:MOST_NAMED])
            lines.append(f"Seen twice: {doubled}. Look for a card from another deck, or one that is misread.")
        self._detail.text = " ".join(lines)

    def _start_again(self) -> None:
        self._check = DeckCheck()
        self.rebuild()
