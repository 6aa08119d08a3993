"""Follows the cards in one area from look to look, and says which are at rest and surely known."""

import math
from collections import Counter, deque
from collections.abc import Iterable
from functools import cache, partial
from itertools import takewhile

import cv2
import numpy as np

from dealerassist.camera.frames import Floats, Frame, shrink
from dealerassist.camera.recogniser import Point, Sighting
from dealerassist.camera.recogniser.pairing import CERTAIN
from dealerassist.camera.views import Resting, is_same_place
from dealerassist.poker.cards import Card

SKETCH_SIZE = 240
VISIBLE_CHANGE = 22
"""Grey levels. Well above sensor noise, once that is averaged over a pixel of the sketch."""
FEWEST_CHANGED = 4

# All in looks, of which there are ten a second.
LOOKS_TO_TRUST = 3
LOOKS_IF_CERTAIN = 2
"""For a card that lies flat with both ends in view, and reads beyond doubt."""
LOOKS_TO_DOUBT = 7
LOOKS_TO_MISS = 2
LOOKS_TO_LEAVE = 3
LOOKS_TO_LEAVE_UNSEEN = 15
"""While things move, a card that is not in its place may only be sliding to another."""
LOOKS_TO_FORGET = 1200

AT_REST = 0.35
"""How far an index may wander, as a share of its size: about 3 mm."""


