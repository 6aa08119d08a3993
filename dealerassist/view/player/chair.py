"""What happens in a chair at this table: chips, comings and goings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from dealerassist.announce.names import short_name
from dealerassist.club.commands import Arrive, Arrived, Sell
from dealerassist.club.entries import Reinstate
from dealerassist.club.players import PlayerStatus
from dealerassist.commands.state import Role
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.table import entries
from dealerassist.table.entries import Back, Buy, Joining, Leave, Recount, Sit
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Goods
from dealerassist.table.state import Table
from dealerassist.view.choosing import Naming
from dealerassist.view.forms import Menu, Offers, Words, ask_seat, confirm
from dealerassist.view.offers import AskAmount, Effect, Kind, Note, Offer, Scene

_WAYS_BACK = {
    Joining.POST: ("Post", "Pays the missed blinds"),
    Joining.WAIT: ("Wait", "For the big blind"),
    Joining.BUY_BUTTON: ("Buy the button", "Pays both blinds"),
}


def arrivals(scene: Scene, seat: Seat) -> Iterator[Offer]:
    table, usual, welcomed = scene.table, scene.plan.stack if scene.plan else None, partial(welcome, seat)
    for who, each in scene.books.standings.items() if not table.cash else ():
        if each.player.status is PlayerStatus.WITHDRAWN and who in table.guests:
            back = Arrive(seat, player=who), welcomed
            yield Offer(f"back-{who}", f"{short_name(each.name)} is back", back, "Nothing to pay")
    if scene.allows(Arrive(seat)):
        price = 0 if table.cash else scene.books.plan.prices.paid_for(Goods.ENTRY)
        note = f"A new entry, for {figures(price)}" if price else f"With {figures(usual)}" if usual else ""
        # Gold invites a tap, and whoever was marked out here may be the one who holds cards.
        kind = Kind.PLAIN if table.last_out_from(seat) and not table.cash else Kind.PRIMARY
        yield Offer("sit", "Sit in", (Arrive(seat), welcomed), note, kind)
        yield Offer("sit-with", "Another amount", sitting(scene, None, seat))
    if not table.cash and (out := table.last_out_from(seat)):
        name = table.guests[out].name or f"Seat {seat}"
        yield scene.offer("rebuy", "Rebuy", Sell(out, Goods.REBUY), short_name(name, 24))
        yield scene.offer("reinstate", "Was never out", Reinstate(out), short_name(name, 24))
    if mover := table.last_moved_from(seat):
        yield scene.offer("was-out", "Was out", Leave(seat, out=True), short_name(table.guests[mover].name, 24))
    by_name = Naming(f"Seat {seat}", "", lambda name: (Arrive(seat, name), welcomed), names_at(table))
    yield Offer("sit-by-name", "Sit in by name", by_name.menu, "" if table.cash else "Or re-enter")
    if not table.cash:
        # With no word from a desk, nobody's name is known.
        is_linked = scene.role is Role.LINKED_TABLE and scene.desk.orders
        moved = partial(_from_another_table, seat) if is_linked else (Sit(seat, moved=True), welcomed)
        yield Offer("sit-moved", "From another table", moved, "No buy-in")


def _from_another_table(seat: Seat, scene: Scene) -> Menu:
    """Tonight's players. Whoever the desk has sent here comes first."""
    here, desk, blocks = scene.table.link.table, scene.desk, defaultdict[str, list[Offer]](list)
    names, welcomed = [each.name for each in desk.orders.values()], partial(welcome, seat)
    due_first = sorted(scene.elsewhere.values(), key=lambda it: (it.table != here, it.table, it.name.casefold()))
    for order in due_first:
        sit: Effect = Arrived(order.player, seat), welcomed
        if order.held_by != here and order.held_by in desk.online:
            why = f"Table {order.held_by} still has {order.name}. Their chips follow once its hand is over."
            sit = confirm(f"Has {short_name(order.name, 24)} come here?", [why], "Seat them", sit)
        where = "Due here" if order.table == here else f"At table {order.table}" if order.table else "With no seat"
        blocks[where].append(Offer(order.player, short_name(order.name, 16, names), sit))
    for order in desk.orders.values():
        back = Arrive(seat, order.name)
        if order.place and order.name and order.player not in scene.elsewhere and scene.allows(back):
            why = "They are out, so this sells them a new entry."
            again = confirm(f"{short_name(order.name, 24)} re-enters?", [why], "Re-enter", (back, welcomed))
            blocks["Out, and may re-enter"].append(Offer(order.player, short_name(order.name, 16, names), again))
    parts = [Offers(offers, heading, 4) for heading, offers in blocks.items()]
    nobody = Words("Nobody plays at another table.")
    return Menu("from-another-table", f"Who takes seat {seat}?", parts or [nobody], lasting=True)


