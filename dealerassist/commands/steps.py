"""What each command comes to: the entries of its one step, for the table and for the books.

A rule that is checked here, and not as a hand is played again, binds only new commands and never what is stored.
"""

from msgspec.structs import replace

from dealerassist.club import actions, balancing, checks, commands, questions, set_up
from dealerassist.club import entries as booked
from dealerassist.club.entries import DeskEntry
from dealerassist.club.members import checked_name
from dealerassist.club.plan import UNPLANNED
from dealerassist.club.players import PlayerStatus
from dealerassist.commands import for_club
from dealerassist.commands.controls import Control, NewEvening
from dealerassist.commands.state import Role, State
from dealerassist.poker import catching_up
from dealerassist.poker.hand import Phase
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.poker.refusals import Refusal, StillOpen
from dealerassist.table import entries, following, stays
from dealerassist.table.entries import Command, Entry
from dealerassist.table.ledger import Ledger
from dealerassist.table.orders import PlayerId
from dealerassist.table.page import Record
from dealerassist.table.report import CashedOut, Goods, Named, Sale

Made = list[Entry | DeskEntry]
# What a table may choose for itself, whoever keeps the books.
_TABLES_OWN = {"variant", "mix", "stud_antes", "standby", "track_stacks", "chairs"}


def entries_for(command: Command, state: State) -> Made:
    """Raises a `Refusal`. The table's own rules may yet refuse its entries."""
    match command:
        case commands.Together():
            return [entry for each in command.commands for entry in entries_for(each, state)]
        case commands.Arrive():
            return _arrive(command, state)
        case commands.Arrived():
            return _arrived(command, state)
        case commands.Sell():
            return _sell(command, state)
        case commands.KnockOut():
            return _knock_out(command, state)
        case booked.Reinstate(player):
            return _back_in_seat(player, state) or _in_books(command, state)
        case booked.Amend():
            return _amend(command, state)
        case booked.Refund():
            return _refund(command, state)
        case booked.SayAs(name, sounds_like):
            seats = (seat for seat, each in state.table.seats.items() if each.name == name)
            return [command, *(entries.Rename(seat, name, sounds_like) for seat in seats)]
        case commands.ChangeMember():
            return _renaming_seats(list(for_club.change_member(command, state)), state)
        case commands.RenamePlayer():
            return _renaming_seats(_in_books(command, state), state)
        case commands.AddResults(nights):
            return list(for_club.add_results(nights, state))
        case commands.Revise():
            return _revise(command, state)
        case commands.SwitchToCash():
            return _switch_to_cash(command, state)
        case commands.MovedOn():
            return _moved_on(command, state)
        case commands.Finish() if state.table.cash and state.books.finished:
            # The tournament was finished earlier, and this ends the cash game that followed it.
            return [booked.SetFinished(True)]
    return _at_table(command, state) if isinstance(command, Entry) else _in_books(command, state)


def after(command: Command, state: State) -> Ledger:
    """Try a command without making it. Raises the `Refusal` that it would meet."""
    ledger = state.ledger
    ids = (each.id for page in ledger.pages for each in (*page.records[-1:], *page.undone))
    last = max(ids, default=ledger.current.id)
    for id, entry in enumerate(() if isinstance(command, Control) else entries_for(command, state), start=last + 1):
        if isinstance(entry, Entry):
            ledger = ledger.add(Record(id, entry))
    return ledger


def allows(command: Command, state: State) -> bool:
    try:
        after(command, state)
    except Refusal:
        return False
    return True


def opening(command: NewEvening, state: State) -> Made:
    """The entries with which a new evening begins. Raises a `Refusal`."""
    plan, club = command.plan, state.books.club
    must_ask = state.role is Role.DESK and not command.anyway
    if must_ask and (cut_short := " ".join(questions.open_at_tables(state.books, state.desk.online))):
        raise StillOpen(f"{cut_short} See to that first, or say: new-evening anyway.")
    if plan is None or state.role is Role.DESK:
        return [booked.SetPlan(plan)] if plan else []
    if state.role is Role.LINKED_TABLE:
        raise Refusal("This table takes its players and blinds from the desk.")
    if len(plan.seats) < 2:
        raise Refusal("A game needs at least two players.")
    set_up.check_room(plan, len(plan.seats))
    rules = set_up.rules_of_play(plan, state.cash_chips if plan.cash else state.desk.chips)
    made: Made = [booked.SetPlan(plan), *rules, entries.SetSeats(max(plan.chairs, *plan.seats))]
    taken = set[PlayerId]()
    for seat, name in plan.seats.items():
        player = club.id_for(name, taken) if name else None
        taken |= {player} if player else set()
        made += set_up.arrival(plan, entries.Sit(seat, None, name, club.sounds_like(name), player=player))
    return [*made, entries.SetButton(command.button or balancing.draw_button(plan.seats))]


