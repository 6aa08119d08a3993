"""What the up-cards decide in stud, and whether the deck will last."""

from enum import Enum

from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Action, Seat
from dealerassist.poker.values import best_of


class Stub(Enum):
    """How to deal seventh street (TDA RP-10-H)."""

    ENOUGH = "enough"
    ADD_BURNS = "add burns"
    COMMUNITY_CARD = "community card"


def opener(hand: Hand) -> Seat | None:
    """The worst card brings it in, and after that the best board is first. None until every up-card is known."""
    ranking, due = hand.game.ranking, hand.game.up_by(hand.street)
    boards = {seat: hand.players[seat].up[:due] for seat in hand.live}
    if any(len(up) < due for up in boards.values()):
        return None

    def top_card(seat: Seat) -> tuple[int, int]:
        return max((ranking.rank(card), card.suit) for card in boards[seat])

    def standing(seat: Seat) -> tuple[tuple[int, ...], tuple[int, ...]]:
        value = best_of(ranking, [boards[seat]])
        return value.strength if value else (), (-seat,) if hand.terms.house.stud_ties_by_seat else top_card(seat)

    if hand.street:
        return max(boards, key=standing)
    return max(boards, key=top_card) if ranking.lowest_wins else min(boards, key=top_card)


def stub(hand: Hand) -> Stub:
    """A burn comes first and the deck's last card is never dealt, so each needs a card to spare."""
    streets = hand.game.streets
    left_on = {move.seat: move.street for move in hand.moves if move.action is Action.FOLD}
    last = len(streets) - 2
    dealt = sum(
        street.down + street.up
        for seat, player in hand.players.items()
        for street in streets[: min(last, left_on.get(seat, 0 if player.folded else last)) + 1]
    )
    spare = len(hand.game.deck) - dealt - len(hand.live) - 2
    if spare >= last:
        return Stub.ENOUGH
    return Stub.ADD_BURNS if spare >= 0 else Stub.COMMUNITY_CARD
