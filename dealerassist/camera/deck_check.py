"""Keeps the tally of a deck that is spread under the camera, all at once or a part at a time."""

from collections import Counter

from dealerassist.poker.cards import DECK, Card, Cards


class DeckCheck:
    def __init__(self, deck: Cards = DECK) -> None:
        self.deck = deck
        self.read: set[Card] = set()
        self.doubled: set[Card] = set()
        """Seen in two places at once: a card from another deck, or one that the camera takes for its neighbour."""

    def note(self, spread: Cards) -> bool:
        """Count what is in view, and say whether any of it is news."""
        before = len(self.read), len(self.doubled)
        self.read.update(spread)
        self.doubled.update(card for card, count in Counter(spread).items() if count > 1)
        return before != (len(self.read), len(self.doubled))

    @property
    def unread(self) -> Cards:
        return tuple(card for card in self.deck if card not in self.read)
