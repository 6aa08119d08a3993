"""All that the tables need from the desk, and the entries by which a table follows it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club import checks, set_up
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock
from dealerassist.club.plan import TOURNAMENT_CHIPS, Plan
from dealerassist.club.players import Entrant, PlayerStatus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import SEATS
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import HouseRules
from dealerassist.table import entries, following
from dealerassist.table.entries import Fact
from dealerassist.table.orders import HandForHand, Order, PlayerId, Sales, Stamp
from dealerassist.table.report import Holding, Report
from dealerassist.table.state import Table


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


def published(books: Books, clock: Clock, seated: Iterable[PlayerId] | None = None) -> DeskState:
    """All of it that comes from the books. A lone table needs orders only for those in play, `seated` or just out."""
    holdings: dict[PlayerId, list[tuple[Report, Holding]]] = {}
    for report in books.reports:
        for who, holding in report.holdings.items():
            holdings.setdefault(who, []).append((report, holding))
    places = dict(islice(books.places(), None if seated is None else books.left + len(SEATS)))
    wanted = books.players if seated is None else dict.fromkeys((*places, *seated))
    players, has_begun, orders = (
        [books.players[each] for each in wanted if each in books.players],
        books.has_begun(clock),
        {},
    )
    for player in players:
        present = books.linked.get(player.placing.chair.table) if player.placing else None
        elsewhere = [holding for report, holding in holdings.get(player.id, ()) if report is not present]
        orders[player.id] = _order(
            books, player, places.get(player.id), _brought(books.plan, player, elsewhere, has_begun=has_begun)
        )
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


def check_moving_back(before: Books, after: Books, orders: dict[PlayerId, Order]) -> None:
    """Undoing a move gives back the stack from before it, so it is refused once those chips have been in play."""
    for player in before.players.values():
        order = orders.get(player.id)
        if not (player.chair and order and order.brought is not None and order.table != player.chair.table):
            continue
        report = after.linked.get(order.table, Report())
        held = report.holdings.get(order.player)
        if held and held.arrived == order.arrived and (report.in_hand or held.stack != order.brought + held.bought):
            raise Refusal(f"{after.name(player.id)} has played at table {order.table} since. Move them back instead.")


def _order(books: Books, player: Entrant, place: int | None, brought: Chips | None) -> Order:
    placing, place = player.placing, None if player.status is PlayerStatus.WITHDRAWN else place
    order = Order(
        player.id,
        player.name,
        books.listed.sounds_like(player.name),
        player.named_at,
        stamp=player.since,
        out=True,
        place=place,
        has_entry=player.has_entry,
    )
    if placing is None or player.status is PlayerStatus.ABSENT:
        return order
    if player.status is PlayerStatus.OUT:
        # A table that reported the out deals with it itself, and may yet sell a rebuy.
        source = player.busts[-1].source
        if source is None or source.table != placing.chair.table:
            return order
    return replace(
        order,
        table=placing.chair.table,
        seat=placing.chair.seat,
        stamp=placing.stamp,
        tablet=placing.source.tablet if placing.source else None,
        has_button=placing.has_button,
        arrived=player.arrived,
        back_at=player.back_at,
        bought=_chips(books.plan, player.given),
        brought=brought,
        out=player.seated is None,
    )


def _brought(plan: Plan, player: Entrant, elsewhere: list[Holding], *, has_begun: bool) -> Chips | None:
    """What the player had at their last table, or on this one's last tablet, apart from what the desk has sold."""
    if player.given[1] and not plan.add_on_stack:
        return None
    is_fresh = player.arrived_before == player.arrived
    # A table that seated the player itself has no order to date their stay by.
    stays = [
        each
        for each in elsewhere
        if player.arrived_before <= each.arrived <= player.arrived or not (each.arrived or player.back_at)
    ]
    if last := max(reversed(stays), key=lambda each: each.arrived, default=None):
        return None if last.stack is None else last.stack - last.bought
    is_known = plan.track_stacks and plan.stack and player.given[0] and (is_fresh or not has_begun)
    return -_chips(plan, player.lost) if is_known else None


def _chips(plan: Plan, given: tuple[int, int]) -> Chips:
    return given[0] * plan.stack + given[1] * plan.add_on_stack


def due(state: DeskState, table: Table, now: float, *, dealing: bool = False) -> Iterator[Fact]:
    """The entries that bring a table into line with the desk at the time `now`. Make them between hands."""
    plan, clock = state.plan, state.clock and state.clock.at(now)
    if table.link.tablet:
        yield from _rules_of_play(state, table)
    if orders := following.orders_due(table, state.orders):
        yield entries.Follow(orders)
    if plan and clock and plan.timing != "none":
        yield from set_up.new_level(plan, clock.level, clock.dealing_number, table)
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
    if plan and table.size < plan.chairs:
        yield entries.SetSeats(plan.chairs)


def _is_late(plan: Plan, clock: Clock, table: Table, *, dealing: bool) -> bool:
    """A hand begun in time is in time, so whoever it put out may still rebuy until the next is dealt."""
    has_bust = table.hand is not None and any(each.stack == 0 or each.may_be_out for each in table.seats.values())
    # A mended winner may put somebody out after sales have closed.
    was_in_time = table.dealt_with_rebuys or not table.sales.no_rebuy
    if not plan.rebuy_levels or ((has_bust or table.hand_in_progress) and not dealing and was_in_time):
        return False
    return (clock.dealing_number if dealing else clock.number) > plan.rebuy_levels
