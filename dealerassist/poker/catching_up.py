"""Taking up the betting again at a later street, with the pots that the missed betting must have made."""

from collections.abc import Collection, Sequence
from math import inf

from msgspec.structs import replace

from dealerassist.poker import pots, streets
from dealerassist.poker.hand import Hand, Phase, Pot, Round
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Action, Move, Seat
from dealerassist.poker.refusals import Refusal


def rejoin(
    hand: Hand, street: int, seats: Collection[Seat], all_in: Sequence[Seat] = (), equal: Collection[Seat] = ()
) -> Hand:
    """Take up the betting again at the start of a later street, or one past the last for the showdown.

    The seats not named have folded, unless they were all in before. Nobody knows what went in meanwhile, so each of
    those who went `all_in` meanwhile closes a pot. Those whose stacks were `equal` close one between them.
    """
    if hand.phase is Phase.SHOWDOWN or hand.payouts or hand.mucked:
        raise Refusal("The betting is over.")
    if not hand.street < street <= len(hand.game.streets):
        raise Refusal(f"Name a street after the {hand.game.streets[hand.street].name}.")
    earlier = [seat for seat in hand.live if hand.players[seat].all_in]
    staying = tuple(hand.player(seat).seat for seat in dict.fromkeys((*seats, *all_in)) if seat not in earlier)
    if len({*staying, *earlier}) < 2:
        raise Refusal("Name every seat that is still in: at least two.")
    this_round = all_in_this_round(hand)
    ranks = shortest_first(hand, [seat for seat in dict.fromkeys(all_in) if seat in (*staying, *this_round)], equal)
    # A seat that is not all in covers them all.
    everyone = dict.fromkeys(staying, len(ranks)) | ranks
    covered = (seat for seat in ranks if sum(rank >= ranks[seat] for rank in everyone.values()) > 1)
    emptied = [seat for seat in covered if hand.players[seat].tracked is not None]
    # The bets on the table would make the wrong pots if one who has gone all in since could not match them.
    is_short = any(everyone[seat] <= ranks[other] for seat in staying for other in this_round)
    contesting = everyone if is_short else {seat: everyone[seat] for seat in staying}

    hand = _caught_up(hand, staying)
    # Only a pot that an all-in had closed is still known.
    known = {pot.seats: pot.amount for pot in pots.pots(hand)}
    hand = hand if is_short else pots.gather(hand)
    piles = [pot if known.get(pot.seats) == pot.amount else replace(pot, amount=None) for pot in pots.pots(hand)]
    piles += [Pot(None, layer) for _, _, layer in pots.layers(contesting, contesting) if len(layer) > 1]
    for seat in ranks.keys() & contesting:
        hand = hand.with_player(replace(hand.players[seat], all_in=True, stack=0 if seat in emptied else None))
    hand = pots.close(hand, piles or [Pot(None, staying or tuple(earlier))])
    return streets.move_on(replace(hand, round=Round()), street)


def all_in_this_round(hand: Hand) -> list[Seat]:
    """Their bets are still in front of them. The smallest is first."""
    players = (each for each in hand.players.values() if each.all_in and not each.folded)
    seats = [each.seat for each in players if each.bet or each.seat in hand.round.uncounted]
    return sorted(seats, key=lambda seat: (seat in hand.round.uncounted, hand.players[seat].bet))


def must_be_all_in(hand: Hand, seats: Collection[Seat], all_in: Collection[Seat]) -> list[Seat]:
    """Those of `seats` whose counted stacks could not have stayed in with any chips left."""
    counted = {seat: _depth(hand, seat) or 0 for seat, each in hand.players.items() if each.tracked}
    stakes = [each.paid + each.bet for each in hand.players.values()]
    most = max([*stakes, *(counted.get(seat, 0) for seat in all_in)])
    return [seat for seat in seats if seat not in all_in and 0 < counted.get(seat, 0) <= most]


def count_pots(hand: Hand, amounts: Sequence[Chips]) -> Hand:
    """Put figures to the uncounted pots, main pot first. The bets still in front of the players are not in them.

    A side pot of nothing is no pot: nobody bet on, or two all-ins were equal.
    """
    piles = pots.pots(hand)
    uncounted = sum(pot.amount is None for pot in piles)
    if hand.phase is Phase.STANDBY or hand.payouts:
        raise Refusal("A pot is counted only while its bets are followed, and before it is given.")
    if not hand.closed_pots:
        raise Refusal("The pot is known from the bets. If it is wrong, correct the bet that was wrong.")
    if not amounts or len(amounts) not in (uncounted, len(piles)):
        raise Refusal(f"Give the count of each of the {uncounted or len(piles)} pots, main pot first.")
    counts = iter(amounts)
    piles = tuple(
        replace(pot, amount=next(counts)) if pot.amount is None or len(amounts) == len(piles) else pot for pot in piles
    )
    if not piles[0].amount:
        raise Refusal("The main pot cannot be empty.")
    players = {seat: replace(each, closed=each.paid) for seat, each in hand.players.items()}
    return replace(hand, players=players, closed_pots=tuple(pot for pot in piles if pot.amount))


def shortest_first(hand: Hand, all_in: Sequence[Seat], equal: Collection[Seat] = ()) -> dict[Seat, int]:
    """A rank from 0 for each all-in, by its stack. An unknown one goes just before those that are named after it."""
    seats = [*(seat for seat in all_in_this_round(hand) if seat not in all_in), *all_in]
    sizes: dict[Seat, tuple[float, int]] = {}
    least = inf
    for back, seat in enumerate(reversed(seats), start=1):
        depth = _depth(hand, seat)
        sizes[seat] = (depth, 0) if depth else (least, -back)
        least = min(least, depth or inf)
    # A known stack stays what it is, and lends its size to the unknown ones that were equal to it.
    if alike := [seat for seat in equal if seat in sizes]:
        size = max((sizes[seat] for seat in alike), key=lambda size: size[1])
        sizes |= {seat: size for seat in alike if sizes[seat][1]}
    order = sorted(set(sizes.values()))
    return {seat: order.index(sizes[seat]) for seat in seats}


def _depth(hand: Hand, seat: Seat) -> Chips | None:
    """The most that the seat can win from each other seat."""
    player = hand.players[seat]
    if player.all_in and seat not in hand.uncounted:
        return player.paid + player.bet
    return player.starting_stack and player.starting_stack - player.dead


def _caught_up(hand: Hand, bettors: Collection[Seat]) -> Hand:
    """These seats have matched every bet, and the others with chips have folded."""
    everyone = hand.players.values()
    paid, bet = max(each.paid for each in everyone), max(each.bet for each in everyone)
    closed = max(each.closed for each in everyone)
    for seat, player in hand.players.items():
        if seat in bettors:
            matched = replace(player, stack=None, estimated=True, paid=paid, closed=closed, bet=bet, folded=False)
            hand = hand.with_player(matched)
        elif player.can_act:
            fold = Move(hand.street, seat, Action.FOLD, player.bet, assumed=True)
            hand = replace(hand.with_player(replace(player, folded=True)), moves=(*hand.moves, fold))
    piles = (replace(pot, seats=(*pot.seats, *bettors)) for pot in hand.standby_pots or hand.closed_pots)
    return replace(hand, closed_pots=tuple(piles), standby_pots=None)
