"""Carrying a finished hand back to the seats and the books, and taking it back again if it is made void."""

from msgspec.structs import replace

from dealerassist.poker import pots
from dealerassist.poker.hand import Ending, Hand, Player, plus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import CashedOut, Out, Sale, Shifted
from dealerassist.table.state import Sitter, Table

# Room below each street's stacks for the dealer's word to rank everyone at the table.
_ROOM_TO_RANK = len(SEATS)


def settle(table: Table, hand: Hand) -> Table:
    """The hand's stacks become the seats' own. Only a seat that is known to have lost everything is out."""
    losers = [seat for seat, player in hand.players.items() if player.stack == 0 or seat in hand.may_be_out]
    outs = {seat: _out(table, hand, seat) for seat in losers}
    is_followed = hand.standby_pots is None and hand.ending is not Ending.ABANDONED
    for seat, player in hand.players.items():
        sitter = table.seats.get(seat)
        if sitter is None or not sitter.dealt_in:
            continue
        has_played = hand.has_played(seat) or seat in hand.won or not is_followed
        doubt = outs[seat] if seat in hand.may_be_out else None if has_played else sitter.may_be_out
        estimated = player.estimated and player.stack is not None
        table = table.with_sitter(seat, replace(sitter, stack=player.stack, estimated=estimated, may_be_out=doubt))
        table = table.with_gain(seat, _gain(hand, seat))
        table = table.with_out(outs[seat]) if player.stack == 0 else table
    streets = {_last_street(hand, seat) for seat in losers if hand.players[seat].stack is None}
    unranked = tuple(table.dealt_to[seat] for seat in losers if _last_street(hand, seat) in streets)
    return replace(table, unranked=unranked) if len(unranked) > 1 and not table.cash else table


def tied(table: Table) -> dict[Seat, Out]:
    """Players who went out together uncounted and share a place, by the seats that they had."""
    hand = table.hand
    if not table.unranked or _one_may_be_out(table) or (hand and hand.over and _pots_give_order(hand)):
        return {}
    outs = [out for player in table.unranked if (out := table.out_of(player))]
    groups = ([other for other in outs if (other.stamp, other.stack) == (out.stamp, out.stack)] for out in outs)
    group = next((group for group in groups if len(group) > 1), [])
    return {table.seat_of(out.player) or table.guests[out.player].seat: out for out in group}


def unplaced(table: Table) -> tuple[PlayerId, ...]:
    """Those whose places wait for the dealer to say who else went out with them, or who had more."""
    return table.unranked if _one_may_be_out(table) or tied(table) else ()


def _one_may_be_out(table: Table) -> bool:
    return any(each.may_be_out and each.player in table.unranked for each in table.seats.values())


def rank(table: Table, seat: Seat | None) -> Table:
    """This seat had the most of those that are tied, and finishes above them (TDA 22). With None, the tie stands."""
    outs = tied(table)
    if not outs or (seat and seat not in outs):
        raise Refusal(f"Seat {seat} is not tied for a place." if outs else "Nobody is tied for a place.")
    ranked = {out.player for each, out in outs.items() if seat in (each, None)}
    lower = [out for out in outs.values() if out.player not in ranked]
    log = tuple(
        replace(each, stack=each.stack - 1) if each in lower and isinstance(each, Out) else each for each in table.log
    )
    return replace(table, log=log, unranked=tuple(player for player in table.unranked if player not in ranked))


def _out(table: Table, hand: Hand, seat: Seat) -> Out:
    last_pot = _last_pot(hand, seat)
    winners = {winner for payout in hand.payouts if payout.pot == last_pot for winner in payout.shares}
    by = tuple(table.dealt_to[winner] for winner in sorted(winners))
    return table.out_now(table.dealt_to[seat], by, _stack_at_deal(hand, seat))


def _stack_at_deal(hand: Hand, seat: Seat) -> Chips:
    """Without a count, all that is known is that whoever went all in on a later street had more."""
    if pots.is_counted(hand) and not hand.may_be_out:
        return hand.players[seat].paid
    losers = [each for each in hand.players.values() if each.stack == 0]
    if not hand.may_be_out and all(each.starting_stack and not each.began_estimated for each in losers):
        return hand.players[seat].starting_stack or 0
    if _pots_give_order(hand):
        return max(each.paid for each in hand.players.values()) + _last_pot(hand, seat) * _ROOM_TO_RANK
    street = _last_street(hand, seat)
    together = [each for each in hand.players if _last_street(hand, each) == street]
    rivals = together if set(together) & set(hand.may_be_out) else [seat]
    return max(hand.players[each].paid for each in rivals) + (street + 1) * _ROOM_TO_RANK


