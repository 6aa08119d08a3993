"""One seat on the felt: its plate, and the chips and cards in front of it."""

from collections.abc import Callable, Sequence

from kivy.properties import ObjectProperty

from dealerassist.poker.cards import Card
from dealerassist.ui.kit import Tappable
from dealerassist.ui.kit.cards import draw_card, draw_cards
from dealerassist.ui.kit.chips import draw_chips
from dealerassist.ui.kit.paint import Box, Drawn, Painter, text_width
from dealerassist.ui.table.geometry import PLATE
from dealerassist.ui.theme import BLACK, DARK, TAG, WHITE, Colour, Style, Weight, faded, mixed, scaled
from dealerassist.view.table.felt import Marker, SeatState, SeatView

_NUMBER = Style(27, Weight.HEAVY)
_NAME = Style(19, Weight.BOLD)
_TWO_LINES = Style(17, Weight.BOLD)
_STACK = Style(16)
_BET = Style(20, Weight.HEAVY)
_MARKER = Style(13, Weight.HEAVY)
_PUCKS = {Marker.BUTTON: (DARK.paper, BLACK), Marker.SMALL_BLIND: (DARK.blue, WHITE)}


class SeatPlate(Tappable):
    """Plates are dark in either theme, as they lie on the rail. The target is taller than the plate."""

    view = ObjectProperty()

    def __init__(self, view: SeatView, on_tap: Callable[[str], object]) -> None:
        super().__init__(f"Seat {view.seat}", lambda: on_tap(self.id), "view", size_hint=(None, None))
        self.view, self.id = view, f"seat-{view.seat}"

    def draw(self, paint: Painter) -> None:
        view: SeatView = self.view
        plate = Box.around(*self.box.centre, self.width, scaled(PLATE[1]))
        self._draw_hidden_cards(paint, plate)
        ink = self._draw_plate(paint, plate)
        if view.name or view.stack or view.state is SeatState.EMPTY:
            self._draw_details(paint, plate, ink)
        else:
            paint.text(f"Seat {view.seat}", plate.moved(0, scaled(2)), _NUMBER, ink)
        self._draw_markers(paint, plate)
        self._draw_tag(paint, plate)

    def _draw_details(self, paint: Painter, plate: Box, ink: Colour) -> None:
        view: SeatView = self.view
        number, words = plate.inset(scaled(6)).split_left(plate.width / 4)
        paint.text(str(view.seat), number, _NUMBER, ink)
        rule = Box(number.right + scaled(1), number.y + scaled(9), max(1, scaled(1)), number.height - scaled(18))
        paint.picture(None, rule, faded(ink, 0.22))
        words = words.split_left(scaled(7))[1].moved(0, scaled(2))
        name = view.name
        if name and view.stack:
            above, below = words.inset(0, scaled(5)).moved(0, -scaled(2)).split_top(scaled(22))
            paint.text(name, above, _NAME, ink)
            paint.text(view.stack, below, _STACK, faded(ink, 0.8))
        else:
            is_long = " " in name and text_width(name, _NAME) > words.width
            paint.text(name or view.stack or "Empty", words, _TWO_LINES if is_long else _NAME, ink, lines=1 + is_long)

    def _draw_plate(self, paint: Painter, plate: Box) -> Colour:
        state = self.view.state
        face, edge, ink = {
            SeatState.ON_ACTION: (DARK.gold, mixed(DARK.gold, WHITE, 0.6), DARK.on_gold),
            SeatState.WINNER: (DARK.paper, DARK.gold, DARK.on_gold),
            SeatState.IN: (DARK.raised, mixed(DARK.line, WHITE, 0.25), DARK.text),
            SeatState.EMPTY: (faded(DARK.background, 0.85), DARK.raised, faded(DARK.muted, 0.6)),
        }.get(state, (DARK.background, DARK.line, faded(DARK.muted, 0.8)))
        if state in (SeatState.ON_ACTION, SeatState.WINNER):
            paint.glow(plate.inset(-scaled(5)), faded(DARK.gold, 0.75), 20, 14)
        else:
            paint.shadow(plate, 16)
        paint.fill(plate, mixed(face, ink, 0.25) if self.pressed else face, 16)
        if self.view.assumed and state is not SeatState.ON_ACTION:
            _dashes(paint, plate, mixed(edge, WHITE, 0.1))
            paint.words.append("assumed")
        else:
            paint.outline(plate, edge, 16, 1.5)
        return ink

    def _draw_hidden_cards(self, paint: Painter, plate: Box) -> None:
        for place in range(self.view.hidden):
            corner = plate.x + scaled(12 + 10 * place), plate.top - scaled(20)
            draw_card(paint, None, Box(*corner, scaled(25), scaled(34)))

    def _draw_markers(self, paint: Painter, plate: Box) -> None:
        for place, marker in enumerate(self.view.markers):
            puck = Box.around(plate.right - scaled(15 + 32 * place), plate.top + scaled(2), scaled(28), scaled(28))
            face, ink = _PUCKS.get(marker, (DARK.purple, WHITE))
            paint.shadow(puck, 15, 4)
            paint.fill(puck, face, 15)
            paint.outline(puck, faded(ink, 0.45), 15, 1.5)
            paint.text(marker.value, puck, _MARKER._replace(size=18) if marker is Marker.BUTTON else _MARKER, ink)

    def _draw_tag(self, paint: Painter, plate: Box) -> None:
        view: SeatView = self.view
        if not view.tag:
            return
        face, ink = DARK.line, DARK.text
        if view.state is SeatState.WINNER or view.playing:
            face, ink = DARK.gold, DARK.on_gold
        elif view.all_in:
            face, ink = DARK.red, WHITE
        elif view.state not in (SeatState.IN, SeatState.ON_ACTION):
            face, ink = DARK.background, faded(DARK.muted, 0.7)
        width = min(plate.width, text_width(view.tag, TAG) + scaled(18))
        tag = Box.around(plate.centre[0], plate.y - scaled(2), width, scaled(22))
        paint.fill(tag, face, 11)
        paint.text(view.tag, tag.inset(scaled(4), 0), TAG, ink)


