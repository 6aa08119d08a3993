"""The amounts that a player is likeliest to bet, so that most bets take one tap."""

from itertools import count, islice, takewhile
from math import log

from dealerassist.poker import betting, limits
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal

_ROUND_FIGURES = (10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80)
_IN_BETWEEN = (18, 35, 45, 90)
_MANY = 30
_USUAL_CHIPS = (1, 5, 25, *(value * UNIT for value in (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000)))
# Few bets are less than this part of the pot, so a big pot moves the ladder up.
_SMALLEST_SHARE = 6


def rungs(hand: Hand, most_rungs: int, round_figures: tuple[int, ...] = _ROUND_FIGURES) -> tuple[Chips, ...]:
    """Rising totals from the least legal bet or raise. They suit any seat that the dealer may skip ahead to."""
    least = limits.least_raise(hand)
    most = limits.most_raise(hand, hand.players[hand.to_act or hand.live[0]])
    if hand.terms.limit is Limit.FIXED:
        return tuple(sorted({least, most or least}))
    step, level = _smallest_likely_chip(hand), hand.round.level
    floor = least
    if is_pot_public(hand) and not level:
        floor = max(least, limits.in_the_middle(hand) // _SMALLEST_SHARE - step)
    figures = (figure * 10**power // 10 for power in count() for figure in round_figures)
    ceiling = 1000 * floor
    likely = {*takewhile(lambda amount: amount <= ceiling, figures), level * 5 // 2, level * 3, level * 4}
    higher = (amount for amount in sorted(likely) if floor < amount <= (most or ceiling) and not amount % step)
    return (least, *islice(higher, most_rungs - 1))


def likeliest(hand: Hand, most_rungs: int, *, in_between: bool = False) -> tuple[Chips, ...]:
    """The least legal total, and then those nearest to the usual size: three times the last bet, or half the pot."""
    least, *higher = rungs(hand, _MANY, _IN_BETWEEN if in_between else _ROUND_FIGURES)
    half_pot = limits.in_the_middle(hand) // 2 if is_pot_public(hand) else 0
    usual = 3 * hand.round.level or half_pot or 3 * least
    return (least, *sorted(higher, key=lambda total: abs(log(total / usual))))[:most_rungs]


def pot_bet(hand: Hand, seat: Seat | None) -> Chips | None:
    """What "pot" comes to from this seat, or all that it has. None if it cannot be known."""
    try:
        hand = betting.skip_to(hand, seat)
    except Refusal:
        return None
    player = hand.on_action
    most = limits.most_raise(hand, player)
    return most and limits.within_stack(player, most)


def is_pot_public(hand: Hand) -> bool:
    return hand.terms.house.show_pot or hand.terms.limit is Limit.POT or not hand.in_play


def _smallest_likely_chip(hand: Hand) -> Chips:
    terms = hand.terms
    forced = (terms.stakes.small_blind, terms.small_bet, terms.bring_in)
    return terms.smallest_chip or max(chip for chip in _USUAL_CHIPS if not any(amount % chip for amount in forced))
