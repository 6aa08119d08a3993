"""Turns frames into views of the areas that may be read. It has no thread and no clock."""

import math
from collections.abc import Iterator

from dealerassist.camera.bump import has_moved, would_notice
from dealerassist.camera.calibration import INDEX_PIXELS, Area, Calibration
from dealerassist.camera.frames import Frame
from dealerassist.camera.recogniser import Recogniser, Sighting
from dealerassist.camera.tracker import AT_REST, LOOKS_TO_DOUBT, LOOKS_TO_LEAVE, Sketch, Tracker
from dealerassist.camera.views import CommonArea, Orders, Place, Resting, View

# In looks, of which there are ten a second.
LONGEST_WAIT = LOOKS_TO_DOUBT + 3
"""A view is held back while a card is being made out, but not for ever."""
LONGEST_REST = 30
"""A still area is read now and then all the same, in case a change was too slight to notice."""
BUMP_INTERVAL = 10
BUMPS_TO_BELIEVE = 3
LOOKS_FOR_UP_CARD = 8

FLATNESS = 0.08
BOARD_SPACING = 110
"""Millimetres from the middle of one board to the middle of the next."""


class AreaReader:
    """Watches one area, or the whole frame if there is none, and reads it only while something is changing."""

    def __init__(
        self,
        recogniser: Recogniser,
        calibration: Calibration | None,
        area: Area | None,
        hand: int,
        slack: float = AT_REST,
        looks: int = 0,
    ) -> None:
        self._recogniser = recogniser
        self._calibration = calibration
        self._area = area
        self._sketch: Sketch | None = None
        self._still_looks = self._unsettled_looks = self._rested = 0
        self.tracker = Tracker(hand, slack, looks)

    def look(self, frame: Frame, hand: int) -> tuple[Resting, ...] | None:
        """The cards at rest, or None if it is too soon to say."""
        picture = self._calibration.rectify(frame, self._area) if self._calibration and self._area else frame
        sketch = Sketch(picture)
        changed = self._sketch is None or sketch.differs_from(self._sketch)
        self._still_looks = 0 if changed else self._still_looks + 1
        patience = LOOKS_TO_LEAVE + 2 if self.tracker.settled else 2 * LOOKS_TO_DOUBT
        if self._still_looks < patience or self._rested >= LONGEST_REST:
            reading = self._recogniser.read(picture, index_size=None if picture is frame else INDEX_PIXELS)
            sightings = self._allowed(reading.cards)
            self.tracker.look(sightings, sketch, hand=hand, still=self._still_looks >= LOOKS_TO_LEAVE - 1)
            self._sketch, self._rested = sketch, 0
        else:
            self.tracker.look_again(hand=hand)
            self._rested += 1
        self._unsettled_looks = 0 if self.tracker.settled else self._unsettled_looks + 1
        return None if 0 < self._unsettled_looks < LONGEST_WAIT else self.tracker.cards

    def _allowed(self, sightings: tuple[Sighting, ...]) -> tuple[Sighting, ...]:
        return sightings


class SeatReader(AreaReader):
    """Watches a showing area, where a player may be lifting a corner for a private look before mucking.

    A tabled hand always has one card on top, lying flat with its whole face in view. Without one, whatever was read
    is forgotten at once, and never even becomes a question.
    """

    def _allowed(self, sightings: tuple[Sighting, ...]) -> tuple[Sighting, ...]:
        return sightings if any(self._lies_flat(card) for card in sightings) else ()

    def _lies_flat(self, card: Sighting) -> bool:
        """Opposite corners are as far apart as they are on the felt. Tilting or lifting a card changes that."""
        assert self._calibration is not None
        span = self._calibration.index_span * self._calibration.scale
        return math.isclose(card.span, span, rel_tol=FLATNESS)


