"""The faces of cards, in decks that no maker prints but any might."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration import props
from calibration.drawing import Colour, Dice, Picture, plain, sized, stamp
from calibration.glyphs import pip_mask, rank_mask
from calibration.materials import Materials
from dealerassist.poker.cards import ACE, Card, Suit

HEIGHT_MM = 88


def _sides(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for x in (-1, 1) for y in rows]


_PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _sides(-1, 1),
    5: [*_sides(-1, 1), (0, 0)],
    6: _sides(-1, 0, 1),
    7: [*_sides(-1, 0, 1), (0, -0.5)],
    8: [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    9: [*_sides(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    10: [*_sides(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


class Design(NamedTuple):
    """The layout that a deck's cards share, in millimetres."""

    width: float
    rank_width: float
    rank_height: float
    pip_width: float
    pip_height: float
    gap: float
    side_margin: float
    top_margin: float
    jumbo: bool
    four_corners: bool
    four_colours: bool

    @property
    def index_size(self) -> float:
        return self.rank_height / 2 + self.gap + self.pip_height / 2

    @property
    def column(self) -> float:
        """How far in from the edge the index reaches."""
        return self.side_margin + max(self.rank_width, self.pip_width)


class Index(NamedTuple):
    """Where a corner index is printed, in the face's pixels."""

    rank: Picture
    """Points on the rank's ink, which tell how much of it shows."""
    pip: Picture
    position: Picture
    up: Picture


class Face(NamedTuple):
    picture: Picture
    indices: tuple[Index, ...] = ()


def design(dice: Dice) -> Design:
    jumbo = dice.chance(0.2)
    height = dice.uniform(12, 19) if jumbo else dice.uniform(6.5, 11.5)
    pip_height = height * dice.uniform(0.5, 0.95)
    return Design(
        width=dice.uniform(56, 64),
        rank_width=height * dice.uniform(0.42, 0.75 if jumbo else 0.9),
        rank_height=height,
        pip_width=min(pip_height * dice.uniform(0.7, 1.02), 12),
        pip_height=pip_height,
        gap=height * dice.uniform(0.05, 0.3),
        side_margin=dice.uniform(1, 4),
        top_margin=dice.uniform(2.3, 6),
        jumbo=jumbo,
        four_corners=dice.chance(0.22),
        four_colours=dice.chance(0.15),
    )


def face(dice: Dice, materials: Materials, deck: Design, card: Card, per_mm: float) -> Face:
    picture, ink = _blank(dice, deck, per_mm), _ink(dice, deck, card.suit)
    pip = pip_mask(dice, materials, card.suit)
    _middle(dice, materials, picture, deck, card, pip, ink, per_mm)
    widen = dice.uniform(1, 1.45) if card.rank == 10 else dice.uniform(0.7 if card.face == "J" else 0.9, 1.12)
    rank_width = min(deck.rank_width * widen, deck.column + deck.side_margin - 1)
    rank = sized(rank_mask(dice, materials, card.face), rank_width * per_mm, deck.rank_height * per_mm)
    if dice.chance(0.12):
        # Thin strokes fade in strong light long before a solid pip does.
        rank = cv2.convertScaleAbs(rank, alpha=dice.uniform(0.3, 0.8))
    pip = sized(pip, deck.pip_width * dice.uniform(0.9, 1.05) * per_mm, deck.pip_height * per_mm)
    return Face(picture, _corners(picture, deck, rank, pip, ink, per_mm))


def joker(dice: Dice, materials: Materials, deck: Design, per_mm: float) -> Face:
    picture, ink = _blank(dice, deck, per_mm), _ink(dice, deck, dice.choice(list(Suit)))
    _inset(picture, props.court(dice, materials), 13 * per_mm, 15 * per_mm)
    font, height = dice.choice(materials.fonts), dice.uniform(4, 8) * per_mm
    for _ in range(2):
        for row, letter in enumerate("JOKER"):
            centre = 5.5 * per_mm, 4 * per_mm + (row * 1.17 + 0.5) * height
            stamp(picture, sized(font[letter], min(height * 0.85, 6 * per_mm), height), ink, centre)
        picture = cv2.flip(picture, -1)
    return Face(picture)


def _blank(dice: Dice, deck: Design, per_mm: float) -> Picture:
    white = dice.uniform(225, 250)
    paper = white - abs(dice.gauss(0, 10)), white - dice.uniform(0, 4), white
    return plain(round(deck.width * per_mm), round(HEIGHT_MM * per_mm), paper)


