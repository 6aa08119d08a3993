"""Draws the faces of a plain deck for the simulated felt."""

import math
from functools import cache
from importlib.metadata import distribution

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dealerassist.camera.calibration import CARD_LENGTH, CARD_WIDTH
from dealerassist.camera.frames import Frame
from dealerassist.poker.cards import ACE, Card, Suit

SCALE = 4
"""Pixels to the millimetre. All other measures here are in millimetres from the card's top left corner."""
INDEX_X, RANK_Y, PIP_Y = 6.5, 9.0, 18.0
INDEX_SIZE = PIP_Y - RANK_Y
INDEX_SPAN = math.hypot(CARD_WIDTH - 2 * INDEX_X, CARD_LENGTH - RANK_Y - PIP_Y)
PAPER, RED, BLACK, GOLD = (246, 244, 238), (200, 24, 36), (22, 22, 26), (226, 186, 84)

# The pips of a card's upper half, which the lower half repeats, and those that have no opposite.
_LEFT, _MIDDLE, _RIGHT, _WAIST = 20.5, CARD_WIDTH / 2, CARD_WIDTH - 20.5, CARD_LENGTH / 2
_FOUR = [(_LEFT, 18.0), (_RIGHT, 18.0)]
_SIX, _EIGHT = [*_FOUR, (_LEFT, _WAIST)], [*_FOUR, (_LEFT, 35.5), (_RIGHT, 35.5)]
_PAIRED = {2: [(_MIDDLE, 18.0)], 3: [(_MIDDLE, 18.0)], 4: _FOUR, 5: _FOUR, 6: _SIX, 7: _SIX}
_PAIRED |= {8: [*_SIX, (_MIDDLE, 31.0)], 9: _EIGHT, 10: [*_EIGHT, (_MIDDLE, 27.0)]}
_SINGLE = {3: _WAIST, 5: _WAIST, 7: 31.0, 9: _WAIST, ACE: _WAIST}


@cache
def draw_face(card: Card) -> Frame:
    """Blue, green, red and cover, with the colours already multiplied by the cover."""
    face = Image.new("RGBA", (round(CARD_WIDTH * SCALE), round(CARD_LENGTH * SCALE)))
    pen = ImageDraw.Draw(face)
    pen.rounded_rectangle((0, 0, face.width - 1, face.height - 1), 3.5 * SCALE, PAPER, (170, 170, 165), 1)
    ink = RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else BLACK
    is_court = 10 < card.rank < ACE
    if is_court:
        pen.rectangle((14 * SCALE, 12 * SCALE, face.width - 14 * SCALE, face.height - 12 * SCALE), GOLD, ink, 2)
    for _ in ("this end", "the other"):
        _stamp(face, card.face, INDEX_X, RANK_Y, 8.0 if card.rank == 10 else 6.0, 9.0, ink)
        _stamp(face, card.suit.sign, INDEX_X, PIP_Y, 5.8, 6.6, ink)
        for x, y in [(_MIDDLE, 28.0)] if is_court else _PAIRED.get(card.rank, []):
            _stamp(face, card.suit.sign, x, y, 11.5, 13.5, ink)
        face = face.rotate(180)
    if card.rank in _SINGLE:
        _stamp(face, card.suit.sign, _MIDDLE, _SINGLE[card.rank], 11.5, 13.5, ink)
    return np.ascontiguousarray(np.asarray(face)[..., [2, 1, 0, 3]])


def _stamp(face: Image.Image, text: str, x: float, y: float, width: float, height: float, ink: tuple[int, ...]) -> None:
    glyph = _glyph(text).resize((round(width * SCALE), round(height * SCALE)), Image.Resampling.LANCZOS)
    face.paste((*ink, 255), (round((x - width / 2) * SCALE), round((y - height / 2) * SCALE)), glyph)


@cache
def _glyph(text: str) -> Image.Image:
    # Kivy ships these fonts. Finding them this way does not start it.
    name = "Roboto-Bold.ttf" if text.isascii() else "DejaVuSans.ttf"
    font = ImageFont.truetype(str(distribution("kivy").locate_file(f"kivy/data/fonts/{name}")), 96)
    sheet = Image.new("L", (200, 200))
    ImageDraw.Draw(sheet).text((20, 20), text, 255, font)
    return sheet.crop(sheet.getbbox())
