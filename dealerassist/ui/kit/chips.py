"""Piles of chips. A pile only suggests an amount: the figure beside it is what counts."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageEnhance

from dealerassist.poker.money import UNIT, Chips
from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Painter
from dealerassist.ui.theme import scaled

_COLOURS = {
    1_000_000 * UNIT: "#b0875a",
    100_000 * UNIT: "#d9619f",
    25_000 * UNIT: "#2aa7b8",
    5_000 * UNIT: "#e5792a",
    1_000 * UNIT: "#e3b72f",
    500 * UNIT: "#7c4dc4",
    100 * UNIT: "#2b2f36",
    25 * UNIT: "#2fa35c",
    5 * UNIT: "#cf3740",
    UNIT: "#3b78d8",
    1: "#9aa3ad",
}
_TALLEST = 5
_SQUASH, _THICKNESS = 0.56, 0.13


@lru_cache(maxsize=64)
def _chip(colour: str, width: int) -> Bitmap:
    """One chip, seen from a chair."""
    across = width * 4
    face, edge = round(across * _SQUASH), round(across * _THICKNESS)
    image = Image.new("RGBA", (across, face + edge + 2), (0, 0, 0, 0))
    disc = Image.new("RGBA", (across, face + 1))
    pen, rim = ImageDraw.Draw(disc), (0, 0, across - 1, face)
    pen.ellipse(rim, colour)
    for angle in range(15, 360, 60):
        pen.pieslice(rim, angle, angle + 24, "#f6f2e8")
    underside, side = (ImageEnhance.Brightness(disc).enhance(light) for light in (0.35, 0.72))
    for drop in range(edge, 0, -2):
        image.alpha_composite(underside if drop > edge - 4 else side, (0, drop))
    image.alpha_composite(disc)
    pen = ImageDraw.Draw(image)
    pen.ellipse((across * 0.14, face * 0.14, across * 0.86, face * 0.86), colour)
    pen.ellipse((across * 0.24, face * 0.24, across * 0.76, face * 0.76), outline="#f6f2e8", width=max(2, across // 36))
    return Bitmap(image.resize((width, math.ceil(image.height / 4)), Image.Resampling.LANCZOS))


def draw_chips(paint: Painter, amount: Chips, centre: tuple[float, float], size: float = 30) -> None:
    """The largest chips of `amount` in one stack, `size` units across."""
    pile: list[str] = []
    for value, colour in _COLOURS.items():
        count, amount = divmod(amount, value)
        pile += [colour] * min(count, _TALLEST - len(pile))
    width = scaled(size)
    rise = max(2, round(width * _THICKNESS))
    for level, colour in enumerate(pile, start=-1):
        chip = _chip(colour, width)
        paint.picture(chip, Box.around(centre[0], centre[1] + level * rise, *chip.size))