def names_at(table: Table) -> list[str]:
    return [each.name for each in table.seats.values()]


def sitting(scene: Scene, player: PlayerId | None, seat: Seat) -> AskAmount:
    def sit_with(stack: Chips) -> Effect:
        return Arrive(seat, stack=stack, player=player), partial(welcome, seat)

    return AskAmount(f"Seat {seat} sits in with", sit_with, scene.plan.stack if scene.plan else None)


def buying(buy: Buy, scene: Scene) -> Effect:
    """In a cash game, a rebuy asks its amount."""
    return AskAmount(f"Seat {buy.seat} buys", partial(Buy, buy.seat, buy.goods), buy.chips) if scene.table.cash else buy


def welcome(seat: Seat, scene: Scene) -> Note:
    deal = scene.line_of(entries.Deal(abandon=True))
    if deal is None:
        return Note(f"Seat {seat} is taken.")
    if not deal.after.seats[seat].dealt_in:
        return Note(f"Seat {seat} waits a hand, until the button has passed.")
    return Note(f"Seat {seat} plays from the next hand.")


def offers(scene: Scene, seat: Seat) -> Iterator[Offer]:
    table = scene.table
    yield from _presence(scene, seat)
    yield from _chips(scene, seat)
    if not table.terms.game.is_stud:
        told = Note(f"The button is on seat {seat} for the next deal.")
        yield Offer("button", "Button here", (entries.SetButton(seat), told), "From the next deal")
    free = [new for new in range(1, table.size + 1) if new != seat and scene.allows(entries.Reseat({seat: new}))]
    move = ask_seat(scene, f"Seat {seat} moves to", free, lambda new: entries.Reseat({seat: new}))
    yield Offer("move", "Change seat", move)
    if scene.allows(Leave(seat)):
        yield from _leaving(scene, seat)


def _presence(scene: Scene, seat: Seat) -> Iterator[Offer]:
    sitter = scene.table.seats[seat]
    if sitter.owes_big or sitter.owes_small:
        for joining, (label, note) in _WAYS_BACK.items():
            offer = scene.offer(joining.value, label, Back(seat, joining), note)
            yield offer._replace(selected=joining is sitter.joining and not sitter.away)
    elif sitter.away:
        yield scene.offer("back", "Back", Back(seat), kind=Kind.PRIMARY)
    if not sitter.away:
        meanwhile = "Not dealt in" if scene.table.cash else "Posts, then folds"
        yield scene.offer("away", "Away", entries.Away(seat), meanwhile)


def _chips(scene: Scene, seat: Seat) -> Iterator[Offer]:
    table, plan, stack = scene.table, scene.plan, scene.table.stack(seat)
    if table.cash and scene.allows(Buy(seat, Goods.BUY_IN)):
        yield Offer("top-up", "Top up", buying(Buy(seat, Goods.BUY_IN, plan.stack if plan else None), scene))
    if scene.allows(Recount(seat, stack)):
        note = "The chips behind, leaving out any that have been bet."
        unknown = Offer("unknown", "Not known", Recount(seat, None))
        ask = AskAmount(f"Seat {seat}'s stack", partial(Recount, seat), stack, note, unknown)
        now = "" if stack is None else f"About {figures(stack)}" if table.is_estimate(seat) else figures(stack)
        yield Offer("recount", "Recount", ask, now)


def _leaving(scene: Scene, seat: Seat) -> Iterator[Offer]:
    table, stack = scene.table, scene.table.stack(seat)
    if table.cash:
        blank = Offer("unknown", "Not counted", Leave(seat)) if stack is None else None
        ask = AskAmount(f"Seat {seat} leaves with", lambda chips: Leave(seat, cash_out=chips), stack, blank=blank)
        yield Offer("cash-out", "Cash out", ask, "Frees the seat")
    elif not table.out_of(table.seats[seat].player):
        why = "They take the next place, unless they come back."
        why = "The desk finds them a seat." if scene.role is Role.LINKED_TABLE else why
        leave = confirm(f"Seat {seat} leaves?", [why], "Leave with chips", Leave(seat))
        yield Offer("leave", "Leave", leave, "Not knocked out")
