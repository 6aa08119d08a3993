"""A linked table's side of a move: a player and their stack belong to one table at a time.

The table that has a player releases them and names the next, which seats them once the desk has passed that on. Each
stay is dated by that hand-over, so an order that is older than the table's own knowledge does nothing.
"""

from enum import Enum, auto

from msgspec.structs import replace

from dealerassist.poker.money import Chips
from dealerassist.table.orders import Order, PlayerId, Stamp
from dealerassist.table.report import Joined, Stay
from dealerassist.table.state import Guest, Table

HAS_GONE = (
    "A player has left this table since, so the hand cannot be opened again. Use Wrong winner, or Recount the stacks."
)


class HandOver(Enum):
    TAKE = auto()
    RELEASE = auto()
    # The player is another table's, or the desk has yet to hear what has happened here.
    WAIT = auto()


def hand_over(table: Table, order: Order) -> HandOver | None:
    """None if the player's stay here goes on, or if there is no other table to hand them to."""
    if not table.link.tablet or not (order.handed or order.held_by or not order.stamp):
        return None
    here, guest, is_seated = table.link.table, table.guests.get(order.player), bool(table.seat_of(order.player))
    is_open = is_seated or bool(guest and not guest.released)
    if not order.stamp:
        return HandOver.RELEASE if is_open else HandOver.WAIT
    if guest is None or order.handed > _handed(guest.order):
        if order.held_by != here:
            return HandOver.RELEASE if is_open else HandOver.WAIT
        is_undone = (order.tablet, order.handed) == (table.link.tablet, order.stamp)
        # The dealer has seated them already, and the desk has heard only of their release.
        is_overruled = is_seated and order.was_released and _has_sat_since(table, order)
        if is_undone or is_overruled or (order.out and not is_seated):
            return HandOver.WAIT
        return HandOver.TAKE if order.table == here and not order.out else HandOver.RELEASE
    if order.handed < _handed(guest.order) or guest.released:
        return HandOver.WAIT
    if order.table == order.held_by == here:
        return None
    return HandOver.WAIT if order.held_by == here and _has_sat_since(table, order) else HandOver.RELEASE


def _has_sat_since(table: Table, order: Order) -> bool:
    return any(each.stamp > order.stamp for each in table.events(order.player, Joined))


def may_be_out(table: Table, order: Order) -> bool:
    """A mover who has no chips goes nowhere, and one who may have none waits for the dealer to say."""
    guest, seat = table.guests.get(order.player), table.seat_of(order.player)
    if guest is None or (order.out and not order.is_undrawn) or order.handed != _handed(guest.order):
        return False
    if out := table.out_of(order.player):
        return order.back_at < out.stamp
    return bool(seat and (table.doubt(seat) or table.seats[seat].stack == 0))


def taken(table: Table, order: Order) -> Table:
    """The player is on their feet here, at the start of a stay, with the stack that they brought."""
    if seat := table.seat_of(order.player):
        table = table.without(seat)
    was, gained = table.guests.get(order.player), 0 if order.brought is None else None
    guest = Guest(order, order.stamp, was.seat if was else 0, order.name, opening_stack(order))
    return table.with_guest(order.player, replace(guest, gained=gained, before=was and _closed(table, order.player)))


def released(table: Table, order: Order) -> Table:
    """One who was sent here and then sent on is passed along without sitting down."""
    guest = table.guests.get(order.player)
    if order.held_by == table.link.table and (guest is None or order.handed > _handed(guest.order)):
        table = taken(table, order)
    elif seat := table.seat_of(order.player):
        table = table.without(seat)
    if (guest := table.guests.get(order.player)) is None or guest.released:
        return table
    to = 0 if order.out or order.table == table.link.table else order.table
    at = max(table.now, _handed(guest.order) + 1)
    return table.with_guest(order.player, replace(guest, released=at, to=to, is_undrawn=order.is_undrawn))


def begun_by_dealer(table: Table, player: PlayerId, stack: Chips | None) -> Table:
    """The dealer's word begins a stay, whichever table had the player. With no `stack`, theirs follows from there."""
    order = Order(player, arrived=table.now, brought=None if stack is None else 0, handed=table.now)
    was = table.guests.get(player)
    guest = Guest(order, name=was.name if was else "", gained=0 if stack is None else None)
    return table.with_guest(player, replace(guest, before=was and _closed(table, player)))


def gone(before: Table, after: Table) -> bool:
    """Somebody has been released."""
    return any(
        guest.released and guest.released != getattr(before.guests.get(player), "released", 0)
        for player, guest in after.guests.items()
    )


def opening_stack(order: Order) -> Chips | None:
    return None if order.brought is None else max(0, order.brought + order.bought) or None


def stay(table: Table, player: PlayerId) -> Stay:
    guest, sitter = table.guests[player], table.seats.get(table.seat_of(player) or 0)
    stack = guest.stack if sitter is None else None if sitter.estimated and sitter.stack else sitter.stack
    order = guest.order
    change = guest.gained if order.brought is None else None if stack is None else stack - order.brought - order.bought
    return Stay(
        stack,
        order.arrived,
        order.bought,
        _handed(order),
        order.was_released,
        change,
        guest.released,
        guest.to,
        guest.before,
    )


def _closed(table: Table, player: PlayerId) -> Stay:
    last = stay(table, player)
    return replace(last, released=last.released or table.now)


def _handed(order: Order) -> Stamp:
    """An order that release 2.0 stored has only the time of arrival."""
    return order.handed or order.arrived
