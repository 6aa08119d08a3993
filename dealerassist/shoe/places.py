"""Where each card of a street goes, in the order that it leaves the shoe. Worked out from public facts alone."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from dealerassist.poker import stud
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Action, Seat
from dealerassist.shoe.decks import TaggedCard


class Use(Enum):
    BURN = auto()
    DOWN = auto()
    UP = auto()
    BOARD = auto()
    REPLACEMENT = auto()


class Place(NamedTuple):
    use: Use
    seat: Seat | None = None


BURN, BOARD = Place(Use.BURN), Place(Use.BOARD)


class Read(NamedTuple):
    tagged: TaggedCard
    # Reads from one poll of the reader share a number, and have no known order.
    poll: int
    seconds: float


def places(hand: Hand, street: int) -> list[Place]:
    dealt = hand.game.streets[street]
    if runs_short(hand, street) is stud.Stub.COMMUNITY_CARD:
        return [BURN, BOARD]
    folded = {move.seat for move in hand.moves if move.action is Action.FOLD and move.street < street}
    # An absent player is dealt the first cards, and folds with no move.
    moved = {move.seat for move in hand.moves}
    absent = {seat for seat, player in hand.players.items() if street and player.folded and seat not in moved}
    seats = [seat for seat in hand.players if seat not in folded | absent]
    rounds = [Use.DOWN] * dealt.down + [Use.UP] * dealt.up
    return [
        *[BURN] * (street > 0),
        *(Place(use, seat) for use in rounds for seat in seats),
        *[BOARD] * dealt.board,
        *(Place(Use.REPLACEMENT, move.seat) for move in hand.moves if move.street == street for _ in range(move.drew)),
    ]


def places_through(hand: Hand, street: int) -> list[Place]:
    """Every place from the first card of the hand to the last of this street."""
    return [place for each in range(street + 1) for place in places(hand, each)]


def last_street(hand: Hand) -> int:
    return len(hand.game.streets) - 1


def runs_short(hand: Hand, street: int) -> stud.Stub:
    return stud.stub(hand) if hand.game.is_stud and street == last_street(hand) else stud.Stub.ENOUGH


def public_board(hand: Hand, street: int, board: Cards | None = None) -> Cards:
    """One street's cards out of `board`, which is the hand's own unless given."""
    board = hand.board if board is None else board
    return board[hand.game.board_by(street - 1) : hand.game.board_by(street)]


def is_public(hand: Hand, street: int) -> bool:
    """Whether the table knows every card that this street turns face up."""
    has_up_cards = all(len(hand.players[seat].up) >= hand.game.up_by(street) for seat in hand.live)
    community = runs_short(hand, street) is stud.Stub.COMMUNITY_CARD
    return has_up_cards and len(hand.board) >= hand.game.board_by(street) + community


def fits(reads: Sequence[Read], wanted: Sequence[Place]) -> bool:
    """The count is exact, and no two cards that came together were bound for different places."""
    return len(reads) == len(wanted) and not any(
        first.poll == second.poll and here != there
        for (first, here), (second, there) in pairwise(zip(reads, wanted, strict=True))
    )


def cards_at(place: Place, reads: Iterable[Read], wanted: Iterable[Place]) -> Cards:
    return tuple(read.tagged.card for read, goes_to in zip(reads, wanted, strict=False) if goes_to == place)
