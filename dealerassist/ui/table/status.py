"""The game being played, a light for each device, and the button for listening."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kivy.input import MotionEvent
from kivy.properties import ObjectProperty

from dealerassist.commands.controls import Repeat
from dealerassist.health import Health, Light, Part
from dealerassist.listen.microphone import Microphone
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Field, Icon, Row, Sheet, Stepper
from dealerassist.ui.kit.button import Button, Kind, do_nothing
from dealerassist.ui.kit.light import DeviceLight, draw_light
from dealerassist.ui.kit.paint import Drawn, Painter, sized, text_width
from dealerassist.ui.kit.text import small_heading
from dealerassist.ui.theme import SMALL, Colour, Style, Weight, scaled, theme
from dealerassist.view.offers import Destination, Go

_GAME, _LIGHT = Style(20, Weight.BOLD), Style(14, Weight.BOLD)
_BETWEEN = 14
_OPTIONAL = {
    Part.MIC: ("Listening", "Say the action", Destination.LISTENING),
    Part.CAMERA: ("Camera", "Reads the board", Destination.CAMERA),
    Part.SHOE: ("Shoe", "Reads tagged cards", Destination.SHOE),
}


class StatusLights(Drawn):
    """Lines of words, over a light for each device in use. It is only read."""

    lines = ObjectProperty(())
    lights = ObjectProperty(())

    def __init__(self, ui: Context, height: float | None = None) -> None:
        super().__init__("lines", "lights", **sized(None, height))
        self._ui = ui

    def show(self, healths: Mapping[Any, Health], *lines: tuple[str, Colour]) -> None:
        shoe = "Blind shoe" if self._ui.devices.shoe.blind else "Sealed shoe"
        names: dict[str, str] = {Part.SHOE: shoe, Part.SAVING: "Not saved"}
        self.lines = lines
        self.lights = tuple((names.get(name, name), health.light) for name, health in in_use(healths).items())

    def draw(self, paint: Painter) -> None:
        room, rows = self.box.inset(scaled(12), 0), [list[tuple[str, Light]]()]
        for name, light in self.lights:
            if sum(_width(each) for each, _ in rows[-1]) + _width(name) > room.width + scaled(_BETWEEN):
                rows.append([])
            rows[-1].append((name, light))
        count = len(self.lines) + len(rows)
        height = min(scaled(28), room.height / count)
        room = room.inset(0, (room.height - count * height) / 2)
        for place, (text, colour) in enumerate(self.lines):
            line, room = room.split_top(height)
            paint.text(text, line, SMALL if place else _GAME, colour, "left")
        for row in rows:
            line, room = room.split_top(height)
            for name, light in row:
                cell, line = line.split_left(_width(name))
                draw_light(paint, light, (cell.x + scaled(9), cell.centre[1]), 18)
                paint.text(name, cell.split_left(scaled(23))[1], _LIGHT, theme.colours.muted, "left")
                paint.words.append(light.name.lower())


def _width(name: str) -> int:
    return text_width(name, _LIGHT) + scaled(23 + _BETWEEN)


def in_use(healths: Mapping[str, Health]) -> dict[str, Health]:
    return {name: health for name, health in healths.items() if health.light is not Light.OFF}


def with_battery(ui: Context) -> dict[str, Health]:
    return {str(part): health for part, health in ui.evening.healths().items()} | {"Battery": ui.evening.battery.health}


class DevicesSheet(Sheet):
    """How each device in use is doing, and the one place where the others are offered."""

    def __init__(self, ui: Context) -> None:
        self._ui = ui
        self._lights = {name: DeviceLight(name, health) for name, health in in_use(with_battery(ui)).items()}
        tenths = round(ui.voice.volume * 10)
        volume = Stepper("volume", range(1, 11), tenths, partial(_set_volume, ui), show=lambda step: f"{step * 10}%")
        pages = [
            Button(label, partial(ui.go, Go(page)), note="In use" if part in self._lights else does)
            for part, (label, does, page) in _OPTIONAL.items()
        ]
        # The practice hand's devices are make-believe.
        adding = [small_heading("Add or set up a device"), Row(*pages, gap=8)] if ui.data else []
        super().__init__("Volume and devices", Field("Volume", volume), *self._lights.values(), *adding, width=660)

    def tick(self) -> None:
        now = with_battery(self._ui)
        for name, light in self._lights.items():
            light.health = now.get(name, Health(Light.READY, "Working again."))


def _set_volume(ui: Context, tenths: int) -> None:
    ui.voice.volume = tenths / 10
    ui.do(Repeat())


class TalkButton(Button):
    """Held down to talk. In open listening, a tap pauses and resumes instead."""

    def __init__(self, microphone: Microphone, width: float | None = 150) -> None:
        super().__init__("", do_nothing, icon=Icon.MICROPHONE, width=width)
        self._microphone = microphone
        self.tick()

    @property
    def follows_finger(self) -> bool:
        return self._microphone.needs_holding

    def tick(self) -> None:
        microphone = self._microphone
        if microphone.needs_holding:
            self.label, self.kind, self.action = "Hold to talk", Kind.BLUE, do_nothing
            self.selected = microphone.is_held
        else:
            self.label, self.kind, self.action = "Paused" if microphone.paused else "Listening", Kind.QUIET, self._flip
            self.selected = microphone.paused

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if is_taken := super().on_touch_down(touch):
            # Kivy's grab is a weak reference, and a button that a new page replaces must still feel the finger lift.
            touch.ud["talk"] = self
            self._microphone.hold(down=True)
            self.tick()
        return is_taken

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if is_taken := super().on_touch_up(touch):
            self._microphone.hold(down=self.pressed)
            self.tick()
        return is_taken

    def _flip(self) -> None:
        self._microphone.paused = not self._microphone.paused
