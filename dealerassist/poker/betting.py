"""One betting engine for every game and limit."""

from collections.abc import Collection

from msgspec.structs import replace

from dealerassist.poker import limits, streets
from dealerassist.poker.hand import Hand, Phase, Player, Round
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import WAGERS, Action, Move, Seat, clockwise
from dealerassist.poker.refusals import FacingBet, MayNotRaise, PastTheRound, Refusal, WrongSize


def act(
    hand: Hand,
    action: Action,
    total: Chips | None = None,
    *,
    seat: Seat | None = None,
    stands: bool = False,
    capped: bool = False,
    assumed: bool = False,
) -> Hand:
    """Act for the seat on action, or skip ahead to `seat`.

    What `stands` is taken whatever its size. What is `capped` is cut to the most allowed, and not refused.
    """
    hand = skip_to(hand, seat)
    if capped:
        return carry_on(_act_capped(hand, action, total, stands=stands))
    return carry_on(_act(hand, action, total, stands=stands, assumed=assumed))


def skip_to(hand: Hand, seat: Seat | None) -> Hand:
    """Bring the action to `seat`. Those passed over fold if they face a bet, and check if not."""
    if hand.phase is not Phase.BETTING:
        hand = streets.to_betting(hand, seat)
    if seat is None or seat == hand.round.pending[0]:
        return hand
    if hand.live_player(seat).all_in:
        raise Refusal(f"Seat {seat} is already all in.")
    waiting, stage = hand.to_act, hand.stage
    while hand.stage == stage and seat in hand.round.pending:
        if hand.to_act == seat:
            return hand
        hand = _pass_over(hand, stays=False)
    raise PastTheRound(f"The round ends before it reaches seat {seat}. The action is on seat {waiting}.")


def finish_round(hand: Hand, callers: Collection[Seat] = ()) -> Hand:
    """Everyone still to act folds or checks, except that `callers` call."""
    if hand.phase is Phase.OPENING and hand.street:
        return streets.end_round(hand)
    hand = streets.to_betting(hand, None)
    for seat in callers:
        hand.live_player(seat)
    stage = hand.stage
    while hand.stage == stage:
        hand = _pass_over(hand, stays=hand.to_act in callers)
    return hand


def carry_on(hand: Hand) -> Hand:
    """Move to the next seat, playing any action out of turn that binds when it is reached (TDA 55)."""
    hand = streets.advance(hand)
    early = next((each for each in hand.round.early if each.seat == hand.to_act), None) if hand.round.early else None
    if early is None:
        return hand
    hand = replace(hand, round=replace(hand.round, early=tuple(e for e in hand.round.early if e is not early)))
    if early.facing == hand.round.level:
        try:
            return carry_on(_act_capped(hand, early.action, early.total))
        except Refusal:
            # A seat that it was to follow has left it nothing legal to do.
            return hand
    if early.action is Action.CHECK and len(hand.live) == 2:
        return hand.with_player(replace(hand.players[early.seat], passive=True))
    return hand


def _pass_over(hand: Hand, *, stays: bool) -> Hand:
    facing_bet = limits.stay_action(hand, hand.on_action) is Action.CALL
    return act(hand, Action.FOLD if facing_bet and not stays else Action.CALL, assumed=True)


def _act(hand: Hand, action: Action, total: Chips | None, *, stands: bool = False, assumed: bool = False) -> Hand:
    player = hand.on_action
    if action is Action.FOLD:
        if hand.round.bring_in_due:
            raise Refusal(f"Seat {player.seat} must bring it in or complete.")
        return _record(hand, replace(player, folded=True), hand.round, Action.FOLD, assumed=assumed)
    if action is Action.ALL_IN:
        return _all_in(hand, player, total, stands=stands)
    if action in WAGERS:
        return _wager(hand, player, total, stands=stands)
    stay = limits.stay_action(hand, player)
    if action is Action.CHECK and stay is not Action.CHECK:
        raise FacingBet(f"Seat {player.seat} cannot check: there is a bet to {stay.value}.")
    if action is Action.DRAW or (action is Action.BRING_IN and stay is not Action.BRING_IN):
        raise Refusal(f"There is no {action.value} now.")
    return _call(hand, player, stay, stands=stands, assumed=assumed)


def _act_capped(hand: Hand, action: Action, total: Chips | None, *, stands: bool = False) -> Hand:
    """TDA 54: a bet over the limit is a bet of the limit, and one that may not raise is a call."""
    player, is_all_in = hand.on_action, action is Action.ALL_IN
    if is_all_in and total is None and player.tracked is not None:
        total = player.bet + player.tracked
    if total is None:
        return _act(hand, action, total, stands=stands)
    bar = limits.bar(hand, player)
    if is_all_in and bar is limits.Bar.NO_OPPONENT:
        return _act(hand, action, total, stands=True)
    may_raise = stands or bar in (None, limits.Bar.SHORT)
    most = limits.most_raise(hand, player) if may_raise else limits.price(hand, player)
    if most is None or total <= most:
        return _act(hand, action, total, stands=stands)
    if is_all_in:
        hand = hand.with_player(replace(player, stack=total - player.bet))
    return _act(hand, Action.RAISE, most, stands=True) if may_raise else _act(hand, Action.CALL, None)


def _call(hand: Hand, player: Player, action: Action, *, stands: bool, assumed: bool) -> Hand:
    total = limits.price(hand, player)
    if stands and player.stack is not None and total - player.bet >= player.stack:
        player = replace(player, stack=None)
        hand = hand.with_player(player)
    return _match(hand, _put_in(player, limits.within_stack(player, total)), action, assumed=assumed)


