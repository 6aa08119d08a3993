"""A device's light. Each state has its own mark, so that nothing rests on colour."""

from kivy.properties import ObjectProperty

from dealerassist.health import Health, Light
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized
from dealerassist.ui.theme import LABEL, SMALL, TARGET, theme, u


def draw_light(paint: Painter, light: Light, centre: tuple[float, float], size: float = 28) -> None:
    colours = theme.colours
    colour, mark = {
        Light.OFF: (colours.line, Icon.MINUS),
        Light.WAITING: (colours.accent, Icon.REPEAT),
        Light.READY: (colours.good, Icon.TICK),
        Light.FAULT: (colours.bad, Icon.CLOSE),
    }[light]
    paint.fill(Box.around(*centre, u(size), u(size)), colour, size / 2)
    paint.symbol(mark, centre, size * 0.68, colours.muted if light is Light.OFF else colours.background)


class DeviceLight(Drawn):
    """A light, a name and how it is doing. Set `health` to change it."""

    health = ObjectProperty()

    def __init__(self, name: str, health: Health, *, width: float | None = None) -> None:
        super().__init__("health", pos_hint={"center_y": 0.5}, **sized(width, TARGET))
        self._name, self.health = name, health

    def draw(self, paint: Painter) -> None:
        light, words = self.box.split_left(u(50))
        draw_light(paint, self.health.light, (light.x + u(17), light.centre[1]), 34)
        name, summary = words.inset(0, u(4)).split_top(u(34))
        paint.text(self._name, name, LABEL, theme.colours.text, "left")
        paint.text(
            f"{self.health.summary} {self.health.remedy}".strip(), summary, SMALL, theme.colours.muted, "left", 2
        )
