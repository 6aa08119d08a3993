"""The slips that a dealer makes, how long each may go unnoticed, and the taps that mend it.

Each function is given the real event that is about to be entered, and gives a `Slip` or None if it cannot happen there.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dealerassist.poker import awards
from dealerassist.poker.cards import DECK
from dealerassist.poker.money import UNIT
from dealerassist.table.report import Goods
from dealerassist.view.books.clock import clock_form
from dealerassist.view.books.prizes import prizes_form
from tests.evening.night import CHAIRS, blinds, followed, naming
from tests.evening.night_screen import Either, Label, Picked, Text, player_menu, seat_menu

_PAYING = ("leaver", "cash-out")


class Slip(NamedTuple):
    # What is entered in place of the real event.
    taps: tuple
    # Given the screen, and the real events from the slip's own to the last that was entered.
    mend: Callable
    # Whether it may still be unnoticed once this later event has been entered.
    outlasts: Callable = lambda event: True
    # Given the screen's hand and the real one, whether the screen says what the whole table can see is wrong.
    shows: Callable = lambda entered, real: False
    # It is made just ahead of the real event, and not in its place.
    is_extra: bool = False
    # The table takes chips back only between hands.
    waits_for_hand: bool = False


def _name(event, seat=None):
    seat = seat or event.seat
    return (event.before.table.seats.get(seat) or event.after.table.seats[seat]).name


def _is_between_hands(event):
    return not (event.before.hand or event.before.table.cash) and event.before.books.left > 1


def _with_chips(event):
    table = event.before.table
    return [seat for seat in table.seats if table.stack(seat) != 0 and not table.doubt(seat)]


def _winners(hand):
    return {each.pot: set(each.shares) for each in hand.payouts}


def _while_last_paid(event):
    """Until another hand is paid, or somebody is paid for chips that it moved."""
    page = event.after.ledger.last_paid.id
    return lambda later: later.after.ledger.last_paid.id == page and later.kind not in _PAYING


def _while_on_its_page(event):
    """An entry can be changed in its own hand and the next."""
    page = event.after.ledger.current.id
    return lambda later: later.after.ledger.pages[0].id <= page and later.kind not in _PAYING


def _until_all_in(name):
    """A stack that is wrong shows when it is counted into a pot, or taken from the table."""

    def outlasts(later):
        table = later.after.table
        seat = next((seat for seat, each in table.seats.items() if each.name == name), None)
        player = table.hand and table.hand.players.get(seat)
        return seat and later.kind != "switch" and not (player and player.all_in)

    return outlasts


def _has_run_out(entered, real):
    """The screen has a player all in, or has given up a stack that a bet proved wrong."""
    pairs = ((each, real.players[seat]) for seat, each in entered.players.items())
    return any(one.all_in > other.all_in or one.estimated > other.estimated for one, other in pairs)


def _wrong_stack(name, *slip, **fields):
    return Slip(*slip, _until_all_in(name), _has_run_out, **fields)


def _editing(line, *taps):
    return "earlier", f"entry-{line}", *taps


# In a hand.


def wrong_winner(event, random):
    if event.kind != "award":
        return None
    hand = event.before.hand
    number, pot = awards.unpaid(hand)[0]
    others = [seat for seat in awards.contenders(hand, pot) if {seat} != _winners(event.after.table.hand)[number]]

    def mend(screen, events):
        real = _winners(events[-1].after.ledger.last_paid.table.hand)
        for number in sorted(real, reverse=True):
            given = _winners(screen.evening.ledger.last_paid.table.hand)
            if number in given and given[number] != real[number]:
                which = [f"pot-{number}"] * (len(given) > 1)
                screen.must("trouble", "winner", *which, *(f"seats-0-{seat}" for seat in real[number]), "award")

    def shows(entered, real):
        return entered.payouts and not real.payouts

    return others and Slip(naming([random.choice(others)]), mend, _while_last_paid(event), shows)


def wrong_cards(event, random):
    if event.kind != "show":
        return None
    hand, real = event.before.hand, event.taps[-1]
    wrong = " ".join(map(str, random.sample([each for each in DECK if each not in hand.public_cards], 2)))

    def mend(screen, _):
        screen.must(*_editing(screen.slipped, "all-cards", real))

    return wrong != real.cards and Slip((*event.taps[:-1], Picked(wrong)), mend, _while_on_its_page(event))


def wrong_amount(event, random):
    if event.kind not in ("raise", "all-in") or "other-amount" not in event.taps:
        return None
    turn, other, real, *rest = event.taps
    # The wrong amount may have been taken for an all-in.
    amount = Either("wager", other) if event.kind == "raise" else other

    def mend(screen, _):
        screen.must(*_editing(screen.slipped, amount, real))

    return Slip((turn, other, real * random.choice((2, 10)), *rest), mend, _while_on_its_page(event))


def wrong_fold(event, random):
    if event.kind != "call":
        return None
    seat, by_menu = event.seat, random.random() < 0.5

    def mend(screen, events):
        hand = all(each.kind != "deal" for each in events) and events[-1].after.hand
        if by_menu and hand and seat in hand.live:
            screen.must(*seat_menu(seat, "still-in"))
        else:
            screen.must(*_editing(screen.slipped, event.after.table.hand.moves[-1].action.value))

    return Slip(("fold",), mend, _while_on_its_page(event))


# Outs and bounties.


def wrong_player_out(event, random):
    if not (_is_between_hands(event) and len(seats := _with_chips(event)) > 2):
        return None
    seat = random.choice(seats)

    def mend(screen, events):
        real = events[-1].after.hand if events else None
        if real is None or seat not in real.players:
            screen.must(*player_menu(_name(event, seat), "reinstate"))
        else:
            screen.must(*seat_menu(seat, "deal-in"))

    def outlasts(later):
        return later.after.hand or later.after.table.hand_number == event.before.table.hand_number

    def shows(entered, real):
        return blinds(entered) != blinds(real) or not entered.players.keys() <= real.players.keys()

    return Slip(seat_menu(seat, "out", "done"), mend, outlasts, shows, is_extra=True)


def wrong_bounty(event, random):
    if event.kind != "knock-out":
        return None
    *menu, real, done = event.taps
    others = [Label(each.name) for each in event.after.table.seats.values() if each.name != real.text]
    wrong = random.choice([[], *([each] for each in others)])
    bust = len(event.after.books.named(_name(event)).busts) - 1

    def mend(screen, _):
        screen.must(*player_menu(_name(event), f"by-{bust}", *wrong, real, "done"))

    return Slip((*menu, *wrong, done), mend)


def wrong_champion(event, random):
    if event.kind != "knock-out" or not event.after.books.winner:
        return None
    (winner,) = event.after.table.seats

    def mend(screen, _):
        screen.must(*player_menu(_name(event, winner), "place", "place-1"))

    return Slip(seat_menu(winner, "out", Label(_name(event)), "done"), mend)


# The clock, the prices and the names.


def stray_next_level(event, random):
    def mend(screen, _):
        screen.must(clock_form, "level-back")

    is_possible = not (event.before.table.cash or event.before.clock.is_last)
    return is_possible and Slip((clock_form, "level-on"), mend, lambda later: later.kind != "deal", is_extra=True)


def wrong_price(event, random):
    name = random.choice(("buy_in", "rebuy", "add_on", "bounty"))
    real, price = getattr(event.before.books.plan.prices, name) // UNIT, (prizes_form, "prices", name)
    return Slip((*price, real * 10), lambda screen, _: screen.must(*price, real), is_extra=True)


def wrong_name(event, random):
    seat = event.seat if event.kind == "arrival" else random.choice(list(event.before.table.seats))
    name = _name(event, seat)
    wrong = Text(f"{name}x")

    def mend(screen, _):
        screen.must(*player_menu(wrong.text, "name", "type", Text(name)))

    def outlasts(later):
        """A re-entry under the right name would be a second person, and two cannot be made one."""
        return later.taps[-1] != Text(name)

    if event.kind == "arrival":
        return Slip((*event.taps[:-1], wrong), mend, outlasts)
    return Slip(seat_menu(seat, "name", "type", wrong), mend, outlasts, is_extra=True)


# Sales.


def _refunding(name, goods):
    return lambda screen, _: screen.must(*player_menu(name, f"refund-{goods.value}"))


def phantom_rebuy(event, random):
    if not (_is_between_hands(event) and event.before.table.rebuy_stack):
        return None
    seat = event.seat if event.kind == "bust" else random.choice(_with_chips(event))
    name, rebuy = _name(event, seat), seat_menu(seat, "rebuy")
    if event.kind == "bust" and event.before.table.seats[seat].player in event.before.table.unranked:
        # A refund would not ask who had more chips, and would leave a tie for Change place.
        return Slip(rebuy, lambda screen, _: (screen.must("undo"), screen.must(*event.taps)), lambda later: False)
    if event.kind == "bust":
        return Slip(rebuy, _refunding(name, Goods.REBUY), lambda later: later.kind != "deal")
    return _wrong_stack(name, rebuy, _refunding(name, Goods.REBUY), is_extra=True, waits_for_hand=True)


def phantom_entry(event, random):
    table = event.before.table
    if table.cash or table.sales.no_entry or not (empty := [seat for seat in CHAIRS if seat not in table.seats]):
        return None
    taps = seat_menu(random.choice(empty), "sit-by-name", "type", Text("Zed"))
    refund = _refunding("Zed", Goods.ENTRY)
    return Slip(taps, refund, lambda later: later.kind not in ("deal", "switch"), is_extra=True, waits_for_hand=True)


def missed_sale(event, random):
    if event.kind not in ("add-on", "top-up") or event.before.table.stack(event.seat) == 0:
        return None
    name = _name(event)

    def mend(screen, events):
        if event.kind == "top-up":
            screen.must(*player_menu(name, "missed-buy-in", event.taps[-1]))
            return
        screen.must(*player_menu(name, "missed", "add-on"))
        # Only its money is counted, so a stack that is followed is counted again.
        table = events[-1].after.table
        if (seat := table.seat_of(event.before.books.named(name).id)) and followed(table, seat) and not table.cash:
            screen.must(*seat_menu(seat, "recount", table.stack(seat) // UNIT))

    is_followed = followed(event.after.table, event.seat)
    return _wrong_stack(name, (), mend) if is_followed else Slip((), mend)


def wrong_cash_amount(kind, event, random):
    if event.kind != kind:
        return None
    *menu, real = event.taps
    account = event.after.books.cash_accounts[name := _name(event)]
    which = f"buy-in-{len(account.buy_ins) - 1}" if kind == "top-up" else "cash-out-0"
    slip = Slip((*menu, real * 10), lambda screen, _: screen.must(*player_menu(name, which, real)))
    is_followed = kind == "top-up" and followed(event.after.table, event.seat)
    return _wrong_stack(name, slip.taps, slip.mend) if is_followed else slip


# Each with how likely it is wherever it can happen.
SLIPS = {
    "wrong winner": (wrong_winner, 0.6),
    "wrong cards": (wrong_cards, 0.3),
    "wrong amount": (wrong_amount, 0.2),
    "wrong fold": (wrong_fold, 0.06),
    "wrong player out": (wrong_player_out, 0.15),
    "wrong bounty": (wrong_bounty, 0.5),
    "wrong champion": (wrong_champion, 0.5),
    "stray Next level": (stray_next_level, 0.015),
    "wrong price": (wrong_price, 0.01),
    "wrong name": (wrong_name, 0.01),
    "phantom rebuy": (phantom_rebuy, 0.08),
    "phantom entry": (phantom_entry, 0.015),
    "missed sale": (missed_sale, 0.3),
    "wrong buy-in": (partial(wrong_cash_amount, "top-up"), 0.5),
    "wrong cash-out": (partial(wrong_cash_amount, "cash-out"), 0.2),
}
