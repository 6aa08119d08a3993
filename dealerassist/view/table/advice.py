"""What a first-time dealer should tap next. It is shown, and never spoken."""

from collections.abc import Iterator, Sequence

from dealerassist.announce import procedures
from dealerassist.announce.sentences import pot_name, seat_list, the_pot
from dealerassist.poker import awards, pots
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import FloorNeeded, Refusal
from dealerassist.poker.showdown import to_show
from dealerassist.table.state import Table
from dealerassist.view.cards import lacks_public_cards


def when_silent(table: Table) -> str:
    """Takes the caption's place while nothing has been said."""
    hand = table.hand_in_progress
    if hand is None:
        if len(table.seats) > 1:
            return "Deal the cards as usual, and tap Deal."
        if table.link.tablet and not table.cash:
            return "The desk draws the seats."
        return "Tap an empty seat." if table.guests else "Tap the top corner to set up the evening."
    if hand.in_play or hand.phase is Phase.STANDBY:
        return ""
    if awards.reading(hand):
        return "If a card is wrong, tap Earlier and then its entry."
    wanted = "Show" if to_show(hand) else "Board" if lacks_public_cards(hand) else ""
    return wanted and f"Tap {wanted} to have the hands read, or tap the winner."


def on_award(hand: Hand, high: Sequence[Seat], low: Sequence[Seat]) -> str:
    """What Award would do. A second seat joins the first, so a slip must not pass unseen for a split."""
    count = len(pots.pots(hand))
    try:
        given = awards.pay_named(hand, [awards.Winners(tuple(high), tuple(low))]).payouts[len(hand.payouts) :]
    except FloorNeeded as refusal:
        number, pot = awards.unpaid(hand)[0]
        if {*high, *low} <= set(between := sorted(awards.contenders(hand, pot))):
            return str(refusal)
        return f"{the_pot(number, count).capitalize()} is next, between {seat_list(between)}."
    except Refusal as refusal:
        return str(refusal)
    name = the_pot(next(payout.pot for payout in given if high[0] in payout.shares), count)
    if low:
        return f"Award gives the high half of {name} to {seat_list(high)}, and the low half to {seat_list(low)}."
    if len(high) > 1:
        return f"Award splits {name} between {seat_list(high)}. Tap a seat again to drop it."
    return f"Award gives {name} to {seat_list(high)}."


def at_showdown(hand: Hand) -> Iterator[tuple[str, str]]:
    """Headings and sentences: several pots in the order of giving, or else how to give one, and what wins."""
    if (count := len(pots.pots(hand))) == 1:
        yield "Who wins?", "Tap the seat, then Award. Or tap Show to have the hands read."
        yield from procedures.how_it_is_won(hand.terms)
    for place, (number, pot) in enumerate(awards.unpaid(hand) if count > 1 else ()):
        amount = "Uncounted" if pot.amount is None else figures(pot.amount)
        between = seat_list(sorted(awards.contenders(hand, pot)))
        yield f"{'Then' if place else 'Now'}: {pot_name(number, count)}", f"{amount}, for {between}."
