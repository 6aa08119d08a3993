"""The panel under the dealer's hand: the ladder, the keypad, or something to read."""

from collections.abc import Callable
from functools import lru_cache

from kivy.uix.widget import Widget

from dealerassist.poker.money import Chips
from dealerassist.ui.kit.cards import ASPECT, draw_cards
from dealerassist.ui.kit.keypad import Keypad
from dealerassist.ui.kit.layout import Column, Grid, Panel, Row, handed
from dealerassist.ui.kit.lists import Scroll
from dealerassist.ui.kit.offers import OfferButton, Take
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized
from dealerassist.ui.kit.text import Text, small_heading
from dealerassist.ui.theme import LABEL, SMALL, TAG, TARGET, Style, Weight, faded, scaled, theme
from dealerassist.view.table.panel import CELLS, HandReading, Reminder
from dealerassist.view.table.screen import TableView

GAP = 8
_CARD_HEIGHT = 52


class Side(Column):
    """In its top row the `menus` give way to the keypad's reading, and those that are `always` there do not."""

    def __init__(self, take: Take, on_typed: Callable[[Chips | None], object], menus: Widget, *always: Widget) -> None:
        columns = 6 if theme.upright else 3
        super().__init__(gap=GAP, height=(CELLS // columns + 1) * (TARGET + GAP) - GAP)
        self._take, self._on_typed, self._menus, self._columns = take, on_typed, menus, columns
        self._top, self._always = Row(gap=GAP, height=TARGET), always
        self._cells = [OfferButton(take, style=Style(23, Weight.BOLD)) for _ in range(CELLS)]
        self._ladder = Grid(columns, self._cells, gap=GAP)
        self._to_read = lru_cache(1)(_to_read)
        self.keypad: Keypad | None = None

    def show(self, view: TableView, *, typing: bool, fractions: bool) -> None:
        if typing:
            self.keypad = self.keypad or Keypad(
                self._on_typed, fractions=fractions, hint="Amount", columns=self._columns
            )
            self._top.keep(*handed(*self._always, self.keypad.top_row))
            self.keep(self._top, self.keypad.keys)
            return
        self.keypad = None
        self._top.keep(*handed(*self._always, self._menus))
        if view.cells:
            for cell, offer in zip(self._cells, view.cells, strict=True):
                cell.show(offer)
            self.keep(self._top, self._ladder)
            return
        words = self._to_read(view.to_read)
        extras = [OfferButton(self._take, offer, style=LABEL._replace(size=20)) for offer in view.extras]
        if not extras:
            self.keep(self._top, words)
        elif theme.upright:
            pairs = (Column(*extras[first : first + 2], gap=GAP, width=124) for first in range(0, len(extras), 2))
            self.keep(self._top, Row(words, *pairs, gap=GAP, height=2 * TARGET + GAP))
        else:
            self.keep(self._top, Row(*extras, gap=GAP), words)


def _to_read(content: tuple[HandReading, ...] | Reminder) -> Widget:
    columns = 2 if theme.upright else 1
    if not isinstance(content, Reminder):
        return Scroll(Grid(columns, map(ReadingRow, content), gap=6))
    lines = (Column(small_heading(name), Text(text, SMALL), gap=0) for name, text in content.lines)
    return Panel(Scroll(Text(content.title, LABEL), Grid(columns, lines, gap=8), gap=8), padding=14, fill=True)


class ReadingRow(Drawn):
    def __init__(self, reading: HandReading) -> None:
        super().__init__(**sized(None, 89))
        self._reading = reading

    def draw(self, paint: Painter) -> None:
        colours, reading = theme.colours, self._reading
        paint.fill(self.box, colours.raised if reading.takes else colours.panel)
        edge = colours.accent if reading.takes else faded(colours.line, 0.6)
        paint.outline(self.box, edge, stroke=2 if reading.takes else 1)
        name, rest = self.box.inset(scaled(10), scaled(5)).split_top(scaled(25))
        paint.text(reading.name, name, Style(18, Weight.BOLD), colours.text, "left")
        cards, words = rest.split_left(min(scaled(5 * (_CARD_HEIGHT * ASPECT + 3)), rest.width - scaled(76)))
        draw_cards(paint, reading.cards, Box.around(*cards.centre, cards.width, scaled(_CARD_HEIGHT - 2)))
        seat, takes = words.split_top(words.height * (0.5 if reading.takes else 1))
        paint.text(f"Seat {reading.seat}", seat, Style(21, Weight.HEAVY), colours.text, "right")
        paint.text(reading.takes.upper(), takes, TAG._replace(size=12), colours.accent, "right", lines=2)