def ends_hand_first(state: State, *, abandon: bool) -> bool:
    """A deal says that a hand with no named winner is over. Movers and other tables may be waiting to hear that."""
    table, hand = state.table, state.hand
    if hand is None or not table.link.tablet or not (abandon or hand.phase is Phase.STANDBY):
        return False
    due = following.orders_due(table, state.desk.orders) if state.desk.orders and not table.cash else ()
    return (table.is_held and not abandon) or any(stays.hand_over(table, each) for each in due)


def check_kept_here(command: Command, state: State) -> None:
    if state.role is Role.LINKED_TABLE and checks.is_for_tournament(command):
        raise Refusal("The tournament's books are kept at the desk.")


def _at_table(entry: Entry, state: State) -> Made:
    table = state.table
    match entry:
        case entries.Deal() if state.is_broken and not state.hand:
            raise Refusal("This table is broken, so there is nobody to deal to.")
        case entries.Leave(seat, out=True) if mover := table.last_moved_from(seat):
            by = table.knocking_out(entry.by)
            return [entries.MoverWasOut(mover, table.guests[mover].name, tuple(each for each in by if each != mover))]
        case entries.Sit(seat) if seat in table.seats and table.cash and table.stack(seat) != 0:
            raise Refusal(f"Seat {seat} has chips. Cash it out first, or use a top-up or a recount.")
        case entries.Sit(seat) if seat in table.seats and table.stack(seat) == 0:
            _check_has_entry(table.seats[seat].player, seat, state)
        case entries.Buy(seat):
            buyer = table.seats[seat].player if seat in table.seats else table.last_out_from(seat)
            _check_has_entry(buyer, seat, state)
        case entries.Rename(_, name, ""):
            return [replace(entry, sounds_like=state.books.listed.sounds_like(name))]
        case entries.DealIn(seat) if seat not in table.seats and table.hand_in_progress:
            return [*_holding_cards(seat, state), entry]
        case entries.DealIn(seat) if seat not in table.seats and (player := _marked_out(seat, state)):
            return [_never_out(player, seat, state)]
        case entries.Rejoin(_, seats, all_in) if hand := table.hand_in_progress:
            return [replace(entry, all_in=(*catching_up.must_be_all_in(hand, seats, all_in), *all_in))]
        case entries.Proceed() if (hand := table.hand_in_progress) and not hand.at_showdown:
            raise Refusal("There is betting to come, so the shoe turns up no card. Enter the cards as they lie.")
    return [entry]


def _check_has_entry(player: PlayerId | None, seat: Seat, state: State) -> None:
    if player and not state.table.cash and not state.has_entry(player):
        sitter = state.table.seats.get(seat)
        name = sitter.name if sitter else state.table.guests[player].name
        raise Refusal(checks.NO_ENTRY.format(name or f"Seat {seat}"))


def _in_books(command: Command, state: State) -> Made:
    check_kept_here(command, state)
    made = actions.entries_for(command, state.books, state.clock, state.desk.online)
    chairs = (chair for each in made[1:] if isinstance(each, booked.SeatPlayers) for chair in each.chairs.values())
    if state.role is Role.LONE_TABLE and not state.table.cash and any(chair.table > 1 for chair in chairs):
        raise Refusal("There is no empty chair. Add one under Players.")
    return list(made)


def _at_table_or_in_books(entry: Entry | None, command: Command, state: State) -> Made:
    """What happens to a player who sits here is the table's own entry, unless it must wait for the hand to end."""
    if entry and not state.books.finished and (state.role is Role.LINKED_TABLE or allows(entry, state)):
        return entries_for(entry, state)
    return _in_books(command, state)


# Players.


def _arrive(arrive: commands.Arrive, state: State) -> Made:
    name = checked_name(arrive.name) if arrive.name else ""
    if arrive.seat in state.table.seats:
        raise Refusal(f"Seat {arrive.seat} is taken.")
    player = arrive.player or (state.id_for(name) if name else None)
    guest, known = state.table.guests.get(player or ""), state.books.players.get(player or "")
    if state.role is Role.LINKED_TABLE and player and player in state.elsewhere:
        return _arrived(commands.Arrived(player, arrive.seat), state, arrive.stack)
    sit = entries.Sit(arrive.seat, arrive.stack, name, state.books.listed.sounds_like(name), player=player, new=True)
    sit = sit if name else set_up.as_now_named(sit, state.books)
    if guest and known and known.status is PlayerStatus.WITHDRAWN and not state.table.cash:
        return [replace(sit, stack=arrive.stack or guest.stack)]
    return list(set_up.arrival(state.plan, sit)) if state.plan else [sit]


