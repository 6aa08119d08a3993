"""What there is to read, in the place of the big buttons: the hands that were shown, or a few reminders."""

import math
from collections.abc import Sequence

from kivy.uix.widget import Widget

from dealerassist.ui.kit import Drawn, Grid, Painter, Scroll
from dealerassist.ui.kit.cards import draw_cards
from dealerassist.ui.kit.paint import sized, text_width
from dealerassist.ui.lettering import set_text
from dealerassist.ui.theme import TAG, Style, Weight, faded, scaled, theme
from dealerassist.view.table.reading import HandReading

HEIGHT = 96
_SEAT, _HAND, _SENTENCE = Style(18, Weight.HEAVY), Style(16, Weight.BOLD), Style(17)


def reading(hands: Sequence[HandReading], reminders: Sequence[tuple[str, str]]) -> Widget:
    if not hands:
        return _Reminders(reminders)
    return Scroll(Grid(min(len(hands), 4 if theme.upright else 5), map(_Hand, hands), gap=6))


class _Hand(Drawn):
    def __init__(self, hand: HandReading) -> None:
        super().__init__(**sized(None, HEIGHT))
        self._hand = hand

    def draw(self, paint: Painter) -> None:
        colours, hand = theme.colours, self._hand
        paint.fill(self.box, colours.raised if hand.takes else colours.panel)
        edge = colours.accent if hand.takes else faded(colours.line, 0.6)
        paint.outline(self.box, edge, stroke=2 if hand.takes else 1)
        top, rest = self.box.inset(scaled(9), scaled(4)).split_top(scaled(22))
        cards, name = rest.split_top(scaled(44))
        seat, takes = top.split_left(text_width(f"Seat {hand.seat}", _SEAT) + scaled(6))
        paint.text(f"Seat {hand.seat}", seat, _SEAT, colours.text, "left")
        paint.text(hand.takes.upper(), takes, TAG, colours.accent, "right")
        draw_cards(paint, hand.cards, cards)
        paint.text(hand.name, name, _HAND, colours.text)


class _Reminders(Drawn):
    """Side by side, each as wide as its words need. Many short ones go in two rows."""

    def __init__(self, lines: Sequence[tuple[str, str]]) -> None:
        super().__init__(**sized(None, HEIGHT))
        self._lines = lines

    def draw(self, paint: Painter) -> None:
        colours, count = theme.colours, len(self._lines)
        paint.fill(self.box, faded(colours.panel, 0.7))
        rows, inside = 1 + (count > 4), self.box.inset(scaled(8), scaled(5))
        across = math.ceil(count / rows)
        for row in range(rows):
            room, inside = inside.split_top(inside.height / (rows - row))
            lines = self._lines[row * across : (row + 1) * across]
            wanted = [max(len(text), 3 * len(heading)) + 10 if rows == 1 else 1 for heading, text in lines]
            width = room.width / (sum(wanted) if rows == 1 else across)
            for (heading, text), share in zip(lines, wanted, strict=True):
                cell, room = room.split_left(width * share)
                name, words = cell.inset(scaled(8), 0).split_top(scaled(21))
                paint.text(heading.upper(), name, TAG, colours.accent, "left")
                most = 3 if rows == 1 else 1
                height = set_text(text, scaled(_SENTENCE.size), _SENTENCE.weight, round(words.width), most).height
                paint.text(text, words.split_top(height)[0], _SENTENCE, colours.text, "left", most)
