"""Departures from the ordinary run of a hand: action out of turn, dead hands, recounts, chops and void deals."""

from collections.abc import Iterable

from msgspec.structs import replace

from dealerassist.poker import awards, betting, limits, pots, showdown, streets
from dealerassist.poker.hand import Ending, Hand, Phase, Round, plus
from dealerassist.poker.money import MOST, Chips, figures
from dealerassist.poker.moves import BETS, Action, EarlyAction, Move, Seat
from dealerassist.poker.refusals import Refusal


def is_substantial(actions: Iterable[Action]) -> bool:
    """TDA 38: any three actions, or two of which one puts in chips."""
    made = list(actions)
    return len(made) > 2 or (len(made) == 2 and not {Action.FOLD, Action.CHECK}.issuperset(made))


def has_substantial_action(hand: Hand) -> bool:
    return is_substantial(move.action for move in hand.moves if move.action is not Action.BRING_IN)


def act_early(hand: Hand, seat: Seat, action: Action, total: Chips | None = None) -> Hand:
    """TDA 55: the action goes back to the right seat. An early fold binds at once, and the rest wait their turn."""
    hand = streets.to_betting(hand, None)
    if seat == hand.to_act:
        return betting.act(hand, action, total)
    if hand.live_player(seat).all_in:
        raise Refusal(f"Seat {seat} is already all in.")
    waiting = hand.round.early
    if any(each.seat == seat for each in waiting):
        raise Refusal(f"Seat {seat} has already acted out of turn.")
    # The early seat faces whatever those who acted early before it have bet.
    order = hand.round.pending
    ahead = order[: order.index(seat)] if seat in order else order
    facing = max([hand.round.level, *(each.total or 0 for each in waiting if each.seat in ahead)])
    noted = replace(hand, round=replace(hand.round, early=(*waiting, EarlyAction(seat, action, total, facing))))
    if action is Action.FOLD:
        return _fold_now(noted, seat)
    if seat not in order:
        raise Refusal(f"Seat {seat} has no turn to come in this round.")
    # A bet that is too small is refused now. One that is too large is cut to the limit when the turn comes.
    if trial := when_reached(hand, seat):
        is_over_limit = (total or 0) > (limits.most_raise(trial, trial.players[seat]) or MOST)
        betting.act(trial, action, total, capped=is_over_limit or action is Action.ALL_IN)
    return noted


def when_reached(hand: Hand, seat: Seat) -> Hand | None:
    """The hand at this seat's turn if those before it stay in, or None if the round would end first."""
    trial = hand = streets.to_betting(hand, None)
    while trial.stage == hand.stage and seat in trial.round.pending[1:]:
        trial = betting.act(trial, Action.CALL)
    return trial if trial.stage == hand.stage and trial.to_act == seat else None


def skipped_seat(hand: Hand) -> Seat | None:
    """TDA 55-A-2: the seat on action, once substantial action behind it has to stand."""
    seat = hand.to_act
    if seat is None or hand.players[seat].passive:
        return None
    return seat if is_substantial(each.action for each in hand.round.early) else None


def restrict(hand: Hand, seat: Seat) -> Hand:
    """The seat keeps its hand, but may not bet or raise on this street."""
    hand = streets.to_betting(hand, None)
    return hand.with_player(replace(hand.live_player(seat), passive=True))


def kill(hand: Hand, seat: Seat) -> Hand:
    """A dead hand loses the bets that were called, and gets back a bet that was not."""
    player = hand.live_player(seat)
    if not hand.in_play:
        return showdown.muck(hand, seat, stands=True)
    top, uncalled = pots.uncalled({each.seat: each.bet for each in hand.players.values()})
    returned = min(uncalled, player.bet - (0 if hand.street else player.blind)) if top == seat else 0
    if returned > 0:
        hand = hand.with_player(replace(player, bet=player.bet - returned, stack=plus(player.stack, returned)))
        blind = 0 if hand.street or hand.big_blind is None else hand.terms.stakes.big_blind
        level = max(blind, *(each.bet for each in hand.players.values()))
        owing = [s for s in hand.round.pending if hand.players[s].acted_at is None or hand.players[s].bet < level]
        full_level = min(level, hand.round.full_level)
        hand = replace(hand, round=replace(hand.round, level=level, full_level=full_level, pending=tuple(owing)))
    return _fold_now(hand, seat)


