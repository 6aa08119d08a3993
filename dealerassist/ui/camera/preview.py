"""The camera's picture, with areas of the felt drawn over it."""

import math
from collections.abc import Callable

import numpy as np
from kivy.input import MotionEvent
from msgspec.structs import replace
from PIL import Image

from dealerassist.camera.calibration import Area, Calibration
from dealerassist.camera.frames import Floats, Frame, project, shrink
from dealerassist.camera.views import CommonArea, Place
from dealerassist.ui.kit import Icon
from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Drawn, Painter, text_width
from dealerassist.ui.theme import BLACK, BODY, SMALL, TARGET, WHITE, Colour, Style, Weight, faded, scaled, theme

SHOWN_SIZE = 960
_NAME = Style(SMALL.size, Weight.BOLD)


def name_of(place: Place) -> str:
    return f"Seat {place}" if isinstance(place, int) else "Board" if place is CommonArea.BOARD else "Shared area"


def picture_of(frame: Frame, longest: int) -> Bitmap:
    return Bitmap(Image.fromarray(shrink(frame, longest)[..., ::-1]), smooth=True)


def fitted(bitmap: Bitmap, box: Box) -> Box:
    scale = min(box.width / bitmap.width, box.height / bitmap.height)
    return Box.around(*box.centre, bitmap.width * scale, bitmap.height * scale)


class Preview(Drawn):
    def __init__(self) -> None:
        super().__init__()
        self._frame: Frame | None = None
        self._bitmap: Bitmap | None = None
        self._calibration: Calibration | None = None
        self._areas: dict[Place, Area] = {}
        self._named = True

    def show(self, frame: Frame | None) -> None:
        if frame is not self._frame:
            self._frame, self._bitmap = frame, None if frame is None else picture_of(frame, SHOWN_SIZE)
            self.redraw()

    def outline(self, calibration: Calibration | None, areas: dict[Place, Area], *, named: bool = True) -> None:
        self._calibration, self._areas, self._named = calibration, areas, named
        self.redraw()

    def on_screen(self, points: Floats) -> Floats:
        """Where points of the felt are drawn."""
        return project(self._to_screen(), points)

    def draw(self, paint: Painter) -> None:
        paint.fill(self.box, BLACK)
        if self._bitmap is None:
            paint.text("No picture", self.box, BODY, faded(WHITE, 0.7))
            return
        paint.picture(self._bitmap, fitted(self._bitmap, self.box))
        if self._calibration:
            for place, area in self._areas.items():
                if self._calibration.is_ahead(area):
                    self._draw_area(paint, place, area)

    def _draw_area(self, paint: Painter, place: Place, area: Area) -> None:
        colour = theme.colours.gold if place is CommonArea.BOARD else WHITE
        corners = self._within(self.on_screen(area.corners)).tolist()
        paint.polygon(corners, faded(colour, 0.12))
        # A dark edge keeps the line visible on a pale table.
        paint.polygon(corners, BLACK, stroke=5)
        paint.polygon(corners, colour, stroke=3)
        if not self._named:
            return
        if place is CommonArea.BOARD:
            for words, share in (("Flop", -0.3), ("River", 0.36)):
                self._draw_name(paint, words, (area.x + share * area.width, area.y - area.height / 2), colour)
        else:
            self._draw_name(paint, name_of(place), (area.x, area.y), colour)

    def _draw_name(self, paint: Painter, words: str, point: tuple[float, float], colour: Colour) -> None:
        width = text_width(words, _NAME) + scaled(20)
        x, y = self._within(self.on_screen(np.array(point)), width / 2, scaled(15))
        tag = Box.around(float(x), float(y), width, scaled(30))
        paint.fill(tag, colour, 15)
        paint.text(words, tag, _NAME, theme.colours.on_gold)

    def _within(self, points: Floats, across: float = 0, down: float | None = None) -> Floats:
        assert self._bitmap is not None
        box = fitted(self._bitmap, self.box).inset(across, down)
        return np.clip(points, (box.x, box.y), (box.right, box.top))

    def _to_screen(self) -> Floats:
        assert self._bitmap is not None
        assert self._calibration is not None
        box = fitted(self._bitmap, self.box)
        flipped = np.array([[1, 0, box.x], [0, -1, box.top], [0, 0, 1]])
        return np.asarray(flipped @ self._calibration.to_frame(box.width))


class AreaEditor(Preview):
    """Drag an area to move it, or its handle to change its size."""

    follows_finger = True

    def __init__(self, on_change: Callable[[Place, Area], object]) -> None:
        super().__init__()
        self.selected: Place | None = None
        self._on_change = on_change
        self._grip: Floats | None = None
        """From the finger to the middle of the area that it is moving. None while it is resizing."""

    def draw(self, paint: Painter) -> None:
        super().draw(paint)
        if (handle := self.handle) is not None:
            paint.fill(Box.around(*handle, scaled(44), scaled(44)), theme.colours.gold, 22)
            paint.symbol(Icon.PLUS, handle, 26, theme.colours.on_gold)

    @property
    def handle(self) -> tuple[float, float] | None:
        if self._bitmap is None or self.selected not in self._areas:
            return None
        x, y = self._within(self.on_screen(self._areas[self.selected].corners[2]), scaled(22))
        return float(x), float(y)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self._bitmap is None or not self.collide_point(*touch.pos):
            return False
        point = self._on_felt(touch)
        if self.handle and math.dist(self.handle, touch.pos) < scaled(TARGET / 2):
            self._grip = None
        else:
            distances = {place: math.dist((area.x, area.y), point) for place, area in self._areas.items()}
            under = [place for place, area in self._areas.items() if self._is_under(touch, area)]
            self.selected = min(under, key=distances.__getitem__, default=None)
            if self.selected is not None:
                area = self._areas[self.selected]
                self._grip = np.array([area.x, area.y]) - point
        touch.grab(self)
        self.redraw()
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self or self._bitmap is None or self.selected not in self._areas:
            return False
        area, point = self._areas[self.selected], self._on_felt(touch)
        if self._grip is None:
            changed = area.resized(*(2 * (point - (area.x, area.y))).tolist())
        else:
            x, y = (point + self._grip).tolist()
            changed = replace(area, x=x, y=y)
        if self._calibration and self._calibration.is_ahead(changed):
            self._on_change(self.selected, changed)
        return True

    def _is_under(self, touch: MotionEvent, area: Area) -> bool:
        """A distant area is drawn smaller than a finger, so a touch near its middle counts too."""
        x, y = np.abs(self._on_felt(touch) - (area.x, area.y))
        middle = self._within(self.on_screen(np.array([area.x, area.y])))
        return bool(2 * x < area.width and 2 * y < area.height) or math.dist(middle, touch.pos) < scaled(TARGET / 2)

    def _on_felt(self, touch: MotionEvent) -> Floats:
        return project(np.linalg.inv(self._to_screen()), self._within(np.array(touch.pos)))
