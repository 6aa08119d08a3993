"""Plain cards drawn with Pillow, sharing no code with the scenes that the model learnt from."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dealerassist.poker.cards import parse_card

FONT = Path(find_spec("kivy").origin).parent / "data/fonts/DejaVuSans.ttf"
RED, BLACK = (200, 25, 35), (25, 25, 25)
TWO_COLOURS = (BLACK, RED, RED, BLACK)
FOUR_COLOURS = ((20, 135, 50), (20, 80, 200), RED, BLACK)
INDEX_SIZE = 23


@cache
def _font(size):
    return ImageFont.truetype(FONT, size)


def face(name, *, other_end=None, inks=TWO_COLOURS, four_corners=False, jumbo=False):
    """A card 150 by 210 pixels. `other_end` misprints the far corner."""
    picture = Image.new("RGBA", (450, 630))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 449, 629), 22, (244, 243, 238), (170, 170, 170), 3)
    grown = 1.6 if jumbo else 1
    for card in map(parse_card, (other_end or name, name)):
        picture = picture.rotate(180)
        draw, ink = ImageDraw.Draw(picture), inks[card.suit]
        for x in (48 * grown, 450 - 48 * grown)[: 1 + four_corners]:
            glyph = Image.new("L", draw.textbbox((0, 0), card.face, _font(90), "lt")[2:])
            ImageDraw.Draw(glyph).text((0, 0), card.face, 255, _font(90), "lt")
            glyph = glyph.crop(glyph.getbbox())
            glyph = glyph.resize((round(min(glyph.width, 60) * grown * 0.9), round(66 * grown)))
            picture.paste(ink, (round(x - glyph.width / 2), 30), glyph)
            draw.text((x, 30 + 98 * grown), card.suit.sign, ink, _font(round(68 * grown)), "mm")
        draw.text((225, 170), card.suit.sign, ink, _font(130), "mm")
    return picture.resize((150, 210), Image.Resampling.LANCZOS)


def table(*laid, size=(900, 400)):
    """A BGR frame of felt, with each (face, centre) or (face, centre, degrees) laid on it in turn."""
    felt = Image.new("RGB", size, (30, 105, 60))
    for picture, (x, y), *degrees in laid:
        turned = picture.rotate(sum(degrees), Image.Resampling.BICUBIC, expand=True)
        felt.paste(turned, (x - turned.width // 2, y - turned.height // 2), turned)
    return np.ascontiguousarray(np.asarray(felt)[..., ::-1])


def row(names, **style):
    return table(*((face(name, **style), (110 + 170 * place, 200)) for place, name in enumerate(names.split())))
