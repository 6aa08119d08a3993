"""What a hand is worth. Each way of ranking hands is data over one evaluator."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache

from msgspec import Struct

from dealerassist.poker.cards import ACE, Card, Cards


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


class Ranking(Struct, frozen=True, cache_hash=True):
    order: tuple[Category, ...] = tuple(Category)
    lowest_wins: bool = False
    # The ace is always low, and straights and flushes do not count.
    ace_low: bool = False
    # The top of the straight that an ace may start from below.
    wheel: int | None = None
    # A low needs five different ranks, none above this.
    qualifier: int | None = None
    # Only cards of different ranks and suits play, and more of them beat fewer.
    rainbow: bool = False

    def rank(self, card: Card) -> int:
        return 1 if self.ace_low and card.rank == ACE else card.rank


def _swapped(order: tuple[Category, ...], one: Category, other: Category) -> tuple[Category, ...]:
    return tuple({one: other, other: one}.get(category, category) for category in order)


HIGH = Ranking(wheel=5)
SHORT_DECK = Ranking(_swapped(HIGH.order, Category.FLUSH, Category.FULL_HOUSE), wheel=9)
SHORT_DECK_TRIPS_HIGH = Ranking(_swapped(SHORT_DECK.order, Category.TRIPS, Category.STRAIGHT), wheel=9)
ACE_TO_FIVE = Ranking(lowest_wins=True, ace_low=True)
EIGHT_OR_BETTER = Ranking(lowest_wins=True, ace_low=True, qualifier=8)
DEUCE_TO_SEVEN = Ranking(lowest_wins=True)
BADUGI = Ranking(lowest_wins=True, ace_low=True, rainbow=True)

_BY_GROUPS = {
    (2, 1): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3, 1): Category.TRIPS,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.QUADS,
}


class HandValue(Struct, frozen=True):
    """Of two hands under one ranking, the greater `strength` wins."""

    strength: tuple[int, ...]
    ranking: Ranking
    category: Category
    # Each different rank, the most telling first. A low ace is 1.
    ranks: tuple[int, ...]
    # The cards that play, in the same order.
    cards: Cards


_Shape = tuple[tuple[int, ...], Category, tuple[int, ...]]


@cache
def _shape(ranking: Ranking, held: tuple[int, ...], suited: bool) -> _Shape | None:
    """Judge sorted ranks once: a few thousand shapes cover every hand there is."""
    if ranking.ace_low:
        held = tuple(1 if rank == ACE else rank for rank in held)
    groups = sorted(((held.count(rank), rank) for rank in set(held)), reverse=True)
    ranks = tuple(rank for _, rank in groups)
    category = _BY_GROUPS.get((groups[0][0], groups[1][0] if groups[1:] else 1), Category.HIGH_CARD)
    if ranking.rainbow and category is not Category.HIGH_CARD:
        return None
    if ranking.qualifier and (len(ranks) < 5 or ranks[0] > ranking.qualifier):
        return None
    if len(ranks) == 5 and not ranking.ace_low:
        is_wheel = ranks[:2] == (ACE, ranking.wheel) and ranks[1] - ranks[4] == 3
        if is_wheel:
            ranks = (*ranks[1:], 1)
        if is_wheel or ranks[0] - ranks[4] == 4:
            category = Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT
        elif suited:
            category = Category.FLUSH
    place = -len(ranks) if ranking.rainbow else ranking.order.index(category)
    sign = -1 if ranking.lowest_wins else 1
    return tuple(sign * part for part in (place, *ranks)), category, ranks


def best_of(ranking: Ranking, choices: Iterable[Cards]) -> HandValue | None:
    """The best of these sets of up to five cards, or None if none qualifies. The first of equals is kept."""
    best: _Shape | None = None
    playing: Cards = ()
    for cards in choices:
        held, suits = zip(*cards, strict=True)
        suit_count = len(set(suits))
        if ranking.rainbow and suit_count < len(cards):
            continue
        shape = _shape(ranking, tuple(sorted(held)), suit_count == 1)
        if shape and (best is None or shape[0] > best[0]):
            best, playing = shape, cards
    if best is None:
        return None
    strength, category, ranks = best
    in_order = sorted(playing, key=lambda card: (ranks.index(card.rank if card.rank in ranks else 1), -card.suit))
    return HandValue(strength, ranking, category, ranks, tuple(in_order))
