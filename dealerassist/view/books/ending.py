"""How a game ends: the switch to cash, cashing out, and finishing the books."""

from collections.abc import Iterator
from functools import partial

from dealerassist.club.commands import Finish, SwitchToCash
from dealerassist.club.entries import SetFinished
from dealerassist.commands.state import Role
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Leave
from dealerassist.table.orders import PlayerId
from dealerassist.view.forms import Form, Offers, Words, ending
from dealerassist.view.offers import AskAmount, Destination, Effect, Go, Kind, Offer, Scene
from dealerassist.view.plan.blinds import blinds_form
from dealerassist.view.plan.editing import cash_game


def switch_to_cash(scene: Scene) -> Offer:
    return Offer("cash", "Switch to cash", None if scene.table.cash else partial(_cash_form, {}))


def ways_to_end(scene: Scene, *, is_over: bool) -> Iterator[Offer]:
    """An evening `is_over` from its finish until something else is entered."""
    table, books = scene.table, scene.books
    if table.cash:
        is_between_hands = all(scene.allows(Leave(seat)) for seat in table.seats)
        yield Offer("cash-out", "Cash everyone out", _cash_everyone_out if table.seats and is_between_hands else None)
    elif table.guests:
        yield switch_to_cash(scene)
    if books.finished:
        yield Offer("reopen", "Reopen the books", SetFinished(False))
    if not books.finished or (table.cash and not is_over):
        label = "Finish the books" if scene.role is Role.DESK else "Finish the evening"
        finish: Effect = Finish(anyway=True)
        finish = (finish, Go(Destination.FIRST_PAGE)) if scene.role is Role.LONE_TABLE else finish
        # Only the desk ends a room's evening.
        if scene.allows(Finish(anyway=True)):
            yield Offer("finish", label, partial(ending, f"{label}?", "Finish anyway", finish), kind=Kind.PRIMARY)


def _cash_form(chosen: dict[PlayerId, Chips], scene: Scene) -> Form:
    """`chosen` has the buy-ins that are not the usual one. At 0 they are not playing."""
    table, plan = scene.table, scene.cash_plan

    def player(who: PlayerId, seat: Seat) -> Offer:
        def choose(chips: Chips) -> Effect:
            return partial(_cash_form, chosen | {who: chips})

        name, chips = (table.seats.get(seat) or table.guests[who]).name, chosen.get(who, plan.stack)
        label, nothing = f"Seat {seat}: {name}" if name else f"Seat {seat}", Offer("none", "Not playing", choose(0))
        ask = AskAmount(f"{label} buys in for", choose, chips or plan.stack, blank=nothing, is_money=True)
        return Offer(f"seat-{seat}", label, ask, selected=bool(chips), value=figures(chips) if chips else nothing.label)

    hint = Words("Everyone who played has a seat. Tap a player to change their buy-in, or to leave them out.")
    switch = SwitchToCash(None, chosen, anyway=True)
    start = partial(ending, "Switch to cash?", "Switch anyway", (switch, Go(Destination.HOME)))
    actions = [
        Offer("blinds", "Blinds", partial(blinds_form, cash_game), str(plan.structure.levels[0])),
        Offer("start", "Start the cash game", start, kind=Kind.PRIMARY),
    ]
    players = Offers([player(*each) for each in scene.cash_seats.items()])
    return Form("cash", "Cash game", [hint, players], actions=actions)


def _cash_everyone_out(scene: Scene) -> AskAmount | None:
    """Asks for each seat's chips in turn."""
    table = scene.table
    if (seat := min(table.seats, default=None)) is None:
        return None
    title = f"{table.seats[seat].name or f'Seat {seat}'} leaves with"
    return AskAmount(title, lambda chips: (Leave(seat, cash_out=chips), _cash_everyone_out), table.stack(seat))
