"""Where things lie on the felt. Everything is in design units from its centre, and stays put through a hand."""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from dealerassist.ui.kit.paint import Box

PLATE = 150, 66
# Room above and below a plate for the cards, markers and tag that overhang it.
OVERHANG = 14

_BOARD_AND_POTS = Box.around(0, 0, 356, 164)
_POTS_ONLY = Box.around(0, 0, 300, 64)
_FRONT, _FRONT_WITH_UP_CARDS = (128, 52), (132, 80)


class Place(NamedTuple):
    plate: Box
    front: Box  # For the seat's chips and face-up cards.


class Plan(NamedTuple):
    oval: Box
    middle: Box
    places: tuple[Place, ...]  # Clockwise from the bottom.


@lru_cache(maxsize=16)
def plan(width: float, height: float, chairs: int, *, board: bool, up_cards: bool) -> Plan:
    across, down = (width - PLATE[0]) / 2, (height - PLATE[1]) / 2 - OVERHANG
    plates = [Box.around(x, y, *PLATE) for x, y in _round_the_table(across, down, chairs)]
    middle = _BOARD_AND_POTS if board else _POTS_ONLY
    taken = [middle, *(plate.inset(-4, -OVERHANG + 4) for plate in plates)]
    fronts: dict[Box, Box] = {}
    # The ends of the table are the tightest, so they choose first.
    for plate in sorted(plates, key=lambda plate: -round(abs(plate.centre[0]))):
        fronts[plate] = _front(plate, _FRONT_WITH_UP_CARDS if up_cards else _FRONT, taken, across - down)
        taken.append(fronts[plate])
    oval = Box.around(0, 0, min(width, 2 * across + 96), min(height, 2 * down + 72))
    return Plan(oval, middle, tuple(Place(plate, fronts[plate]) for plate in plates))


def _round_the_table(across: float, down: float, chairs: int) -> list[tuple[float, float]]:
    """Evenly spaced points on an oval that is a little squarer than the table, which leaves more room inside."""

    def bulge(value: float, power: float) -> float:
        return math.copysign(abs(value) ** power, value)

    angles = (step * math.tau / 720 for step in range(721))
    path = [(-across * bulge(math.sin(a), 0.72), -down * bulge(math.cos(a), 0.55)) for a in angles]
    walked = [0.0]
    for start, end in pairwise(path):
        walked.append(walked[-1] + math.dist(start, end))
    points = []
    for chair in range(chairs):
        distance = walked[-1] * chair / chairs
        step = bisect_right(walked, distance) - 1
        share = (distance - walked[step]) / (walked[step + 1] - walked[step])
        (x, y), (next_x, next_y) = path[step : step + 2]
        points.append((x + (next_x - x) * share, y + (next_y - y) * share))
    return points


def _front(plate: Box, size: tuple[int, int], taken: list[Box], straight: float) -> Box:
    """The spot against `plate` that is clearest of what is `taken`, and then nearest the table's long axis."""
    x, y = plate.centre
    reach_x, reach_y = (plate.width + size[0]) / 2 + 5, (plate.height + size[1]) / 2 + OVERHANG - 3
    slides = [step / 10 for step in range(-10, 11)]
    spots = [(x + side * reach_x, y + slide * reach_y) for side in (-1, 1) for slide in slides]
    spots += [(x + slide * reach_x, y + side * reach_y) for side in (-1, 1) for slide in slides]
    axis = max(-straight, min(straight, x)), 0

    def cost(spot: tuple[float, float]) -> float:
        box = Box.around(*spot, *size)
        return sum(_overlap(box, other) for other in taken) / 8 + math.dist(spot, axis) + math.dist(spot, (x, y)) / 3

    return Box.around(*min(spots, key=cost), *size)


def _overlap(one: Box, other: Box) -> float:
    across = min(one.right, other.right) - max(one.x, other.x)
    down = min(one.top, other.top) - max(one.y, other.y)
    return max(0, across) * max(0, down)
