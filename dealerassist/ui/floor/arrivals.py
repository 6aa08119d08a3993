"""Taking an empty seat."""

from collections.abc import Callable, Iterator
from functools import partial

from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.table import entries
from dealerassist.table.seating import LONGEST_NAME
from dealerassist.ui.context import Context
from dealerassist.ui.floor import trial
from dealerassist.ui.floor.menu import Option, ask_amount
from dealerassist.ui.kit.button import Kind
from dealerassist.ui.kit.keyboard import TextSheet


def usual_stack(ui: Context) -> Chips | None:
    plan = ui.organiser.plan
    return plan.stack if plan else None


def options(ui: Context, seat: Seat) -> Iterator[Option]:
    usual = usual_stack(ui)
    yield Option("Sit in", partial(_sit, ui, seat), f"With {figures(usual)}" if usual else "", Kind.PRIMARY)
    yield Option("Sit in by name", partial(ask_name, ui, seat, partial(_sit, ui, seat)), "Or re-enter")
    other = partial(ask_amount, ui, f"Seat {seat}'s chips", lambda stack: _sit(ui, seat, stack=stack), value=usual)
    yield Option("Another amount", other)
    if not ui.table.cash:
        yield Option("From another table", partial(_sit, ui, seat, moved=True), "No buy-in")


def ask_name(ui: Context, seat: Seat, on_done: Callable[[str], object], name: str = "") -> None:
    ui.show(TextSheet(f"Who is in seat {seat}?", on_done, text=name, most=LONGEST_NAME, capitals=True))


def sounds_like(ui: Context, name: str) -> str:
    return ui.settings.value.names.get(name, "")


def _sit(ui: Context, seat: Seat, name: str = "", *, stack: Chips | None = None, moved: bool = False) -> None:
    if stack is None:
        reply = ui.tell(ui.organiser.seat(seat, name, moved=moved))
    else:
        reply = ui.enter(entries.Sit(seat, stack))
    if not reply.error:
        ui.notify(_when_dealt_in(ui, seat))


def _when_dealt_in(ui: Context, seat: Seat) -> str:
    deal = trial.line_of(ui, entries.Deal(abandon=True))
    if deal is None:
        return f"Seat {seat} is taken."
    if not deal.after.seats[seat].dealt_in:
        return f"Seat {seat} waits a hand, until the button has passed."
    return f"Seat {seat} plays from the next hand."
