"""Smooth boxes, text and icons from cached bitmaps, and the base of every widget that draws itself."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple
from weakref import WeakSet

from kivy.clock import Clock
from kivy.uix.widget import Widget
from PIL import Image, ImageDraw, ImageFilter

from dealerassist.ui import lettering
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.marks import Bitmap, Mark, PolygonMark, Stamp, draw_marks
from dealerassist.ui.lettering import Align
from dealerassist.ui.theme import BLACK, RADIUS, WHITE, Colour, Style, faded, scaled

_PLAIN = Bitmap(Image.new("L", (1, 1), 255))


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

    @property
    def whole(self) -> tuple[int, int, int, int]:
        return round(self.x), round(self.y), round(self.width), round(self.height)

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


@lru_cache(maxsize=400)
def _text(setting: lettering.Setting, align: Align) -> Bitmap:
    return Bitmap(lettering.render(setting, align))


@lru_cache(maxsize=128)
def _symbol(symbol: str | Icon, size: int) -> Bitmap:
    return Bitmap(symbol.render(size) if isinstance(symbol, Icon) else lettering.render_symbol(symbol, size))


@lru_cache(maxsize=128)
def _corners(radius: int, stroke: int, blur: int) -> Bitmap:
    """A rounded square whose middle stretches to any size."""
    side, pad = 2 * (radius + 2 * blur), blur * 4
    mask = Image.new("L", (side * 4, side * 4))
    outline = (pad, pad, side * 4 - pad - 1, side * 4 - pad - 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, radius * 4, 0 if stroke else 255, 255, stroke * 4)
    mask = mask.reduce(4)
    return Bitmap(mask.filter(ImageFilter.GaussianBlur(blur / 2.2)) if blur else mask)


@lru_cache(maxsize=1024)
def _rounded(box: Box, colour: Colour, radius: int, stroke: int, blur: int) -> Stamp:
    """Little on the table moves, so the same boxes come up all evening."""
    room = int(min(box.width, box.height) / 2)
    blur = min(blur, room // 2)
    corner = min(max(radius, stroke, 1), room - blur)
    bitmap = _corners(corner, stroke, blur)
    return Stamp(bitmap, box.inset(-blur).whole, colour, corner + 2 * blur, is_hollow=bool(stroke or blur))


class Painter:
    """Makes one widget's marks. Boxes are in pixels; radii, strokes and type sizes are in design units."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.words: list[str] = []

    def picture(self, bitmap: Bitmap | None, box: Box, colour: Colour = WHITE) -> None:
        """With no bitmap it is a plain box."""
        self.marks.append(Stamp(bitmap or _PLAIN, box.whole, colour))

    def polygon(self, corners: Iterable[Sequence[float]], colour: Colour, stroke: float = 0) -> None:
        points = tuple((round(x, 1), round(y, 1)) for x, y in corners)
        self.marks.append(PolygonMark(points, colour, stroke and max(2, scaled(stroke))))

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
        bitmap = _text(lettering.set_text(text, scaled(style.size), style.weight, round(box.width), lines), align)
        spare = box.width - bitmap.width
        x = box.x + {"left": -1, "center": spare / 2, "right": spare + 1}[align]
        place = Box(x, box.centre[1] - bitmap.height / 2, *bitmap.size)
        self.picture(bitmap, place, colour)
        return place

    def symbol(self, symbol: str | Icon, centre: tuple[float, float], size: float, colour: Colour) -> None:
        bitmap = _symbol(symbol, max(2, scaled(size)))
        self.picture(bitmap, Box.around(*centre, *bitmap.size), colour)

    def _rounded(self, box: Box, colour: Colour, radius: float, stroke: int, blur: int) -> None:
        if min(box.width, box.height) >= 2:
            self.marks.append(_rounded(box, colour, scaled(radius), stroke, blur))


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


class Painted(Unstyled, Widget):
    """A widget that paints itself in `draw`, whenever it is told to `repaint`."""

    # While a browser shows the stage, the marks are sent to it, and Kivy need not draw them too.
    is_in_window = True
    _not_in_window: ClassVar[WeakSet[Painted]] = WeakSet()
    painted = Painter()

    @staticmethod
    def return_to_window() -> None:
        Painted.is_in_window = True
        while Painted._not_in_window:
            Painted._not_in_window.pop().repaint()

    @property
    def box(self) -> Box:
        return Box(*self.pos, *self.size)

    @property
    def words(self) -> list[str]:
        return self.painted.words

    def draw(self, paint: Painter) -> None:
        raise NotImplementedError

    def repaint(self, *_: object) -> None:
        self.canvas.before.clear()
        self.painted = Painter()
        self.draw(self.painted)
        if self.is_in_window:
            draw_marks(self.canvas.before, self.painted.marks)
        else:
            self._not_in_window.add(self)


class Drawn(Painted):
    """It is painted at most once a frame, and only after a change."""

    def __init__(self, *watched: str, **kwargs: Any) -> None:
        """`watched` names the Kivy properties that the drawing depends on. Call `redraw` after any other change."""
        super().__init__(**kwargs)
        self.redraw = Clock.create_trigger(self.repaint, -1)
        for name in ("pos", "size", *watched):
            self.fbind(name, self.redraw)
        self.redraw()
