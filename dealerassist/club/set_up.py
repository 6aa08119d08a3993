"""The entries that carry out a plan."""

from collections.abc import Iterator, Mapping, Sequence, Set
from math import gcd

from msgspec.structs import replace

from dealerassist.club.books import Books
from dealerassist.club.plan import Plan
from dealerassist.club.players import PlayerStatus
from dealerassist.club.structure import Level
from dealerassist.poker.games import GAMES
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.moves import SEATS, Seat, clockwise
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import Stakes
from dealerassist.table import entries
from dealerassist.table.entries import Fact
from dealerassist.table.orders import Order, PlayerId, Sales
from dealerassist.table.report import Goods
from dealerassist.table.state import Table

STUD_ANTES_IN_A_BET = 5


def check_room(plan: Plan, players: int) -> None:
    """Better refused now than at the deal, an hour into a rotation."""
    for each in plan.mix.variants if plan.mix and not plan.mix.dealers_choice else (plan.variant,):
        if each.game not in GAMES:
            raise Refusal(f"There is no game called {each.game[:40]!r}. Choose the game again.")
        if players > (game := GAMES[each.game]).most_seats:
            raise Refusal(f"{game.title} has cards for {game.most_seats} players at most, and there are {players}.")


def rules_of_play(plan: Plan, chips: Sequence[Chips]) -> Iterator[Fact]:
    yield entries.SetFormat(plan.cash)
    yield from game(plan)
    yield smallest_chip(plan, chips)
    yield entries.SetStandby(plan.standby)
    yield entries.SetStakes(_stakes(plan, plan.structure.levels[0]), 1)


def smallest_chip(plan: Plan, chips: Sequence[Chips]) -> entries.SetChip:
    forced = (amount for level in plan.structure.levels for amount in (level.small, level.big, level.ante))
    return entries.SetChip(gcd(min(chips), *forced))


def game(plan: Plan) -> Iterator[Fact]:
    yield entries.SetGame(plan.variant.game, plan.variant.limit)
    yield entries.SetMix(plan.mix)


def arrival(plan: Plan, sit: entries.Sit) -> Iterator[Fact]:
    """With the usual stack, unless `sit` has its own. A cash buy-in always goes in the books."""
    usual = plan.stack if plan.cash or plan.track_stacks else None
    yield replace(sit, stack=sit.stack or usual or None)
    if plan.cash and not plan.track_stacks:
        yield entries.Recount(sit.seat, None)


def cash_seats(table: Table, books: Books, orders: Mapping[PlayerId, Order]) -> dict[PlayerId, Seat]:
    """A seat for all who have played here and not moved on, while they last. Each has their own if it is free."""
    refunded = {each.id for each in books.players.values() if each.status is PlayerStatus.ABSENT}
    refunded |= {each.player for each in orders.values() if table.link.tablet and not each.has_entry}
    seats = {sitter.player: seat for seat, sitter in table.seats.items()}
    placed = {each.player for each in orders.values() if each.place and each.table in (0, table.link.table)}
    # A player who was named late has had two ids here, and the books know only the second.
    absent = [
        each
        for each in table.guests
        if each not in {*seats, *refunded} and (each in books.players or not books.players)
        if not table.guests[each].released or (each in placed and not table.guests[each].to)
    ]
    for player in absent:
        if table.guests[player].seat not in seats.values():
            seats[player] = table.guests[player].seat
    free = [seat for seat in SEATS if seat not in seats.values()]
    seats |= zip([player for player in absent if player not in seats], free, strict=False)
    return {player: seat for player, seat in sorted(seats.items(), key=lambda each: each[1]) if player not in refunded}


def to_cash(
    plan: Plan,
    table: Table,
    books: Books,
    chips: Sequence[Chips],
    seats: Mapping[PlayerId, Seat],
    buy_ins: Mapping[PlayerId, Chips],
) -> Iterator[Fact]:
    """Tournament chips come off the table. Anyone with no buy-in is not playing."""
    # Before any hand, a stack would become a buy-in.
    yield from () if table.hand_number else forgetting_stacks(table)
    yield from rules_of_play(plan, chips)
    yield from (entries.Leave(seat, cash_out=0) for seat, each in table.seats.items() if not buy_ins.get(each.player))
    seats = {player: seat for player, seat in seats.items() if buy_ins[player]}
    for player, seat in seats.items():
        if seat in table.seats:
            yield entries.Recount(seat, 0 if plan.track_stacks else None)
            yield entries.Buy(seat, Goods.BUY_IN, buy_ins[player])
        else:
            yield from arrival(plan, as_now_named(entries.Sit(seat, buy_ins[player], player=player), books))
    if seats and table.positions and not table.next_button:
        # It is a new game, so nobody waits for the button to pass.
        yield entries.SetButton(clockwise(seats.values(), after=table.positions.small - 1)[0])


def as_now_named(sit: entries.Sit, books: Books) -> entries.Sit:
    """The table remembers the name with which a player got up, and the books may have put it right since."""
    known = books.players.get(sit.player or "")
    return replace(sit, name=known.name, sounds_like=books.listed.sounds_like(known.name)) if known else sit


def forgetting_stacks(table: Table) -> Iterator[Fact]:
    return (entries.Recount(seat, None) for seat in table.seats if table.stack(seat))


def revised(plan: Plan, changed: Set[str], table: Table) -> Iterator[Fact]:
    """What a change to these fields of its plan means for a table. Stacks that are no longer followed are forgotten."""
    if changed & {"variant", "mix"}:
        check_room(plan, len(table.seats))
        yield from game(plan)
    if "standby" in changed:
        yield entries.SetStandby(plan.standby)
    if "track_stacks" in changed and not plan.track_stacks:
        yield from forgetting_stacks(table)
    if "chairs" in changed:
        yield entries.SetSeats(max([plan.chairs, *table.seats]))


def new_level(plan: Plan, level: Level, number: int, table: Table) -> Iterator[Fact]:
    """What must change for the next hand to be dealt at this level. Stakes set by the dealer last until the next."""
    stakes, given = _stakes(plan, level), table.overruled or table.stakes
    variants = (table.variant, *(table.mix.variants if table.mix else ()))
    needs_ante = plan.stud_antes and not stakes.ante and any(GAMES[each.game].is_stud for each in variants)
    is_unchanged = (replace(given, stud_ante=None), table.level) == (stakes, number)
    if not is_unchanged or needs_ante != bool(given.stud_ante):
        chip = table.chip or UNIT
        ante = max(1, round(level.big / STUD_ANTES_IN_A_BET / chip)) * chip
        yield entries.SetStakes(replace(stakes, stud_ante=ante if needs_ante else None), number)


def cash_stakes(plan: Plan, table: Table) -> Iterator[Fact]:
    yield from new_level(plan, plan.structure.levels[0], 1, table)
    if table.sales.rebuy_stack != (plan.stack or None):
        yield entries.SetSales(Sales(rebuy_stack=plan.stack or None))


def _stakes(plan: Plan, level: Level) -> Stakes:
    if plan.structure.big_blind_ante:
        return Stakes(level.small, level.big, bb_ante=level.ante)
    return Stakes(level.small, level.big, level.ante)
