"""How the felt lies in the picture, and the areas of it that may be read.

The felt is measured in millimetres from the middle of the board, with x running from the flop to the river.
"""

import math
from typing import Annotated

import cv2
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from dealerassist.camera.frames import Floats, Frame, placing, project
from dealerassist.camera.views import Common, Place

CARD_WIDTH, CARD_LENGTH = 63.5, 88.9
SMALLEST_AREA, LARGEST_AREA = 100.0, 1000.0
INDEX_PIXELS = 15.0
"""Areas are redrawn at the scale that gives a corner index this size, which the recogniser reads best."""

Side = Annotated[float, Meta(ge=SMALLEST_AREA, le=LARGEST_AREA)]
Pixels = Annotated[int, Meta(gt=0)]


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

    def turned(self) -> "Area":
        return replace(self, x=-self.x, y=-self.y)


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
        areas: dict[Place, Area] = {Common.BOARD: self.board}
        areas.update(self.seats.items())
        return areas | {Common.SHARED: self.shared} if self.shared else areas

    def with_areas(self, areas: dict[Place, Area]) -> "Calibration":
        """Any that are behind the camera are left out."""
        ahead = {place: area for place, area in areas.items() if self.is_ahead(area)}
        seats = {place: area for place, area in ahead.items() if isinstance(place, int)}
        return replace(self, board=areas[Common.BOARD], seats=seats, shared=ahead.get(Common.SHARED))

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
        perspective = self.matrix @ np.diag([-1.0, -1.0, 1.0])
        return replace(
            self,
            perspective=tuple(perspective.ravel().tolist()),
            board=self.board.turned(),
            seats={seat: area.turned() for seat, area in self.seats.items()},
            shared=self.shared and self.shared.turned(),
        )


def rectangle(width: float, height: float) -> Floats:
    """Corners about the origin, clockwise from the top left."""
    return np.array([(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])


def _finest_step(to_frame: Floats, size: tuple[int, int]) -> float:
    """How many pixels of the frame one pixel of the area spans, in the direction where that is least."""
    middle, *steps = project(to_frame, np.array(size) / 2 + [(0, 0), (1, 0), (0, 1)])
    return min(math.dist(middle, step) for step in steps)
