"""A device's light. Each state has its own mark, so that nothing rests on colour."""

from kivy.properties import ObjectProperty

from dealerassist.health import Health, Light
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized
from dealerassist.ui.lettering import set_text
from dealerassist.ui.theme import LABEL, SMALL, TARGET, scaled, theme

_LAMP, _NAME = 50, 30


def draw_light(paint: Painter, light: Light, centre: tuple[float, float], size: float = 28) -> None:
    colours = theme.colours
    colour, mark = {
        Light.OFF: (colours.line, Icon.MINUS),
        Light.WAITING: (colours.accent, Icon.REPEAT),
        Light.READY: (colours.good, Icon.TICK),
        Light.FAULT: (colours.bad, Icon.CLOSE),
    }[light]
    paint.fill(Box.around(*centre, scaled(size), scaled(size)), colour, size / 2)
    paint.symbol(mark, centre, size * 0.68, colours.muted if light is Light.OFF else colours.background)


class DeviceLight(Drawn):
    """A light, a name and how it is doing. Set `health` to change it."""

    health = ObjectProperty()

    def __init__(self, name: str, health: Health) -> None:
        super().__init__("health", pos_hint={"center_y": 0.5}, **sized(None, TARGET))
        self._name, self.health = name, health
        self.bind(width=self._grow, health=self._grow)

    def draw(self, paint: Painter) -> None:
        height = self._words_height()
        light, words = self.box.inset(0, (self.height - height) / 2).split_left(scaled(_LAMP))
        draw_light(paint, self.health.light, (light.x + scaled(17), light.centre[1]), 34)
        name, summary = words.split_top(scaled(_NAME))
        paint.text(self._name, name, LABEL, theme.colours.text, "left")
        paint.text(str(self.health), summary, SMALL, theme.colours.muted, "left", lines=None)

    def _words_height(self) -> int:
        width = max(round(self.width - scaled(_LAMP)), scaled(200))
        return scaled(_NAME) + set_text(str(self.health), scaled(SMALL.size), SMALL.weight, width, None).height

    def _grow(self, *_: object) -> None:
        self.height = self._words_height() + scaled(16)