def _arrived(arrived: commands.Arrived, state: State, stack: Chips | None = None) -> Made:
    table, order = state.table, state.desk.orders[arrived.player]
    if arrived.player not in state.elsewhere:
        if seat := table.seat_of(arrived.player):
            raise Refusal(f"{order.name} is in seat {seat}.")
        raise Refusal(f"{order.name} is out. Use Sit in by name for a re-entry.")
    wanted = [arrived.seat] if arrived.seat else [order.seat] * (order.table == table.link.table) + list(SEATS)
    if (seat := next((each for each in wanted if each not in table.seats), None)) is None:
        raise Refusal("There is no empty seat.")
    return [entries.Sit(seat, stack, order.name, order.sounds_like, moved=True, player=order.player, new=True)]


def _renaming_seats(made: Made, state: State) -> Made:
    """A table follows the books only between a tournament's hands, and a name must not wait for that."""
    seats = {state.table.seat_of(each.player): each.name for each in made if isinstance(each, Named)}
    sounds_like = state.books.listed.sounds_like
    return [*made, *(entries.Rename(seat, name, sounds_like(name)) for seat, name in seats.items() if seat)]


def _sell(sell: commands.Sell, state: State) -> Made:
    table, seat = state.table, state.table.seat_of(sell.player)
    if sell.goods is Goods.BUY_IN:
        if seat and table.cash and not sell.missed:
            return [entries.Buy(seat, sell.goods, sell.chips)]
        return [*_in_books(sell, state), *(_stack_mended(sell.player, sell.chips or 0, state) if table.cash else ())]
    if seat is None or table.cash or sell.missed or sell.goods is Goods.ENTRY:
        return _in_books(sell, state)
    chips = table.rebuy_stack if sell.goods is Goods.REBUY else None
    return _at_table_or_in_books(entries.Buy(seat, sell.goods, chips), sell, state)


def _knock_out(out: commands.KnockOut, state: State) -> Made:
    table = state.table
    seat, *by = seats = [table.seat_of(each) or 0 for each in (out.player, *out.by)]
    are_all_seated = all(seats) and len(set(seats)) == len(seats) and not table.cash
    is_here = are_all_seated and (state.books.left != 1 or table.stack(seat) == 0)
    return _at_table_or_in_books(entries.Leave(seat, out=True, by=tuple(by)) if is_here else None, out, state)


def _back_in_seat(player: PlayerId, state: State) -> Made:
    """A player who was marked out at this table gets their chair back at once, if it is free."""
    table, guest = state.table, state.table.guests.get(player)
    if guest is None or table.cash or not table.out_of(player):
        return []
    if state.role is not Role.LINKED_TABLE:
        checks.check(state.books, booked.Reinstate(player), state.clock.number)
    if seat := table.seat_of(player):
        return [] if table.is_playing(seat) else [entries.Recount(seat, None)]
    return [] if guest.seat in table.seats else [_never_out(player, guest.seat, state)]


def _holding_cards(seat: Seat, state: State) -> Made:
    """Whoever was marked out from this seat, or else a newcomer. Nothing is sold to either."""
    table = state.table
    if (mover := table.last_moved_from(seat)) and mover in state.elsewhere:
        return _arrived(commands.Arrived(mover, seat), state)
    if player := _marked_out(seat, state):
        return [_never_out(player, seat, state)]
    return [entries.Sit(seat, new=True, unpaid=not table.cash)]


def _marked_out(seat: Seat, state: State) -> PlayerId | None:
    """The last to have got up from this seat, on the dealer's word or the desk's, if they could come back to it."""
    table, last_events = state.table, {each.player: each for each in state.table.log}
    got_up = {
        who: max(guest.released, last_events[who].stamp if who in last_events else 0)
        for who, guest in table.guests.items()
        if guest.seat == seat and not table.seat_of(who)
    }
    if (player := max(got_up, key=got_up.__getitem__, default=None)) is None:
        return None
    last, order = last_events.get(player), state.desk.orders.get(player)
    has_cashed_out = isinstance(last, CashedOut) and last.amount
    has_moved = table.guests[player].to or (order and not order.out and order.table not in (0, table.link.table))
    return player if state.has_entry(player) and not (has_cashed_out or has_moved) else None


def _never_out(player: PlayerId, seat: Seat, state: State) -> entries.Sit:
    guest = state.table.guests[player]
    known = state.desk.orders.get(player) or state.books.players.get(player) or guest
    name = known.name or guest.name
    return entries.Sit(seat, guest.stack or None, name, guest.order.sounds_like, player=player, never_out=True)


# Money.


