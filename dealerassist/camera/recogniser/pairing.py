"""Gathers corner indices into cards by their geometry, and decides which cards are sure."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from dealerassist.camera.recogniser import poses
from dealerassist.camera.recogniser.checking import checked, needs_check
from dealerassist.camera.recogniser.networks import Index
from dealerassist.camera.recogniser.poses import Array
from dealerassist.camera.recogniser.reading import Axes, Corner, Point, Reading, Sighting
from dealerassist.poker.cards import DECK

SURE = 0.9
"""The confidence from which a card is acted on."""
WORTH_ASKING = 0.4
_ALTERNATIVES = 4
# How far apart two corners may put their card's middle, as a share of their distance from it. Corners that name
# different cards get little room, for they are usually on two cards that overlap. Those that agree get much, for
# the reader takes the largest jumbo indices to be further from the middle than they are.
_ROOM_IF_AGREED = 1.0
_ROOM_IF_NOT = 0.22
# How far across its card an index is from the middle, for each unit that it is above it.
_CARD_SHAPE = 0.72
# The conflict added for taking an index to be on the other side of its card than the reader does.
_WRONG_SIDE = 0.4
# How much larger a card's near corner may look than its far one.
_PERSPECTIVE = 1.8
# Two corners share one printing, one lamp and one lens, so they are less than two independent readings.
_SECOND_OPINION = 0.6
# From an index to the side of its card and to the end, in its own units.
_MARGINS = 0.7, 1.45

# What gives a false find away.
_PICTURE_RADIUS = 0.36
"""The middle of a card, as a share of the distance between its opposite indices."""
_SIZE_RANGE = 1.65
_NEIGHBOURS = 3
"""The indices that a size is compared with. Those further off may be nearer the camera."""
_TOO_GOOD_TO_DROP = 0.98
CERTAIN = 0.998
"""From this confidence, a card in the middle of another lies on it, and one of another size is nearer or further."""
_PIPS = 0.36, 0.42
"""How far a card's pips reach from its middle, as shares of its width and its length."""


def pair(indices: list[Index], faces: Callable[[list[Index]], Array]) -> Reading:
    """`faces` gives the checker's odds for the cards that these indices are on."""
    read = dict(map(_sighting, _cards(indices)))
    sightings = without_false_finds([sighting for sighting in read if sighting.confidence >= WORTH_ASKING])
    if small := list(filter(needs_check, sightings)):
        odds = dict(zip(small, faces([read[each] for each in small]), strict=True))
        sightings = [checked(each, read[each], odds[each]) if each in odds else each for each in sightings]
    return Reading(tuple(sorted(sightings, key=lambda sighting: sighting.centre)))


def _cards(indices: list[Index]) -> list[list[Index]]:
    """Join corners that agree first, the best fit first; then those left over that can only be on one card."""
    if not indices:
        return []
    conflict = _conflicts(indices)
    names = [int(index.odds.argmax()) for index in indices]
    agreed = np.equal.outer(names, names)
    fits = np.triu(conflict < np.where(agreed, _ROOM_IF_AGREED, _ROOM_IF_NOT), 1)
    pairs = sorted(np.argwhere(fits).tolist(), key=lambda pair: (not agreed[*pair], conflict[*pair]))
    card_of = [[number] for number in range(len(indices))]
    for first, second in pairs:
        one, other = card_of[first], card_of[second]
        may_join = agreed[first, second] or len(one) == len(other) == 1
        if may_join and one is not other and all(conflict[a, b] < _ROOM_IF_AGREED for a in one for b in other):
            one += other
            for number in other:
                card_of[number] = one
    cards = [card for first, card in enumerate(card_of) if card[0] == first]
    # What is left of a skewed card, or of one so near that its ends differ in size, must not pass for a second copy.
    for one, other in combinations(cards, 2):
        if one and other and agreed[one[0], other[0]] and _could_be_one_card([indices[n] for n in one + other]):
            one += other
            other.clear()
    return [[indices[number] for number in card] for card in cards if card]


