"""The boards and hands of one picture, as the dealer corrects them and as they agree with what has been entered."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.camera.recogniser import Reading
from dealerassist.camera.showdown.grouping import Expected, Group, group
from dealerassist.poker.awards import is_tabled
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Seat


class Slot(NamedTuple):
    """The place of one card, which is empty if it was not read."""

    card: Card | None = None
    choices: Cards = ()
    """While it is in doubt, the likeliest answers."""
    entered: Card | None = None
    """What the hand's entries have in this place."""

    @property
    def in_doubt(self) -> bool:
        return self.card is None or bool(self.choices)


Slots = tuple[Slot, ...]
Position = tuple[int, int]
"""A place in `Tabled.groups`, and a place in that group."""


class Tabled(Struct, frozen=True):
    boards: tuple[Slots, ...]
    """Only the first holds the cards that several runs share."""
    hands: tuple[Slots, ...]
    pictured: int
    """How many of the hands are from the picture. The rest were shown before it."""
    clear: bool
    """Whether the cards are surely in the right groups."""
    left_out: bool
    """Whether it showed parts of other cards, which are never named."""
    owners: dict[int, Seat] = {}

    @property
    def groups(self) -> tuple[Slots, ...]:
        return self.boards + self.hands

    @property
    def slots(self) -> dict[Position, Slot]:
        return {(row, place): slot for row, slots in enumerate(self.groups) for place, slot in enumerate(slots)}

    @property
    def doubled(self) -> Cards:
        counts = Counter(slot.card for slot in self.slots.values() if not slot.in_doubt)
        return tuple(card for card, count in counts.items() if card and count > 1)

    @property
    def is_certain(self) -> bool:
        return self.clear and not self.doubled and not any(slot.in_doubt for slot in self.slots.values())

    def corrected(self, position: Position, card: Card) -> "Tabled":
        """A card that is surely somewhere else changes places with this one, which mends a wrong grouping."""
        slots, old = self.slots, self.slots[position]
        for other, slot in slots.items():
            if slot.card == card != old.card and not slot.in_doubt and (old.card or not slot.entered):
                slots[other] = Slot(old.card, old.choices, slot.entered)
        slots[position] = Slot(card, (), old.entered)
        groups = tuple(tuple(slots[row, place] for place in range(len(each))) for row, each in enumerate(self.groups))
        return replace(self, boards=groups[: len(self.boards)], hands=groups[len(self.boards) :])

    def without(self, number: int) -> "Tabled":
        """For a hand that lies face up but is no longer in the pot."""
        return replace(
            self, hands=self.hands[:number] + self.hands[number + 1 :], pictured=self.pictured - 1, owners={}
        )

    def with_entered(self, hand: Hand) -> "Tabled":
        """With every card that has been entered in its place. One that the picture contradicts is in doubt."""
        own_cards = (board[hand.common_cards :] if place else board for place, board in enumerate(hand.boards))
        boards = tuple(map(_with_entered, self.boards, own_cards))
        hands, owners = list(self.hands[: self.pictured]), dict[int, Seat]()
        for seat in hand.live:
            known = hand.players[seat].shown or hand.players[seat].up
            shared = [len(set(known) & set(cards_of(slots))) * (n not in owners) for n, slots in enumerate(hands)]
            if any(shared):
                owners[shared.index(max(shared))] = seat
            elif is_tabled(hand, seat):
                owners[len(hands)] = seat
                hands.append(tuple(map(Slot, known)))
        players = {number: hand.players[seat] for number, seat in owners.items()}
        agreed = (
            _with_entered(slots, players[number].shown or players[number].up if number in players else ())
            for number, slots in enumerate(hands)
        )
        return replace(self, boards=boards, hands=tuple(agreed), owners=owners)


def cards_of(slots: Slots) -> Cards:
    return tuple(slot.card for slot in slots if slot.card)


def tabled(reading: Reading, hand: Hand) -> Tabled:
    """What one picture says of this hand's showdown."""
    game = hand.game
    cards = [each for each in reading.cards if not (game.is_stud and each.card in hand.board)]
    grouping = group(cards, Expected((hand.cards_held,), hand.boards if game.board_size else (), hand.common_cards))
    sizes = [game.board_size - bool(place) * hand.common_cards for place in range(len(grouping.boards))]
    boards = tuple(_slots(cards, size, game.deck) for cards, size in zip(grouping.boards, sizes, strict=True))
    hands = tuple(_slots(cards, hand.cards_held, game.deck) for cards in grouping.hands)
    return Tabled(boards, hands, len(hands), grouping.clear, grouping.left_out).with_entered(hand)


def _slots(cards: Group, size: int, deck: Cards) -> Slots:
    found = [Slot(each.card, () if each.sure and each.card in deck else each.alternatives) for each in cards]
    return (*found, *[Slot()] * size)[:size]


def _with_entered(slots: Slots, known: Cards) -> Slots:
    agreed = [Slot(slot.card, (), slot.card) if slot.card in known else slot._replace(entered=None) for slot in slots]
    for usual, card in enumerate(known):
        if card not in cards_of(slots):
            free = [place for place, slot in enumerate(agreed) if not slot.entered]
            place = _place_for(card, slots, free, usual)
            seen = slots[place]
            is_disputed = seen.card and (seen.entered == card or card not in seen.choices)
            agreed[place] = (
                Slot(seen.card, (card, seen.card), card) if seen.card and is_disputed else Slot(card, (), card)
            )
    return tuple(sorted(agreed, key=lambda slot: known.index(slot.entered) if slot.entered else len(known)))


def _place_for(card: Card, slots: Slots, free: Sequence[int], usual: int) -> int:
    """Where an entered card that the picture lacks should lie. A stranger in its very place is not a later card."""
    return min(free, key=lambda place: (card not in slots[place].choices, place != usual, bool(slots[place].card)))
