"""The words above the felt, which the whole table reads, and those that take the place of the big buttons."""

import math
from collections.abc import Sequence

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from dealerassist.ui.kit import Grid, Scroll
from dealerassist.ui.kit.cards import draw_cards
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized, text_width
from dealerassist.ui.lettering import set_text
from dealerassist.ui.theme import DISPLAY, TAG, TITLE, Style, Weight, faded, scaled, theme
from dealerassist.view.table.reading import HandReading

FOOT_HEIGHT = 96
_SEAT, _HAND, _SENTENCE = Style(18, Weight.HEAVY), Style(16, Weight.BOLD), Style(17)
_BANNER_HEIGHT = 146
_HEADING = Style(15, Weight.BOLD)
_CAPTION = Style(24, Weight.BOLD)
_LONG_CAPTION = Style(18, Weight.BOLD)


class Banner(Drawn):
    """Who is on action, for how much, and what was just said."""

    figures = ObjectProperty(())
    caption = StringProperty()

    def __init__(self) -> None:
        super().__init__("figures", "caption", **sized(None, _BANNER_HEIGHT))

    def draw(self, paint: Painter) -> None:
        colours = theme.colours
        paint.fill(self.box, colours.panel, 16)
        paint.outline(self.box, faded(colours.line, 0.6), 16)
        inside = self.box.inset(scaled(20), 0)
        # Side pots take many words. With no prices to show, the headline makes room for them.
        is_long = len(self.figures) == 1 and text_width(self.caption, _LONG_CAPTION) > 1.9 * inside.width
        top, caption = inside.split_top(scaled(44 if is_long else 92))
        paint.picture(None, top._replace(height=max(1, scaled(1))), faded(colours.line, 0.7))
        if is_long:
            paint.text(self.figures[0].value, top, TITLE._replace(size=28), colours.accent, "left")
        else:
            self._draw_figures(paint, top.inset(-scaled(14), 0))
        if text_width(self.caption, _CAPTION) <= caption.width:
            paint.text(self.caption, caption, _CAPTION, colours.text, "left")
        else:
            paint.text(self.caption, caption, _LONG_CAPTION, colours.text, "left", lines=4 if is_long else 2)

    def _draw_figures(self, paint: Painter, box: Box) -> None:
        """Each figure keeps the same share of the row from one action to the next, unless it needs more."""
        colours = theme.colours
        share = box.width / max(1, len(self.figures))
        wanted = [
            min(box.width * 0.6, max(share * 0.8, text_width(figure.value, DISPLAY) + scaled(32)))
            for figure in self.figures
        ]
        if all(width <= share for width in wanted):
            wanted = [share] * len(wanted)
        for place, (figure, width) in enumerate(zip(self.figures, wanted, strict=True)):
            cell, box = box.split_left(box.width * width / sum(wanted[place:]))
            if place:
                divider = Box(cell.x, cell.y + scaled(14), max(1, scaled(1)), cell.height - scaled(28))
                paint.picture(None, divider, colours.line)
            heading, value = cell.inset(scaled(14), scaled(8)).split_top(scaled(20))
            paint.text(figure.heading.upper(), heading, _HEADING, colours.muted, "left")
            paint.text(figure.value, value, DISPLAY, colours.text if place else colours.accent, "left")


def reading(hands: Sequence[HandReading], reminders: Sequence[tuple[str, str]]) -> Widget:
    """The hands that were shown, or else a few reminders."""
    if not hands:
        return _Reminders(reminders)
    return Scroll(Grid(min(len(hands), 4 if theme.upright else 5), map(_Hand, hands), gap=6))


class _Hand(Drawn):
    def __init__(self, hand: HandReading) -> None:
        super().__init__(**sized(None, FOOT_HEIGHT))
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
        super().__init__(**sized(None, FOOT_HEIGHT))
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