def _ink(dice: Dice, deck: Design, suit: Suit) -> Colour:
    if deck.four_colours and suit is Suit.CLUBS:
        return dice.uniform(20, 90), dice.uniform(105, 165), dice.uniform(0, 55)
    if deck.four_colours and suit is Suit.DIAMONDS:
        blue = dice.uniform(150, 225), dice.uniform(50, 130), dice.uniform(0, 50)
        return blue if dice.chance(0.85) else dice.near((20, 135, 235), 10)
    if suit in (Suit.HEARTS, Suit.DIAMONDS):
        dull = dice.uniform(10, 70)
        return dice.near((dull + 5, dull, dull + dice.uniform(100, 180)), 8)
    return dice.near((dice.uniform(10, 55),) * 3, 5)


def _corners(
    picture: Picture, deck: Design, rank: Picture, pip: Picture, ink: Colour, per_mm: float
) -> tuple[Index, ...]:
    far = np.array(picture.shape[1::-1]) - 1
    near_x = (deck.side_margin + deck.column) / 2 * per_mm
    rank_y = (deck.top_margin + deck.rank_height / 2) * per_mm
    up = np.array([0, -deck.index_size * per_mm])
    indices = []
    for x in (near_x, far[0] - near_x)[: 1 + deck.four_corners]:
        at_rank = np.array([x, rank_y])
        inked = []
        for mask, centre in ((rank, at_rank), (pip, at_rank - up)):
            stamp(picture, mask, ink, tuple(centre))
            stamp(picture, mask[::-1, ::-1], ink, tuple(far - centre))
            points = np.argwhere(mask > mask.max() // 2)[::3, ::-1]
            inked.append(points + centre - np.array(mask.shape[::-1]) / 2)
        position = at_rank - up / 2
        indices += [Index(inked[0], inked[1], position, up), Index(far - inked[0], far - inked[1], far - position, -up)]
    return tuple(indices)


def _middle(
    dice: Dice,
    materials: Materials,
    picture: Picture,
    deck: Design,
    card: Card,
    pip: Picture,
    ink: Colour,
    per_mm: float,
) -> None:
    """Draw all that is not an index."""
    height, width = picture.shape[:2]
    is_court = 10 < card.rank < ACE
    framed = dice.chance(0.85 if is_court else 0.6 if deck.jumbo else 0.04)
    left = (deck.column + dice.uniform(0.4, 2.5)) * per_mm
    top = (dice.uniform(9, 22) if deck.jumbo else dice.uniform(6, 12)) * per_mm
    box = (round(left), round(top)), (round(width - left), round(height - top))
    if is_court:
        _inset(picture, props.court(dice, materials), left, top)
    elif framed and dice.chance(0.5):
        cv2.rectangle(picture, *box, dice.near((185, 230, 235), 12), cv2.FILLED)
    if framed:
        line = dice.choice([ink, (30, 30, 30), (140, 60, 30)])
        cv2.rectangle(picture, *box, line, max(round(per_mm * dice.uniform(0.2, 0.6)), 1))

    across = (dice.uniform(6, 10) if deck.jumbo else dice.uniform(10, 16)) * per_mm
    tall = across * dice.uniform(1.02, 1.3)
    if not is_court and not framed and not deck.jumbo:
        # Pips often tuck in beside the index's own.
        left -= dice.uniform(0, 2) * per_mm
    reach = max(width / 2 - left - across * dice.uniform(0.48, 0.62), across / 2), height / 2 - top - tall * 0.58
    if card.rank == ACE:
        places, grown = [(0.0, 0.0)], dice.scale(1, 2.4)
        across, tall = across * grown, tall * grown
    elif is_court:
        side = dice.choice([-1, -1, 1])
        places = [(side, -1), (-side, 1)] if dice.chance(0.9) else []
    else:
        places = _PIPS[card.rank]
    # One deck in ten has nothing to say in the middle, so the index alone must be enough.
    if dice.chance(0.1):
        places = []
    mask = sized(pip, across, tall)
    for x, y in places:
        stamp(picture, mask[::-1] if y > 0 else mask, ink, (width / 2 + x * reach[0], height / 2 + y * reach[1]))
    if card.rank == ACE and dice.chance(0.4):
        ornament = picture[height // 3 : -height // 4, width // 4 : -width // 4]
        props.scribble(dice, ornament, [ink, (240, 240, 240)], 25, 8 * per_mm)
        props.lettering(dice, materials, ornament, ink, 3 * per_mm)


def _inset(picture: Picture, figure: Picture, left: float, top: float) -> None:
    window = picture[round(top) : -round(top), round(left) : -round(left)]
    window[:] = cv2.multiply(window, cv2.resize(figure, window.shape[1::-1]), scale=1 / 255)
