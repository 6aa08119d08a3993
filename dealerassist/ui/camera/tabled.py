"""The boards and hands that a picture showed, best first, with every card a button."""

from collections.abc import Callable, Collection
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.camera.showdown.follower import GroupResult, PictureQuestion, results, showdown_of
from dealerassist.camera.showdown.tabled import Position, Slot, Tabled
from dealerassist.poker.cards import Card
from dealerassist.table.state import Table
from dealerassist.ui.kit import Column, Grid, Panel, Row, Scroll, Spacer, Text, aside
from dealerassist.ui.kit.button import Action, Tappable
from dealerassist.ui.kit.cards import ASPECT, draw_card
from dealerassist.ui.kit.paint import Box, Painter, sized
from dealerassist.ui.theme import HEADING, LABEL, TARGET, scaled, theme

_MOST_AT_FULL_SIZE = 5
_MOST_IN_ONE_COLUMN = 3


class SlotCard(Tappable):
    def __init__(self, slot: Slot, on_tap: Action, width: float, *, dim: bool, marked: bool) -> None:
        name = f"Correct {slot.card.label}" if slot.card else "Pick the missing card"
        super().__init__(name, on_tap, pos_hint={"center_y": 0.5}, **sized(width, width / ASPECT))
        self._slot, self._dim, self._marked = slot, dim, marked

    def draw(self, paint: Painter) -> None:
        draw_card(paint, self._slot.card, self.box.inset(scaled(3)), dim=self._dim, marked=self._marked)
        if self._slot.in_doubt:
            badge = Box.around(self.box.right - scaled(22), self.box.top - scaled(22), scaled(34), scaled(34))
            paint.fill(badge, theme.colours.gold, 17)
            paint.text("?", badge, LABEL, theme.colours.on_gold)


class TabledCards(Scroll):
    def __init__(
        self, picture: Tabled, table: Table, question: PictureQuestion, pick: Callable[[Position], object]
    ) -> None:
        self._picture, self._question, self._pick = picture, question, pick
        boards, hands = results(picture, table, showdown_of(table))
        columns = 2 if len(hands) > _MOST_IN_ONE_COLUMN and len(picture.hands[0]) <= 2 else 1
        panels = [self._panel(each) for each in hands]
        super().__init__(*map(self._panel, boards), Grid(columns, [*panels, *[Spacer()] * (len(panels) % columns)]))

    def _panel(self, result: GroupResult) -> Widget:
        colour = theme.colours.accent if result.wins else theme.colours.text
        lines = map(aside, result.lines) if result.lines[1:] else map(Text, result.lines)
        words = Column(Text(result.title, HEADING, colour=colour), *lines, gap=2)
        words.pos_hint = {"center_y": 0.5}
        return Panel(Row(*self._cards(result.group, result.playing), Spacer(width=6), words, gap=4), padding=10)

    def _cards(self, row: int, playing: Collection[Card]) -> list[Widget]:
        slots = self._picture.groups[row]
        width = TARGET if len(slots) <= _MOST_AT_FULL_SIZE else 0.8 * TARGET
        # A further run lies under the cards that it replaces.
        indent = len(self._picture.boards[0]) - len(slots) if row < len(self._picture.boards) else 0
        return [Spacer(width=width) for _ in range(indent)] + [
            SlotCard(
                slot,
                partial(self._pick, (row, place)),
                width,
                dim=bool(playing) and slot.card not in playing,
                marked=slot.card in playing or (row, place) == self._question.position,
            )
            for place, slot in enumerate(slots)
        ]
