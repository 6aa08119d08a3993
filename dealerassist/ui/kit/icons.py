"""Line icons, as strokes on a 24-unit grid."""

import math
from enum import Enum

from PIL import Image, ImageDraw

Stroke = tuple[float, ...]


def _arc(x: float, y: float, radius: float, start: int, end: int) -> Stroke:
    angles = (math.radians(angle) for angle in range(start, end + 1, 10))
    return tuple(value for a in angles for value in (x + radius * math.cos(a), y + radius * math.sin(a)))


_SPEAKER = (3, 9, 7, 9, 12, 5, 12, 19, 7, 15, 3, 15, 3, 9)


class Icon(Enum):
    BACK = ((15, 5, 8, 12, 15, 19),)
    NEXT = ((9, 5, 16, 12, 9, 19),)
    UP = ((12, 20, 12, 5), (5, 11, 12, 4, 19, 11))
    CLOSE = ((6, 6, 18, 18), (18, 6, 6, 18))
    TICK = ((4, 13, 9, 18, 20, 6),)
    PLUS = ((12, 5, 12, 19), (5, 12, 19, 12))
    MINUS = ((5, 12, 19, 12),)
    MENU = ((4, 6, 20, 6), (4, 12, 20, 12), (4, 18, 20, 18))
    UNDO = ((9, 4, 4, 9, 9, 14), (4, 9, *_arc(14.5, 14.5, 5.5, -90, 90), 10, 20))
    REDO = ((15, 4, 20, 9, 15, 14), (14, 20, *_arc(9.5, 14.5, 5.5, 90, 270), 20, 9))
    REPEAT = ((*_arc(12, 12, 8, 20, 310), 20, 9), (20, 4, 20, 9, 15, 9))
    SOUND = (_SPEAKER, _arc(12, 12, 5, -40, 40), _arc(12, 12, 9, -50, 50))
    MUTED = (_SPEAKER, (16, 9, 22, 15), (22, 9, 16, 15))
    ERASE = ((8, 5, 22, 5, 22, 19, 8, 19, 2, 12, 8, 5), (12, 9, 18, 15), (18, 9, 12, 15))
    SHIFT = ((12, 4, 4, 13, 9, 13, 9, 20, 15, 20, 15, 13, 20, 13, 12, 4),)
    PERSON = (_arc(12, 7.5, 4, 0, 360), _arc(12, 22, 7.5, 190, 350))
    CLOCK = (_arc(12, 12, 9, 0, 360), (12, 7, 12, 12, 15.5, 14))
    PLAY = ((7, 4, 20, 12, 7, 20, 7, 4),)
    PAUSE = ((8, 5, 8, 19), (16, 5, 16, 19))
    FOLDER = ((3, 5, 9, 5, 11, 8, 21, 8, 21, 19, 3, 19, 3, 5),)
    FILE = ((6, 3, 14, 3, 19, 8, 19, 21, 6, 21, 6, 3), (14, 3, 14, 8, 19, 8))
    CAMERA = ((2, 7, 7, 7, 9, 4, 15, 4, 17, 7, 22, 7, 22, 20, 2, 20, 2, 7), _arc(12, 13, 3.5, 0, 360))
    MICROPHONE = (
        (*_arc(12, 5.5, 3.5, 180, 360), *_arc(12, 11, 3.5, 0, 180), 8.5, 5.5),
        _arc(12, 11, 7.5, 0, 180),
        (12, 18.5, 12, 22),
    )
    CARDS = ((9, 3, 21, 3, 21, 19, 9, 19, 9, 3), (5, 6, 2, 7, 6, 22, 9, 21.5))
    SLIDERS = ((3, 7, 21, 7), (3, 17, 21, 17), (9, 4, 9, 10), (16, 14, 16, 20))
    CUP = (
        (7, 4, 17, 4, *_arc(12, 9, 5, 0, 180), 7, 4),
        (12, 14, 12, 20),
        (8, 20, 16, 20),
        (3, 6, 4, 10),
        (21, 6, 20, 10),
    )
    RANKS = ((5, 20, 5, 12), (12, 20, 12, 4), (19, 20, 19, 9))
    SCREEN = ((3, 4, 21, 4, 21, 16, 3, 16, 3, 4), (8, 20, 16, 20))
    PULSE = ((2, 12, 7, 12, 10, 4, 14, 20, 17, 12, 22, 12),)
    BOOK = ((12, 6, 9, 4, 2, 4, 2, 18, 9, 18, 12, 20, 15, 18, 22, 18, 22, 4, 15, 4, 12, 6, 12, 20),)
    POWER = (_arc(12, 13, 8, -50, 230), (12, 3, 12, 12))
    LAPTOP = ((4, 5, 20, 5, 20, 16, 4, 16, 4, 5), (1.5, 19.5, 22.5, 19.5))
    TABLET = ((5, 2, 19, 2, 19, 22, 5, 22, 5, 2), (11, 18.5, 13, 18.5))
    TABLES = tuple((x, y, x + 8, y, x + 8, y + 8, x, y + 8, x, y) for x, y in ((8, 2), (2, 14), (14, 14)))
    KEYPAD = tuple(_arc(x, y, 0.6, 0, 360) for x in (5, 12, 19) for y in (5, 12, 19))

    def render(self, size: int) -> Image.Image:
        scale = size * 4 / 24
        mask = Image.new("L", (size * 4, size * 4))
        pen = ImageDraw.Draw(mask)
        for stroke in self.value:
            points = [(x * scale, y * scale) for x, y in zip(stroke[::2], stroke[1::2], strict=True)]
            pen.line(points, fill=255, width=round(2 * scale))
            for point in points:
                pen.circle(point, scale - 0.5, fill=255)
        return mask.reduce(4)
