"""The largest words on the screen, for each point in a hand."""

from collections.abc import Iterator
from typing import NamedTuple

from dealerassist.announce.sentences import name_at, pot_name, seat_list
from dealerassist.poker import awards, limits, pots, showdown
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Ending, Hand, Phase
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Action, Seat
from dealerassist.table.state import Table

_MOST_NAMED = 2
_ENDINGS = {Ending.CHOPPED: "The blinds chop", Ending.VOID: "Deal it again", Ending.ABANDONED: "Ready to deal"}


class Figure(NamedTuple):
    heading: str
    value: str


def headline(table: Table) -> tuple[Figure, ...]:
    hand = table.hand
    if hand is None:
        heading = "Between hands" if table.hand_number else "Welcome"
        return (Figure(heading, "Ready to deal" if len(table.seats) > 1 else "Seat the players"),)
    street = hand.game.streets[hand.street].name
    if hand.over:
        return (_result(table, hand),)
    if options := limits.options(hand):
        seat = Figure(f"{street}  ·  {_name(table, options.seat)}to act", f"Seat {options.seat}")
        return (seat, *_prices(hand, options))
    if hand.phase is Phase.DRAWING and hand.to_act:
        return (Figure(f"{street}  ·  {_name(table, hand.to_act)}".rstrip(" ·"), f"Seat {hand.to_act} draws"),)
    if hand.phase is Phase.OPENING:
        return (Figure(street, "Who is first?" if hand.street else "Who brings it in?"),)
    return (_showdown(hand),)


def _name(table: Table, seat: Seat) -> str:
    """With a space after it, or nothing."""
    name = name_at(table, seat, 20) if table.is_playing(seat) else ""
    return name and f"{name} "


def _prices(hand: Hand, options: limits.Options) -> Iterator[Figure]:
    def amount(chips: Chips | None) -> str:
        return "Uncounted" if chips is None else figures(chips)

    if options.stay is Action.CHECK:
        yield Figure("To call", "Nothing")
    else:
        yield Figure("Bring-in" if options.stay is Action.BRING_IN else "To call", amount(options.to_call))
    wager = "bet" if options.wager is Action.BET else f"{options.wager.value} to"
    if options.bar:
        yield Figure(options.bar.value, "No raise")
    elif hand.terms.limit is Limit.FIXED:
        yield Figure(wager, amount(options.min_raise_to))
    else:
        yield Figure(f"Minimum {wager}", amount(options.min_raise_to))
        if hand.terms.limit is Limit.POT:
            yield Figure("Maximum", amount(options.max_raise_to))


def _showdown(hand: Hand) -> Figure:
    is_standby = hand.phase is Phase.STANDBY
    heading = "Standby  ·  bets are not followed" if is_standby else "Showdown"
    if awards.reading(hand):
        return Figure(heading, "Check the cards, then confirm")
    if (count := len(pots.pots(hand))) > 1:
        unpaid = awards.unpaid(hand)
        heading += f"  ·  {pot_name(unpaid[0][0] if unpaid else 0, count)} is next"
    if is_standby:
        first = None if hand.board else hand.round.opener
        return Figure(heading, f"Seat {first} is first" if first else "Play on")
    if uncounted := awards.to_count(hand):
        return Figure(heading, f"Count seat {uncounted[0]}")
    if not (waiting := showdown.to_show(hand)):
        return Figure(heading, "Deal the board" if hand.street < len(hand.game.streets) - 1 else "Enter the board")
    return Figure(heading, "Cards up" if showdown.is_all_in(hand) else f"Seat {waiting[0]} to show")


def _result(table: Table, hand: Hand) -> Figure:
    heading, winners = f"Hand {table.hand_number} is over", sorted(hand.won)
    if hand.ending in _ENDINGS or not winners:
        return Figure(heading, _ENDINGS[hand.ending or Ending.ABANDONED])
    if winners[1:] and all(sorted(payout.shares) == winners for payout in hand.payouts):
        return Figure(heading, f"Split pot: {seat_list(winners)}")
    if len(winners) > _MOST_NAMED:
        return Figure(heading, f"Pay {seat_list(winners)}")
    wins = (f"Seat {seat} wins" + ("" if won is None else f" {figures(won)}") for seat, won in hand.won.items())
    return Figure(heading, "  ·  ".join(wins))
