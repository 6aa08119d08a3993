"""Registered decks: which tag is on which card."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, reduce
from operator import xor
from pathlib import Path
from typing import NamedTuple

from dealerassist.formats.deck import read_deck_file
from dealerassist.poker.cards import Card
from dealerassist.poker.refusals import Refusal

MOST_DECKS = 12


class Deck(NamedTuple):
    name: str
    cards: Mapping[str, Card]

    def retagged(self, card: Card, uid: str) -> "Deck":
        """This deck with `uid` as the only tag for `card`."""
        return Deck(self.name, {old: held for old, held in self.cards.items() if held != card} | {uid: card})


def read_deck(path: Path, tell: Callable[[str], object] = lambda note: None) -> Deck:
    """The deck in a file, named after the file. `tell` hears of any row or column that is left out."""
    cards, notes = read_deck_file(path)
    if notes:
        tell(" ".join(notes))
    return Deck(path.stem[:40], cards)


class TaggedCard(NamedTuple):
    """One physical card. Two decks each have their own ace of spades."""

    deck: str
    card: Card

    def __repr__(self) -> str:
        # Keeps hidden cards out of tracebacks and debugging output.
        return "<a card>"


def other_spellings(uid: str) -> set[str]:
    """What other kinds of reader print for this tag: reversed, cut short, with a checksum, or in decimal."""
    raw = bytes.fromhex(uid)
    words = (raw[:4], raw[:4][::-1], raw[-4:])
    in_hex = {form.hex().upper() for form in (raw[::-1], raw + bytes([reduce(xor, raw)]), *words)}
    return (in_hex | {f"{int.from_bytes(word):010}" for word in words}) - {uid}


class Rack:
    """The decks in rotation. No tag belongs to two cards."""

    def __init__(self, decks: Iterable[Deck] = ()) -> None:
        self.decks = tuple(decks)
        if len(self.decks) > MOST_DECKS:
            raise Refusal(f"The shoe keeps at most {MOST_DECKS} decks.")
        self._cards: dict[str, TaggedCard] = {}
        for deck in self.decks:
            for uid, card in deck.cards.items():
                if other := self._cards.get(uid):
                    taken = f"the {other.card.name} in {other.deck}"
                    raise Refusal(f"The tag for the {card.name} in {deck.name} is already {taken}.")
                self._cards[uid] = TaggedCard(deck.name, card)

    def find(self, uid: str) -> TaggedCard | None:
        return self._cards.get(uid)

    def named(self, name: str) -> Deck:
        return next(deck for deck in self.decks if deck.name == name)

    def knows_by_another_spelling(self, uid: str) -> bool:
        """Whether this unknown tag seems to be a card that was registered on another kind of reader."""
        return uid in self._spellings or not other_spellings(uid).isdisjoint(self._cards)

    @cached_property
    def _spellings(self) -> set[str]:
        return {spelling for uid in self._cards for spelling in other_spellings(uid)}

    def without(self, name: str) -> "Rack":
        return Rack(deck for deck in self.decks if deck.name != name)

    def holding(self, deck: Deck) -> "Rack":
        """This rack with `deck` in place of its namesake, or added at the end."""
        return Rack(({held.name: held for held in self.decks} | {deck.name: deck}).values())

    def adding(self, deck: Deck) -> "Rack":
        """This rack with one more deck, renamed if its name is taken. Adding the same deck twice changes nothing."""
        if any(held.cards == deck.cards for held in self.decks):
            return self
        return self.holding(Deck(self.free_name(deck.name), deck.cards))

    def free_name(self, wanted: str = "") -> str:
        taken = {deck.name for deck in self.decks}
        numbered = (f"{wanted or 'Deck'} {number}" for number in range(2 if wanted else 1, MOST_DECKS + 3))
        return next(name for name in (wanted, *numbered) if name and name not in taken)