def _match(hand: Hand, player: Player, action: Action, *, assumed: bool = False) -> Hand:
    betting = hand.round
    if betting.bring_in_due:
        # Even a short bring-in sets the whole price, and it carries no option to raise.
        betting = replace(betting, level=hand.terms.bring_in, bring_in_due=False)
    counted = player.all_in or not betting.open_ended
    return _record(hand, player, betting, action, assumed=assumed, counted=counted)


def _wager(hand: Hand, player: Player, total: Chips | None, *, stands: bool) -> Hand:
    if total is None:
        total = limits.least_raise(hand)
        if not limits.by_whole_bets(hand):
            raise WrongSize(f"Say how much: the least is {figures(total)}.", nearest=total)
        total = limits.within_stack(player, total)
    if total - player.bet == player.tracked:
        return _all_in(hand, player, total, stands=stands)
    level, least = hand.round.level, limits.least_raise(hand)
    if not stands:
        _check_raise(hand, player, total)
    if total <= level or (total < least and not stands):
        what = "raise is to" if level else "bet is"
        is_call = level > 0 and 2 * total < level + least
        raise WrongSize(f"The minimum {what} {figures(least)}.", nearest=least, is_call=is_call)
    return _raise(hand, _put_in(player, total))


def _all_in(hand: Hand, player: Player, total: Chips | None, *, stands: bool) -> Hand:
    if total is None:
        if player.tracked is None:
            return _uncounted_all_in(hand, player, stands=stands)
        total = player.bet + player.tracked
    # Only a blind can prove smaller than what is in front of the seat: it was posted on trust.
    is_short_blind = player.acted_at is None and player.bet > 0
    if total <= 0 or (total < player.bet and not is_short_blind):
        raise Refusal(f"An all-in is the seat's total for this street, and {figures(total)} is too little for that.")
    after = replace(player, bet=total, blind=min(player.blind, total), stack=0, all_in=True)
    if total <= limits.price(hand, player):
        return _match(hand, after, Action.BRING_IN if hand.round.bring_in_due else Action.CALL)
    if not stands:
        _check_raise(hand, player, total)
    return _raise(hand, after)


def _uncounted_all_in(hand: Hand, player: Player, *, stands: bool) -> Hand:
    """Until it is counted it may be a raise, so everybody must answer it, unless the seat may only call."""
    level, betting = limits.price(hand, player), hand.round
    if stands or limits.bar(hand, player) is None:
        betting = replace(
            betting,
            level=max(level, betting.level),
            pending=_round_again(hand, player.seat),
            aggressor=player.seat,
            open_ended=True,
            early=tuple(replace(each, facing=None) for each in betting.early),
        )
    elif limits.stay_action(hand, player) is Action.CHECK:
        _check_raise(hand, player, level)
    betting = replace(betting, uncounted=(*betting.uncounted, player.seat), bring_in_due=False)
    after = replace(player, bet=level, stack=None, estimated=True, all_in=True)
    hand = replace(hand, uncounted=(*hand.uncounted, player.seat))
    return _record(hand, after, betting, Action.ALL_IN, counted=False)


def _check_raise(hand: Hand, player: Player, total: Chips) -> None:
    bar = limits.bar(hand, player)
    # A tracked stack may have drifted, so it never vetoes a bet.
    if bar and bar is not limits.Bar.SHORT:
        raise MayNotRaise(f"Seat {player.seat} may only call or fold: {bar.value}.")
    most = limits.most_raise(hand, player)
    if most is not None and total > most:
        raise WrongSize(f"The most that the limit allows is {figures(most)}.", nearest=most)


def _raise(hand: Hand, player: Player) -> Hand:
    old, total = hand.round, player.bet
    if limits.by_whole_bets(hand):
        increase = total - old.full_level
        is_full = 2 * increase >= old.step
    else:
        increase = total - old.level
        is_full = increase >= old.step
    betting = replace(
        old,
        level=total,
        step=max(old.step, increase),
        full_level=total if is_full else old.full_level,
        full_bets=old.full_bets + is_full,
        pending=_round_again(hand, player.seat),
        aggressor=player.seat,
        bring_in_due=False,
        # A bet over an uncounted all-in is larger than it, so the price is known again.
        open_ended=old.open_ended and player.all_in,
    )
    return _record(hand, player, betting, limits.wager_action(hand))


def _round_again(hand: Hand, seat: Seat) -> tuple[Seat, ...]:
    return (seat, *clockwise(hand.players, after=seat)[:-1])


def _put_in(player: Player, total: Chips) -> Player:
    return replace(player.spend(total - player.bet), bet=total)


def _record(
    hand: Hand, player: Player, betting: Round, action: Action, *, assumed: bool = False, counted: bool = True
) -> Hand:
    # Calling a bring-in is not acting on a bet, so completing it reopens the betting.
    acted_at = betting.level if hand.street or betting.full_bets else 0
    move = Move(hand.street, player.seat, action, player.bet if counted else None, player.all_in, assumed)
    was = hand.players[player.seat]
    if was.stack and was.tracked is None and player.stack is None and not player.all_in:
        estimate = was.bet + was.stack
        # A bet of more than the estimate only proves it wrong.
        move = replace(move, estimate=None if action in WAGERS and player.bet > estimate else estimate)
    return replace(
        hand,
        players={**hand.players, player.seat: replace(player, acted_at=acted_at)},
        round=replace(betting, pending=betting.pending[1:]),
        moves=(*hand.moves, move),
    )
