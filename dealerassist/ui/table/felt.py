"""Draws any `Table`: the one in play, or one from the history."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from kivy.properties import ObjectProperty
from PIL import Image

from dealerassist.poker.moves import Seat
from dealerassist.table.state import Table
from dealerassist.ui.kit import Icon
from dealerassist.ui.kit.button import Action, Tappable, do_nothing
from dealerassist.ui.kit.cards import ASPECT, draw_card
from dealerassist.ui.kit.chips import draw_chips
from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Drawn, Painter, text_width
from dealerassist.ui.table import geometry
from dealerassist.ui.table.seat import SeatFront, SeatPlate
from dealerassist.ui.theme import BLACK, TARGET, WHITE, Palette, Style, Weight, faded, scaled, theme
from dealerassist.view.table.felt import FeltView, MiddleView, PotView, felt_view

_POT = Style(21, Weight.HEAVY)
_POT_NOTE = Style(13, Weight.BOLD)
_PRINT = Style(17, Weight.BOLD)
_POTS_HEIGHT = 54
_PILE_WIDTH, _NARROWEST_POT = 115, 66
# Distances in from the edge of the picture, in design units.
_SHADOW, _RAIL, _TRIM, _BETTING_LINE = 10, 44, 47, 128


class Felt(Drawn):
    """Seen from `chair`: a seat, or None for a dealer's own chair between the last seat and seat 1."""

    def __init__(self, chair: Seat | None = None, on_tap: Callable[[str], object] | None = None) -> None:
        """`on_tap` is given the id of the offer that a seat or the board stands for."""
        super().__init__()
        self._chair, self._on_tap = chair, on_tap
        self._view = FeltView()
        self._plates: list[SeatPlate] = []
        self._fronts: list[SeatFront] = []
        self._middle = _Middle(on_tap and partial(on_tap, "board"))
        self.bind(pos=self._arrange, size=self._arrange)

    def show(self, table: Table) -> None:
        self.present(felt_view(table))

    def present(self, view: FeltView, board: str = "Board") -> None:
        """`board` is the name of what a tap on the board does."""
        before, self._view = self._view, view
        if len(view.seats) != len(before.seats):
            self._fronts = [SeatFront(seat) for seat in view.seats]
            self._plates = [SeatPlate(seat, self._on_tap or do_nothing) for seat in view.seats]
            self.clear_widgets()
            for widget in (self._middle, *self._fronts, *self._plates):
                self.add_widget(widget)
        for seat, plate, front in zip(view.seats, self._plates, self._fronts, strict=True):
            plate.view = front.view = seat
            plate.enabled = self._on_tap is not None
        self._middle.view, self._middle.label = view.middle, board
        if view.shape != before.shape:
            self._arrange()

    def draw(self, paint: Painter) -> None:
        if self._view.seats and self.height > scaled(200):
            plan = self._plan()
            oval = self._pixels(plan.oval)
            bitmap = _cloth(round(oval.width), round(oval.height), theme.scale, theme.colours)
            paint.picture(bitmap, Box.around(*oval.centre, *bitmap.size))
            if self._chair not in self._seats():
                dealer = Box.around(oval.centre[0], oval.y + scaled(27), scaled(120), 0)
                paint.text("D E A L E R", dealer, _POT_NOTE, faded(theme.colours.gold, 0.8))

    def _seats(self) -> range:
        return range(1, len(self._view.seats) + 1)

    def _plan(self) -> geometry.FeltPlan:
        seats, board, up_cards = self._view.shape
        size = round(self.width / theme.scale), round(self.height / theme.scale)
        return geometry.plan(*size, seats + (self._chair not in self._seats()), board=board, up_cards=up_cards)

    def _pixels(self, box: Box) -> Box:
        x, y, width, height = map(scaled, box)
        return Box(round(self.center_x) + x, round(self.center_y) + y, width, height)

    def _arrange(self, *_: object) -> None:
        if not self._view.seats or self.height <= scaled(200):
            return
        plan = self._plan()
        bottom = self._chair if self._chair is not None and self._chair in self._seats() else 0
        boxes = {self._middle: plan.middle}
        for seat, plate, front in zip(self._seats(), self._plates, self._fronts, strict=True):
            place = plan.places[(seat - bottom) % len(plan.places)]
            boxes[plate] = Box.around(*place.plate.centre, place.plate.width, TARGET)
            front.lay_out(self._pixels(place.cards), self._pixels(place.bet))
        for widget, box in boxes.items():
            widget.x, widget.y, widget.width, widget.height = self._pixels(box)
        self.redraw()


