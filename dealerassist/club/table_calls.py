"""What a table hears from the books: moves, places, new levels, breaks, and a minute's warning of each."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from dealerassist.announce.sentences import (
    Fragment,
    Sentence,
    always,
    amount,
    joined,
    named,
    place_phrase,
    urgently,
    who,
)
from dealerassist.club.clock import Clock
from dealerassist.club.plan import Plan
from dealerassist.poker.money import Chips
from dealerassist.table import entries, settling, stays
from dealerassist.table.orders import Order, PlayerId
from dealerassist.table.page import Line
from dealerassist.table.state import Table

WARN_AT = 60


class ClockCalls:
    """Says each thing once."""

    def __init__(self) -> None:
        self._told: int | None = None
        self._warned = -1

    def dealt(self, clock: Clock) -> None:
        """A deal announces its own blinds."""
        if not clock.on_break:
            self._told = clock.index

    def new_period(self, plan: Plan, clock: Clock, table: Table) -> tuple[Sentence, ...]:
        if self._told is None or plan.timing != "spoken":
            self._told = clock.index
        ends_break = clock.index > 0 and clock.from_start_of(clock.index - 1).on_break
        # New blinds in mid-hand would be taken for this hand's.
        if clock.index == self._told or (table.hand_in_progress and not (clock.on_break or ends_break)):
            return ()
        self._told = clock.index
        if clock.on_break:
            when = " after this hand" if table.hand_in_progress else ""
            return (always("A break of {} minutes{}.", clock.period.minutes, when, chime=True),)
        small, big = amount(clock.level.small), amount(clock.level.big)
        # Aloud, "five hundred and one thousand" is heard as one number.
        both = Fragment(
            f"blinds {small.caption} and {big.caption}", f"small blind {small.spoken}, big blind {big.spoken}"
        )
        blinds = always("Next hand, {}.", both)
        return always("The break is over." if ends_break else "Level {}.", clock.number, chime=True), blinds

    def warning(self, plan: Plan, clock: Clock) -> tuple[Sentence, ...]:
        if clock.seconds_left > WARN_AT:
            self._warned = -1
        if self._warned == clock.index or not clock.running or not WARN_AT / 2 <= clock.seconds_left <= WARN_AT:
            return ()
        self._warned = clock.index
        if clock.is_last or plan.timing != "spoken":
            return ()
        if clock.on_break:
            return (always("Play starts again in one minute.", chime=True),)
        what = "The break starts" if clock.from_start_of(clock.index + 1).on_break else "Blinds go up"
        closing = [always("Rebuys close after this level.")] if plan.rebuy_levels == clock.number else []
        return always("{} in one minute.", what), *closing


def followed(line: Line) -> Iterator[Sentence]:
    """What is said as a table does what the books say."""
    before, after = line.before, line.after
    if isinstance(line.entry, entries.Follow):
        yield from (sentence for order in line.entry.orders for sentence in _move(before, after, order))
        if before.seats and not after.seats and any(each.table and not each.out for each in line.entry.orders):
            yield urgently("This table is broken.")
    elif isinstance(line.entry, entries.SetHandForHand):
        if after.hand_for_hand is None:
            yield always("Hand for hand is over.")
        elif before.hand_for_hand is None:
            yield urgently("Hand for hand. Deal one hand, then wait for the other tables.", chime=True)
        elif before.is_held and not after.is_held:
            yield always("Every table has finished. Deal the next hand.", chime=True)


def finishers(table: Table, orders: Mapping[PlayerId, Order]) -> list[Order]:
    """Who here has a place for good, the lowest first. A player with no chips has none while they may still rebuy."""
    unplaced, seated = settling.unplaced(table), {each.player for each in table.seats.values()}
    placed = (each for each in orders.values() if each.place and each.table in (0, table.link.table))
    ours = (each for each in placed if each.player in table.guests and each.player not in unplaced)
    if not table.sales.no_rebuy:
        ours = (each for each in ours if (len(seated) == 1 if each.place == 1 else each.player not in seated))
    return sorted(ours, key=lambda each: -(each.place or 0))


def finished(table: Table, order: Order, told: Order | None) -> Sentence | None:
    """A place is said once, and again if a tie or late news changes it together with the prize."""
    if told and (told.place == order.place or (told.prize == order.prize and 1 not in (told.place, order.place))):
        return None
    where = f"seat {table.seat_of(order.player) or table.guests[order.player].seat}"
    name, place = named(order.name or where, where, order.sounds_like), place_phrase(order.place or 0)
    if told is None or 1 in (told.place, order.place):
        if order.place == 1:
            return urgently("{} wins the tournament.", name)
        won = joined(", with a prize of {}", amount(order.prize)) if order.prize and table.link.tablet else ""
        return urgently("{} is out in {} place{}.", name, place, won)
    return place_changed(name, order.place or 0, order.prize)


def place_changed(name: Fragment, place: int, prize: Chips) -> Sentence:
    won = joined("with a prize of {}", amount(prize)) if prize else "with no prize"
    return urgently("{} now finishes {}, {}.", name, place_phrase(place), won)


def _move(before: Table, after: Table, order: Order) -> Iterator[Sentence]:
    """Both tables say a move aloud: the one that a player leaves, and the one that they join."""
    was, now = before.seat_of(order.player), after.seat_of(order.player)
    if was and not now and order.table not in (0, before.link.table) and not order.out:
        moving = urgently("{} moves to table {}, seat {}.", _sitter(before, was), order.table, order.seat, chime=True)
        yield replace(moving, is_move=True)
    elif was and not now and order.table not in (0, before.link.table):
        yield urgently("{} was already out, at table {}.", _sitter(before, was), order.table, chime=True)
        if change := stays.stay(before, order.player).change:
            verb = "won" if change > 0 else "lost"
            yield urgently("They {} {} here. Put it back, and recount those stacks.", verb, amount(abs(change)))
    elif now and now != was:
        sitting = urgently("{} takes seat {}.", _sitter(after, now) if order.name else "A player", now)
        yield replace(sitting, is_move=True)
    elif was and now and (after.seats[now].stack != before.seats[was].stack):
        stack = after.seats[now].stack
        yield always("{} has {}.", _sitter(after, now), "an uncounted stack" if stack is None else amount(stack))


def _sitter(table: Table, seat: int) -> Fragment:
    sitter = table.seats[seat]
    return named(sitter.name, f"seat {seat}", sitter.sounds_like) if sitter.name else who(table, seat)