def _amend(amend: booked.Amend, state: State) -> Made:
    made, account = _in_books(amend, state), state.books.accounts[amend.player]
    was = account.buy_ins.get(amend.fact, amend.amount)
    lines = (line for page in state.ledger.pages for line in page.lines if line.counts and was != amend.amount)
    # While the table's own entry can be corrected, the hands since are played again with the right chips.
    for line in (each for each in lines if (each.record.stamp or each.record.id) == amend.fact[1]):
        match line.entry:
            case entries.Sit(stack=chips) as sit if chips == was:
                fix = entries.Correct(line.record.id, replace(sit, stack=amend.amount))
            case entries.Buy(chips=chips) as buy if chips == was:
                fix = entries.Correct(line.record.id, replace(buy, chips=amend.amount))
            case _:
                continue
        if allows(fix, state):
            return [fix]
    seat = state.table.seat_of(amend.player)
    is_counted_since = seat and state.table.seats[seat].counted_at > amend.fact[1]
    more = amend.amount - was if state.table.cash and not is_counted_since else 0
    return [*made, *_stack_mended(amend.player, more, state)]


def _refund(refund: booked.Refund, state: State) -> Made:
    """The books have the table take back the chips that their plan gives. Without one, only the table knows them."""
    made, table, plan = _in_books(refund, state), state.table, state.books.plan
    purchase = next(each for each in state.books.players[refund.player].purchases if each.id == refund.purchase)
    if table.cash or purchase.after or (plan.add_on_stack if purchase.goods is Goods.ADD_ON else plan.stack):
        return made
    chips = sum(each.amount for each in table.events(refund.player, Sale) if each.stamp == refund.purchase[1])
    return [*made, *_stack_mended(refund.player, -chips, state)]


def _stack_mended(player: PlayerId, more: Chips, state: State) -> Made:
    """A sale that the books had wrong left the stack wrong by as much."""
    seat = state.table.seat_of(player) if more else None
    stack = state.table.stack(seat) if seat else None
    if seat is None or stack is None or (stack == 0 and state.table.is_estimate(seat)):
        return []
    # An estimate may have come from an all-in since, and must not come back as a count.
    mended = None if state.table.is_estimate(seat) or stack + more < 0 else stack + more
    return [entries.Recount(seat, mended, is_worked_out=True)]


def _switch_to_cash(switch: commands.SwitchToCash, state: State) -> Made:
    if state.table.cash:
        raise Refusal("This is a cash game already.")
    plan, seats = state.cash_plan, state.cash_seats
    buy_ins = dict.fromkeys(seats, plan.stack if switch.usual is None else switch.usual) | switch.buy_ins
    made: Made = [] if state.books.cash_game else [booked.SetPlan(plan)]
    made += _leaving_the_hand(state) if switch.anyway else []
    return [*made, *set_up.to_cash(plan, state.table, state.books, state.cash_chips, seats, buy_ins)]


# The plan and the clock.


def _revise(revise: commands.Revise, state: State) -> Made:
    table, changes = state.table, revise.changes
    kept = state.books.cash_game if revise.cash else state.books.tournament
    plan = replace(kept or (state.cash_plan if revise.cash else UNPLANNED), **changes)
    made: Made = []
    if state.role is not Role.DESK and revise.cash == table.cash:
        as_played = replace(plan, **{"variant": table.variant, "mix": table.mix} | changes)
        made += set_up.revised(as_played, changes.keys(), table)
        is_booked = kept and not (state.books.finished and not revise.cash)
        if changes.keys() <= _TABLES_OWN and not is_booked and (table.guests or state.role is Role.LINKED_TABLE):
            return made
    if kept and "structure" in changes and not revise.cash and plan.rebuy_levels and "rebuy_levels" not in changes:
        # Levels that have been played were removed or added, and sales still end at the same blinds.
        clock = state.clock.restructured(plan.structure)
        renumbered = clock.number - state.clock.number if clock.period == state.clock.period else 0
        plan = replace(plan, rebuy_levels=max(0, plan.rebuy_levels + renumbered))
    return [*_in_books(booked.SetPlan(plan), state), *made]


def _moved_on(moved: commands.MovedOn, state: State) -> Made:
    is_later = moved.level not in (None, state.clock.dealing_number)
    made = _in_books(commands.SetLevel(moved.level), state) if moved.level and is_later else []
    return [*made, *_leaving_the_hand(state), *set_up.forgetting_stacks(state.table), entries.SetButton(moved.button)]


def _leaving_the_hand(state: State) -> Made:
    """Only a hand whose bets are not followed may be left unfinished."""
    return [entries.LostTrack()] if state.hand and state.hand.phase is not Phase.STANDBY else []
