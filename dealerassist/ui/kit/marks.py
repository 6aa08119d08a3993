"""All that is ever on the screen is a list of two kinds of mark. Kivy draws them here, and a browser in `picture.js`.

Places are in pixels, with y running up.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from kivy.graphics import Color, Line, Mesh, Rectangle
from kivy.graphics.texture import Texture
from PIL import Image

from dealerassist.ui.theme import Colour

_RIM = [corner + step for corner in (0, 1, 2, 4, 6, 8, 9, 10) for step in (0, 1, 5, 0, 5, 4)]
_WHOLE = [*_RIM, 5, 6, 10, 5, 10, 9]


class Bitmap:
    """A picture, or a mask that takes its colour when it is drawn. Keep it: a new one must be sent to the screen.

    Only one that is drawn at another size need be `smooth`, which costs a third more without a graphics chip.
    Of one that is `mirrored` both ways, the image is only the bottom right quarter.
    """

    def __init__(self, image: Image.Image, *, smooth: bool = False, mirrored: bool = False) -> None:
        self.image, self.is_smooth, self.is_mirrored = image, smooth, mirrored
        self.size = self.width, self.height = image.width << mirrored, image.height << mirrored

    @property
    def is_mask(self) -> bool:
        return self.image.mode == "L"

    @cached_property
    def texture(self) -> Texture:
        pixels = np.asarray(tinted(self.image, b"\xff" * 3) if self.is_mask else self.image.convert("RGBA"))
        if self.is_mirrored:
            pixels = np.pad(pixels, ((self.height // 2, 0), (self.width // 2, 0), (0, 0)), "symmetric")
        texture = Texture.create(size=self.size, colorfmt="rgba")
        texture.min_filter = texture.mag_filter = "linear" if self.is_smooth else "nearest"
        texture.blit_buffer(pixels[::-1].tobytes(), colorfmt="rgba")
        return texture


class Stamp(NamedTuple):
    """A bitmap stretched over a box. Its corners, as far as `edge`, keep their size, which makes nine patches."""

    bitmap: Bitmap
    box: tuple[int, int, int, int]
    colour: Colour
    edge: int = 0
    # An outline or a shadow leaves out the middle patch, which costs a slow tablet dearly.
    is_hollow: bool = False

    def instruction(self) -> Any:
        (left, bottom, width, height), edge, texture = self.box, self.edge, self.bitmap.texture
        if not edge:
            return Rectangle(texture=texture, pos=(left, bottom), size=(width, height))
        vertices = [
            each for y, v in _cuts(bottom, height, edge) for x, u in _cuts(left, width, edge) for each in (x, y, u, v)
        ]
        return Mesh(texture=texture, vertices=vertices, indices=_RIM if self.is_hollow else _WHOLE, mode="triangles")


class PolygonMark(NamedTuple):
    """A convex one. With no `stroke` it is filled."""

    corners: tuple[tuple[float, float], ...]
    colour: Colour
    stroke: float = 0

    @property
    def box(self) -> tuple[int, int, int, int]:
        across, up = zip(*self.corners, strict=True)
        margin = self.stroke + 2
        left, bottom = round(min(across) - margin), round(min(up) - margin)
        return left, bottom, round(max(across) + margin) - left, round(max(up) + margin) - bottom

    def instruction(self) -> Any:
        if self.stroke:
            return Line(points=self.corners, close=True, width=self.stroke / 2)
        vertices = [each for corner in self.corners for each in (*corner, 0, 0)]
        return Mesh(vertices=vertices, indices=range(len(self.corners)), mode="triangle_fan")


Mark = Stamp | PolygonMark


def tinted(mask: Image.Image, colour: bytes) -> Image.Image:
    image = Image.new("RGBA", mask.size, tuple(colour))
    image.putalpha(mask)
    return image


def draw_marks(canvas: Any, marks: Iterable[Mark]) -> None:
    for mark in marks:
        canvas.add(Color(*mark.colour))
        canvas.add(mark.instruction())


def _cuts(start: int, length: int, edge: int) -> Iterator[tuple[int, float]]:
    """Each with how far through the bitmap it is."""
    return zip((start, start + edge, start + length - edge, start + length), (0, 0.5, 0.5, 1), strict=True)