def _could_be_one_card(corners: list[Index]) -> bool:
    """Any two must face each other from its ends, or lie side by side at one end. This asks little of their poses."""
    for one, other in combinations(corners, 2):
        reach = max((one.centre[1] + other.centre[1]) / 2, 1)
        seen = np.stack([poses.relative(one.pose, other.pose), poses.relative(other.pose, one.pose)])
        across, down = np.abs(seen[..., 2]).mean(0) / reach
        fits = seen[:, 1, 2].min() > 0 and 1 < down < 3.6 if seen[0, 1, 1] < 0 else across > 1 and down < 1
        if not fits or across > 2.8:
            return False
    return len(corners) <= 4


def _conflicts(indices: list[Index]) -> Array:
    """For each two indices, how badly they fit as different corners of one card; infinite if they cannot.

    On a four-corner deck the reader may not know which side of its card an index is on, so both are tried.
    """
    stack, centres = np.stack([index.pose for index in indices]), np.stack([index.centre for index in indices])
    seen = poses.relative(stack[:, None], stack[None, :])
    down = np.maximum(centres[:, 1], 1)
    across = np.maximum(np.abs(centres[:, 0]), _CARD_SHAPE * down)
    # Axes from here on: my side, their side, me, them.
    sides = np.array([1, -1])[:, None]
    middles = np.stack([sides * across, np.broadcast_to(down, (2, len(down)))], axis=2)
    theirs = (seen[..., :2] @ middles[:, None, :, :, None])[..., 0] + seen[..., 2]
    apart = theirs[None] - middles[:, None, :, None]
    against = np.maximum(-sides * centres[:, 0] / across, 0)
    fit = np.hypot(apart[..., 0], apart[..., 1]) / np.hypot(across, down)[:, None]
    fit += _WRONG_SIDE * (against[:, None, :, None] + against[None, :, None, :])
    # Neighbours in a fan point the same way from the same side of their cards.
    same_corner = (seen[..., 1, 1] > 0) & np.eye(2, dtype=bool)[..., None, None]
    conflict = np.where(same_corner, np.inf, fit).min((0, 1))
    length = np.abs(seen[..., 1, 1])
    parallel = (np.abs(seen[..., 0, 1]) < 0.45) & (length < _PERSPECTIVE) & (length > 1 / _PERSPECTIVE)
    conflict = np.where(parallel, conflict, np.inf)
    return np.asarray((conflict + conflict.T) / 2)


def _sighting(corners: list[Index]) -> tuple[Sighting, Index]:
    """The card, and its best corner with what all of them say together."""
    best, *others = corners = sorted(corners, key=lambda index: -index.confidence)
    odds, doubt = best.odds.astype(float), 1 - best.legible
    for other in others:
        # A corner that is half covered or lost in glare says little either way.
        odds = odds * (other.legible * other.odds + (1 - other.legible) / len(DECK) + 1e-4) ** _SECOND_OPINION
        doubt *= (1 - other.legible * float(other.odds[best.odds.argmax()])) ** _SECOND_OPINION
    odds /= odds.sum()
    likeliest = int(odds.argmax())
    confidence = float(odds[likeliest]) * (1 - doubt)
    if any(corner.confidence >= SURE and corner.odds.argmax() != likeliest for corner in corners):
        confidence = min(max(confidence, WORTH_ASKING), 0.5)
    # What any one corner says is a better answer to offer than a compromise that none of them says.
    votes = sum(corner.legible * corner.odds for corner in corners)
    runners_up = [number for number in np.argsort(-votes)[:_ALTERNATIVES].tolist() if number != likeliest]
    alternatives = tuple(DECK[number] for number in [likeliest, *runners_up][:_ALTERNATIVES])
    middle = _between_opposite_corners(corners)
    centre = np.mean([index.pose @ (*index.centre, 1) for index in corners], axis=0) if middle is None else middle
    x, y = centre.tolist()
    shape = tuple(map(_corner, corners)), _axes(corners, (x, y)), middle is not None
    sighting = Sighting(alternatives[0], confidence >= SURE, confidence, alternatives, (x, y), *shape)
    return sighting, best._replace(odds=odds, legible=1 - doubt, confidence=confidence)


