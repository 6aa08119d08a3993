"""The game being played, a light for each device, and the button for listening."""

import math
from functools import partial

from kivy.input import MotionEvent
from kivy.properties import ObjectProperty

from dealerassist.commands.controls import Repeat
from dealerassist.health import Health, Light, Part
from dealerassist.listen.microphone import Microphone
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Field, Icon, Sheet, Stepper
from dealerassist.ui.kit.button import Button, Kind, Tappable, do_nothing
from dealerassist.ui.kit.light import DeviceLight, draw_light
from dealerassist.ui.kit.paint import Box, Painter, sized, text_width
from dealerassist.ui.theme import SMALL, Style, Weight, faded, scaled, theme
from dealerassist.view.table.screen import TableView

_LIGHT = Style(14, Weight.BOLD)


class Status(Tappable):
    lines = ObjectProperty(("", ""))
    lights = ObjectProperty(())

    def __init__(self, ui: Context) -> None:
        super().__init__("Devices", lambda: ui.show(DevicesSheet(ui)), "lines", "lights", **sized(None, None))
        self._ui = ui

    def show(self, view: TableView, healths: dict[Part, Health]) -> None:
        ui, self.lines = self._ui, (view.game, view.stakes)
        lights = {name: health.light for name, health in healths.items()}
        mode = "Shoe" if lights[Part.SHOE] is Light.OFF else "Blind shoe" if ui.devices.shoe.blind else "Sealed shoe"
        names = {Part.SHOE: mode, Part.VOICE: "Muted" if ui.voice.muted else "Voice", Part.SAVING: "Not saved"}
        self.lights = tuple((names.get(name, name), light) for name, light in lights.items())

    def draw(self, paint: Painter) -> None:
        colours = theme.colours
        paint.fill(self.box, self.shaded(colours.panel))
        paint.outline(self.box, faded(colours.line, 0.6))
        inside = self.box.inset(scaled(14), 0)
        inside = inside.inset(0, max(scaled(4), (inside.height - scaled(104)) / 2))
        game, lights = inside.split_top(scaled(30 if theme.upright else 52))
        game, stakes = game.split_left(game.width * 0.62) if theme.upright else game.split_top(scaled(28))
        paint.text(self.lines[0], game, Style(20, Weight.BOLD), colours.text, "left")
        paint.text(self.lines[1], stakes, SMALL, colours.muted, "right" if theme.upright else "left")
        rows = 1 + (sum(_width(name) for name, _ in self.lights) > lights.width)
        across = math.ceil(len(self.lights) / rows)
        columns = [max(_width(name) for name, _ in self.lights[first::across]) for first in range(across)]
        for place, (name, light) in enumerate(self.lights):
            row, column = divmod(place, across)
            x = lights.x + lights.width * sum(columns[:column]) / sum(columns)
            y = lights.top - (row + 0.5) * lights.height / rows
            draw_light(paint, light, (x + scaled(10), y), 20)
            words = Box(x + scaled(24), y, lights.width * columns[column] / sum(columns) - scaled(26), 0)
            paint.text(name, words, _LIGHT, colours.muted if light is Light.OFF else colours.text, "left")
            paint.words.append(light.name.lower())


def _width(name: str) -> int:
    return text_width(name, _LIGHT) + scaled(30)


class DevicesSheet(Sheet):
    def __init__(self, ui: Context) -> None:
        self._ui = ui
        self._lights = {name: DeviceLight(name, health) for name, health in ui.healths().items()}
        tenths = round(ui.voice.volume * 10)
        volume = Stepper("volume", range(1, 11), tenths, partial(_set_volume, ui), show=lambda step: f"{step * 10}%")
        super().__init__("Volume and devices", Field("Volume", volume), *self._lights.values(), width=600)

    def tick(self) -> None:
        now = self._ui.healths()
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
        self.look()

    @property
    def follows_finger(self) -> bool:
        return self._microphone.needs_holding

    def look(self) -> None:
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
            self.look()
        return is_taken

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if is_taken := super().on_touch_up(touch):
            self._microphone.hold(down=self.pressed)
            self.look()
        return is_taken

    def _flip(self) -> None:
        self._microphone.paused = not self._microphone.paused