class SeatFront(Drawn):
    """The chips and face-up cards in front of a seat."""

    view = ObjectProperty()

    def __init__(self, view: SeatView) -> None:
        super().__init__("view", size_hint=(None, None))
        self.view = view
        self._cards = self._bet = self.box

    def lay_out(self, cards: Box, bet: Box) -> None:
        self._cards, self._bet = cards, bet
        self.pos = min(cards.x, bet.x), min(cards.y, bet.y)
        self.size = max(cards.right, bet.right) - self.x, max(cards.top, bet.top) - self.y
        self.redraw()

    def draw(self, paint: Painter) -> None:
        view: SeatView = self.view
        if view.cards:
            self._draw_cards(paint, view.cards, self._cards if len(view.cards) < 5 else self.box)
        if view.bet_words:
            width = min(self._bet.width, text_width(view.bet_words, _BET) + scaled(42))
            pill = Box.around(*self._bet.centre, width, scaled(28))
            paint.fill(pill, faded(BLACK, 0.5), 14)
            draw_chips(paint, view.bet, (pill.x + scaled(13), pill.centre[1]), 28)
            paint.text(view.bet_words, pill.inset(scaled(6), 0).split_left(scaled(24))[1], _BET, WHITE)

    def _draw_cards(self, paint: Painter, cards: Sequence[Card], box: Box) -> None:
        rows = [cards[:-4], cards[-4:]] if len(cards) > 5 and box.height > box.width / 3 else [cards]
        height = min(scaled(46), box.height / len(rows))
        for place, row in enumerate(rows):
            y = box.centre[1] + ((len(rows) - 1) / 2 - place) * (height + scaled(1))
            draw_cards(paint, row, Box.around(box.centre[0], y, box.width, height), self.view.playing)


def _dashes(paint: Painter, plate: Box, colour: Colour) -> None:
    dash, stroke = scaled(8), max(1, scaled(2))
    for x in range(round(plate.x + scaled(14)), round(plate.right - scaled(18)), scaled(14)):
        for y in (plate.y, plate.top - stroke):
            paint.picture(None, Box(x, y, dash, stroke), colour)
    for y in range(round(plate.y + scaled(15)), round(plate.top - scaled(18)), scaled(14)):
        for side in (plate.x, plate.right - stroke):
            paint.picture(None, Box(side, y, stroke, dash), colour)
