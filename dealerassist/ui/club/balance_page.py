"""Keeping the room's tables level. The organiser does the counting, so tablets need no link."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.announce.sentences import capitalised, who
from dealerassist.club.seating import balance, next_big_blind, worst_seat
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.table.entries import Leave
from dealerassist.ui.club.parts import FormPage, confirm, heading, side, side_by_side
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.controls import Stepper
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Field, Panel, Row
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import LABEL

HERE = 1
MOST_TABLES = 12


class BalancePage(FormPage):
    title = "Balance the tables"

    def actions(self) -> list[Widget]:
        consequence = "Seat every finalist here first. Seats and button are drawn again, and the clock runs on."
        ask = partial(confirm, self.ui, "Draw for the final table?", consequence, "Redraw", self._final_table)
        return [Button("Final table", ask, kind=Kind.PRIMARY, width=230)]

    def build(self) -> Widget:
        table, others = self.ui.table, self.ui.organiser.night.elsewhere.tables
        here = sum(sitter.stack != 0 for sitter in table.seats.values())
        counts = dict(enumerate((here, *others), HERE))
        steppers = (
            Field(
                _name(number).capitalize(),
                Stepper(f"at table {number}", range(len(SEATS) + 1), count, partial(self._count, number)),
            )
            for number, count in enumerate(others, HERE + 1)
        )
        add = partial(self._count, len(counts) + 1, table.size)
        room = Panel(
            heading("Players in the room"),
            Row(Text("This table", LABEL), Text(str(here), LABEL, align="center", width=340)),
            *steppers,
            Button("Add a table", add, icon=Icon.PLUS, enabled=len(counts) < MOST_TABLES),
        )
        return side_by_side(
            side(room), side(Panel(heading("What to do"), *map(Text, self._advice(counts))), self._moves())
        )

    def _advice(self, counts: dict[int, int]) -> Iterator[str]:
        advice = balance(counts, max(2, self.ui.table.size))
        if advice.final_table:
            yield "Everyone fits at one table. Bring them here, then tap Final table."
        elif not advice.moves:
            yield "The tables are level." if len(counts) > 1 else "Add the other tables to see who should move."
        if advice.broken:
            yield f"Break {_name(advice.broken)}. Its players draw for the empty seats."
        for move in advice.moves:
            yield f"Move {move.players} from {_name(move.source)} to {_name(move.target)}."
        for number in advice.halted:
            yield f"{_name(number).capitalize()} is three or more short, so it stops at the next empty big blind."

    def _moves(self) -> Widget:
        table = self.ui.table
        panel = Panel(heading("At this table"))
        if leaver := next_big_blind(table):
            note = f"{capitalised(who(table, leaver).caption)} is next for the big blind"
            panel.add(Button(f"Send seat {leaver} away", partial(self._send, leaver), note=note))
        if seat := worst_seat(table):
            panel.add(
                Button(
                    f"Take an arrival in seat {seat}", partial(self._take, seat), note="The soonest to the big blind"
                )
            )
        panel.add(aside("A player who is moved pays no new buy-in."))
        return panel

    def _count(self, number: int, players: int) -> None:
        keeper = self.ui.organiser.keeper
        tables = dict(enumerate(keeper.night.elsewhere.tables, HERE + 1)) | {number: players}
        keeper.change(elsewhere=replace(keeper.night.elsewhere, tables=tuple(tables.values())))
        self.rebuild()

    def _send(self, seat: Seat) -> None:
        keeper = self.ui.organiser.keeper
        if not self.ui.enter(Leave(seat)).error:
            keeper.change(elsewhere=keeper.night.elsewhere.with_one_more())
        self.rebuild()

    def _take(self, seat: Seat) -> None:
        self.ui.tell(self.ui.organiser.seat(seat, moved=True))
        self.rebuild()

    def _final_table(self) -> None:
        with self.ui.refusals_shown():
            was = {sitter.account: seat for seat, sitter in self.ui.table.seats.items()}
            if not self.ui.tell(self.ui.organiser.final_table()).error:
                self.ui.home()
                table = self.ui.table
                moves = (
                    f"{each.name or f'Seat {was[each.account]}'} goes to seat {seat}"
                    for seat, each in table.seats.items()
                )
                button = heading(f"The button is on seat {table.next_button}")
                self.ui.show(Sheet("The final table", *(Text(move, lines=1) for move in moves), button))


def _name(number: int) -> str:
    return "this table" if number == HERE else f"table {number}"
