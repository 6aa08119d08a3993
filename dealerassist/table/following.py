"""A table's side of the books: what it reports, and how it seats players as they say.

Where the table and the books disagree about a player, the later word wins.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from dealerassist.poker.money import Chips
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import button, hands, settling, stays
from dealerassist.table.orders import HandForHand, Order, PlayerId, Stamp
from dealerassist.table.report import Event, Joined, Left, Named, Out, Report, Shifted
from dealerassist.table.state import Guest, Sitter, Table
from dealerassist.table.stays import HandOver


def report(table: Table) -> Report:
    seats = {seat: sitter.player for seat, sitter in table.seats.items()}
    # The stack that a player took away matters only if there is another table to take it to.
    players = table.guests if table.link.tablet else seats.values()
    in_hand, dealt = table.hand_in_progress is not None, table.dealt_under
    return Report(
        table.link,
        table.log,
        seats,
        {player: stays.stay(table, player) for player in players},
        table.positions.big if table.positions else None,
        _next_big_blind(table),
        table.hand_number,
        in_hand,
        dealt and HandForHand(dealt.since, dealt.hand - (in_hand or bool(table.redeal))),
        table.cash and bool(seats),
        is_placing=bool(settling.tied(table)),
    )


def _next_big_blind(table: Table) -> Seat | None:
    """The player to move when tables are balanced (TDA 12)."""
    try:
        positions = button.lineup(hands.close(table, abandon=True)).positions or table.positions
    except Refusal:
        return None
    return positions.big if positions and positions.big in table.seats else None


def orders_due(table: Table, orders: Mapping[PlayerId, Order]) -> tuple[Order, ...]:
    """The orders that would change this table. There are none once it has followed them."""
    here, seated = table.link.table, (sitter.player for sitter in table.seats.values())
    withdrawn = (Order(player) for player in seated if table.guests[player].heard and player not in orders)
    ours = (each for each in orders.values() if here in (each.table, each.held_by) or each.player in table.guests)
    return tuple(order for order in (*ours, *withdrawn) if _is_due(table, order))


def _is_due(table: Table, order: Order) -> bool:
    match stays.hand_over(table, order):
        case HandOver.TAKE:
            return _has_room(table, order)
        case HandOver.RELEASE:
            return not stays.may_be_out(table, order)
        case HandOver.WAIT:
            return False
    return _changes_anything(table, order)


def follow(table: Table, orders: Sequence[Order]) -> Table:
    """All who move get up before any sits down, so that a redraw is one step."""
    table, sitting = hands.finish(table), []
    doubts = {each.player: each.may_be_out for each in table.seats.values()}
    for order in orders:
        hand_over = stays.hand_over(table, order)
        is_moving = hand_over is None and _moves(table, order)
        if hand_over is HandOver.RELEASE:
            table = stays.released(table, order)
        elif hand_over is HandOver.TAKE:
            table = stays.taken(table, order)
        # A correction may since have struck out a player's arrival.
        elif hand_over is None and (is_moving or order.player in table.guests):
            table = _counted(_renamed(table, order), order)
            table = _heard(_ready_to_move(table, order) if is_moving else table, order)
        if hand_over is HandOver.TAKE or (is_moving and order.table == table.link.table and not order.out):
            sitting.append((order, None if hand_over else doubts.get(order.player)))
    for order, doubt in sitting:
        table = _seated(table, order, doubt)
    return table


def _ready_to_move(table: Table, order: Order) -> Table:
    """The player is on their feet, with their stack, unless they are to stay where they are."""
    seat = table.seat_of(order.player)
    if seat is None:
        guest = table.guests.get(order.player) or Guest(Order(order.player))
        return table.with_guest(order.player, replace(guest, stack=_stack_on_arrival(table, order)))
    # A player who is out may sit on with no chips, in case of a rebuy.
    stays = (order.table, order.seat) == (table.link.table, seat) and (not order.out or table.seats[seat].stack == 0)
    return table if stays else table.without(seat)


def _heard(table: Table, order: Order) -> Table:
    guest = table.guests[order.player]
    seating = order if order.table == table.link.table else guest.order
    # If the out has been undone here, a new seat that came with it has yet to be taken.
    is_seat_due = order.out and table.seat_of(order.player) not in (None, order.seat)
    return table.with_guest(
        order.player, replace(guest, order=seating, heard=guest.heard if is_seat_due else order.stamp)
    )


def _changes_anything(table: Table, order: Order) -> bool:
    if _moves(table, order):
        return order.table != table.link.table or _has_room(table, order)
    # Chips for a stack that nobody has counted are noted all the same, lest they be added to a later count.
    is_here = order.table == table.link.table and table.seat_of(order.player)
    has_bought = is_here and order.bought != table.guests[order.player].order.bought
    return bool(has_bought) or _counted(_renamed(table, order), order) is not table


def _moves(table: Table, order: Order) -> bool:
    player, is_for_here = order.player, order.table == table.link.table
    guest = table.guests.get(player)
    if guest is None:
        # An order of this tablet's own making echoes an entry that has been undone.
        return is_for_here and not order.out and order.tablet != table.link.tablet
    is_taken_back = bool(guest.heard) and order.stamp < guest.heard
    if order.stamp == guest.heard or (order.tablet == table.link.tablet and not is_taken_back):
        return False
    if not is_for_here:
        return not order.stamp or _latest(table, player, Joined) <= order.stamp
    if order.out:
        return is_taken_back and order.back_at < guest.order.back_at and bool(table.seat_of(player))
    if (out := table.out_of(player)) and not (order.back_at and order.back_at > out.stamp):
        return False
    return is_taken_back or _latest(table, player, Joined, Shifted, Left) <= order.stamp


def _latest(table: Table, player: PlayerId, *kinds: type[Event]) -> Stamp | float:
    return max((event.stamp for event in table.events(player, *kinds)), default=-float("inf"))


def _renamed(table: Table, order: Order) -> Table:
    seat = table.seat_of(order.player)
    if not seat or not order.stamp or order.name == table.seats[seat].name:
        return table
    if _latest(table, order.player, Named) > order.named_at:
        return table
    return table.with_sitter(seat, replace(table.seats[seat], name=order.name, sounds_like=order.sounds_like))


def _counted(table: Table, order: Order) -> Table:
    """Add what the desk has sold since, and what has been learned of the stack that the player brought."""
    seat = table.seat_of(order.player)
    if not seat or order.table != table.link.table:
        return table
    sitter, guest = table.seats[seat], table.guests[order.player]
    stack = _stack_by_the_books(table, order, sitter.stack, sitter.dealt_in)
    is_learned = guest.order.brought is None and guest.gained is not None and order.brought is not None
    if stack == sitter.stack and not (is_learned and stack and sitter.estimated):
        return table
    if order.handed and order.brought is None and guest.order.brought is not None:
        table = table.with_guest(order.player, replace(guest, gained=stays.stay(table, order.player).change))
    is_estimate = stack is None or (sitter.estimated and bool(sitter.stack) and not is_learned)
    return table.with_sitter(seat, replace(sitter, stack=stack, estimated=is_estimate))


def _stack_by_the_books(table: Table, order: Order, stack: Chips | None, has_played: bool) -> Chips | None:
    guest = table.guests[order.player]
    was = guest.order
    if order.out and order.back_at < was.back_at:
        return 0
    if stack == 0:
        out = table.out_of(order.player)
        is_back = order.back_at > (out.stamp if out else was.back_at) and order.back_at > 0
        return 0 if not is_back else None if _is_same_stay(table, order) else stays.opening_stack(order)
    # A count of a mover whom the dealer seated has in it whatever the desk had sold them.
    is_dealers_count = was.handed and not was.stamp and was.brought is None
    more = 0 if is_dealers_count else order.bought - was.bought
    if order.arrived == was.arrived and order.brought != was.brought:
        if order.brought is None:
            return None
        if was.brought is not None:
            more += order.brought - was.brought
        elif guest.gained is not None:
            stack, more = stays.opening_stack(order), guest.gained
        elif not (has_played or order.handed):
            return stays.opening_stack(order)
    return stack + more if stack is not None and stack + more > 0 else None


def _is_same_stay(table: Table, order: Order) -> bool:
    """The player has not played elsewhere, or been given fresh chips, since they were last here."""
    guest = table.guests.get(order.player)
    return guest is not None and order.arrived <= max(guest.order.arrived, _latest(table, order.player, Joined))


def _stack_on_arrival(table: Table, order: Order) -> Chips | None:
    if _is_same_stay(table, order):
        return _stack_by_the_books(table, order, table.guests[order.player].stack, has_played=True) or None
    return stays.opening_stack(order)


def _seated(table: Table, order: Order, doubt: Out | None) -> Table:
    """A player who may be out, and only changes seats here, is still asked about."""
    player, guest = order.player, table.guests[order.player]
    seat = table.seat_of(player) or next(_free_seats(table, order.seat), None)
    if seat is None:
        return table.with_guest(player, replace(guest, heard=0))
    if seat != order.seat or _latest(table, player, Shifted) > order.stamp:
        table = table.logged(Shifted(player, table.now, seat))
    if not table.seat_of(player):
        sitter = Sitter(player, guest.stack, order.name, order.sounds_like, estimated=guest.stack is None)
        sitter = replace(sitter, never_out=order.back_at == order.stamp and seat == guest.seat, may_be_out=doubt)
        table = (table.without(seat) if seat in table.seats else table).with_sitter(seat, sitter)
        table = table.with_guest(player, replace(guest, seated_at=table.now))
    return replace(table, size=max(table.size, seat), next_button=seat if order.has_button else table.next_button)


def _has_room(table: Table, order: Order) -> bool:
    return any(_free_seats(table, order.seat)) or bool(table.seat_of(order.player))


def _free_seats(table: Table, wanted: Seat) -> Iterator[Seat]:
    """A player with no chips gives up the seat that is wanted. Anyone else keeps it."""
    if wanted not in table.seats or table.seats[wanted].stack == 0:
        yield wanted
    yield from (seat for seat in SEATS if seat not in table.seats)
