"""A seat's menu. It shows only what applies to that seat at that moment."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from dealerassist.poker.moves import Seat
from dealerassist.ui.context import Context
from dealerassist.ui.floor import arrivals, players, plays
from dealerassist.ui.floor.menu import Menu, name_of, section


def open_seat_menu(ui: Context, seat: Seat) -> None:
    def content() -> Iterator[Widget]:
        yield from section(ui, "In this hand", plays.options(ui, seat))
        if seat in ui.table.seats:
            yield from section(ui, "The player", players.options(ui, seat))
        else:
            yield from section(ui, "Nobody is here", arrivals.options(ui, seat), columns=2)

    name = name_of(ui.table, seat)
    ui.show(Menu(ui, f"Seat {seat}, {name}" if name else f"Seat {seat}", content, lasting=True))
