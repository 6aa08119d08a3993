"""From launch to the first hand. Start alone is enough: everything else has last time's value or a usual one."""

from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.club.plan import PRESETS, Plan
from dealerassist.club.structure import Structure
from dealerassist.health import Health
from dealerassist.poker.money import figures
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.storage.settings import SetUpDraft
from dealerassist.ui.club.chips_page import ChipsPage
from dealerassist.ui.club.display_page import DisplayPage
from dealerassist.ui.club.effort import effort_button
from dealerassist.ui.club.game_page import GamePage, game_title
from dealerassist.ui.club.names import NamesPage
from dealerassist.ui.club.parts import confirm
from dealerassist.ui.club.plan_page import PlanPage
from dealerassist.ui.club.prices_page import PricesPage
from dealerassist.ui.club.stakes_page import StakesPage
from dealerassist.ui.club.structure_page import StructurePage
from dealerassist.ui.context import Context
from dealerassist.ui.doctor.natural_voice import NaturalVoiceButton
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.controls import Stepper
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Column, Grid, Panel, Row, Spacer
from dealerassist.ui.kit.light import DeviceLight
from dealerassist.ui.kit.lists import Scroll
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY
from dealerassist.view.offers import Destination, Go

PROMISE = (
    "This tablet follows the cards and bets that the whole table can see. It never shows, says or stores a card "
    "that has not been turned face up, and it gives no advice."
)


