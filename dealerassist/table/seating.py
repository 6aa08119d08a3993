"""Players coming, going and buying chips."""

import unicodedata

from msgspec.structs import replace

from dealerassist.poker import irregular
from dealerassist.poker.hand import plus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries, following, hands, settling, stays
from dealerassist.table.orders import Order, PlayerId
from dealerassist.table.report import CashedOut, Goods, Joined, Left, Named, Sale, Shifted
from dealerassist.table.state import Guest, Sitter, Table

LONGEST_NAME = 250


def apply(table: Table, entry: entries.Seating) -> Table:
    match entry:
        case entries.Sit():
            return _sit(table, entry)
        case entries.Rename(seat, name, sounds_like):
            return _rename(table, seat, name, sounds_like)
        case entries.Leave():
            return _leave(table, entry)
        case entries.MoverWasOut(player, _, by) if player in table.guests:
            return table.with_out(table.out_now(player, by))
        case entries.MoverWasOut():
            raise Refusal("That player has not sat here.")
        case entries.Away(seat):
            return table.with_sitter(seat, replace(table.sitter(seat), away=True))
        case entries.Back(seat, joining):
            if joining is entries.Joining.BUY_BUTTON and not table.house.buy_the_button:
                raise Refusal("The house rules do not allow buying the button.")
            return table.with_sitter(seat, replace(table.sitter(seat), away=False, joining=joining))
        case entries.Buy():
            return _buy(table, entry)
        case entries.Reseat(moves):
            return _reseat(table, moves)
        case entries.Recount(seat, stack, is_worked_out):
            if stack and table.cash and not is_worked_out:
                table = table.with_sitter(seat, replace(table.sitter(seat), counted_at=table.now))
            return _recount(table, seat, stack).with_gain(seat, None)
        case entries.HadMore(seat):
            return settling.rank(table, seat)
        case entries.Follow(orders):
            return following.follow(table, orders)
        case entries.HandDone():
            if table.hand_in_progress is None:
                raise Refusal("No hand is being played.")
            return hands.finish(table, abandon=True)


def check_seat(seat: Seat) -> None:
    if seat not in SEATS:
        raise Refusal(f"Seats run from {SEATS[0]} to {SEATS[-1]}.")


def _sit(table: Table, entry: entries.Sit) -> Table:
    seat, name = entry.seat, _plain(entry.name)
    check_seat(seat)
    if table.is_playing(seat):
        raise Refusal(f"Seat {seat} is in this hand.")
    if seat in table.seats and name in ("", table.seats[seat].name) and not entry.never_out:
        # The same player, with fresh chips or a fresh count.
        if table.seats[seat].stack == 0 and entry.stack != 0:
            table = _buy(table, entries.Buy(seat, Goods.REBUY, entry.stack))
        return _recount(table, seat, entry.stack).with_gain(seat, None)
    if seat in table.seats:
        table = _leave(table, entries.Leave(seat))
    player = entry.player or _returning(table, entry, name) or _new_player(table)
    if table.seat_of(player):
        raise Refusal(f"That player is in seat {table.seat_of(player)}.")
    guest = table.guests.get(player)
    buys_entry = not (table.cash or entry.moved or entry.never_out or entry.unpaid)
    if buys_entry:
        _check_sale(table.sales.no_entry if guest is None else table.sales.no_rebuy if table.out_of(player) else "")
    begins_stay = bool(table.link.tablet) and not table.cash and not (entry.never_out and guest and not guest.released)
    if begins_stay:
        table = stays.begun_by_dealer(table, player, entry.stack)
    elif guest is None:
        table = table.with_guest(player, Guest(Order(player)))
    name, is_counted = name or table.guests[player].name, begins_stay and entry.stack is not None
    table = table.logged(Joined(player, table.now, seat, name, table.cash, entry.never_out, entry.unpaid, is_counted))
    if table.cash and entry.stack and not entry.never_out:
        table = table.logged(Sale(player, table.now, Goods.BUY_IN, entry.stack))
    elif buys_entry:
        # The books charge nothing if the player is still in.
        table = table.logged(Sale(player, table.now, Goods.ENTRY))
    sitter = Sitter(player, entry.stack, name, _plain(entry.sounds_like))
    if entry.never_out:
        sitter = replace(sitter, never_out=True, dealt_in=table.dealt_to.get(seat) == player)
        if guest and guest.estimate and entry.stack is None:
            sitter = replace(sitter, stack=guest.estimate, estimated=True)
    else:
        sitter = replace(sitter, owes_big=table.cash and table.house.newcomers_post and table.positions is not None)
    return replace(table.with_sitter(seat, sitter), size=max(table.size, seat))


def _returning(table: Table, entry: entries.Sit, name: str) -> PlayerId | None:
    """Whoever had this name or, with none, the unnamed player who last got up with chips, if from this seat."""
    if name:
        namesakes = (player for player, guest in table.guests.items() if guest.name.casefold() == name.casefold())
        return next((player for player in namesakes if not table.seat_of(player)), None)
    if table.cash or entry.new or entry.moved:
        return None
    left = (each.player for each in reversed(table.log) if isinstance(each, Left) and not table.seat_of(each.player))
    last = next(left, None)
    if last is None or table.out_of(last):
        return None
    return last if (table.guests[last].seat, table.guests[last].name) == (entry.seat, "") else None


def _new_player(table: Table) -> PlayerId:
    """The desk may have heard of a player whose arrival was undone, so a linked table never uses an id again."""
    return f"{table.link.table}.{table.now}" if table.link.tablet else f"{table.prefix}{len(table.guests)}"


