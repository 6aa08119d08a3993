"""The first page after a flat battery or a crash."""

from functools import partial

from kivy.uix.widget import Widget

from dealerassist.poker.moves import Seat
from dealerassist.ui.club.setup_page import SetupPage
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.controls import Stepper, Toggle
from dealerassist.ui.kit.layout import Column, Field, Grid, Row
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.page import Page
from dealerassist.ui.table.felt import Felt
from dealerassist.ui.theme import TARGET
from dealerassist.view.books.clock import after_restart


class RecoveryPage(Page):
    has_back = False
    title = "Welcome back"
    _count_time_off = False
    _level: int | None = None

    def build(self) -> Widget:
        table = self.ui.table
        felt = Felt(self.ui.settings.value.dealer_chair)
        felt.show(table)
        where = (
            f"Hand {table.hand_number} was being played." if table.hand_in_progress else "The table was between hands."
        )
        keeper = self.ui.evening.desk.keeper
        clock = after_restart(keeper.clock, keeper.time_off) if keeper.was_interrupted else ""
        resume = "Resume this hand" if table.hand_in_progress else "Carry on"
        count = Toggle("Count that time", self._count_time_off, partial(setattr, self, "_count_time_off"), width=340)
        words = Row(Text(f"{where} {clock}".strip(), lines=2), gap=40, height=TARGET)
        if keeper.time_off:
            words.add(count)
        answers = Row(
            Button("New evening", lambda: self.ui.open(SetupPage(self.ui)), kind=Kind.QUIET, width=240),
            Button("We have moved on", self._ask_where, note="Hands were played without the tablet"),
            Button(resume, self._resume, kind=Kind.PRIMARY),
        )
        return Column(felt, words, answers, fill=True)

    def press(self, key: str) -> bool:
        if key != "enter":
            return False
        self._resume()
        return True

    def resume_if_brief(self) -> None:
        """A server that was only restarted asks nothing, and its clock loses no time."""
        if self.ui.organiser.was_only_restarted:
            self._count_time_off = True
            self._resume()

    def _resume(self) -> None:
        self.ui.evening.desk.keeper.carry_on(count_time_off=self._count_time_off)
        self.ui.home()

    def _ask_where(self) -> None:
        keeper, table = self.ui.evening.desk.keeper, self.ui.table
        sheet = Sheet("Where is the button for the next hand?", width=820)
        if self.ui.books.tournament and not table.cash:
            clock = keeper.clock
            levels = clock.structure.levels
            self._level = clock.moved(keeper.time_off or 0).dealing_number
            stepper = Stepper(
                "level",
                range(1, len(levels) + 1),
                self._level,
                partial(setattr, self, "_level"),
                show=lambda number: f"{number}:  {levels[number - 1]}",
                width=660,
            )
            sheet.body.add(Field("Level", stepper))
        seats = (
            sheet.option(f"Seat {seat}", partial(self._move_on, seat), note=short_name(each.name))
            for seat, each in table.seats.items()
        )
        sheet.body.add(Grid(5, seats), aside("Stacks are forgotten. Use Players for anyone who has come or gone."))
        self.ui.show(sheet)

    def _move_on(self, button: Seat) -> None:
        reply = self.ui.organiser.move_on(button, self._level)
        self.ui.home()
        self.ui.tell(reply)
