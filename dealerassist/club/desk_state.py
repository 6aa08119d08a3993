"""All that the tables need from the desk, and the entries by which a table follows it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club import checks, set_up
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock
from dealerassist.club.hand_overs import HandOvers
from dealerassist.club.plan import TOURNAMENT_CHIPS, Plan
from dealerassist.club.players import Entrant, PlayerStatus
from dealerassist.club.reading import Dated
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import SEATS
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import HouseRules
from dealerassist.table import entries, following
from dealerassist.table.entries import Fact
from dealerassist.table.orders import HandForHand, Order, PlayerId, Sales, Stamp, Starts, kept_until
from dealerassist.table.report import Report
from dealerassist.table.state import Table


class Tablet(Struct, frozen=True, array_like=True):
    """The one that speaks for a table."""

    name: str
    # When it took over. A later one has a higher generation, and an earlier one's reports count no more.
    generation: Stamp
    # To a backup, so it must start afresh and take over from itself.
    has_gone_back: bool = False


class DeskState(Struct, frozen=True, omit_defaults=True):
    """It is whole, so a table needs only the latest. It does not change as time passes."""

    evening: str = ""
    plan: Plan | None = None
    game_since: Stamp = 0
    house: HouseRules | None = None
    chips: tuple[Chips, ...] = TOURNAMENT_CHIPS
    # It runs on the desk's time.
    clock: Clock | None = None
    orders: dict[PlayerId, Order] = {}
    # Up to the plan's last level for sales, and after it.
    sales: Sales = Sales()
    late_sales: Sales = Sales()
    hand_for_hand: HandForHand | None = None
    began: Stamp = 0
    tablets: dict[int, Tablet] = {}
    # Every tablet that has gone back to a backup tonight, since it may go back to the same name again.
    gone_back: tuple[str, ...] = ()
    # The tables that are in reach.
    online: tuple[int, ...] = ()
    # The tables keep the desk's entries about players, and give back any that it loses by going back to a backup.
    booked: tuple[Dated, ...] = ()
    starts: Starts = ()


class TableState(Struct, frozen=True, omit_defaults=True):
    """All that a table tells the desk. It is whole, so the desk needs only the latest."""

    report: Report
    # The last reports of this machine's earlier evenings, until the desk has heard them.
    earlier: tuple[Report, ...] = ()
    # The room's tablets as the desk last gave them, in case it goes back to a backup from before they joined.
    tablets: dict[int, Tablet] = {}
    # All that the desk last said, if it has lost some of that since.
    remembered: DeskState | None = None


def lost_entries(earlier: DeskState, booked: Sequence[Dated], starts: Starts) -> list[Dated]:
    kept, stamps = kept_until(earlier.starts, starts), {stamp for stamp, _ in booked}
    return [each for each in earlier.booked if each[0] > kept and each[0] not in stamps]


def published(books: Books, clock: Clock, seated: Iterable[PlayerId] = (), room: HandOvers | None = None) -> DeskState:
    """All of it that comes from the books. A lone table needs orders only for those in play, `seated` or just out."""
    places = dict(islice(books.places(), None if room else books.left + len(SEATS)))
    wanted = books.players if room else dict.fromkeys((*places, *seated))
    players = [books.players[each] for each in wanted if each in books.players]
    has_begun, orders = books.has_begun(clock), {}
    for player in players:
        order, opening = _order(books, player, places.get(player.id)), _opening(books.plan, player)
        if order.place:
            order = replace(order, prize=books.prize_money.get(player.id, 0))
        if room:
            holder = room.holder(player)
            arrived, brought = max(holder.since, player.fresh_at), room.brought(player, holder, opening)
            order = replace(
                order,
                # Their table may have found them another chair, which a spare tablet must know.
                seat=player.chair.seat if order.seat and player.chair else order.seat,
                held_by=holder.table,
                handed=holder.since,
                was_released=holder.was_released,
                arrived=arrived,
                brought=brought,
            )
        elif player.arrived == player.fresh_at or not has_begun:
            order = replace(order, brought=opening)
        is_unsized = player.given[1] and not books.plan.add_on_stack
        orders[player.id] = replace(order, brought=None) if is_unsized else order
    state = DeskState(
        plan=books.tournament,
        game_since=books.game_since,
        clock=clock,
        orders=orders,
        hand_for_hand=books.hand_for_hand,
    )
    if books.tournament or books.finished or books.chop:
        late = (books.plan.rebuy_levels or 0) + 1
        return replace(state, sales=checks.sales(books, 0, players), late_sales=checks.sales(books, late, players))
    return state


def check_moving_back(before: Books, after: Books) -> None:
    """A move is not undone once the player has been dealt in at the new table, which is newer news."""
    for player in after.still_in:
        was, now = before.players.get(player.id, player).chair, player.chair
        report = after.linked.get(now.table) if was and now and was.table != now.table else None
        if report and player.id in report.seats.values() and (report.in_hand or report.stays[player.id].change):
            table = report.link.table
            raise Refusal(f"{after.name(player.id)} has played at table {table} since. Move them back instead.")


def _order(books: Books, player: Entrant, place: int | None) -> Order:
    placing, place = player.placing, None if player.status is PlayerStatus.WITHDRAWN else place
    order = Order(
        player.id,
        player.name,
        books.listed.sounds_like(player.name),
        player.named_at,
        stamp=player.since,
        back_at=player.back_at,
        bought=_chips(books.plan, player.given),
        out=True,
        place=place,
        has_entry=player.has_entry,
    )
    # A table that reported an out deals with it itself, and may yet sell a rebuy.
    out_at = player.busts[-1].source if player.status is PlayerStatus.OUT else None
    if placing is None or player.status is PlayerStatus.ABSENT or (player.status is PlayerStatus.OUT and not out_at):
        return order
    return replace(
        order,
        table=out_at.table if out_at else placing.chair.table,
        seat=placing.chair.seat,
        stamp=placing.stamp,
        tablet=placing.source.tablet if placing.source else None,
        has_button=placing.has_button,
        arrived=player.arrived,
        out=player.seated is None,
        moved_from=placing.moved_from.table if placing.moved_from else 0,
    )


def _opening(plan: Plan, player: Entrant) -> Chips | None:
    """With all that the desk has sold them, it comes to the stack with which the player last started afresh."""
    is_known = player.is_counted or (plan.track_stacks and plan.stack and player.given[0])
    return -_chips(plan, player.lost) if is_known else None


def _chips(plan: Plan, given: tuple[int, int]) -> Chips:
    return given[0] * plan.stack + given[1] * plan.add_on_stack


def due(state: DeskState, table: Table, now: float, *, dealing: bool, is_followed: bool) -> Iterator[Fact]:
    """The entries that bring a table into line with the desk at the time `now`. Make them between hands.

    A table that the desk does not follow takes only the game and the blinds.
    """
    plan, clock = state.plan, state.clock and state.clock.at(now)
    if table.link.tablet:
        yield from _rules_of_play(state, table)
    # A hand in standby lasts until the next deal, so nobody is moved before that.
    may_move = is_followed and (dealing or not table.hand_in_progress)
    if may_move and (orders := following.orders_due(table, state.orders)):
        yield entries.Follow(orders)
    if plan and clock and plan.timing != "none":
        yield from set_up.new_level(plan, clock.level, clock.dealing_number, table)
    if not is_followed:
        return
    sales = state.late_sales if plan and clock and _is_late(plan, clock, table, dealing=dealing) else state.sales
    elsewhere = {who: by for who, by in sales.had_add_on.items() if who in table.guests and by != table.link.tablet}
    own_stamps = {each.stamp for each in table.log} if sales.refunded else set()
    sales = replace(sales, had_add_on=elsewhere, refunded=tuple(each for each in sales.refunded if each in own_stamps))
    if sales != table.sales:
        yield entries.SetSales(sales)
    if state.hand_for_hand != table.hand_for_hand:
        yield entries.SetHandForHand(state.hand_for_hand)


def _rules_of_play(state: DeskState, table: Table) -> Iterator[Fact]:
    plan, link = state.plan, table.link
    if plan and link.game != state.game_since:
        yield from (*set_up.game(plan), set_up.smallest_chip(plan, state.chips), entries.SetStandby(plan.standby))
    if state.house and link.house != state.house:
        yield entries.SetHouse(state.house)
    if (link.game, link.house) != (state.game_since, state.house):
        yield entries.SetLink(replace(link, game=state.game_since, house=state.house))
    if plan and (table.size < plan.chairs or (table.size > plan.chairs and not table.guests)):
        yield entries.SetSeats(plan.chairs)


def _is_late(plan: Plan, clock: Clock, table: Table, *, dealing: bool) -> bool:
    """A hand begun in time is in time, so whoever it put out may still rebuy until the next is dealt."""
    has_bust = table.hand is not None and any(each.stack == 0 or each.may_be_out for each in table.seats.values())
    # A mended winner may put somebody out after sales have closed.
    was_in_time = table.dealt_with_rebuys or not table.sales.no_rebuy
    if not plan.rebuy_levels or ((has_bust or table.hand_in_progress) and not dealing and was_in_time):
        return False
    return (clock.dealing_number if dealing else clock.number) > plan.rebuy_levels