def _check_sale(why_not: str) -> None:
    if why_not:
        raise Refusal(why_not)


def _rename(table: Table, seat: Seat, name: str, sounds_like: str) -> Table:
    sitter = replace(table.sitter(seat), name=_plain(name), sounds_like=_plain(sounds_like))
    return table.with_sitter(seat, sitter).logged(Named(sitter.player, table.now, sitter.name))


def _leave(table: Table, entry: entries.Leave) -> Table:
    seat, hand = entry.seat, table.hand_in_progress
    player, doubt, stack = table.sitter(seat).player, table.doubt(seat), table.stack(seat)
    if hand and table.is_playing(seat) and seat in hand.live and hand.standby_pots is None:
        if not doubt:
            raise Refusal(f"Seat {seat} still has a live hand. Fold it first.")
        table = hands.with_hand(table, irregular.kill(hand, seat))
    if table.cash:
        taken = 0 if entry.out else stack if entry.cash_out is None else entry.cash_out
        return table.logged(CashedOut(player, table.now, taken)).without(seat)
    if not (entry.out or stack == 0):
        return table.logged(Left(player, table.now, entry.moved or bool(table.link.tablet))).without(seat)
    by = table.knocking_out(entry.by)
    if player in by:
        raise Refusal("A player cannot knock themselves out.")
    table = table.with_out(doubt or table.out_now(player))
    if by and (out := table.out_of(player)):
        table = replace(table, log=tuple(replace(out, by=by) if each is out else each for each in table.log))
    return table.without(seat)


def _buy(table: Table, entry: entries.Buy) -> Table:
    if entry.seat not in table.seats and entry.goods is Goods.REBUY:
        table = _with_last_out_back(table, entry.seat)
    seat, hand, sales = entry.seat, table.hand_in_progress, table.sales
    player, stack, chips = table.sitter(seat).player, table.stack(seat), entry.chips
    doubt = table.doubt(seat) if entry.goods is Goods.REBUY else None
    if hand and table.is_playing(seat) and hand.standby_pots is None and not doubt:
        raise Refusal("Chips are bought between hands.")
    if doubt:
        # A rebuy answers the question: the seat was out.
        table, stack = table.with_out(doubt), -_put_in(table, seat) if (chips or 0) > _put_in(table, seat) else None
    goods = Goods.BUY_IN if table.cash else entry.goods
    if goods is Goods.ADD_ON:
        _check_sale(sales.no_add_on)
        _check_sale("An add-on is for a player who still has chips." if stack == 0 else "")
        _check_sale(f"Seat {seat} has had an add-on." if _has_had_add_on(table, player) else "")
        chips = chips or sales.add_on_stack
    elif goods is Goods.REBUY:
        _check_sale(sales.no_rebuy)
    elif not table.cash:
        raise Refusal("A tournament has rebuys and add-ons, not top-ups.")
    table = table.with_gain(seat, None if doubt else chips).logged(Sale(player, table.now, goods, chips or 0))
    return _recount(table, seat, plus(stack, chips), estimated=table.seats[seat].estimated or bool(doubt))


def _has_had_add_on(table: Table, player: PlayerId) -> bool:
    sales, sold = table.sales, (each for each in table.events(player, Sale) if each.goods is Goods.ADD_ON)
    return sales.one_add_on and (player in sales.had_add_on or any(each.stamp not in sales.refunded for each in sold))


def _with_last_out_back(table: Table, seat: Seat) -> Table:
    """A player who was marked out may yet rebuy, while their chair is still empty."""
    player = None if table.cash else table.last_out_from(seat)
    if player is None:
        return table
    sitter = Sitter(player, 0, table.guests[player].name)
    return table.with_sitter(seat, sitter).logged(Joined(player, table.now, seat, sitter.name))


def _put_in(table: Table, seat: Seat) -> Chips:
    return table.hand.players[seat].put_in if table.hand and table.is_playing(seat) else 0


def _reseat(table: Table, moves: dict[Seat, Seat]) -> Table:
    table = hands.finish(table)
    for old, new in moves.items():
        check_seat(new)
        table = table.logged(Shifted(table.sitter(old).player, table.now, new))
    seats = {
        moves.get(seat, seat): replace(sitter, dealt_in=sitter.dealt_in and seat not in moves)
        for seat, sitter in table.seats.items()
    }
    if len(seats) < len(table.seats):
        raise Refusal("Two players cannot take one seat.")
    return replace(table, seats=dict(sorted(seats.items())), size=max([table.size, *seats]))


def _recount(table: Table, seat: Seat, stack: Chips | None, *, estimated: bool = False) -> Table:
    sitter = replace(table.sitter(seat), may_be_out=None)
    if table.hand and table.is_playing(seat):
        hand = irregular.recount(table.hand, seat, stack, estimated=estimated)
        return hands.with_hand(table.with_sitter(seat, sitter), hand)
    if stack == 0 and (doubt := table.doubt(seat)):
        table = table.with_out(doubt)
    elif stack != 0 and table.seats[seat].stack == 0 and not table.cash:
        table = table.without_out(sitter.player)
    return table.with_sitter(seat, replace(sitter, stack=stack, estimated=estimated and stack is not None))


def _plain(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name may have {LONGEST_NAME} letters at most.")
    return one_line(name)


def one_line(text: str) -> str:
    """Signs and markup stay as typed: nothing ever interprets them."""
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join(unicodedata.normalize("NFC", printable).split())
