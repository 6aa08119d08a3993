"""Tells a browser how the picture has changed: which marks are new, with any image that it does not yet have.

Drawing four million pixels with no graphics chip, and sending those that differ, takes several times as long.
"""

import io
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dealerassist.ui.kit.marks import Bitmap, Mark, PolygonMark, Stamp, tinted
from dealerassist.ui.kit.paint import Painter
from dealerassist.ui.theme import BLACK, Colour
from dealerassist.web import messages
from dealerassist.web.messages import Area, NewImage, Redraw, Run

# No eye misses the other shades at the edge of a letter, and they would be a third of its file. A glow needs them all.
_SIXTEEN_SHADES = [round(shade / 17) * 17 for shade in range(256)]
# A chip or a QR code is sent exactly, and the cloth or a photograph nearly.
_LARGEST_EXACT = 200 * 200


class PaintedWidget(NamedTuple):
    """What one widget painted, how far it is scrolled, and the area in which it can be seen. Here y runs up."""

    painted: Painter
    right: int
    up: int
    clip: Area


class Drawing(NamedTuple):
    size: tuple[int, int] = (0, 0)
    background: Colour = BLACK
    parts: tuple[PaintedWidget, ...] = ()


class _Placed(NamedTuple):
    mark: Mark
    box: Area
    clip: Area | None


class Changes:
    """One browser's. That keeps an image for as long as the app keeps its bitmap, so the app's caches bound both."""

    def __init__(self) -> None:
        self._last: list[_Placed] = []
        self._look: object = None
        self._numbers: WeakKeyDictionary[Bitmap, dict[bytes, int]] = WeakKeyDictionary()
        self._sent: set[int] = set()
        self._next_number = count()
        self._new: list[tuple[NewImage, bytes]] = []

    def to(self, drawing: Drawing) -> tuple[Redraw, bytes]:
        size, background, parts = drawing
        last, now = self._last if (size, background) == self._look else [], _placed(parts)
        self._last, self._look, self._new = now, (size, background), []
        runs, done = [Run(0, 0, [])], 0
        for start, place, length in SequenceMatcher(None, last, now, autojunk=False).get_matching_blocks():
            runs[-1].added = [self._described(each, size[1]) for each in now[done:place]]
            runs.append(Run(start, start + length, []))
            done = place + length
        kept = {number for colours in self._numbers.values() for number in colours.values()}
        forgotten, self._sent = sorted(self._sent - kept), kept
        redraw = Redraw(size, _css(background), runs[:-1], [image for image, _ in self._new], forgotten)
        return redraw, b"".join(file for _, file in self._new)

    def _described(self, placed: _Placed, height: int) -> messages.Stamp | messages.Polygon:
        mark, box, clip = placed.mark, _flipped(placed.box, height), placed.clip and _flipped(placed.clip, height)
        if isinstance(mark, PolygonMark):
            right, up = placed.box[0] - mark.box[0], placed.box[1] - mark.box[1]
            corners = [(x + right, height - y - up) for x, y in mark.corners]
            return messages.Polygon(corners, box, _css(mark.colour), mark.stroke, clip)
        stamp = self._image(mark), box, round(mark.colour[3], 3), mark.edge, int(mark.is_hollow), clip
        return stamp if clip else stamp[:5] if mark.edge else stamp[:3]

    def _image(self, stamp: Stamp) -> int:
        bitmap, colour = stamp.bitmap, _bytes(stamp.colour)[:3]
        numbers = self._numbers.setdefault(bitmap, {})
        if colour not in numbers:
            numbers[colour], file = next(self._next_number), _as_file(stamp, colour)
            self._new.append((NewImage(numbers[colour], len(file), bitmap.is_smooth, bitmap.is_mirrored), file))
        return numbers[colour]


def overlap(one: Area, other: Area) -> Area | None:
    left, bottom = max(one[0], other[0]), max(one[1], other[1])
    right, top = min(one[0] + one[2], other[0] + other[2]), min(one[1] + one[3], other[1] + other[3])
    return (left, bottom, right - left, top - bottom) if left < right and bottom < top else None


def _placed(parts: tuple[PaintedWidget, ...]) -> list[_Placed]:
    """Only what can be seen."""
    placed = []
    for painted, right, up, clip in parts:
        for mark in painted.marks:
            x, y, width, height = mark.box
            if seen := overlap(box := (x + right, y + up, width, height), clip):
                placed.append(_Placed(mark, box, None if seen == box else seen))
    return placed


def _flipped(area: Area, whole_height: int) -> Area:
    x, y, width, height = area
    return x, whole_height - y - height, width, height


def _bytes(colour: Colour) -> bytes:
    return bytes(round(each * 255) for each in colour)


def _css(colour: Colour) -> str:
    return f"#{_bytes(colour).hex()}"


def _as_file(stamp: Stamp, colour: bytes) -> bytes:
    image, file = stamp.bitmap.image, io.BytesIO()
    if stamp.bitmap.is_mask:
        image = tinted(image if stamp.is_hollow else image.point(_SIXTEEN_SHADES), colour)
    if stamp.bitmap.is_mask or image.width * image.height <= _LARGEST_EXACT:
        # In a lossless file, quality is only effort.
        image.save(file, "WEBP", lossless=True, exact=True, quality=25, method=1)
    elif image.mode == "RGBA":
        image.save(file, "WEBP", quality=89, method=4)
    else:
        # Colour at full resolution keeps red pips sharp.
        image.save(file, "JPEG", quality=80, subsampling="4:4:4", optimize=True)
    return file.getvalue()
