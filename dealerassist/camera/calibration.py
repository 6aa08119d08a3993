"""How the felt lies in the picture, and the areas of it that may be read.

The felt is measured in millimetres from the middle of the board, with x running from the flop to the river.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import Annotated

import cv2
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from dealerassist.camera.frames import Floats, Frame, placing, project
from dealerassist.camera.views import CommonArea, Place

CARD_WIDTH, CARD_LENGTH = 63.5, 88.9
SMALLEST_AREA, LARGEST_AREA = 100.0, 1000.0
INDEX_PIXELS = 15.0
"""Areas are redrawn at the scale that gives a corner index this size, which the recogniser reads best."""
SMALLEST_INDEX = 7.5
"""Pixels from pip to rank, in the direction that the view foreshortens most."""

Side = Annotated[float, Meta(ge=SMALLEST_AREA, le=LARGEST_AREA)]
Pixels = Annotated[int, Meta(gt=0)]

RING = 460.0, 260.0
"""Half the length and width of the oval along which hands are usually tabled."""


class Area(Struct, frozen=True):
    """A rectangle of felt, by its centre and size."""

    x: float
    y: float
    width: Side
    height: Side

    @property
    def corners(self) -> Floats:
        return project(placing(self.x, self.y), rectangle(self.width, self.height))

    def resized(self, width: float, height: float) -> "Area":
        width, height = (min(max(side, SMALLEST_AREA), LARGEST_AREA) for side in (width, height))
        return replace(self, width=width, height=height)

    def overlaps(self, other: "Area") -> bool:
        apart_x, apart_y = 2 * abs(self.x - other.x), 2 * abs(self.y - other.y)
        return apart_x < self.width + other.width and apart_y < self.height + other.height


class Calibration(Struct, frozen=True):
    frame_size: tuple[Pixels, Pixels]
    perspective: Annotated[tuple[float, ...], Meta(min_length=9, max_length=9)]
    """From felt to frame, row by row."""
    index_size: Annotated[float, Meta(ge=4, le=40)]
    """From a corner's pip to its rank, in millimetres."""
    index_span: float
    """From a corner index to the one opposite, in millimetres."""
    board: Area
    seats: dict[int, Area] = {}
    shared: Area | None = None
    """Where hands are shown in turn, for seats with no area of their own."""
    landmarks: tuple[tuple[int, int], ...] = ()
    """Points on the outlines of the room, by which a bump is noticed."""

    @property
    def matrix(self) -> Floats:
        return np.array(self.perspective).reshape(3, 3)

    @property
    def scale(self) -> float:
        """Pixels to the millimetre in an area as it is redrawn."""
        return INDEX_PIXELS / self.index_size

    @property
    def showing_areas(self) -> list[Area]:
        return [*self.seats.values(), *([self.shared] if self.shared else [])]

    @property
    def areas(self) -> dict[Place, Area]:
        areas: dict[Place, Area] = {CommonArea.BOARD: self.board}
        areas.update(self.seats.items())
        return areas | {CommonArea.SHARED: self.shared} if self.shared else areas

    def with_areas(self, areas: dict[Place, Area]) -> "Calibration":
        """Any that are behind the camera are left out."""
        ahead = {place: area for place, area in areas.items() if self.is_ahead(area)}
        seats = {place: area for place, area in ahead.items() if isinstance(place, int)}
        return replace(self, board=areas[CommonArea.BOARD], seats=seats, shared=ahead.get(CommonArea.SHARED))

    def fits(self, frame: Frame) -> bool:
        """The same view may come at another resolution, but not in another shape."""
        width, height = self.frame_size
        return math.isclose(frame.shape[1] / frame.shape[0], width / height, rel_tol=0.01)

    def to_frame(self, width: float) -> Floats:
        """From the felt to a frame of this width."""
        return np.asarray(placing(0, 0, scale=width / self.frame_size[0]) @ self.matrix)

    def to_felt(self, area: Area) -> Floats:
        """From an area, as it is redrawn, to the felt."""
        left, top = area.corners[0]
        return placing(left, top, scale=1 / self.scale)

    def is_ahead(self, area: Area) -> bool:
        """Whether the area is in front of the camera. Points beyond the horizon map to felt behind it."""
        matrix = self.matrix
        depths = (area.corners @ matrix[2, :2] + matrix[2, 2]) / matrix[2, 2]
        return bool(depths.min() > 0.1)

    def is_in_view(self, area: Area) -> bool:
        """An area's margin may be lost, since cards seldom lie there."""
        corners = project(self.matrix, Area(area.x, area.y, area.width - 50, area.height - 50).corners)
        return self.is_ahead(area) and bool((corners >= 0).all() and (corners <= self.frame_size).all())

    def is_too_far(self, area: Area) -> bool:
        steps = np.array([(0, 0), (1, 0), (0, 1)]) * self.index_size + (area.x, area.y)
        middle, *ends = project(self.matrix, steps)
        return float(np.linalg.svd(np.array(ends) - middle, compute_uv=False).min()) < SMALLEST_INDEX

    def trouble_with(self, area: Area) -> str:
        """Why cards would not be read in this showing area, or nothing."""
        if not self.is_in_view(area):
            return "is partly out of the picture"
        if self.is_too_far(area):
            return "is too far from the camera to be read well"
        if area.overlaps(self.board):
            return "overlaps the board"
        if any(area.overlaps(other) for other in self.showing_areas if other is not area):
            return "overlaps another area"
        return ""

    def rectify(self, frame: Frame, area: Area) -> Frame:
        """The area alone, as if seen from straight above."""
        to_frame = self.to_frame(frame.shape[1]) @ self.to_felt(area)
        size = round(area.width * self.scale), round(area.height * self.scale)
        # A warp samples without averaging, so a much finer frame would alias.
        if _finest_step(to_frame, size) >= 2:
            half = cv2.resize(frame, (frame.shape[1] // 2, frame.shape[0] // 2))
            return self.rectify(half, area)
        return cv2.warpPerspective(frame, to_frame, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    def turned(self) -> "Calibration":
        """The same areas, for a dealer on the other side, who starts the board from the other end."""
        perspective = tuple((self.matrix @ np.diag([-1.0, -1.0, 1.0])).ravel().tolist())
        areas = {place: replace(area, x=-area.x, y=-area.y) for place, area in self.areas.items()}
        return replace(self, perspective=perspective).with_areas(areas)


def rectangle(width: float, height: float) -> Floats:
    """Corners about the origin, clockwise from the top left."""
    return np.array([(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])


def _finest_step(to_frame: Floats, size: tuple[int, int]) -> float:
    """How many pixels of the frame one pixel of the area spans, in the direction where that is least."""
    middle, *steps = project(to_frame, np.array(size) / 2 + [(0, 0), (1, 0), (0, 1)])
    return min(math.dist(middle, step) for step in steps)


class Layout(Enum):
    BOARD_ONLY = auto()
    SHARED = auto()
    EACH_SEAT = auto()


def layout_of(calibration: Calibration) -> Layout:
    return Layout.EACH_SEAT if calibration.seats else Layout.SHARED if calibration.shared else Layout.BOARD_ONLY


def first_areas(calibration: Calibration, layout: Layout, seats: Sequence[int]) -> dict[Place, Area]:
    """Where showing areas start out, before they are dragged into place."""
    board = calibration.board
    areas: dict[Place, Area] = {CommonArea.BOARD: board}
    if layout is Layout.SHARED:
        sides = [Area(board.x, board.y + side * (board.height / 2 + 80), 320, 150) for side in (1, -1)]
        areas[CommonArea.SHARED] = next((area for area in sides if calibration.is_in_view(area)), sides[0])
    if layout is Layout.EACH_SEAT:
        # Clockwise from the dealer, who sits where the board reads from left to right.
        for number, seat in enumerate(seats, start=1):
            angle = math.tau * number / (len(seats) + 1)
            areas[seat] = _towards(calibration, -RING[0] * math.sin(angle), RING[1] * math.cos(angle))
    return areas


def _towards(calibration: Calibration, x: float, y: float) -> Area:
    """The area at this offset from the board, or as far that way as the picture goes."""
    board = calibration.board
    nearing = [Area(board.x + x * share, board.y + y * share, 180, 130) for share in np.linspace(1, 0.2, 17).tolist()]
    clear = [area for area in nearing if not area.overlaps(board)] or nearing[:1]
    return next((area for area in clear if calibration.is_in_view(area)), clear[-1])
