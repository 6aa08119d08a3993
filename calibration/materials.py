"""The letters, pips and figures that scenes are drawn from."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from calibration.drawing import Picture, trimmed

LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ$"
SUIT_SIGNS = "♣♦♥♠"


class Materials(NamedTuple):
    fonts: list[dict[str, Picture]]
    """Each letter as a mask cut to its ink."""
    pips: list[list[Picture]]
    """Masks, by suit."""
    courts: list[Picture]
    """Court figures in colour, without pips or indices."""


def letter_mask(font: bytes, letter: str) -> Picture:
    page = Image.new("L", (160, 160))
    ImageDraw.Draw(page).text((80, 80), letter, 255, ImageFont.truetype(io.BytesIO(font), 90), anchor="mm")
    return trimmed(np.asarray(page))