def _between_opposite_corners(corners: list[Index]) -> Array | None:
    for one, other in combinations(corners, 2):
        across, down = _in_units(one, other.pose[:, 2].tolist())
        if one.pose[:, 1] @ other.pose[:, 1] < 0 and abs(across) > _CARD_SHAPE / 2 * down:
            return np.asarray((one.pose[:, 2] + other.pose[:, 2]) / 2)
    return None


def _in_units(index: Index, point: Sequence[float]) -> Point:
    """Where a point of the picture lies from this index. In plain floats, as NumPy's overheads would outweigh it."""
    (right_x, down_x, x), (right_y, down_y, y) = index.pose.tolist()
    area, step_x, step_y = right_x * down_y - right_y * down_x, point[0] - x, point[1] - y
    return (step_x * down_y - step_y * down_x) / area, (step_y * right_x - step_x * right_y) / area


def _axes(corners: list[Index], centre: Point) -> Axes:
    """Each index gives the directions of the card's sides, and its distance from the middle gives their lengths."""
    steps: list[list[float]] = []
    for index in corners:
        (right_x, down_x, _), (right_y, down_y, _) = index.pose.tolist()
        across, down = map(abs, _in_units(index, centre))
        width, length = max(across, down / 2) + _MARGINS[0], down + _MARGINS[1]
        # The far corner is upside down.
        way = -1 if steps and down_x * steps[0][2] + down_y * steps[0][3] < 0 else 1
        steps.append([2 * way * part for part in (right_x * width, right_y * width, down_x * length, down_y * length)])
    across_x, across_y, along_x, along_y = map(fmean, zip(*steps, strict=True))
    return (across_x, across_y), (along_x, along_y)


def _corner(index: Index) -> Corner:
    (right_x, down_x, x), (right_y, down_y, y) = index.pose.tolist()
    size = math.hypot(down_x, down_y)
    return Corner((x, y), (-down_x / size, -down_y / size), size, abs(right_x * down_y - right_y * down_x) ** 0.5)


def without_false_finds(sightings: list[Sighting]) -> list[Sighting]:
    """Discards or doubts what the other cards speak against. The surest come first, and are the rest's yardstick."""
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda each: (not each.sure, len(each.corners) == 1, -each.confidence)):
        sure = [each for each in kept if each.sure]
        within = sighting.confidence < CERTAIN and any(_lies_within(sighting, host) for host in sure)
        if not (within or _is_out_of_scale(sighting, sure)):
            kept.append(sighting)
        elif sighting.confidence > _TOO_GOOD_TO_DROP or (len(sighting.corners) > 1 and not within):
            kept.append(sighting._replace(sure=False))
    return kept


def _lies_within(sighting: Sighting, host: Sighting) -> bool:
    """A court card's robes can look like an index, and a real card seldom shows only within the middle of another."""
    if host.whole and not sighting.sure and all(_is_among_pips(corner.position, host) for corner in sighting.corners):
        return True
    return all(math.dist(corner.position, host.centre) < _PICTURE_RADIUS * host.span for corner in sighting.corners)


def _is_among_pips(point: Point, host: Sighting) -> bool:
    """Two pips, one above the other, can look a little like the index of a two."""
    shares = np.linalg.solve(np.transpose(host.axes), np.subtract(point, host.centre))
    return bool((np.abs(shares) < _PIPS).all())


def _is_out_of_scale(sighting: Sighting, sure: list[Sighting]) -> bool:
    """Two large clubs can look like the four of clubs, but a deck prints all its indices at one size."""
    if len(sighting.corners) > 1 and sighting.confidence > CERTAIN:
        return False
    place = sighting.corners[0].position
    corners = sorted((corner for each in sure for corner in each.corners), key=lambda it: math.dist(it.position, place))
    ratios = [theirs.breadth / mine.breadth for theirs in corners[:_NEIGHBOURS] for mine in sighting.corners]
    return bool(ratios) and not any(1 / _SIZE_RANGE < ratio < _SIZE_RANGE for ratio in ratios)
