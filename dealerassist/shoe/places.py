"""Where each card of a hand goes, in the order that it leaves the shoe. Worked out from public facts alone."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from dealerassist.poker import stud
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Action, Seat


class Use(Enum):
    BURN = auto()
    DOWN = auto()
    UP = auto()
    BOARD = auto()
    REPLACEMENT = auto()


class Place(NamedTuple):
    """Cards with the same place, such as the three of a flop, may come in any order."""

    use: Use
    street: int
    seat: Seat | None = None
    board: int = 0


Places = tuple[Place, ...]

_FACE_UP = Use.BOARD, Use.UP


def dealing_order(hand: Hand) -> tuple[Places, ...]:
    """The places of each batch of cards that is drawn in one go. A batch is usually one street."""
    streets, boards = range(len(hand.game.streets)), range(len(hand.boards))
    if hand.terms.bomb:
        # No betting parts the hole cards from the flop.
        first, flop, *later = (_street(hand, street, boards) for street in streets)
        return (first + flop, *later)
    run_again = [street for street in streets if hand.game.board_by(street) > hand.common_cards]
    return (
        *(_street(hand, street, [0]) for street in streets),
        *(_street(hand, street, [board]) for board in boards[1:] for street in run_again),
    )


def _street(hand: Hand, street: int, boards: Iterable[int]) -> Places:
    dealt, burn = hand.game.streets[street], Place(Use.BURN, street)
    if shared := dealt.board or int(stub(hand, street) is stud.Stub.COMMUNITY_CARD):
        return tuple(place for board in boards for place in (burn, *[Place(Use.BOARD, street, None, board)] * shared))
    folded = {move.seat for move in hand.moves if move.action is Action.FOLD and move.street < street}
    # An absent player is dealt the first cards, and folds with no move.
    moved = {move.seat for move in hand.moves}
    absent = {seat for seat, player in hand.players.items() if street and player.folded and seat not in moved}
    seats = [seat for seat in hand.players if seat not in folded | absent]
    drawers = (move.seat for move in hand.moves if move.street == street for _ in range(move.drew))
    return (
        *[burn] * (street > 0),
        *(Place(use, street, seat) for use in [Use.DOWN] * dealt.down + [Use.UP] * dealt.up for seat in seats),
        *(Place(Use.REPLACEMENT, street, seat) for seat in drawers),
    )


def stub(hand: Hand, street: int) -> stud.Stub:
    is_seventh_street = hand.game.is_stud and street == len(hand.game.streets) - 1
    return stud.stub(hand) if is_seventh_street else stud.Stub.ENOUGH


def face_up(places: Places) -> Places:
    """Each place whose cards the whole table sees, once."""
    return tuple(dict.fromkeys([place for place in places if place.use in _FACE_UP]))


def public_at(hand: Hand, place: Place) -> Cards:
    """The cards that the table has been told for this place."""
    game, street = hand.game, place.street
    if place.use is Use.BOARD:
        return hand.board if game.is_stud else street_of(hand, hand.boards[place.board], street)
    if place.use is Use.UP and place.seat:
        return hand.players[place.seat].up[game.up_by(street - 1) : game.up_by(street)]
    return ()


def street_of(hand: Hand, board: Cards, street: int) -> Cards:
    return board[hand.game.board_by(street - 1) : hand.game.board_by(street)]


def not_entered(hand: Hand, places: Places) -> Places:
    """The face-up places, of the board and of live seats, that the table has yet to be told."""
    wanted = [place for place in face_up(places) if place.seat is None or place.seat in hand.live]
    return tuple([place for place in wanted if not public_at(hand, place)])
