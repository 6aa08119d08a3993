"""A hand whose betting is not followed, for a while or to its end. It still has a board, a showdown and side pots."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from dealerassist.poker import pots
from dealerassist.poker.hand import Ending, Gathering, Hand, Phase, Pot, Round
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal


def lose_track(hand: Hand) -> Hand:
    """Stop following the betting. Live stacks become unknown, because a wrong one would invent an all-in later."""
    if hand.phase is Phase.STANDBY:
        raise Refusal("The betting is already not being followed.")
    piles = pots.pots(hand) or (Pot(None, hand.live),)
    players = {}
    for seat, player in hand.players.items():
        # An all-in whose round had not closed has no pot yet, and is told again to `sort_all_ins`.
        all_in = player.all_in and not player.bet and seat not in hand.round.uncounted
        known = player if player.folded or all_in else replace(player, stack=None, estimated=True)
        players[seat] = replace(known, bet=0, all_in=all_in)
    # Before any action the first seat is still worth naming.
    betting = Round(opener=None if hand.moves else hand.to_act)
    return replace(hand, players=players, phase=Phase.STANDBY, round=betting, standby_pots=piles, uncounted=())


def abandon(hand: Hand) -> Hand:
    """The table has moved on without the result being entered, so live stacks are unknown.

    In standby they already were, and any that has chips has been counted since.
    """
    players = {
        seat: each if each.folded or (each.stack and hand.phase is Phase.STANDBY) else replace(each, stack=None)
        for seat, each in hand.players.items()
    }
    return replace(hand, players=players, phase=Phase.OVER, ending=Ending.ABANDONED, round=Round())


def sort_all_ins(hand: Hand, bets: Mapping[Seat, Chips], folded: Collection[Seat], all_in: Collection[Seat]) -> Hand:
    """Build side pots from the chips in front of each seat. What is in the middle joins the latest pot uncounted.

    A seat with nothing in front has folded, unless it was all in before. One short of the largest bet is all in.
    """
    hand = hand if hand.phase is Phase.STANDBY else lose_track(hand)
    in_front = {hand.player(seat).seat: bet for seat, bet in bets.items() if bet}
    live = [seat for seat in hand.live if seat in in_front and seat not in folded]
    if len(live) < 2 or hand.payouts:
        raise Refusal("Give the chips in front of at least two live seats, before any pot is awarded.")
    if earlier := [seat for seat in live if hand.players[seat].all_in]:
        raise Refusal(f"Seat {earlier[0]} was already all in, so it has no chips to bet.")
    top, returned = pots.uncalled(in_front)
    returned = returned if top in live else 0
    most = max(in_front[seat] for seat in live)
    in_front[top] -= returned
    for seat in hand.live:
        player = hand.players[seat]
        if seat in live and not (returned and seat == top) and (in_front[seat] < most or seat in all_in):
            hand = hand.with_player(replace(player, all_in=True, stack=0, paid=player.paid + in_front[seat]))
        elif seat not in live and not player.all_in:
            hand = hand.with_player(replace(player, folded=True))
    built = {frozenset(pot.seats): pot for pot in pots.pots(hand)}
    built |= {frozenset(seats): Pot(None, seats) for _, _, seats in pots.layers(in_front, live)}
    hand = replace(hand, standby_pots=tuple(built.values()))
    moved = pots.movements(in_front, hand)
    return replace(hand, gathering=Gathering(hand.street, moved, top if returned else None, returned))
