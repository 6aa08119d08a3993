"""Tabling and mucking hands, and giving the pots."""

from collections.abc import Sequence

from msgspec.structs import replace

from dealerassist.poker import awards, pots, streets
from dealerassist.poker.cards import Cards
from dealerassist.poker.dealing import check_new
from dealerassist.poker.hand import Hand, Phase, plus
from dealerassist.poker.moves import Seat, clockwise
from dealerassist.poker.refusals import FloorNeeded, Refusal


def order(hand: Hand) -> tuple[Seat, ...]:
    """TDA 18: the final street's last bettor shows first, or else whoever acted first on it."""
    first = hand.round.aggressor or hand.round.opener
    return hand.live if first is None else clockwise(hand.live, after=first - 1)


def to_show(hand: Hand) -> list[Seat]:
    """The live hands not yet tabled, in the order of showing."""
    return [seat for seat in order(hand) if not awards.is_tabled(hand, seat)]


def is_all_in(hand: Hand) -> bool:
    return any(hand.players[seat].all_in for seat in hand.live)


def check_may_open(hand: Hand, seat: Seat) -> None:
    """Whether a shoe may be asked for this seat's cards."""
    hand.live_player(seat)
    if not hand.at_showdown:
        raise Refusal("The shoe opens a hand only at the showdown.")


def show(hand: Hand, seat: Seat, cards: Cards) -> Hand:
    """Table a hand. In stud the up-cards need not be repeated, and an all-in hand may be shown in parts."""
    player, hand = hand.live_player(seat), _at_showdown(hand)
    game, size = hand.game, hand.cards_held
    check_new(hand, cards, own=(*player.up, *player.shown))
    shown = tuple(dict.fromkeys(cards if len(cards) == size else (*player.up, *cards)))
    if len(shown) < size and len(player.shown) < size:
        shown = tuple(dict.fromkeys((*player.shown, *shown)))
    if not cards or len(shown) > size or (len(cards) < size and not game.is_stud):
        raise Refusal(f"A whole hand in {game.title} is {size} cards.")
    # A whole hand on the table outranks an up-card that was entered wrongly.
    up = tuple(card for card in player.up if card in shown)
    return hand.with_player(replace(player, shown=shown, up=up))


def muck(hand: Hand, seat: Seat, *, stands: bool = False) -> Hand:
    player, hand = hand.live_player(seat), _at_showdown(hand)
    if player.shown and not stands:
        raise FloorNeeded(f"Seat {seat} has tabled its cards, and cards speak.")
    if is_all_in(hand) and not (hand.terms.cash or stands or hand.phase is Phase.STANDBY):
        raise FloorNeeded("After a tournament all-in every hand must be shown.")
    hand = replace(hand, mucked=(*hand.mucked, seat))
    if len(hand.live) == 1 and (not hand.uncounted or awards.reading(hand)):
        return awards.pay_uncontested(hand)
    if not hand.live:
        raise Refusal(f"Seat {seat} has the last live hand.")
    return hand


def muck_rest(hand: Hand) -> Hand:
    """Every live hand that has not been shown is mucked, in the order of showing."""
    hand = _at_showdown(hand)
    if not any(awards.is_tabled(hand, seat) for seat in hand.live):
        raise Refusal("No hand has been shown yet. Show one, or name the winner.")
    hidden = [seat for seat in order(hand) if not hand.players[seat].shown]
    if not hidden:
        raise Refusal("Every live hand has been shown.")
    for _, pot in awards.unpaid(hand):
        if len(seats := awards.contenders(hand, pot)) > 1 and set(seats) <= set(hidden):
            raise Refusal("Nobody in the side pot has shown. Show a hand for it, or name its winner.")
    for seat in hidden:
        hand = muck(hand, seat, stands=True)
    return hand


def award(hand: Hand, boards: Sequence[awards.Winners] = (), *, stands: bool = False) -> Hand:
    """Give the next pot to the winners named or, with none, every pot as the cards say."""
    hand = _past_draws(hand)
    if hand.in_play and boards and boards[0].seats:
        if not stands:
            raise FloorNeeded("The betting is not over.")
        hand = streets.end_betting(pots.gather(_level_bets(hand)))
    return awards.pay_named(hand, boards, stands=stands) if boards else awards.pay_by_cards(_at_showdown(hand))


def _level_bets(hand: Hand) -> Hand:
    """When the floor stops a round, what not every seat with chips has matched goes back to its owner."""
    matched = min((hand.players[seat].bet for seat in hand.bettors), default=hand.round.level)
    for seat in hand.live:
        player = hand.players[seat]
        if player.bet > matched:
            stack = plus(player.stack, player.bet - matched)
            hand = hand.with_player(replace(player, bet=matched, stack=stack, all_in=False))
    return hand


def _past_draws(hand: Hand) -> Hand:
    """Draws that nobody entered do not hold up an all-in's showdown."""
    while hand.phase is Phase.DRAWING and len(hand.bettors) < 2:
        hand = streets.end_round(hand)
    return hand


def _at_showdown(hand: Hand) -> Hand:
    hand = _past_draws(hand)
    if hand.in_play:
        raise Refusal("The betting is not over.")
    return hand
