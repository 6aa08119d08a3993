"""Seats as the table names them: the button, the cutoff, the raiser."""

from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import BETS, Action, Seat, clockwise
from dealerassist.poker.refusals import Refusal

_BEFORE_BUTTON = {"cutoff": 1, "hijack": 2, "lojack": 3}
_FROM_FIRST = {"gun": 0, "gun+1": 1, "gun+2": 2}
POSITIONS = {"button", "small-blind", "big-blind", "straddler", "raiser", "bringer", *_BEFORE_BUTTON, *_FROM_FIRST}


def seat_at(hand: Hand, position: str) -> Seat:
    """Raises a `Refusal` if nobody was dealt in there."""
    seat = _seat_at(hand, position)
    if seat is None or seat not in hand.players:
        raise Refusal("Nobody has that position in this hand.")
    return seat


def _seat_at(hand: Hand, position: str) -> Seat | None:
    if position in _BEFORE_BUTTON and hand.button:
        blinds = (hand.button, hand.small_blind, hand.big_blind)
        others = [seat for seat in clockwise(hand.players, after=hand.button) if seat not in blinds]
        return next(iter(others[::-1][_BEFORE_BUTTON[position] - 1 :]), None)
    if position in _FROM_FIRST and hand.big_blind:
        # Under the gun is first to act, so a straddle moves it on. One from the button does not.
        last = hand.straddle if hand.straddle not in (None, hand.button) else hand.big_blind
        return next(iter(clockwise(hand.players, after=last or 0)[_FROM_FIRST[position] :]), None)
    brought_in = (move.seat for move in hand.moves if move.action is Action.BRING_IN)
    return {
        "button": hand.button,
        "small-blind": hand.small_blind,
        "big-blind": hand.big_blind,
        "straddler": hand.straddle,
        "raiser": next((move.seat for move in reversed(hand.moves) if move.action in BETS), None),
        "bringer": hand.to_act if hand.round.bring_in_due else next(brought_in, None),
    }.get(position)
