"""Discards or doubts readings that the other cards in the frame speak against."""

import math

from dealerassist.camera.recogniser.reading import Sighting

_PICTURE_RADIUS = 0.36
"""The middle of a card, as a share of the distance between its opposite indices."""
_SIZE_RANGE = 1.65
_BEYOND_DOUBT = 0.98
_TWO_PLAIN_CORNERS = 0.998
"""From this confidence, a card of another size is taken to be nearer or further than the rest."""


def without_phantoms(sightings: list[Sighting]) -> list[Sighting]:
    """The best attested come first, and each that is sure is a yardstick for the rest."""
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda each: (not each.sure, len(each.corners) == 1, -each.confidence)):
        sure = [each for each in kept if each.sure]
        within = any(_lies_within(sighting, host) for host in sure)
        if not (within or _is_out_of_scale(sighting, sure)):
            kept.append(sighting)
        elif sighting.confidence > _BEYOND_DOUBT or (len(sighting.corners) > 1 and not within):
            kept.append(sighting._replace(sure=False))
    return kept


def _lies_within(sighting: Sighting, host: Sighting) -> bool:
    """A court card's robes can look like an index, and a real card seldom shows only within the middle of another."""
    return all(math.dist(corner.position, host.centre) < _PICTURE_RADIUS * host.span for corner in sighting.corners)


def _is_out_of_scale(sighting: Sighting, sure: list[Sighting]) -> bool:
    """Two large clubs can look like the four of clubs, but a deck prints all its indices at one size."""
    if len(sighting.corners) > 1 and sighting.confidence > _TWO_PLAIN_CORNERS:
        return False
    ratios = [theirs.breadth / mine.breadth for each in sure for theirs in each.corners for mine in sighting.corners]
    return bool(ratios) and not any(1 / _SIZE_RANGE < ratio < _SIZE_RANGE for ratio in ratios)
