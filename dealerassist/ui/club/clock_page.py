"""The tournament clock, large enough for the room."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.club.clock import Clock, minutes_and_seconds
from dealerassist.club.plan import Plan, Timing
from dealerassist.club.structure import Structure
from dealerassist.ui.club.parts import SIDE, side, side_by_side
from dealerassist.ui.club.race_page import RacePage
from dealerassist.ui.club.structure_page import StructurePage
from dealerassist.ui.club.switch import cash_button
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.controls import Choice
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Column, Panel, Row, Spacer
from dealerassist.ui.kit.page import Page
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import BODY, DISPLAY, HEADING, TITLE, Style, Weight, theme

_TIME = Style(190, Weight.HEAVY)
_TIMINGS: dict[Timing, str] = {"spoken": "Spoken", "silent": "Silent", "room": "Room's clock"}
_TIMING_NOTES = {
    "spoken": "It warns a minute before each change.",
    "silent": "It keeps time, and gives no warnings.",
    "room": "Levels change only when you tap Next level.",
}


class ClockPage(Page):
    title = "Clock"

    def actions(self) -> list[Widget]:
        return [cash_button(self.ui)]

    def build(self) -> Widget:
        keeper, plan = self.ui.organiser.keeper, self.ui.organiser.night.tournament
        if plan is None:
            return Column(Text("There is no tournament tonight."))
        self._name = Text("", TITLE, colour=theme.colours.accent, align="center", lines=1)
        self._time = Text("", _TIME, align="center", lines=1)
        self._blinds = Text("", DISPLAY, align="center", lines=1)
        self._next = Text("", HEADING, colour=theme.colours.muted, align="center", lines=1)
        face = Panel(Spacer(), self._name, self._time, self._blinds, self._next, Spacer(), fill=True)

        timed = not keeper.follows_room
        self._run = Button("Start", self._start_or_pause, kind=Kind.PRIMARY, enabled=timed)
        self._back = Button("Level back", partial(keeper.adjust, _level_before), icon=Icon.BACK)
        self._on = Button("Next level", keeper.next_level, icon=Icon.NEXT)

        def nudge(label: str, seconds: int) -> Button:
            return Button(label, partial(keeper.adjust, lambda clock: clock.moved(seconds)), enabled=timed)

        controls = side(
            self._run,
            Row(self._back, self._on),
            Row(nudge("A minute more", -60), nudge("A minute less", 60)),
            Row(Button("Edit blinds", partial(self._edit, plan)), Button("Chip race", self._opener(RacePage))),
            aside("Warnings"),
            Choice(_TIMINGS, plan.timing, partial(self._set_timing, plan)),
            aside(_TIMING_NOTES[plan.timing], BODY),
            width=SIDE,
        )
        return side_by_side(face, controls)

    def refresh(self) -> None:
        self.tick()

    def tick(self) -> None:
        keeper = self.ui.organiser.keeper
        if (clock := keeper.clock) is None or keeper.night.tournament is None:
            return
        waiting = "starts at the next deal" if keeper.night.starts_at_deal else "paused"
        name = clock.structure.name(clock.index)
        self._name.text = name if clock.running or keeper.follows_room else f"{name}, {waiting}"
        self._time.text = "–" if keeper.follows_room or clock.is_last else minutes_and_seconds(clock.seconds_left)
        self._blinds.text = f"Then {clock.level}" if clock.on_break else str(clock.level)
        following = clock.from_start_of(clock.index + 1).period
        self._next.text = (
            "The last level runs to the end" if clock.is_last else "" if clock.on_break else f"Next: {following}"
        )
        self._run.label, self._run.icon = ("Pause", Icon.PAUSE) if clock.running else ("Start the clock", Icon.PLAY)
        self._back.enabled, self._on.enabled = clock.number > 1 or clock.on_break, not clock.is_last

    def _opener(self, page: type[Page]) -> Callable[[], None]:
        return lambda: self.ui.open(page(self.ui))

    def _start_or_pause(self) -> None:
        keeper = self.ui.organiser.keeper
        (keeper.pause if keeper.clock and keeper.clock.running else keeper.start)()

    def _set_timing(self, plan: Plan, timing: Timing) -> None:
        self.ui.organiser.revise(replace(plan, timing=timing))
        self.rebuild()

    def _edit(self, plan: Plan) -> None:
        def adopt(structure: Structure) -> None:
            self.ui.organiser.revise(replace(plan, structure=structure))

        books = self.ui.organiser.results()
        self.ui.open(
            StructurePage(self.ui, plan.structure, adopt, stack=plan.stack, entries=books.entries + books.rebuys)
        )


def _level_before(clock: Clock) -> Clock:
    return clock.from_level(clock.number - (not clock.on_break))
