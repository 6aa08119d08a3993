"""Registering a deck's cards, and checking that a deck is whole. No input or output."""

from collections import Counter
from collections.abc import Iterable

from dealerassist.poker.cards import DECK, Card
from dealerassist.shoe.decks import Deck, Rack, TaggedCard
from dealerassist.shoe.protocols.driver import SamePoll

# The order of a new pack: each suit from the ace to the king.
PACK_ORDER = tuple(sorted(DECK, key=lambda card: (-card.suit, card.rank % 14)))


def unregistered(deck: Deck) -> list[Card]:
    registered = set(deck.cards.values())
    return [card for card in PACK_ORDER if card not in registered]


class Registration:
    """Gives each of `cards` a tag. A tag must be read twice for one card, which a ghost read is not."""

    def __init__(self, deck: Deck, cards: Iterable[Card], rack: Rack) -> None:
        self.deck = deck
        self.waiting = list(cards)
        self.advice = ""
        self._others = rack.without(deck.name)
        self._reads: Counter[tuple[str, Card]] = Counter()
        self._earlier: list[tuple[Deck, Card]] = []
        self._last_was_new = False

    @property
    def done(self) -> list[Card]:
        return [card for _, card in self._earlier]

    @property
    def read_once(self) -> bool:
        return len(self._reads) == 1

    def hear(self, uid: str, card: Card | None) -> None:
        """Take a read for `card`: the one that was asked for, or the one that the camera sees."""
        last_was_new, self._last_was_new = self._last_was_new, False
        if uid in self.deck.cards or _is_blank(uid):
            if self.deck.cards.get(uid) not in (None, card, *self.done[-1:]):
                self.advice = f"That card is already the {self.deck.cards[uid].name}."
        elif other := self._others.find(uid):
            self.advice = f"That card belongs to {other.deck}."
        elif isinstance(uid, SamePoll) and last_was_new:
            self._reads.clear()
            self.advice = "One card at a time, please."
        elif card is None or card not in self.waiting:
            self.advice = "Show the camera the card that is on the antenna." if self.waiting else ""
        else:
            self._last_was_new = True
            self._reads[uid, card] += 1
            self.advice = "Hold it there, or pass it once more."
            if self._reads[uid, card] == 2:
                self._register(uid, card)

    def accept(self) -> None:
        """Take a single read on the user's word, for a reader that will not repeat a tag."""
        if self.read_once:
            self._register(*next(iter(self._reads)))

    def skip(self) -> None:
        self.waiting = self.waiting[1:] + self.waiting[:1]
        self._start_afresh()

    def go_back(self) -> None:
        if self._earlier:
            self.deck, card = self._earlier.pop()
            self.waiting.insert(0, card)
            self._start_afresh()

    def _register(self, uid: str, card: Card) -> None:
        self._earlier.append((self.deck, card))
        self.deck = self.deck.retagged(card, str(uid))
        self.waiting.remove(card)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._reads.clear()
        self._last_was_new, self.advice = False, ""


class TagCheck:
    """Ticks off a deck's cards as they pass the antenna, in any order."""

    def __init__(self, deck: Deck, rack: Rack) -> None:
        self._deck, self._rack = deck, rack
        self.seen: set[Card] = set()
        self.foreign: set[TaggedCard] = set()
        self.unknown: set[str] = set()
        self.last: Card | None = None

    @property
    def missing(self) -> list[Card]:
        return [card for card in PACK_ORDER if card not in self.seen and card in self._deck.cards.values()]

    def hear(self, uid: str) -> None:
        if card := self._deck.cards.get(uid):
            self.seen.add(card)
            self.last = card
        elif other := self._rack.find(uid):
            self.foreign.add(other)
        elif not _is_blank(uid) and len(self.unknown) < len(DECK):
            self.unknown.add(uid)


def _is_blank(uid: str) -> bool:
    """Readers invent all-zero and all-one tags again and again."""
    return set(uid) in ({"0"}, {"F"})