class _Middle(Tappable):
    """The board and the pots."""

    view = ObjectProperty(MiddleView())

    def __init__(self, on_tap: Action | None) -> None:
        super().__init__("Board", on_tap or do_nothing, "view", size_hint=(None, None))
        self.enabled = on_tap is not None

    def draw(self, paint: Painter) -> None:
        view: MiddleView = self.view
        pots = self.box
        if view.slots:
            # The strip along the top keeps the board apart from the hands shown above it.
            boards, pots = self._share(self.box.split_top(scaled(7))[1].inset(scaled(5), 0))
            drawn = self._draw_boards(paint, boards)
            if any(None in board for board in view.boards):
                _draw_label(paint, self.label, drawn)
        if view.pots:
            _draw_pots(paint, view.pots, pots)
        else:
            paint.text(view.motto, pots, _PRINT, faded(theme.colours.on_felt, 0.5), lines=2)

    def _share(self, room: Box) -> tuple[Box, Box]:
        """Between boards and pots. The pots go beside several boards if that makes the cards larger."""
        count, beside = len(self.view.boards), room.split_left(room.width * 0.74)
        height = self._card_height(room.split_top(room.height - scaled(_POTS_HEIGHT))[0])
        if count > 1 and self._card_height(beside[0]) > height:
            return beside
        boards = count * (height + scaled(4))
        return Box.around(*room.centre, room.width, boards + scaled(_POTS_HEIGHT)).split_top(boards)

    def _card_height(self, box: Box) -> float:
        view: MiddleView = self.view
        return min(box.height / len(view.boards) - scaled(4), (box.width / max(5, view.slots) - scaled(4)) / ASPECT)

    def _draw_boards(self, paint: Painter, box: Box) -> Box:
        """The first board is on top. Gives the box around them."""
        view: MiddleView = self.view
        height = round(self._card_height(box))
        across, down = round(height * ASPECT) + scaled(4), height + scaled(4)
        box = Box.around(*box.centre, across * view.slots, down * len(view.boards))
        for row, cards in enumerate(view.boards):
            for place in range(view.slots):
                corner = round(box.x + place * across), round(box.top - (row + 1) * down)
                slot = Box(*corner, across, down).inset(scaled(2))
                if place < len(cards):
                    draw_card(paint, cards[place], slot, dim=bool(view.playing) and cards[place] not in view.playing)
                    continue
                due = self.enabled and place < view.due
                paint.fill(slot, faded(BLACK, 0.28 if self.pressed else 0.13), 7)
                paint.outline(slot, faded(WHITE, 0.55 if due else 0.12), 7, 1.5)
                if due:
                    paint.symbol(Icon.PLUS, slot.centre, 24, faded(WHITE, 0.7))
        return box


def _draw_label(paint: Painter, text: str, boards: Box) -> None:
    """Low enough to hide no card's rank."""
    pill = Box.around(boards.centre[0], boards.y + scaled(10), text_width(text, _PRINT) + scaled(28), scaled(28))
    paint.fill(pill, theme.colours.gold, 14)
    paint.text(text, pill, _PRINT, theme.colours.on_gold)