def forfeit(hand: Hand, seat: Seat | None, total: Chips) -> Hand:
    """TDA 53: the seat folds, and loses the short amount that it put out."""
    hand = betting.skip_to(hand, seat)
    player = hand.on_action
    if not player.bet <= total < hand.round.level:
        raise Refusal(f"{figures(total)} is not a short call.")
    player = replace(player.spend(total - player.bet), bet=total, all_in=False)
    return betting.act(hand.with_player(player), Action.FOLD)


def _fold_now(hand: Hand, seat: Seat) -> Hand:
    player = hand.players[seat]
    move = Move(hand.street, seat, Action.FOLD, player.bet)
    hand = hand.with_player(replace(player, folded=True, all_in=False))
    return betting.carry_on(replace(hand, moves=(*hand.moves, move)))


def recount(hand: Hand, seat: Seat, stack: Chips | None, *, estimated: bool = False) -> Hand:
    """Set the chips behind. None left is an all-in, and some left undoes an all-in of this round."""
    player = hand.player(seat)
    if seat in hand.uncounted:
        raise Refusal(f"Seat {seat} is all in. Count the all-in instead.")
    player = replace(player, estimated=estimated or stack is None)
    if player.folded or not hand.in_play:
        return hand.with_player(replace(player, stack=stack))
    is_fresh = player.bet > 0 and hand.phase is Phase.BETTING
    all_in = stack == 0 or (player.all_in and not is_fresh)
    hand = hand.with_player(replace(player, stack=stack, all_in=all_in))
    if player.all_in and not all_in and (player.bet < hand.round.level or player.acted_at is None):
        hand = replace(hand, round=replace(hand.round, pending=(*hand.round.pending, seat)))
    return betting.carry_on(hand)


def short_blind(hand: Hand, seat: Seat, total: Chips) -> Hand:
    """The blind was all that the seat had. The turn stays where it is."""
    player = hand.live_player(seat)
    owed = {hand.small_blind: hand.terms.stakes.small_blind, hand.big_blind: hand.terms.stakes.big_blind}
    if hand.street or hand.phase is not Phase.BETTING or not player.blind or player.acted_at is not None:
        raise Refusal(f"Seat {seat} has no blind out that is still to be acted on.")
    if not 0 < total <= max(player.blind, owed.get(seat, 0)):
        raise Refusal(f"{figures(total)} is not a short blind.")
    return betting.carry_on(hand.with_player(replace(player, bet=total, blind=total, stack=0, all_in=True)))


def chop(hand: Hand) -> Hand:
    """Everyone else folds and the blinds take their chips back (WSOP live 67)."""
    small, big = hand.small_blind, hand.big_blind
    if not hand.terms.cash or small is None or big is None or hand.street or hand.phase is not Phase.BETTING:
        raise Refusal("The blinds may chop only in a cash game, before the flop.")
    if hand.straddle or any(move.action in BETS for move in hand.moves):
        raise Refusal("The blinds may chop only when nobody else has come in.")
    hand = betting.skip_to(hand, small)
    if set(hand.live) != {small, big}:
        raise Refusal("The blinds may chop only when nobody else has come in.")
    for player in (hand.players[small], hand.players[big]):
        hand = hand.with_player(replace(player, stack=plus(player.stack, player.bet), bet=0, all_in=False))
    hand = streets.end_betting(pots.gather(hand))
    for _, antes in awards.unpaid(hand):
        hand = awards.pay_named(hand, [awards.Winners(antes.seats)]) if antes.amount else hand
    return replace(hand, phase=Phase.OVER, ending=Ending.CHOPPED)


def void(hand: Hand) -> Hand:
    """Every chip goes back to where it came from, however far play has gone."""
    won = hand.won
    players = {}
    for seat, player in hand.players.items():
        share = won.get(seat, 0)
        stack = plus(plus(hand.stack(seat), player.put_in), None if share is None else -share)
        if stack is None or stack <= 0 or seat in hand.uncounted:
            stack, player = player.starting_stack, replace(player, estimated=player.began_estimated)
        players[seat] = replace(player, stack=stack, bet=0, paid=0, dead=0, all_in=False)
    return replace(
        hand,
        players=players,
        phase=Phase.OVER,
        ending=Ending.VOID,
        round=Round(),
        payouts=(),
        uncounted=(),
        closed_pots=(),
        gathering=None,
        standby_pots=None,
    )
