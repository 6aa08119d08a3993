"""Calling the clock (TDA 31). It runs beside the table, and any action ends it."""

import math
from time import monotonic

from kivy.clock import Clock
from kivy.input import MotionEvent

from dealerassist.announce import rulebook
from dealerassist.poker.moves import Action, Seat
from dealerassist.table import entries
from dealerassist.table.amendments import new_moves
from dealerassist.table.state import Table
from dealerassist.ui.context import Context
from dealerassist.ui.floor import trial
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Row, Spacer
from dealerassist.ui.kit.paint import Box, Painter
from dealerassist.ui.kit.text import Text
from dealerassist.ui.theme import DISPLAY, HEADING, TARGET, theme, u

SECONDS, COUNTED = 30, 5


def call_the_clock(ui: Context, seat: Seat) -> None:
    """In Standby there is no turn to enter, but the count is still worth having."""
    _stop_the_clock(ui)
    if trial.allows(ui, entries.CallClock(seat)):
        ui.enter(entries.CallClock(seat))
    else:
        ui.tell(ui.session.announce([rulebook.clock_called(ui.table, seat)]))
    ui.stage.add_widget(_Countdown(ui, seat))


def _stop_the_clock(ui: Context) -> None:
    for child in ui.stage.children[:]:
        if isinstance(child, _Countdown):
            child.stop()


class _Countdown(Row):
    """At zero it waits for a tap. The dealer enters an action after it is made, and a dead heat favours the player."""

    def __init__(self, ui: Context, seat: Seat) -> None:
        self._ui, self._seat, self._turn = ui, seat, _turn(ui.table)
        self._page = ui.page
        self._ends, self._left = monotonic() + SECONDS, SECONDS
        self._figure = Text(str(SECONDS), DISPLAY, align="center", lines=1, width=110)
        self._words = Text(f"The clock is on seat {seat}", HEADING, lines=2)
        stop = Button("Stop the clock", self.stop, icon=Icon.CLOSE, icon_only=True, kind=Kind.QUIET, width=TARGET)
        super().__init__(self._figure, self._words, stop, padding=6, width=620, height=TARGET + 12)
        self.pos_hint = {"right": 0.992, "top": 0.99} if theme.left_handed else {"x": 0.008, "top": 0.99}
        self.bind(pos=self._repaint, size=self._repaint)
        self._ticking = Clock.schedule_interval(self._tick, 0.1)

    def stop(self) -> None:
        self._ticking.cancel()
        if self.parent is not None:
            self.parent.remove_widget(self)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        return bool(self.collide_point(*touch.pos) and (super().on_touch_down(touch) or True))

    def _tick(self, _elapsed: float) -> None:
        left = max(0, math.ceil(self._ends - monotonic()))
        if _turn(self._ui.table) != self._turn or self._ui.page is not self._page:
            self.stop()
        elif left != self._left:
            self._left, self._figure.text = left, str(left)
            if left <= COUNTED:
                self._figure.colour = theme.colours.bad
                self._ui.voice.say([rulebook.count(left)])
            if not left:
                self._ask()

    def _ask(self) -> None:
        self._words.text = "Time"
        if line := trial.line_of(self._ui, entries.TimeUp(self._seat)):
            is_dead = new_moves(line)[0].action is Action.FOLD
            rule = Button("Hand is dead" if is_dead else "Hand is checked", self._rule, kind=Kind.DANGER, width=200)
            self.replace(Spacer(width=10), self._words, Button("Acted in time", self.stop, width=200), rule)

    def _rule(self) -> None:
        self.stop()
        self._ui.enter(entries.TimeUp(self._seat))

    def _repaint(self, *_: object) -> None:
        self.canvas.before.clear()
        paint, box = Painter(self.canvas.before), Box(*self.pos, *self.size)
        paint.shadow(box.inset(-u(4)), 18, 20)
        paint.fill(box, theme.colours.panel, 18)
        paint.outline(box, theme.colours.accent, 18, 2)


def _turn(table: Table) -> object:
    hand = table.hand
    return hand and (table.hand_number, hand.phase, hand.to_act, len(hand.moves), hand.board)
