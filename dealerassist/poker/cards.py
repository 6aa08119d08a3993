"""Playing cards, and the ways that people write them."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from dealerassist.poker.refusals import Unreadable

ACE = 14
RANK_LETTERS = dict(enumerate("23456789TJQKA", start=2))
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(enumerate(_RANK_WORDS.split(), start=2))


class Suit(IntEnum):
    """In the order that breaks ties in stud, lowest first."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "cdhs"[self]

    @property
    def sign(self) -> str:
        return "♣♦♥♠"[self]


class Card(NamedTuple):
    """Ranks run from 2 to 14, the ace. Cards sort by rank, then by suit."""

    rank: int
    suit: Suit

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit.letter

    def __repr__(self) -> str:
        return str(self)

    @property
    def face(self) -> str:
        """The rank as it is printed in the corner."""
        return "10" if self.rank == 10 else RANK_LETTERS[self.rank]

    @property
    def label(self) -> str:
        return self.face + self.suit.sign

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {self.suit.name.lower()}"


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in RANK_LETTERS)

_BY_TEXT = {
    f"{rank}{suit}".lower(): card
    for card in DECK
    for rank in (RANK_LETTERS[card.rank], card.face)
    for suit in (card.suit.letter, card.suit.sign, "♧♢♡♤"[card.suit])
}
_ONE_CARD = re.compile(r"(?:10|.).?")
# Phones follow a suit sign with a variation selector.
_FILLER = re.compile(r"[\s,\ufe0e\ufe0f]")


def parse_cards(text: str) -> Cards:
    """Read cards such as `As 10d K♠`, in any letter case, with or without spaces between them."""
    plain = _FILLER.sub("", unicodedata.normalize("NFKC", text)).lower()
    try:
        return tuple(_BY_TEXT[word] for word in _ONE_CARD.findall(plain))
    except KeyError:
        raise Unreadable(f"Cannot read {text.strip()[:40]!r} as cards. Write them like As, 10d or K♠.") from None


def parse_card(text: str) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise Unreadable(f"Expected one card, like As, 10d or K♠, but got {text.strip()[:40]!r}.")
    return cards[0]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)
