"""The part of a seat's menu that is about the player: chips, comings and goings."""

from collections.abc import Iterator
from functools import partial

from dealerassist.club import steps
from dealerassist.club.players import PlayerStatus
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.table import entries
from dealerassist.table.entries import Back, Buy, Joining, Leave, Purchase, Recount, Sit
from dealerassist.table.orders import PlayerId
from dealerassist.view.offers import (
    AskAmount,
    Destination,
    Go,
    Kind,
    Menu,
    Note,
    Offer,
    Offers,
    Scene,
    Step,
    Together,
    Tone,
    Words,
    toggled,
)

_WAYS_BACK = {
    Joining.POST: ("Post", "Pays the missed blinds"),
    Joining.WAIT: ("Wait", "For the big blind"),
    Joining.BUY_BUTTON: ("Buy the button", "Pays both blinds"),
}


def arrivals(scene: Scene, seat: Seat) -> Iterator[Offer]:
    table, usual = scene.table, scene.plan.stack if scene.plan else None
    for standing in scene.books.standings.values() if not table.cash else ():
        if standing.player.status is PlayerStatus.WITHDRAWN and (guest := table.guests.get(standing.player.known_as)):
            back = Sit(seat, guest.stack, player=standing.player.known_as), partial(welcome, seat)
            yield Offer(f"back-{standing.player.id}", f"{short_name(standing.name)} is back", back, "Nothing to pay")
    if scene.allows(Sit(seat, new=True)):
        yield Offer(
            "sit",
            "Sit in",
            _seated(scene, Sit(seat, new=True)),
            f"With {figures(usual)}" if usual else "",
            Kind.PRIMARY,
        )
        yield Offer("sit-with", "Another amount", sitting(scene, seat))
    yield Offer("sit-by-name", "Sit in by name", Go(Destination.SIT_BY_NAME, seat), "" if table.cash else "Or re-enter")
    if not table.cash:
        yield Offer("sit-moved", "From another table", (Sit(seat, moved=True), partial(welcome, seat)), "No buy-in")


def sitting(scene: Scene, seat: Seat, player: PlayerId | None = None) -> AskAmount:
    def sit_with(stack: Chips) -> Step:
        return _seated(scene, Sit(seat, stack, player=player, new=True))

    return AskAmount(f"Seat {seat} sits in with", sit_with, scene.plan.stack if scene.plan else None)


def _seated(scene: Scene, sit: Sit) -> Step:
    return Together(tuple(steps.arrival(scene.plan, sit))) if scene.plan else sit, partial(welcome, sit.seat)


def buying(buy: Buy, scene: Scene) -> Step:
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
    yield Offer("name", "Name", Go(Destination.NAME, seat))
    if not table.terms.game.is_stud:
        told = Note(f"The button is on seat {seat} for the next deal.")
        yield Offer("button", "Button here", (entries.SetButton(seat), told), "From the next deal")
    free = [new for new in range(1, table.size + 1) if new != seat and scene.allows(entries.Reseat({seat: new}))]
    move = scene.ask_seat(f"Seat {seat} moves to", free, lambda new: entries.Reseat({seat: new}))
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
        yield scene.offer(
            "away", "Away", entries.Away(seat), "Not dealt in" if scene.table.cash else "Posts, then folds"
        )


def _chips(scene: Scene, seat: Seat) -> Iterator[Offer]:
    table, plan, stack = scene.table, scene.plan, scene.table.stack(seat)
    if table.cash and scene.allows(Buy(seat, Goods.BUY_IN)):
        yield Offer("top-up", "Top up", buying(Buy(seat, Goods.BUY_IN, plan.stack if plan else None), scene))
    if not table.cash and (chips := table.rebuy_stack):
        kind = Kind.PRIMARY if stack == 0 else Kind.PLAIN
        yield scene.offer("rebuy", "Rebuy", Buy(seat, Goods.REBUY, chips), figures(chips), kind)
    if not table.cash and (chips := table.sales.add_on_stack):
        yield scene.offer("add-on", "Add-on", Buy(seat, Goods.ADD_ON, chips), figures(chips))
    if scene.allows(Recount(seat, stack)):
        note = "The chips behind, leaving out any that have been bet."
        unknown = Offer("unknown", "Not known", Recount(seat, None))
        ask = AskAmount(f"Seat {seat}'s stack", partial(Recount, seat), stack, note, unknown)
        yield Offer(
            "recount", "Recount", ask, "" if stack is None else "About " * table.is_estimate(seat) + figures(stack)
        )


def _leaving(scene: Scene, seat: Seat) -> Iterator[Offer]:
    table, stack = scene.table, scene.table.stack(seat)
    if table.cash:
        blank = Offer("unknown", "Not counted", Leave(seat)) if stack is None else None
        ask = AskAmount(f"Seat {seat} leaves with", lambda chips: Leave(seat, cash_out=chips), stack, blank=blank)
        yield Offer("cash-out", "Cash out", ask, "Frees the seat")
    elif table.out_of(table.seats[seat].player):
        yield scene.offer("out", "Out", Leave(seat, out=True), "Frees the seat", Kind.DANGER)
    else:
        yield Offer("out", "Out", partial(_by_whom, seat, ()), "Knocked out", Kind.DANGER)
        why = "The desk finds them a seat." if table.link.tablet else "They take the next place, unless they come back."
        leave = Offers([Offer("leave", "Leave with chips", Leave(seat))], columns=1)
        yield Offer(
            "leave",
            "Leave",
            Menu("leave", f"Seat {seat} leaves?", [Words(why), leave], lasting=True),
            "Not knocked out",
        )


def _by_whom(seat: Seat, by: tuple[Seat, ...], scene: Scene) -> Menu:
    others = [
        scene.seat_offer(other, partial(_by_whom, seat, toggled(by, other)), selected=other in by)
        for other in scene.table.seats
        if other != seat
    ]
    out = Offer("out", "Out", Leave(seat, out=True, by=by), kind=Kind.DANGER)
    why = Words("For the bounty and the results. It can be left blank.", Tone.ASIDE)
    parts: list[Offers | Words] = [why, Offers(others, columns=5), Offers([out], columns=1)]
    return Menu("by-whom", f"Who knocked out seat {seat}?", parts, lasting=True)
