"""Smooth boxes, text and icons from cached textures, and the base of every widget that draws itself."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from kivy.clock import Clock
from kivy.graphics import Color, Mesh, Rectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget
from PIL import Image, ImageDraw, ImageFilter

from dealerassist.ui import lettering
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.lettering import Align
from dealerassist.ui.theme import BLACK, RADIUS, WHITE, Colour, Style, faded, scaled

# A rounded box is nine patches. An outline or a shadow leaves out the middle one, which costs a slow tablet dearly.
_RIM = [corner + step for corner in (0, 1, 2, 4, 6, 8, 9, 10) for step in (0, 1, 5, 0, 5, 4)]
_WHOLE = [*_RIM, 5, 6, 10, 5, 10, 9]


class Box(NamedTuple):
    """A rectangle in pixels, with y running up."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> Box:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, right: float, up: float) -> Box:
        return Box(self.x + right, self.y + up, self.width, self.height)

    def split_left(self, width: float) -> tuple[Box, Box]:
        """The leftmost `width`, and the rest."""
        return self._replace(width=width), Box(self.x + width, self.y, self.width - width, self.height)

    def split_top(self, height: float) -> tuple[Box, Box]:
        """The topmost `height`, and the rest."""
        return Box(self.x, self.top - height, self.width, height), self._replace(height=self.height - height)


def texture_of(image: Image.Image, *, smooth: bool = False) -> Texture:
    """Upload a picture. A mask becomes white, to be tinted when drawn.

    Only one that is drawn at another size need be `smooth`, which costs a third more without a graphics chip.
    """
    if image.mode == "L":
        mask, image = image, Image.new("RGBA", image.size, "white")
        image.putalpha(mask)
    texture = Texture.create(size=image.size, colorfmt="rgba")
    texture.min_filter = texture.mag_filter = "linear" if smooth else "nearest"
    texture.blit_buffer(image.convert("RGBA").tobytes("raw", "RGBA", 0, -1), colorfmt="rgba")
    return texture


@lru_cache(maxsize=400)
def _text(setting: lettering.Setting, align: Align) -> Texture:
    return texture_of(lettering.render(setting, align))


@lru_cache(maxsize=128)
def _symbol(symbol: str | Icon, size: int) -> Texture:
    return texture_of(symbol.render(size) if isinstance(symbol, Icon) else lettering.render_symbol(symbol, size))


@lru_cache(maxsize=128)
def _corners(radius: int, stroke: int, blur: int) -> Texture:
    """A rounded square whose middle stretches to any size."""
    side, pad = 2 * (radius + 2 * blur), blur * 4
    mask = Image.new("L", (side * 4, side * 4))
    outline = (pad, pad, side * 4 - pad - 1, side * 4 - pad - 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, radius * 4, 0 if stroke else 255, 255, stroke * 4)
    mask = mask.reduce(4)
    return texture_of(mask.filter(ImageFilter.GaussianBlur(blur / 2.2)) if blur else mask)


