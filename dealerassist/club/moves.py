"""The moves to and from one table, which stay on its screen until its next deal after they have happened."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce import announcer
from dealerassist.announce.sentences import Fragment, Sentence, always, captions, listed, named
from dealerassist.club import commands
from dealerassist.club.desk_state import DeskState
from dealerassist.table import entries
from dealerassist.table.orders import Order, PlayerId
from dealerassist.table.prompts import Answer, Prompt
from dealerassist.table.state import Guest, Table

LEAVING, AWAITED, COMING, ALREADY_OUT = "books.move", "books.awaited", "books.coming", "books.already-out"
_BREAKS = "This table breaks after this hand."


class TableMove(NamedTuple):
    order: Order
    is_leaving: bool
    # They have left this table, or sat down at it.
    is_done: bool

    @property
    def name(self) -> Fragment:
        return named(self.order.name or "A player", "a player", self.order.sounds_like)

    @property
    def where(self) -> str:
        order = self.order
        if self.is_leaving:
            return f"To table {order.table}, seat {order.seat}"
        return f"To seat {order.seat}" + f", from table {order.moved_from}" * (order.moved_from not in (0, order.table))

    @property
    def sentence(self) -> Sentence:
        order = self.order
        if self.is_leaving:
            return always("{} moves to table {}, seat {}.", self.name, order.table, order.seat)
        if self.is_done or order.moved_from in (0, order.table):
            return always("{} takes seat {}.", self.name, order.seat)
        return always("{} is coming from table {} to seat {}.", self.name, order.moved_from, order.seat)


def moves(table: Table, orders: Mapping[PlayerId, Order]) -> list[TableMove]:
    """Those who leave come first."""
    found = (_move(table, each) for each in orders.values() if not (each.out or table.cash))
    return sorted(filter(None, found), key=lambda each: (not each.is_leaving, each.order.table, each.order.seat))


def _move(table: Table, order: Order) -> TableMove | None:
    guest = table.guests.get(order.player)
    if order.table == table.link.table:
        return _arrival(table, order, guest)
    # Until the desk has heard, its order is older than the dealer's own seating.
    if guest is None or order.handed < guest.order.handed or table.out_of(order.player):
        return None
    is_seated = table.seat_of(order.player) is not None
    has_just_gone = guest.released > table.dealt_at and guest.seat and order.table == guest.to
    return TableMove(order, is_leaving=True, is_done=not is_seated) if is_seated or has_just_gone else None


def _arrival(table: Table, order: Order, guest: Guest | None) -> TableMove | None:
    if guest and (seat := table.seat_of(order.player)):
        if not order.moved_from:
            return None
        if order.tablet is None and order.stamp > guest.heard and order.seat != seat:
            # They are to change seats here.
            return TableMove(order, is_leaving=False, is_done=False)
        has_just_sat = guest.seated_at > table.dealt_at
        return TableMove(replace(order, seat=seat), is_leaving=False, is_done=True) if has_just_sat else None
    has_come_and_gone = guest is not None and order.handed <= guest.order.handed
    is_awaited = order.held_by != table.link.table or (order.moved_from and not has_come_and_gone)
    return TableMove(order, is_leaving=False, is_done=False) if is_awaited and table.link.tablet else None


def is_broken(table: Table, moving: Sequence[TableMove]) -> bool:
    """Everyone who is still in has been sent to another table."""
    leaving = {each.order.player for each in moving if each.is_leaving}
    staying = (each for each in table.seats.values() if each.player not in leaving and not table.out_of(each.player))
    return bool(leaving) and len(leaving) == len(moving) and not any(staying)


def said(table: Table, moving: Sequence[TableMove]) -> Iterator[Sentence]:
    if is_broken(table, moving):
        yield always(_BREAKS if table.hand_in_progress else "This table is broken.")
    yield from (each.sentence for each in moving)


def repeat(table: Table, desk: DeskState) -> list[Sentence]:
    """Where the hand stands, and then the moves. A broken table has only those."""
    moving = moves(table, desk.orders)
    is_over = is_broken(table, moving) and not table.hand_in_progress
    return [*(() if is_over else announcer.repeat(table)), *said(table, moving)]


def prompts(table: Table, desk: DeskState) -> Iterator[Prompt]:
    moving = moves(table, desk.orders)
    if table.hand_in_progress and (leaving := [each for each in moving if each.is_leaving and not each.is_done]):
        where = [f"{each.name.caption} moves to table {each.order.table}, seat {each.order.seat}" for each in leaving]
        text = _BREAKS if is_broken(table, moving) else f"After this hand, {listed(where)}."
        done = (Answer("The hand is over", entries.HandDone()),) if table.standby else ()
        yield Prompt(text, done, topic=LEAVING)
    coming = [each for each in moving if not (each.is_leaving or table.seat_of(each.order.player))]
    for order in (each.order for each in coming if each.order.held_by not in (table.link.table, *desk.online)):
        name, here = order.name or "A player", Answer("Is here", commands.Arrived(order.player))
        text = f"{name} is due in seat {order.seat}, but table {order.held_by} is out of reach."
        yield Prompt(text, (here,), topic=AWAITED, player=order.player)
    if table.hand_in_progress and coming:
        yield Prompt(captions(each.sentence for each in coming), topic=COMING)
    for seat, sitter in table.seats.items() if table.hand_in_progress else ():
        # A hand that is put right at their old table can put out a mover who has been dealt in here.
        if (out := desk.orders.get(sitter.player)) and out.out and out.table not in (0, table.link.table):
            text = f"{out.name or 'A player'} was already out, at table {out.table}. Fold seat {seat}'s hand."
            yield Prompt(text, topic=ALREADY_OUT, player=out.player)


def called_off(before: Sequence[TableMove], orders: Mapping[PlayerId, Order]) -> Iterator[Sentence]:
    """For those who were on their way here, and are now out."""
    for move in before:
        if not (move.is_leaving or move.is_done) and (now := orders.get(move.order.player)) and now.out:
            yield replace(always("{} has no chips, and is not coming.", move.name), is_move=True)