class UpCardReader(SeatReader):
    """Watches a stud seat while betting remains. Each card must itself lie flat, and stay for most of a second."""

    def look(self, frame: Frame, hand: int) -> tuple[Resting, ...] | None:
        cards = super().look(frame, hand)
        latest = self.tracker.looks - LOOKS_FOR_UP_CARD
        return cards and tuple(card for card in cards if card.arrived <= latest and not card.covered)

    def _allowed(self, sightings: tuple[Sighting, ...]) -> tuple[Sighting, ...]:
        return tuple(card for card in sightings if self._lies_flat(card))


class Watcher:
    def __init__(self, recogniser: Recogniser, calibration: Calibration | None, hand: int = 0) -> None:
        self._recogniser = recogniser
        self.calibration = calibration
        self._board = AreaReader(recogniser, calibration, calibration.board if calibration else None, hand)
        self._boards = 1
        self._others: dict[tuple[Place, type[AreaReader], int], AreaReader] = {}
        self._sent: dict[Place, tuple[Resting, ...]] = {}
        self._orders: Orders | None = None
        self._looks = self._bumps = 0

    @property
    def bumped(self) -> bool:
        return self._bumps >= BUMPS_TO_BELIEVE

    def look(self, frame: Frame, orders: Orders) -> list[View]:
        """A view of each area in which something new has become steady."""
        self._check_for_bump(frame)
        # The areas of a camera that has moved could lie over anyone's cards.
        if self._bumps:
            return []
        self._fit_board_area(orders)
        readers: dict[Place, AreaReader] = {CommonArea.BOARD: self._board, **self._open_readers(orders)}
        # New orders follow every entry, after which the follower may have forgotten what it was told.
        if orders is not self._orders:
            self._orders, self._sent = orders, {}
        # If a knock could go unnoticed, the board area may by now lie over other cards.
        is_exclusive = self.calibration is not None and would_notice(self.calibration) and orders.boards == 1
        views = []
        for place, reader in readers.items():
            cards = reader.look(frame, orders.hand)
            if cards is not None and self._sent.get(place) != cards:
                self._sent[place] = cards
                views.append(View(orders.hand, place, reader.tracker.looks, cards, is_exclusive))
        return views

    def _fit_board_area(self, orders: Orders) -> None:
        """Further boards lie above or below the first, so the board area grows both ways while there are any."""
        if self.calibration is None or orders.boards == self._boards:
            return
        board, looks, self._boards = self.calibration.board, self._board.tracker.looks, orders.boards
        area = board.resized(board.width, board.height + 2 * (orders.boards - 1) * BOARD_SPACING)
        # What it first sees may have been left by the last hand.
        self._board = AreaReader(self._recogniser, self.calibration, area, orders.hand - 1, looks=looks)

    def _check_for_bump(self, frame: Frame) -> None:
        if self.calibration is None:
            return
        if not self.calibration.fits(frame):
            self._bumps = BUMPS_TO_BELIEVE
        elif self._looks % BUMP_INTERVAL == 0:
            moved = has_moved(frame, self.calibration)
            if moved or (moved is None and self.bumped):
                self._bumps += 1
            else:
                self._bumps = 0
        self._looks += 1

    def _open_readers(self, orders: Orders) -> dict[Place, AreaReader]:
        """A reader for each area that the orders open. The others are dropped, with all that they knew."""
        self._others = {
            (place, kind, orders.hand): self._others.get((place, kind, orders.hand))
            or kind(self._recogniser, self.calibration, area, orders.hand)
            for place, kind, area in self._open_areas(orders)
        }
        return {place: reader for (place, _, _), reader in self._others.items()}

    def _open_areas(self, orders: Orders) -> Iterator[tuple[Place, type[AreaReader], Area]]:
        if self.calibration is None:
            return
        for seat, area in self.calibration.seats.items():
            if seat in orders.showing:
                yield seat, SeatReader, area
            elif seat in orders.up_cards:
                yield seat, UpCardReader, area
        if self.calibration.shared and orders.showing - self.calibration.seats.keys():
            yield CommonArea.SHARED, SeatReader, self.calibration.shared