@lru_cache(maxsize=1024)
def _patches(box: Box, radius: int, stroke: int, blur: int) -> tuple[Texture, list[float]]:
    """Little on the table moves, so the same boxes come up all evening."""
    room = int(min(box.width, box.height) / 2)
    blur = min(blur, room // 2)
    corner = min(max(radius, stroke), room - blur)
    left, bottom, width, height = map(round, box.inset(-blur))
    edge, shares = corner + 2 * blur, (0, 0.5, 0.5, 1)
    columns = list(zip((left, left + edge, left + width - edge, left + width), shares, strict=True))
    rows = zip((bottom, bottom + edge, bottom + height - edge, bottom + height), shares, strict=True)
    return _corners(corner, stroke, blur), [value for y, v in rows for x, s in columns for value in (x, y, s, v)]


class Painter:
    """Draws on a canvas. Boxes are in pixels; radii, strokes and type sizes are in design units."""

    def __init__(self, canvas: Any) -> None:
        self._add = canvas.add
        self.words: list[str] = []

    def picture(self, texture: Texture | None, box: Box, tint: Colour = WHITE) -> None:
        self._add(Color(*tint))
        self._add(Rectangle(texture=texture, pos=(round(box.x), round(box.y)), size=(box.width, box.height)))

    def fill(self, box: Box, colour: Colour, radius: float = RADIUS) -> None:
        self._rounded(box, colour, radius, 0, 0)

    def outline(self, box: Box, colour: Colour, radius: float = RADIUS, stroke: float = 1) -> None:
        self._rounded(box, colour, radius, max(1, scaled(stroke)), 0)

    def glow(self, box: Box, colour: Colour, radius: float = RADIUS, blur: float = 12) -> None:
        self._rounded(box, colour, radius, 0, max(1, scaled(blur)))

    def shadow(self, box: Box, radius: float = RADIUS, blur: float = 8) -> None:
        self.glow(box.moved(0, -scaled(blur / 3)), faded(BLACK, 0.45), radius, blur)

    def text(
        self, text: str, box: Box, style: Style, colour: Colour, align: Align = "center", lines: int | None = 1
    ) -> Box:
        """Draw text centred down `box` and fitted to its width, and return where it fell."""
        if not text or box.width < 4:
            return box._replace(width=0)
        self.words.append(text)
        texture = _text(lettering.set_text(text, scaled(style.size), style.weight, round(box.width), lines), align)
        spare = box.width - texture.width
        x = box.x + {"left": -1, "center": spare / 2, "right": spare + 1}[align]
        place = Box(x, box.centre[1] - texture.height / 2, *texture.size)
        self.picture(texture, place, colour)
        return place

    def symbol(self, symbol: str | Icon, centre: tuple[float, float], size: float, colour: Colour) -> None:
        texture = _symbol(symbol, max(2, scaled(size)))
        self.picture(texture, Box.around(*centre, *texture.size), colour)

    def _rounded(self, box: Box, colour: Colour, radius: float, stroke: int, blur: int) -> None:
        if min(box.width, box.height) >= 2:
            texture, vertices = _patches(box, scaled(radius), stroke, blur)
            indices = _RIM if stroke or blur else _WHOLE
            self._add(Color(*colour))
            self._add(Mesh(texture=texture, vertices=vertices, indices=indices, mode="triangles"))


def text_width(text: str, style: Style) -> int:
    return lettering.set_text(text, scaled(style.size), style.weight).width + 2


def sized(width: float | None, height: float | None) -> dict[str, Any]:
    """Kivy's arguments for a size in design units, where None shares out the room that there is."""
    return {
        "size_hint": (1 if width is None else None, 1 if height is None else None),
        "size": (scaled(width or 100), scaled(height or 100)),
    }


class Unstyled:
    """Keeps off Kivy's own look, which it gives to any class that shares a name with one of its own."""

    def apply_class_lang_rules(self, *_: object, **__: object) -> None:
        pass


class Drawn(Unstyled, Widget):
    """A widget that paints itself in `draw`, at most once a frame and only after a change."""

    def __init__(self, *watched: str, **kwargs: Any) -> None:
        """`watched` names the Kivy properties that the drawing depends on. Call `redraw` after any other change."""
        super().__init__(**kwargs)
        self.words: list[str] = []
        self.redraw = Clock.create_trigger(self._repaint, -1)
        for name in ("pos", "size", *watched):
            self.fbind(name, self.redraw)
        self.redraw()

    @property
    def box(self) -> Box:
        return Box(*self.pos, *self.size)

    def draw(self, paint: Painter) -> None:
        raise NotImplementedError

    def _repaint(self, _elapsed: float) -> None:
        self.canvas.before.clear()
        paint = Painter(self.canvas.before)
        self.draw(paint)
        self.words = paint.words
