"""Where cards lie in relation to one another, measured in their own widths, so that the camera's angle is no matter."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import TypeVar

from dealerassist.camera.recogniser import Point, Sighting
from dealerassist.camera.views import Resting
from dealerassist.poker.cards import Cards

LENGTH = 1.4
"""Of a card. Like every distance here, it is in card widths."""
OVERLAPPING = 0.55
WIDEST_PITCH = 1.75
_MOST_TURNED = math.radians(30)

Placed = Sighting | Resting
Each = TypeVar("Each", Sighting, Resting)


def offset(card: Placed, other: Placed) -> Point:
    """How far `other` lies across `card`, and how far along it."""
    return _in_widths(card, (other.centre[0] - card.centre[0], other.centre[1] - card.centre[1]))


def distance(one: Placed, other: Placed) -> float:
    return (math.hypot(*offset(one, other)) + math.hypot(*offset(other, one))) / 2


def are_in_line(one: Placed, other: Placed, slack: float) -> bool:
    """Turned alike and side by side, however far apart, and out of line by less than `slack`."""
    across, along = _in_widths(one, other.axes[1])
    out_of_line = (abs(offset(one, other)[1]) + abs(offset(other, one)[1])) / 2
    return math.atan2(abs(across), abs(along)) < _MOST_TURNED and out_of_line < slack


def pitches(row: Sequence[Placed]) -> list[float]:
    return [distance(one, other) for one, other in pairwise(row)]


def find_rows(cards: Sequence[Each], slack: float) -> list[list[Each]]:
    """The cards that lie as a board does, in rows from the left. A fan is no row, and a lone card is a row of one."""
    flat = [
        card
        for card in cards
        if not any(other.sure and other is not card and distance(card, other) < OVERLAPPING for other in cards)
    ]
    rows = [[card] for card in flat]
    for one, other in sorted(combinations(flat, 2), key=lambda pair: distance(*pair)):
        if distance(one, other) > WIDEST_PITCH:
            break
        first, second = (next(row for row in rows if card in row) for card in (one, other))
        if first is not second and are_in_line(one, other, slack) and (joined := _joined(first, one, second, other)):
            rows = [row for row in rows if row is not first and row is not second] + [joined]
    return [_from_the_left(row) for row in rows]


def known_first(row: list[Each], known: Cards) -> list[Each]:
    """The row from the end at which these cards lie, because the dealer may be on its far side."""
    return max(row, row[::-1], key=lambda order: sum(each.card in known for each in order[: len(known)]))


def _joined(first: list[Each], one: Each, second: list[Each], other: Each) -> list[Each] | None:
    """The two rows as one, if these two cards are ends of them that face each other."""
    row = (first[::-1] if first[0] is one else first) + (second if second[0] is other else second[::-1])
    if row[len(first) - 1] is not one or row[len(first)] is not other:
        return None
    if abs(offset(one, other)[0]) < OVERLAPPING:
        return None
    sides = (
        offset(card, left)[0] * offset(card, right)[0] for left, card, right in zip(row, row[1:], row[2:], strict=False)
    )
    return row if all(side < 0 for side in sides) else None


def _from_the_left(row: list[Each]) -> list[Each]:
    """Or from the top, if the row runs down the picture."""
    across, down = (last - first for first, last in zip(row[0].centre, row[-1].centre, strict=True))
    return row if (down if abs(down) > 2 * abs(across) else across) >= 0 else row[::-1]


def _in_widths(card: Placed, step: Point) -> Point:
    (across_x, across_y), (along_x, along_y) = card.axes
    area = across_x * along_y - across_y * along_x
    return (step[0] * along_y - step[1] * along_x) / area, LENGTH * (step[1] * across_x - step[0] * across_y) / area