def _pots_give_order(hand: Hand) -> bool:
    """As after catching up: each all-in closed a pot, so one who could win a later pot had more."""
    is_sorted = bool(hand.closed_pots) and not any(pot.unsorted for pot in hand.closed_pots)
    return is_sorted and not hand.uncounted and all(hand.players[seat].all_in for seat in hand.may_be_out)


def _last_pot(hand: Hand, seat: Seat) -> int:
    return max((place for place, pot in enumerate(pots.pots(hand)) if seat in pot.seats), default=0)


def _last_street(hand: Hand, seat: Seat) -> int:
    move = hand.last_stake(seat)
    return move.street if move else 0


def take_back(table: Table, was: Hand, void: Hand) -> Table:
    """Give each player back their bets, wherever they now are, and keep what they have bought since."""
    if table.is_hand_of_last_game:
        raise Refusal("That hand belongs to the last game, so it cannot be voided now.")
    for seat, player in was.players.items():
        who, change = table.dealt_to[seat], _change(was, void.players[seat])
        has_won = seat in was.won and (change is None or change < 0)
        if has_won and any(each.amount != 0 for each in _cash_outs(table, who)):
            raise Refusal(f"Seat {seat} has cashed out its winnings, so the hand cannot be voided.")
        if has_won and not (table.seat_of(who) or table.out_of(who) or table.cash or table.link.tablet):
            raise Refusal(f"Seat {seat} has left with its winnings, so the hand cannot be voided.")
        table = table if player.folded else _reinstated(table, who, player)
        if was.over and (at := table.seat_of(who)):
            table = table.with_gain(at, change)
        table = _repaid(table, who, was.stack(seat), void.players[seat], change)
    return replace(table, hand=void, unranked=())


def _change(was: Hand, voided: Player) -> Chips | None:
    """What making the hand void adds to a seat's chips."""
    stack, gain = was.stack(voided.seat), _gain(was, voided.seat)
    return voided.stack - stack if stack is not None and voided.stack is not None else gain and -gain


def _gain(hand: Hand, seat: Seat) -> Chips | None:
    player, won = hand.players[seat], hand.won.get(seat, 0)
    is_known = pots.is_counted(hand) and hand.standby_pots is None and hand.ending is not Ending.ABANDONED
    return won - player.put_in if is_known and won is not None else None


def _cash_outs(table: Table, who: PlayerId) -> list[CashedOut]:
    return [each for each in table.events(who, CashedOut) if each.stamp > table.dealt_at]


def _reinstated(table: Table, who: PlayerId, player: Player) -> Table:
    """The hand did not put this player out after all, so they have a seat again."""
    busts = [each for each in table.events(who, Out) if each.stamp >= table.dealt_at]
    nothing = (0, None) if player.all_in else (0,)
    gone = [*busts, *(each for each in _cash_outs(table, who) if each.amount in nothing)]
    table, guest = replace(table, log=tuple(each for each in table.log if each not in gone)), table.guests[who]
    if table.seat_of(who) or not gone or _cash_outs(table, who):
        return table
    seat = next((seat for seat in (guest.seat, *SEATS) if seat not in table.seats), None)
    if seat is None:
        raise Refusal(f"There is no free seat for the player who went out from seat {guest.seat}.")
    sitter = Sitter(who, guest.stack, guest.name, guest.order.sounds_like, dealt_in=seat == player.seat)
    table = table if seat == guest.seat else table.logged(Shifted(who, table.now, seat))
    return replace(table.with_sitter(seat, sitter), size=max(table.size, seat))


def _repaid(table: Table, who: PlayerId, left: Chips | None, voided: Player, change: Chips | None) -> Table:
    """`left` is what the hand had left the player with."""
    seat, guest = table.seat_of(who), table.guests[who]
    if seat is None and table.cash:
        # A cash-out that was paid is never rewritten, so the bets are a second one.
        return table.logged(CashedOut(who, table.now, change)) if change else table
    now = table.stack(seat) if seat else guest.stack
    is_untouched = now == left and all(each.stamp <= table.dealt_at for each in table.events(who, Sale))
    stack = voided.stack if is_untouched else plus(now, change)
    stack = stack if stack is None or stack > 0 else None
    if seat is None:
        return table.with_guest(who, replace(guest, stack=stack))
    sitter = table.seats[seat]
    doubt = sitter.may_be_out if sitter.may_be_out and sitter.may_be_out.stamp < table.dealt_at else None
    estimated = stack is not None and (voided.estimated if is_untouched else sitter.estimated)
    return table.with_sitter(seat, replace(sitter, stack=stack, estimated=estimated, may_be_out=doubt))