class SetupPage(Page):
    title = "Set up the evening"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        settings = ui.settings.value
        # None is last time's.
        last: dict[str | None, Plan] = {None: settings.last_plan} if settings.last_plan else {}
        self._plans = last | {preset: settings.plan(preset) for preset in PRESETS}
        self._chosen = next(iter(self._plans))
        self._button: Seat | None = None
        if draft := settings.draft:
            self._chosen = None if draft.is_last else draft.plan.preset
            self._plans[self._chosen], self._button = draft.plan, draft.button
        self.has_back = bool(ui.table.seats)

    @property
    def plan(self) -> Plan:
        return self._plans[self._chosen]

    def actions(self) -> list[Widget]:
        return [
            Button("Practice hand", partial(self.ui.go, Go(Destination.PRACTICE)), icon=Icon.CARDS, width=240),
            Button("Menu", partial(self.ui.go, Go(Destination.MENU)), icon=Icon.MENU, width=150),
            Button("Start", self._ask_start, kind=Kind.PRIMARY, icon=Icon.PLAY, width=250),
        ]

    def build(self) -> Widget:
        plans = (
            Button(
                plan.title if preset else "Same as last time",
                partial(self._choose, preset),
                note=_gist(preset, plan),
                selected=preset == self._chosen,
            )
            for preset, plan in self._plans.items()
        )
        self._lights = {name: DeviceLight(name, health) for name, health in self._healths().items()}
        tools = Row(Button("Test the voice", self.ui.voice.sample), Button("What it knows", self._promise))
        self._offers = [NaturalVoiceButton(self.ui)] if self.ui.voice.offers_natural else []
        lights, room = Scroll(*self._lights.values(), gap=2), Button("Several tables", self._ask_part)
        readiness = Panel(lights, *self._offers, room, tools, padding=16, width=400, fill=True)
        choices = Column(self._seats(), Spacer(), self._details(), gap=0, fill=True)
        return Column(Row(*plans, self._reset_button()), Row(choices, readiness, gap=16, fill=True), gap=16, fill=True)

    def tick(self) -> None:
        for name, health in self._healths().items():
            self._lights[name].health = health
        for offer in self._offers:
            offer.tick()

    def press(self, key: str) -> bool:
        if key != "enter":
            return False
        self._ask_start()
        return True

    def _healths(self) -> dict[str, Health]:
        ui = self.ui
        return {
            "Speaker": ui.voice.health,
            "Shoe": ui.devices.shoe.health,
            "Camera": ui.devices.camera.health,
            "Battery": ui.organiser.battery.health,
        }

    def _reset_button(self) -> Button:
        consequence = "Its game, blinds, stack and prizes go back to how they came. The players stay."
        ask = partial(confirm, self.ui, f"Reset {self.plan.title}?", consequence, "Reset it", self._reset)
        is_changed = self._chosen is not None and self.plan != self.plan.as_supplied()
        return Button("Reset", ask, note="this preset", kind=Kind.QUIET, enabled=is_changed, width=130)

    def _reset(self) -> None:
        self._adopt(self.plan.as_supplied())
        self.ui.settings.forget_plan(self.plan.preset)
        self.rebuild()

    def _seats(self) -> Widget:
        plan = self.plan
        count = Stepper("players", SEATS[1:], len(plan.seats), self._set_players, show="{} players".format, width=350)
        names = Button("Names and seats", partial(self._edit, NamesPage))
        hint = "Tap the seat that has the button, or leave it to be drawn."
        return Panel(
            Row(count, names, Button("Draw button", self._draw, width=170)),
            Grid(5, map(self._seat, SEATS)),
            aside(f"The button is on seat {self._button}." if self._button else hint),
            padding=16,
        )

    def _seat(self, seat: Seat) -> Button:
        name, has_button = self.plan.seats.get(seat), seat == self._button
        note = "Empty" if name is None else short_name(name) or "Button" * has_button
        give = partial(self._give_button, seat)
        return Button(f"Seat {seat}", give, note=note, selected=has_button, enabled=name is not None)

    def _details(self) -> Widget:
        plan = self.plan
        level, chips = plan.structure.levels[0], self.ui.settings.value.chips(cash=plan.cash)
        blinds = partial(self._edit, StakesPage) if plan.cash else self._edit_blinds
        money = partial(self._edit, StakesPage if plan.cash else PricesPage)
        return Grid(
            3,
            (
                Button("Game", partial(self._edit, GamePage), note=game_title(plan.variant, plan.mix)),
                Button(
                    "Blinds",
                    blinds,
                    note=f"{level}" if plan.cash or level.ante else f"{level}, {level.minutes} min levels",
                ),
                Button("Buy-in" if plan.cash else "Stack and prizes", money, note=figures(plan.stack)),
                Button("Chips", lambda: self.ui.open(ChipsPage(self.ui)), note=" · ".join(map(figures, chips))),
                effort_button(self.ui, self._set_effort, standby=plan.standby, track_stacks=plan.track_stacks),
                Button("Dealer's chair", lambda: self.ui.open(DisplayPage(self.ui)), note=self._chair()),
            ),
        )

    def _chair(self) -> str:
        seat = self.ui.settings.value.dealer_chair
        return f"Seat {seat}" if seat else "Own chair"

    def _choose(self, preset: str | None) -> None:
        """The players are the same whatever they play."""
        seats, self._chosen = self.plan.seats, preset
        self._adopt(self.plan if preset is None else self.plan.with_seats(seats))
        self.rebuild()

    def _adopt(self, plan: Plan) -> None:
        self._plans[self._chosen] = plan
        if self._button not in plan.seats:
            self._button = None
        self.ui.settings.change(draft=SetUpDraft(plan, self._chosen is None, self._button))

    def _edit(self, page: type[PlanPage]) -> None:
        self.ui.open(page(self.ui, self.plan, self._adopt))

    def _edit_blinds(self) -> None:
        def adopt(structure: Structure) -> None:
            self._adopt(replace(self.plan, structure=structure))

        plan = self.plan
        self.ui.open(StructurePage(self.ui, plan.structure, adopt, stack=plan.stack, entries=len(plan.seats)))

    def _set_effort(self, *, standby: bool, track_stacks: bool) -> None:
        self._adopt(replace(self.plan, standby=standby, track_stacks=track_stacks))
        self.rebuild()

    def _set_players(self, count: int) -> None:
        self._adopt(self.plan.with_players(count))
        self.rebuild()

    def _give_button(self, seat: Seat) -> None:
        self._button = seat
        self._adopt(self.plan)
        self.rebuild()

    def _draw(self) -> None:
        self._give_button(draw_button(self.plan.seats))

    def _promise(self) -> None:
        sheet = Sheet("Read this to the table", Text(PROMISE), width=640)
        sheet.body.add(sheet.option("Say it aloud", partial(self.ui.voice.sample, PROMISE)))
        self.ui.show(sheet)

    def _ask_part(self) -> None:
        sheet = Sheet(
            "Several tables", aside("One machine is the desk. Each table's tablet joins it.", BODY), width=640
        )
        desk = "Sign players in, draw the seats and run the clock, with this set-up"
        sheet.body.add(
            sheet.option("This is the desk", self._host, note=desk),
            sheet.option("Join a room", partial(self.ui.go, Go(Destination.JOIN)), note="Deal at one of its tables"),
        )
        self.ui.show(sheet)

    def _host(self) -> None:
        with self.ui.refusals_shown():
            self.ui.evening.room.host()
            self.ui.organiser.plan_room(self.plan)
            self.ui.go(Go(Destination.HOME))

    def _ask_start(self) -> None:
        if self.ui.organiser.is_under_way and self.ui.table.hand_number:
            consequence = "The evening in progress ends, and stays in the history."
            confirm(self.ui, "Start a new evening?", consequence, "Start anew", self._start)
        else:
            self._start()

    def _start(self) -> None:
        with self.ui.refusals_shown():
            reply = self.ui.organiser.start(self.plan, self._button)
            if not reply.error:
                self.ui.home()
            self.ui.tell(reply)


def _gist(preset: str | None, plan: Plan) -> str:
    if preset is None:
        return f"{plan.title}, {len(plan.seats)} players"
    level = plan.structure.levels[0]
    return f"Blinds {level}" if plan.cash else f"{figures(plan.stack)} chips, {level.minutes} min levels"