class Sketch:
    """A small copy of an area: enough to tell that it has changed, or that the felt is bare, without reading it."""

    def __init__(self, picture: Frame) -> None:
        self._pixels = shrink(picture, min(SKETCH_SIZE, max(picture.shape) // 4 + 1))
        self._scale = self._pixels.shape[1] / picture.shape[1]
        self._grey = cv2.cvtColor(self._pixels, cv2.COLOR_BGR2GRAY)
        self._light = float(cv2.mean(self._grey)[0]) + 1

    def differs_from(self, other: "Sketch") -> bool:
        """A flicker of the lights or of the camera's exposure is no difference."""
        gain = other._light / self._light
        if self._grey.shape != other._grey.shape or not 0.8 < gain < 1.25:
            return True
        difference = cv2.absdiff(cv2.convertScaleAbs(self._grey, alpha=gain), other._grey)
        return int(np.count_nonzero(difference > VISIBLE_CHANGE)) >= FEWEST_CHANGED

    def felt_colour(self, cards: Iterable[Sighting]) -> Floats:
        """The colour of what the cards are lying on."""
        clear = np.ones(self._grey.shape, np.uint8)
        for card in cards:
            x, y = (round(value * self._scale) for value in card.centre)
            cv2.circle(clear, (x, y), round(5 * card.corners[0].size * self._scale), (0,), cv2.FILLED)
        return np.asarray(np.median(self._pixels[clear > 0 if clear.any() else clear == 0], axis=0))

    def is_bare(self, centre: Point, radius: float, felt: Floats) -> bool:
        """Whether this spot shows felt, in more or less light, and not an arm or a card."""
        x, y, reach = (max(0, round(value * self._scale)) for value in (*centre, radius))
        spot = self._pixels[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1].reshape(-1, 3)
        if not spot.size:
            return False
        colour = np.median(spot, axis=0)
        expected = felt * np.clip((colour.sum() + 1) / (felt.sum() + 1), 0.6, 1.6)
        return bool(np.abs(colour - expected).max() < 8 + 0.12 * expected.max())


class _Spot:
    """A place where a card's index keeps being seen."""

    def __init__(self, sighting: Sighting, hand: int, look: int) -> None:
        self.anchors = [corner.position for corner in sighting.corners]
        self.sightings = deque([sighting], maxlen=LOOKS_TO_DOUBT)
        self.hand, self.arrived, self.seen = hand, look, look
        self.resting: Resting | None = None
        self.felt: Floats | None = None
        self.bare_looks = 0

    def holds(self, sighting: Sighting, slack: float) -> bool:
        return any(
            math.dist(anchor, corner.position) < slack * corner.size
            for anchor in self.anchors
            for corner in sighting.corners
        )

    def add(self, sighting: Sighting, look: int) -> None:
        self.sightings.append(sighting)
        self.seen, self.bare_looks = look, 0
        if len(sighting.corners) > len(self.anchors):
            self.anchors = [corner.position for corner in sighting.corners]

    @property
    def trusted(self) -> Card | None:
        """A blurred look that still allows for the card neither counts for it nor against it."""
        card = self.sightings[-1].card
        run = takewhile(lambda seen: card in seen.alternatives[: 1 if seen.sure else None], reversed(self.sightings))
        sure = [seen for seen in run if seen.sure]
        is_certain = sum(seen.whole and seen.confidence > CERTAIN for seen in sure) >= LOOKS_IF_CERTAIN
        return card if is_certain or len(sure) >= LOOKS_TO_TRUST else None

    @property
    def undecided(self) -> bool:
        latest = self.sightings[-1]
        return self.resting is None or (latest.sure and (not self.resting.sure or latest.card != self.resting.card))

    def likeliest(self) -> tuple[Card, ...]:
        votes: Counter[Card] = Counter()
        for sighting in self.sightings:
            votes.update({card: 12 // rank for rank, card in enumerate(sighting.alternatives[:4], start=1)})
        return tuple(card for card, _ in votes.most_common(4))


class Tracker:
    def __init__(self, hand: int, slack: float = AT_REST, looks: int = 0) -> None:
        """Whatever is seen first may have lain there since `hand`. The count of looks goes on from `looks`."""
        self._spots: list[_Spot] = []
        self._hand = hand
        self._slack = slack
        self.looks = self._first_look = looks

    @property
    def cards(self) -> tuple[Resting, ...]:
        resting = (
            spot.resting._replace(hand=spot.hand, covered=self._is_missed(spot)) for spot in self._spots if spot.resting
        )
        return tuple(sorted(resting, key=lambda card: card.centre))

    @property
    def settled(self) -> bool:
        """False while a card is still being made out, when the count of cards would mislead."""
        return self.looks - self._first_look >= LOOKS_TO_TRUST and not any(
            spot.undecided and not self._is_missed(spot) for spot in self._spots
        )

    def look(self, sightings: tuple[Sighting, ...], sketch: Sketch, *, hand: int, still: bool) -> None:
        self.looks += 1
        felt_colour = cache(partial(sketch.felt_colour, sightings))
        for sighting in sightings:
            spot = self._spot_for(sighting)
            self._identify(spot)
            if spot.resting and spot.felt is None:
                spot.felt = felt_colour()
        self._spots = [spot for spot in self._spots if not self._has_left(spot, sketch, still)]
        self._note_hand(hand)

    def look_again(self, *, hand: int) -> None:
        """Nothing has changed since the last look."""
        self._note_hand(hand)
        for spot in self._spots:
            if spot.seen == self.looks:
                spot.seen += 1
        self.looks += 1

    def _note_hand(self, hand: int) -> None:
        # The count of hands goes back at an undo, and at a new evening.
        for spot in self._spots:
            spot.hand = min(spot.hand, hand)
        self._hand = hand

    def _is_missed(self, spot: _Spot) -> bool:
        return self.looks - spot.seen >= LOOKS_TO_MISS

    def _spot_for(self, sighting: Sighting) -> _Spot:
        for spot in self._spots:
            if spot.seen < self.looks and spot.holds(sighting, self._slack):
                spot.add(sighting, self.looks)
                return spot
        self._spots.append(spot := _Spot(sighting, self._hand, self.looks))
        return spot

    def _identify(self, spot: _Spot) -> None:
        before, latest = spot.resting, spot.sightings[-1]
        if (card := spot.trusted) is not None:
            if before and before.sure and before.card == card:
                return
            if before and (before.sure or card not in before.alternatives):
                spot.hand, spot.arrived = self._hand, self.looks
            sure, alternatives = True, latest.alternatives
        else:
            # A blurred look does not shake a card that is known. Only a run of other answers does.
            holding = before and before.sure and before.card in spot.likeliest()
            disputed = before and any(seen.sure and seen.card != before.card for seen in spot.sightings)
            changing = before and before.sure and latest.sure and spot.sightings[-3].card == before.card
            if len(spot.sightings) < LOOKS_TO_DOUBT or (holding and not disputed) or changing:
                return
            alternatives = spot.likeliest()
            card, sure = alternatives[0], False
        where = latest.centre, latest.axes, latest.corners[0].size
        spot.resting = Resting(card, sure, alternatives, *where, spot.hand, spot.arrived)
        self._displace(spot, spot.resting)

    def _displace(self, spot: _Spot, resting: Resting) -> None:
        """A card that comes to rest ends its own stay elsewhere, and that of any card whose place it has taken."""
        for other in [other for other in self._spots if other.seen < spot.seen and other is not spot]:
            if other.resting and other.resting.card == resting.card:
                spot.hand, spot.arrived = min(spot.hand, other.hand), min(spot.arrived, other.arrived)
                spot.resting = resting._replace(hand=spot.hand, arrived=spot.arrived)
                self._spots.remove(other)
            elif other.resting and other.seen < spot.arrived and is_same_place(other.resting, resting):
                other.felt = None

    def _has_left(self, spot: _Spot, sketch: Sketch, still: bool) -> bool:
        unseen = self.looks - spot.seen
        if not unseen:
            return False
        if spot.resting is None:
            return unseen > LOOKS_TO_MISS
        # A displaced card waits for the others that were put down with its successor: one may be itself, moved.
        if spot.felt is None:
            return self.settled
        spot.bare_looks = (
            spot.bare_looks + 1 if sketch.is_bare(spot.resting.centre, 2 * spot.resting.size, spot.felt) else 0
        )
        if not spot.resting.sure and unseen > LOOKS_TO_DOUBT:
            return True
        needed = LOOKS_TO_LEAVE if still and self.settled else LOOKS_TO_LEAVE_UNSEEN
        return spot.bare_looks >= needed or unseen > LOOKS_TO_FORGET
