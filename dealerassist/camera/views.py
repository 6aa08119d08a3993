"""What passes between the watching thread and the follower: where to look, what lies there, and what it may be."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import product
from typing import NamedTuple

from dealerassist.camera.recogniser import Axes, Point
from dealerassist.poker.cards import Card, Cards, labels
from dealerassist.poker.dealing import check_new
from dealerassist.poker.hand import Hand
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Entry
from dealerassist.table.prompts import Answer

MOST_ANSWERS = 4
MOST_UNSURE = 3


class CommonArea(Enum):
    """The areas that belong to no seat."""

    BOARD = "board"
    SHARED = "shared"


Place = CommonArea | int
"""An area: a common one, or a seat's by its number."""


class Orders(NamedTuple):
    """What may be read now, besides the board area."""

    hand: int = 0
    in_hand: bool = False
    showing: frozenset[int] = frozenset()
    """Seats that are due to table their hands."""
    up_cards: frozenset[int] = frozenset()
    """Seats that are due a stud up-card. Only cards lying flat and wholly in view are reported."""
    boards: int = 1


class Resting(NamedTuple):
    """A card at rest."""

    card: Card
    sure: bool
    alternatives: Cards
    centre: Point
    axes: Axes
    size: float
    """Of its corner index, in the same units as `centre`. A card is about seven of these wide."""
    hand: int
    """The earliest hand during or after which it may have been put down."""
    arrived: int
    """The number of the look that first saw it."""
    covered: bool = False
    """Out of sight, but not seen to have left."""


class View(NamedTuple):
    """Everything that is steady in one area, sent whenever that changes."""

    hand: int
    place: Place
    look: int
    cards: tuple[Resting, ...]
    exclusive: bool = True
    """Whether the board area is surely in place, and holds one board, so that every card in it belongs there."""

    def is_leftover(self, card: Resting) -> bool:
        """Cards that were out before the first hand were left by none."""
        return max(card.hand, 1) < self.hand


def is_same_place(one: Resting, other: Resting) -> bool:
    """Within about half a card's width."""
    return math.dist(one.centre, other.centre) < 3 * one.size


def cards_of(cards: Sequence[Resting]) -> Cards:
    return tuple(each.card for each in cards)


def describe(cards: Sequence[Resting]) -> str:
    return " ".join(each.card.label if each.sure else "?" for each in cards)


def why_not_new(hand: Hand, cards: Cards) -> str:
    """Why these cannot be new cards in this hand, or nothing."""
    try:
        check_new(hand, cards)
    except Refusal as refusal:
        return str(refusal)
    return ""


def answers(hand: Hand, cards: Sequence[Resting], enter: Callable[[Cards], Entry]) -> tuple[Answer, ...]:
    """The likeliest readings first, each labelled with the cards that were in doubt."""
    unsure = [place for place, each in enumerate(cards) if not each.sure]
    if len(unsure) > MOST_UNSURE:
        return ()
    choices = [list(enumerate((each.card,) if each.sure else each.alternatives)) for each in cards]
    ranked = sorted(product(*choices), key=lambda reading: sum(rank for rank, _ in reading))
    readings = [tuple(card for _, card in reading) for reading in ranked]
    possible = [reading for reading in readings if not why_not_new(hand, reading)][:MOST_ANSWERS]
    return tuple(
        Answer(labels([reading[place] for place in unsure] or reading), enter(reading)) for reading in possible
    )
