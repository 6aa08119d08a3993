"""What chips mean when they are pushed without an amount being said (TDA 45 to 48, 53)."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

from dealerassist.poker import limits
from dealerassist.poker.hand import Hand, Player
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Action
from dealerassist.poker.refusals import CountNeeded, Refusal, Undercall

MOST_CHIPS = 500


class Ground(Enum):
    FACE_VALUE = "The chips play at their face value."
    ONE_CHIP = "One chip is a call."
    EVERY_CHIP_NEEDED = "Every chip is needed to call."
    UNDER_HALF = "Less than half a raise is a call."
    HALF_OR_MORE = "Half a raise or more must be made a full one."
    MINIMUM = "A bet must be made up to the minimum."
    MAXIMUM = "The bet is cut to the most allowed."
    LAST_CHIPS = "Those are the last chips."
    NO_RAISE = "A raise is not allowed here."
    UNDERCALL = "A short call must be made up."


class Ruling(Struct, frozen=True):
    action: Action
    total: Chips | None
    ground: Ground


def rule(
    hand: Hand, chips: Sequence[Chips], *, in_front: Chips | None = None, said_raise: bool = False, last: bool = False
) -> Ruling:
    """Rule on the seat on action.

    `in_front` is the value of earlier chips still lying there, where that is not simply the seat's bet so far.
    """
    if not chips or len(chips) > MOST_CHIPS or min(chips) <= 0:
        raise Refusal(f"List from 1 to {MOST_CHIPS} chips, each worth something.")
    if hand.round.open_ended:
        raise CountNeeded(f"Count seat {hand.uncounted[-1]}'s all-in first: the ruling depends on it.")
    player = hand.on_action
    earlier = player.bet if in_front is None else in_front
    total, price = earlier + sum(chips), limits.price(hand, player)
    last = last or total - player.bet == player.tracked
    if total < price and not said_raise:
        return Ruling(Action.ALL_IN, total, Ground.LAST_CHIPS) if last else _undercall(hand, total)
    # Earlier chips that cover the call, or some of which were pulled back, make the whole pile one bet.
    is_one_pile = earlier >= price or 0 < earlier < player.bet
    if not (said_raise or is_one_pile) and total - min(chips) < price:
        return Ruling(Action.CALL, None, Ground.ONE_CHIP if len(chips) == 1 else Ground.EVERY_CHIP_NEEDED)
    return _by_size(hand, player, total, committed=said_raise or not price, last=last)


def _by_size(hand: Hand, player: Player, total: Chips, *, committed: bool, last: bool) -> Ruling:
    if limits.bar(hand, player) not in (None, limits.Bar.SHORT):
        return Ruling(Action.CALL, None, Ground.NO_RAISE)
    least, most = limits.least_raise(hand), limits.most_raise(hand, player)
    if most is not None and total > most:
        return Ruling(Action.RAISE, most, Ground.MAXIMUM)
    if last:
        return Ruling(Action.ALL_IN, total, Ground.LAST_CHIPS)
    if total >= least:
        return Ruling(Action.RAISE, total, Ground.FACE_VALUE)
    if not committed and 2 * total < hand.round.level + least:
        return Ruling(Action.CALL, None, Ground.UNDER_HALF)
    ground = Ground.MINIMUM if committed else Ground.HALF_OR_MORE
    if total < limits.within_stack(player, least) < least:
        return Ruling(Action.ALL_IN, None, ground)
    return Ruling(Action.RAISE, least, ground)


def _undercall(hand: Hand, total: Chips) -> Ruling:
    """It must be topped up heads-up, or against the round's opening bet. Otherwise the floor decides."""
    wagers = {move.total for move in hand.moves if move.street == hand.street and move.action is Action.RAISE}
    if len(hand.live) == 2 or not wagers:
        return Ruling(Action.CALL, None, Ground.UNDERCALL)
    message = f"That is short of a call. The floor decides: make it up, or fold and lose the {figures(total)}."
    raise Undercall(message, total=total)
