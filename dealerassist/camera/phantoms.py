"""Discards readings that the shape of a card rules out."""

import math
from itertools import combinations

from dealerassist.camera.recogniser import Sighting

PICTURE_RADIUS = 0.36
"""The middle of a card, as a share of the distance between its opposite indices."""


def without_phantoms(cards: tuple[Sighting, ...]) -> tuple[Sighting, ...]:
    """A court card's robes can look like an index, but no card lies wholly within the middle of another."""

    def lies_within(card: Sighting, host: Sighting) -> bool:
        return all(
            math.dist(corner.position, host.centre) < PICTURE_RADIUS * index_span(host) for corner in card.corners
        )

    return tuple(card for card in cards if not any(host.sure and lies_within(card, host) for host in cards))


def index_span(card: Sighting) -> float:
    """The distance between the card's furthest indices."""
    return max((math.dist(one.position, other.position) for one, other in combinations(card.corners, 2)), default=0)