def _draw_pots(paint: Painter, pots: tuple[PotView, ...], box: Box) -> None:
    """Piles abreast while they fit, and otherwise figures in rows."""
    if len(pots) * scaled(_PILE_WIDTH) > box.width:
        rows = math.ceil(len(pots) / max(1, box.width // scaled(_NARROWEST_POT)))
        across = math.ceil(len(pots) / rows)
        box = Box.around(*box.centre, box.width, min(box.height, rows * scaled(48)))
        width, height = box.width / across, box.height / rows
        for place, pot in enumerate(pots):
            row, column = divmod(place, across)
            cell = Box(box.x + column * width, box.top - (row + 1) * height, width, height).inset(scaled(2), scaled(1))
            paint.fill(cell, faded(BLACK, 0.42), 8)
            figure = cell.inset(scaled(3), scaled(1))
            # With no room for the seats here, they are still listed under the table at the showdown.
            if height >= scaled(36):
                figure, seats = figure.split_top(figure.height * 0.56)
                paint.text(pot.seats, seats, _POT_NOTE, theme.colours.gold)
            paint.text(pot.words, figure, _POT._replace(size=min(19, figure.height / theme.scale * 0.85)), WHITE)
        return
    wanted = [max(text_width(pot.words, _POT), text_width(pot.note, _POT_NOTE)) + scaled(62) for pot in pots]
    squeeze = min(1, (box.width + scaled(24)) / sum(wanted))
    x = box.centre[0] - sum(wanted) * squeeze / 2
    for pot, width in zip(pots, wanted, strict=True):
        pill = Box(x, box.centre[1] - scaled(25), width * squeeze, scaled(48)).inset(scaled(3), 0)
        x += width * squeeze
        paint.fill(pill, faded(BLACK, 0.42), 14)
        pile, words = pill.inset(scaled(5), scaled(3)).split_left(scaled(42 * squeeze))
        draw_chips(paint, pot.pile, (pile.centre[0], pile.centre[1] - scaled(2)), 34 * squeeze)
        figure, note = words.split_top(scaled(25))
        paint.text(pot.words, figure, _POT, WHITE)
        paint.text(pot.note, note, _POT_NOTE, theme.colours.gold)


@lru_cache(maxsize=3)
def _cloth(width: int, height: int, scale: float, colours: Palette) -> Bitmap:
    """The bare table: a padded rail around lit cloth. One quarter is shaded and the rest mirrored."""
    y, x = np.ogrid[0 : (height + 1) // 2, 0 : (width + 1) // 2]
    radius = min(width, height) / 2
    beyond = np.maximum(x - (width / 2 - radius), 0), np.maximum(y - (height / 2 - radius), 0)
    depth = ((radius - np.hypot(*beyond)) / scale).astype(np.float32)[..., None]
    lamp = np.hypot(x / width * 2, y / height * 2).astype(np.float32)[..., None]

    def inside(edge: float) -> np.ndarray:
        return np.clip((depth - edge) * scale + 0.5, 0, 1)

    def tint(colour: tuple[float, ...]) -> np.ndarray:
        return np.array(colour[:3], np.float32)

    padding = np.sin(np.clip((depth - _SHADOW) / (_RAIL - _SHADOW), 0, 1) * 3.14)
    weave = np.random.default_rng(0).normal(1, 0.022, depth.shape).astype(np.float32)
    under_rail = 1 - 0.5 * np.exp(-np.maximum(depth - _TRIM, 0) / 11)
    line = 0.045 * (inside(_BETTING_LINE) - inside(_BETTING_LINE + 2))
    layers = (
        (_SHADOW, tint(colours.rail) * (0.5 + 0.7 * padding) + 0.05 * padding**12),
        (_RAIL, tint(colours.gold) * 0.62),
        (_TRIM, tint(colours.felt) * (1.14 - 0.5 * lamp**2) * weave * under_rail + line),
    )
    picture = np.zeros((*depth.shape[:2], 3), np.float32)
    for edge, layer in layers:
        picture += (layer - picture) * inside(edge)
    alpha = np.maximum(inside(_SHADOW), 0.4 * np.clip(depth / _SHADOW, 0, 1) ** 2)
    quarter = (np.clip(np.dstack((picture, alpha)), 0, 1) * 255).astype(np.uint8)
    return Bitmap(Image.fromarray(quarter), mirrored=True)
