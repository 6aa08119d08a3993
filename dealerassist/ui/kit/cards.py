"""Playing cards, face up and face down."""

from collections.abc import Collection, Sequence

from dealerassist.poker.cards import Card
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized
from dealerassist.ui.theme import BLACK, WHITE, Style, Weight, faded, rgb, scaled, theme

ASPECT = 0.72
_NARROWEST = 0.44

_EMBLEMS = {11: "♞", 12: "♛", 13: "♚"}
_BACK = rgb("#8f2430")
_COURT = rgb("#e9c46a")
# Below this height a card shows only its index, as large as will fit.
_FULL_FACE = 76


def draw_card(paint: Painter, card: Card | None, box: Box, *, dim: bool = False, marked: bool = False) -> None:
    """None is a card face down. A `marked` card is ringed in gold, and a `dim` one is in shade."""
    height = box.height / theme.scale
    radius = max(3, height * 0.075)
    paint.shadow(box, radius, max(2, height * 0.05))
    if marked:
        paint.fill(box.inset(-scaled(3)), theme.colours.gold, radius + 3)
    paint.fill(box, theme.colours.paper, radius)
    if card is None:
        back = box.inset(max(1, round(box.height * 0.05)))
        paint.fill(back, _BACK, radius * 0.6)
        paint.outline(back.inset(round(box.height * 0.06)), faded(WHITE, 0.35), radius * 0.4)
        paint.symbol("♦", box.centre, height * 0.28, faded(WHITE, 0.45))
    else:
        _draw_face(paint, card, box, height)
    paint.outline(box, faded(BLACK, 0.2), radius)
    if dim:
        paint.fill(box, faded(BLACK, 0.5), radius)


def _draw_face(paint: Painter, card: Card, box: Box, height: float) -> None:
    def at(across: float, up: float) -> tuple[float, float]:
        return box.x + box.width * across, box.y + box.height * up

    ink, sign, written = theme.ink(card.suit), card.suit.sign, len(paint.words)
    if height < _FULL_FACE or box.width < box.height * 0.65:
        index = Box.around(*at(0.5, 0.72), box.width * 0.9, 0)
        paint.text(card.face, index, Style(height * 0.46, Weight.HEAVY), ink)
        paint.symbol(sign, at(0.5, 0.27), height * 0.35, ink)
    else:
        index = Box(*at(0.08, 0.81), box.width * 0.62, 0)
        paint.text(card.face, index, Style(height * 0.33, Weight.HEAVY), ink, "left")
        paint.symbol(sign, at(0.21, 0.55), height * 0.17, ink)
        if card.rank in _EMBLEMS:
            frame = Box(*at(0.39, 0.07), box.width * 0.52, box.height * 0.52)
            paint.fill(frame, faded(_COURT, 0.45), 3)
            paint.outline(frame, faded(ink, 0.55), 3)
            paint.symbol(_EMBLEMS[card.rank], frame.centre, height * 0.29, ink)
        else:
            paint.symbol(sign, at(0.62, 0.27), height * 0.4, ink)
    paint.words[written:] = [card.label]


def draw_cards(paint: Painter, cards: Sequence[Card | None], box: Box, playing: Collection[Card] = ()) -> None:
    """A row centred in `box`: narrowed or overlapping if it must be. If some are `playing`, the rest are dim."""
    width = round(max(box.height * _NARROWEST, min(box.height * ASPECT, box.width / max(1, len(cards)))))
    step = min(width + max(scaled(2), box.height * 0.06), (box.width - width) / max(1, len(cards) - 1))
    x = box.centre[0] - (width + step * (len(cards) - 1)) / 2
    for place, card in enumerate(cards):
        dim = bool(playing) and card not in playing
        draw_card(paint, card, Box(round(x + place * step), round(box.y), width, round(box.height)), dim=dim)


class CardRow(Drawn):
    """One card or several, side by side."""

    def __init__(self, cards: Sequence[Card | None] = (), *, height: float = 96, width: float | None = None) -> None:
        super().__init__(pos_hint={"center_y": 0.5}, **sized(width, height))
        self.show(cards)

    def show(self, cards: Sequence[Card | None]) -> None:
        self._cards = cards
        self.redraw()

    def draw(self, paint: Painter) -> None:
        draw_cards(paint, self._cards, self.box)
