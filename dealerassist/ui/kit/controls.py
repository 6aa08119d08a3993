"""Controls that show a value and report each change to it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from kivy.properties import BooleanProperty

from dealerassist.ui.kit.button import Button, Tappable
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Grid, Row
from dealerassist.ui.kit.paint import Box, Painter, sized, text_width
from dealerassist.ui.kit.text import Text
from dealerassist.ui.theme import HEADING, LABEL, SMALL, TARGET, WHITE, scaled, theme

Value = TypeVar("Value")


class Toggle(Tappable):
    """A named switch. The whole row is the target."""

    value = BooleanProperty(False)

    def __init__(
        self, label: str, value: bool, on_change: Callable[[bool], object], note: str = "", width: float | None = None
    ) -> None:
        super().__init__(label, self._flip, "value", **sized(width, TARGET))
        self.value, self._on_change, self._note = value, on_change, note

    def draw(self, paint: Painter) -> None:
        colours = theme.colours
        words, switch = self.box.split_left(self.width - scaled(150))
        if self._note:
            lines = 1 + (text_width(self._note, SMALL) > words.width)
            name, note = words.inset(0, (words.height - scaled(31 + 22 * lines)) / 2).split_top(scaled(31))
            paint.text(self.label, name, LABEL, colours.text, "left")
            paint.text(self._note, note, SMALL, colours.muted, "left", lines=lines)
        else:
            paint.text(self.label, words, LABEL, colours.text, "left", lines=2)
        state, track = switch.inset(0, (switch.height - scaled(48)) / 2).split_left(scaled(64))
        paint.text("On" if self.value else "Off", state, SMALL, colours.muted)
        paint.fill(track, colours.green if self.value else colours.line, 24)
        knob = track.right - scaled(24) if self.value else track.x + scaled(24)
        paint.fill(Box.around(knob, track.centre[1], scaled(38), scaled(38)), WHITE, 19)

    def _flip(self) -> None:
        self.value = not self.value
        self._on_change(self.value)


class Choice(Grid):
    """One of a few, each a button. `options` maps each value to its label. Build it again to show a change."""

    def __init__(self, options: Mapping[Value, str], value: Value, on_change: Callable[[Value], object]) -> None:
        buttons = (Button(label, partial(on_change, each), selected=each == value) for each, label in options.items())
        super().__init__(len(options), buttons, gap=6)


class Stepper(Row):
    """Less and More, through a rising run of numbers. `name` tells its buttons from those of other steppers."""

    def __init__(
        self,
        name: str,
        steps: Sequence[int],
        value: int,
        on_change: Callable[[int], object],
        *,
        show: Callable[[int], str] = str,
        width: float | None = 340,
    ) -> None:
        self._steps, self._on_change, self._show = steps, on_change, show
        key = partial(Button, icon_only=True, width=TARGET)
        self._less = key(f"Less {name}", self._down, icon=Icon.MINUS, id=f"{name}-less")
        self._more = key(f"More {name}", self._up, icon=Icon.PLUS, id=f"{name}-more")
        self._reading = Text("", HEADING, align="center", lines=1)
        super().__init__(self._less, self._reading, self._more, width=width)
        self._select(value)

    def _select(self, value: int) -> None:
        self.value, self._reading.text = value, self._show(value)
        self._less.enabled, self._more.enabled = value > self._steps[0], value < self._steps[-1]

    def _down(self) -> None:
        self._select(max(step for step in self._steps if step < self.value))
        self._on_change(self.value)

    def _up(self) -> None:
        self._select(min(step for step in self._steps if step > self.value))
        self._on_change(self.value)
