"""The panel under the dealer's hand, the strip of recent actions, and the bar that holds a question beside that."""

import re
from collections.abc import Sequence

from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from dealerassist.poker.money import Chips, figures
from dealerassist.table.prompts import Topic
from dealerassist.ui.kit import Action, Button, Column, Icon, Kind, Row, handed
from dealerassist.ui.kit.keypad import Keypad
from dealerassist.ui.kit.offers import OfferButton, Take
from dealerassist.ui.kit.paint import Box, Drawn, Painter
from dealerassist.ui.theme import SMALL_LABEL, TAG, TARGET, Colour, Style, Weight, mixed, scaled, theme
from dealerassist.view.offers import Offer
from dealerassist.view.question import Question
from dealerassist.view.table.panel import MOST_ABREAST, ROWS, Rows
from dealerassist.view.table.screen import TableView
from dealerassist.view.table.taps import Taps

GAP = 8
_ENTRY_WIDTH = 165
_ANSWER_WIDTH, _NARROW_ANSWER = 138, 108
_AFTER_A_SUIT = re.compile("(?<=[♠♥♦♣]) ")
_ENTRY, _NAME = Style(17), Style(16, Weight.BOLD)
_LARGE = Style(27, Weight.HEAVY)


class _Cell(OfferButton):
    def show(self, offer: Offer) -> None:
        super().show(offer)
        self.icon = Icon.PERSON if offer.id == "seat-menu" else None
        self._style = _LARGE if offer.kind is Kind.PRIMARY or offer.id.startswith("amount") else SMALL_LABEL


class Side(Column):
    """The offers of the moment, or the keypad. Upright, the first row lies beside what is `always` there."""

    def __init__(self, take: Take, always: Widget) -> None:
        super().__init__(gap=GAP)
        self._take, self._always = take, always
        self._rows = [Row(gap=GAP, height=TARGET) for _ in range(ROWS)]
        self._cells = [[_Cell(take) for _ in range(MOST_ABREAST)] for _ in self._rows]
        self._top, self._rest = Row(gap=GAP, height=TARGET), self._rows[1:]
        if theme.upright:
            self._rest = [Row(*self._rows[first : first + 2], gap=GAP) for first in range(1, ROWS, 2)]
        self.keypad: Keypad | None = None

    def show(self, rows: Rows, taps: Taps, *, fractions: bool) -> None:
        self._taps = taps
        if not taps.typing:
            self.keypad = None
            for row, cells, offers in zip(self._rows, self._cells, rows, strict=True):
                for cell, offer in zip(cells, offers, strict=False):
                    cell.show(offer)
                # Deal stays in the corner under the dealer's hand.
                is_pair = row is self._rows[-1] and len(offers) == 2
                row.keep(*(handed(*cells[:2]) if is_pair else cells[: len(offers)]))
        elif self.keypad is None:
            self.keypad = Keypad(self._typed, fractions=fractions, columns=6 if theme.upright else 3)
            self.keypad.show(figures(taps.amount).replace(",", "") if taps.amount else "")
        first, *rest = (self.keypad.top_row, self.keypad.keys) if self.keypad else (self._rows[0], *self._rest)
        if theme.upright:
            self._top.keep(*handed(self._always, first))
        self.keep(*([self._top] if theme.upright else [self._always, first]), *rest)

    def _typed(self, amount: Chips | None) -> None:
        # Erasing all of it goes back to the ladder.
        self._take(self._taps.with_amount(amount, typing=amount is not None))


class Strip(OfferButton):
    """Earlier, and beside its name as many recent entries as there is room for. The newest is on the right."""

    recent = ObjectProperty(())

    def __init__(self, take: Take) -> None:
        super().__init__(take)
        self.size_hint_min_x = scaled(TARGET)
        self.bind(recent=self.redraw)

    def follow(self, view: TableView) -> None:
        self.show(view.offers["earlier"])
        self.recent = view.recent

    def draw(self, paint: Painter) -> None:
        ink, count = self.draw_face(paint), int((self.width - scaled(TARGET)) // scaled(_ENTRY_WIDTH))
        name, room = self.box.split_left(scaled(TARGET) if count > 0 else self.width)
        paint.symbol(Icon.CLOCK, name.moved(0, scaled(13)).centre, 28, ink)
        paint.text(self.label, name.moved(0, -scaled(20)), _NAME, ink)
        shown: Sequence[Offer] = self.recent[-count:] if count > 0 else ()
        for place, entry in enumerate(shown):
            cell, room = room.split_left(room.width / (count - place))
            self._draw_entry(paint, entry, cell, is_newest=place == len(shown) - 1)

    def _draw_entry(self, paint: Painter, entry: Offer, cell: Box, *, is_newest: bool) -> None:
        colours, words = theme.colours, cell.inset(scaled(10), scaled(6))
        paint.picture(None, cell.inset(0, scaled(18))._replace(width=max(1, scaled(1))), colours.line)
        if entry.note:
            words, mark = words.split_top(words.height - scaled(20))
            ink = colours.bad if entry.kind is Kind.DANGER else colours.accent
            paint.text(entry.note.upper(), mark, TAG._replace(size=12), ink)
        text, ink = _AFTER_A_SUIT.sub("\N{NO-BREAK SPACE}", entry.label), colours.text if is_newest else colours.muted
        paint.text(text, words, _ENTRY, ink, lines=2 if entry.note else 3)


class QuestionBar(Row):
    def __init__(self, question: Question, take: Take, put_off: Action) -> None:
        text, width = question.prompt.text, _NARROW_ANSWER if theme.upright else _ANSWER_WIDTH
        answers = [OfferButton(take, offer, style=SMALL_LABEL, width=width) for offer in question.answers]
        # An amount that is right needs no entry, so saying so only puts the question away.
        is_amount = question.prompt.topic == Topic.ODD_AMOUNT
        label, icon = ("It is right", Icon.TICK) if is_amount else ("Not now", Icon.CLOSE)
        dismiss = Button(label, put_off, icon=icon, icon_only=icon is Icon.CLOSE, kind=Kind.QUIET, width=TARGET)
        words = _Asked(text, theme.colours.bad if question.is_refusal else theme.colours.accent)
        super().__init__(words, *answers, dismiss, gap=6, height=TARGET)
        # It takes what it needs from the strip beside it.
        self.size_hint_x = 1000
        self.size_hint_max_x = scaled(480 + (width + 6) * len(answers) + 2 * max(0, len(text) - 80))


class _Asked(Drawn):
    def __init__(self, text: str, edge: Colour) -> None:
        super().__init__()
        self._text, self._edge = text, edge

    def draw(self, paint: Painter) -> None:
        paint.fill(self.box, mixed(theme.colours.panel, self._edge, 0.16))
        paint.outline(self.box, self._edge, stroke=2)
        words = self.box.inset(scaled(14), 0)
        paint.text(self._text, words, Style(19, Weight.BOLD), theme.colours.text, "left", lines=3)
