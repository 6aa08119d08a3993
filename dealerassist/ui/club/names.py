"""Players' names, how to say them, and who sits where."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.poker.moves import SEATS, Seat
from dealerassist.table.entries import Rename
from dealerassist.ui.club.plan_page import PlanPage
from dealerassist.ui.context import Context
from dealerassist.ui.kit.button import Action, Button, Kind
from dealerassist.ui.kit.controls import Stepper
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keyboard import TextSheet
from dealerassist.ui.kit.layout import Column, Field, Grid, Panel, Row
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import BODY, TITLE

OFFERED = 30


class NameSheet(Sheet):
    """Type a name or tap a regular's, and mend how it is said. `on_name` hears of every change."""

    def __init__(
        self,
        ui: Context,
        seat: Seat,
        name: str,
        on_name: Callable[[str], object],
        *,
        taken: set[str],
        vacate: Action | None = None,
    ) -> None:
        self._ui, self._name, self._on_name, self._taken = ui, name, on_name, taken - {name}
        self._again = partial(NameSheet, ui, seat, on_name=on_name, taken=self._taken, vacate=vacate)
        names = ui.settings.value.names
        sheet_title = f"Seat {seat}: {name}" if name else f"Seat {seat}"
        typing = Row(Button("Change the name" if name else "Type a name", self._type, kind=Kind.PRIMARY))
        if vacate:
            typing.add(self.option("Empty seat", vacate))
        super().__init__(sheet_title, typing, width=640)
        if name:
            said = Button("Said as", self._respell, note=names.get(name) or "It is written")
            self.body.add(Row(said, Button("Hear it", self._hear, icon=Icon.SOUND)))
        if regulars := [each for each in reversed(names) if each not in taken and each != name][:OFFERED]:
            buttons = (Button(each, partial(self._take, each)) for each in sorted(regulars, key=str.casefold))
            self.body.add(aside("Played before"), Grid(3, buttons))

    def _type(self) -> None:
        self._ui.show(TextSheet("Name", self._take, text=self._name, most=MOST_LETTERS, capitals=True))

    def _take(self, typed: str) -> None:
        self.close()
        name = tidy_name(typed)
        if name and name.casefold() in {each.casefold() for each in self._taken}:
            self._ui.notify("Another player has that name. Add an initial.", problem=True)
            return
        if name:
            self._ui.settings.keep_name(name)
        self._on_name(name)

    def _respell(self) -> None:
        title, now = "Spell it as it sounds, like Tah-neh", self._ui.settings.value.names.get(self._name, "")
        self._ui.show(TextSheet(title, self._set_spelling, text=now, most=MOST_LETTERS))

    def _set_spelling(self, typed: str) -> None:
        self._ui.settings.keep_name(self._name, tidy_name(typed))
        self._on_name(self._name)
        self._hear()
        self._ui.show(self._again(name=self._name))

    def _hear(self) -> None:
        self._ui.voice.sample(f"{self._ui.settings.value.say(self._name)} to act.")


def ask_name(ui: Context, seat: Seat) -> None:
    """Name a player who is already seated."""

    def rename(name: str) -> None:
        ui.enter(Rename(seat, name, ui.settings.value.names.get(name, "")))

    taken = {sitter.name for sitter in ui.table.seats.values()}
    ui.show(NameSheet(ui, seat, ui.table.sitter(seat).name, rename, taken=taken))


class NamesPage(PlanPage):
    title = "Names and seats"

    def actions(self) -> list[Widget]:
        return [Button("Clear names", self._clear, width=200), Button("Draw for seats", self._draw, width=230)]

    def build(self) -> Widget:
        plan = self.plan
        chairs = Stepper("chairs", range(max(plan.seats), len(SEATS) + 1), plan.chairs, self.changer("chairs"))
        return Column(
            aside("Names are optional. A seat with no name is called by its number.", BODY),
            Grid(3, map(self._seat, range(1, plan.chairs + 1))),
            Panel(Field("Chairs at the table", chairs, "Empty chairs are there for late arrivals.")),
            gap=16,
        )

    def _seat(self, seat: Seat) -> Button:
        name = self.plan.seats.get(seat)
        if name is None:
            return Button(f"Seat {seat}", partial(self._name, seat, ""), note="Empty: tap to fill", kind=Kind.QUIET)
        label, note = (name, f"Seat {seat}") if name else (f"Seat {seat}", "Tap to name")
        return Button(label, partial(self._ask, seat), note=note)

    def _ask(self, seat: Seat) -> None:
        seats = self.plan.seats
        vacate = partial(self._vacate, seat) if len(seats) > 2 else None
        self.ui.show(
            NameSheet(self.ui, seat, seats[seat], partial(self._name, seat), taken=set(seats.values()), vacate=vacate)
        )

    def _name(self, seat: Seat, name: str) -> None:
        self.adopt(self.plan.with_seats(self.plan.seats | {seat: name}))

    def _vacate(self, seat: Seat) -> None:
        self.adopt(self.plan.with_seats({other: name for other, name in self.plan.seats.items() if other != seat}))

    def _clear(self) -> None:
        self.change(seats=dict.fromkeys(self.plan.seats, ""))

    def _draw(self) -> None:
        seats = self.plan.seats
        if any(seats.values()):
            self.change(seats=draw_seats(list(seats.values()), seats))
            return
        # With no names to move, the draw is a list to read out as players come to the table.
        order = draw_seats(list(seats), range(len(seats))).values()
        self.ui.show(Sheet("Give out the seats in this order", Text(", ".join(map(str, order)), TITLE)))
