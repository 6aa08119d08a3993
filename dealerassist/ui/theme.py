"""Every colour, type size and measure on the screen.

Sizes are in design units: pixels of a 1280x800 screen. `scaled` turns them into pixels of the real one, which is
always at least 1200 units by 800, or upright 800 by 1200.
"""

import math
from enum import Enum
from typing import NamedTuple

from dealerassist.poker.cards import Suit

Colour = tuple[float, float, float, float]

DESIGN_WIDTH, DESIGN_HEIGHT = 1280, 800
_LEAST_LENGTH = 1200
TARGET = 88  # 15 mm on a 10-inch screen.
GAP = 10
MARGIN = 24
RADIUS = 14
SIDE_WIDTH = 324  # The column of controls beside the table.


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255, 1


def faded(colour: Colour, alpha: float) -> Colour:
    return *colour[:3], colour[3] * alpha


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(colour, other, strict=True))
    return red, green, blue, alpha


WHITE, BLACK = rgb("#ffffff"), rgb("#000000")


class Palette(NamedTuple):
    background: Colour
    panel: Colour
    raised: Colour
    line: Colour
    text: Colour
    muted: Colour
    accent: Colour  # For lettering and outlines; `gold` is the fill.
    good: Colour
    bad: Colour
    felt: Colour
    rail: Colour
    gold: Colour = rgb("#f2c14e")
    on_gold: Colour = rgb("#221a04")
    red: Colour = rgb("#a8343a")
    green: Colour = rgb("#1b7a53")
    blue: Colour = rgb("#2a62b0")
    purple: Colour = rgb("#6b46ad")
    on_felt: Colour = rgb("#f1f7f2")
    paper: Colour = rgb("#fcfaf4")


DARK = Palette(
    background=rgb("#0c1014"),
    panel=rgb("#161c23"),
    raised=rgb("#252e39"),
    line=rgb("#36424f"),
    text=rgb("#f3f5f7"),
    muted=rgb("#9ba8b6"),
    accent=rgb("#f2c14e"),
    good=rgb("#52d495"),
    bad=rgb("#ff8078"),
    felt=rgb("#15694a"),
    rail=rgb("#33241d"),
)
LIGHT = Palette(
    background=rgb("#e9e6df"),
    panel=rgb("#f8f6f1"),
    raised=rgb("#ffffff"),
    line=rgb("#c5c0b5"),
    text=rgb("#171c22"),
    muted=rgb("#58626d"),
    accent=rgb("#855c00"),
    good=rgb("#14734a"),
    bad=rgb("#b3261e"),
    felt=rgb("#1c7f5a"),
    rail=rgb("#6b4a35"),
)

_INK, _RED = rgb("#15181d"), rgb("#cc1f2d")
_TWO_COLOURS = {Suit.CLUBS: _INK, Suit.DIAMONDS: _RED, Suit.HEARTS: _RED, Suit.SPADES: _INK}
_FOUR_COLOURS = _TWO_COLOURS | {Suit.CLUBS: rgb("#12813c"), Suit.DIAMONDS: rgb("#1559cf")}


class Weight(Enum):
    REGULAR = "Regular"
    BOLD = "SemiBold"
    HEAVY = "ExtraBold"


class Style(NamedTuple):
    size: float
    weight: Weight = Weight.REGULAR


DISPLAY = Style(54, Weight.HEAVY)
TITLE = Style(32, Weight.HEAVY)
HEADING = Style(25, Weight.BOLD)
LABEL = Style(22, Weight.BOLD)
SMALL_LABEL = Style(20, Weight.BOLD)
BODY = Style(21)
SMALL = Style(17)
TAG = Style(14, Weight.BOLD)


class Theme:
    """The present look. Pages are built afresh when it changes, so a widget may keep what it reads here."""

    def __init__(self) -> None:
        self.colours = DARK
        self.four_colour = False
        self.left_handed = False
        self.scale = 1.0
        self.upright = False

    def fit(self, width: float, height: float) -> None:
        """Screens are sold by the diagonal, so going by it keeps a target's real size whatever their shape."""
        by_diagonal = math.hypot(width, height) / math.hypot(DESIGN_WIDTH, DESIGN_HEIGHT)
        self.scale = max(0.25, min(by_diagonal, max(width, height) / _LEAST_LENGTH, min(width, height) / DESIGN_HEIGHT))
        self.upright = height > width

    def ink(self, suit: Suit) -> Colour:
        return (_FOUR_COLOURS if self.four_colour else _TWO_COLOURS)[suit]


theme = Theme()


def scaled(units: float) -> int:
    """Design units as whole pixels."""
    return round(units * theme.scale)
