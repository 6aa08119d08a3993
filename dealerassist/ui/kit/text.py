"""A piece of text."""

from kivy.properties import ObjectProperty, StringProperty

from dealerassist.ui.kit.paint import Drawn, Painter, sized
from dealerassist.ui.lettering import Align, line_height, set_text
from dealerassist.ui.theme import BODY, HEADING, SMALL, TAG, Colour, Style, scaled, theme


class Text(Drawn):
    """Plain text, never markup. Set `text` or `colour` to change it.

    It wraps and grows as tall as it needs. Given `lines`, it keeps that height, and shrinks and then cuts the text.
    """

    text = StringProperty()
    colour = ObjectProperty()

    def __init__(
        self,
        text: str = "",
        style: Style = BODY,
        *,
        colour: Colour | None = None,
        align: Align = "left",
        lines: int | None = None,
        width: float | None = None,
    ) -> None:
        super().__init__("text", "colour", pos_hint={"center_y": 0.5}, **sized(width, 1))
        self.text, self.colour = text, colour or theme.colours.text
        self._style, self._align, self._lines = style, align, lines
        self.height = (lines or 1) * line_height(scaled(style.size))
        if lines is None:
            self.bind(width=self._grow, text=self._grow)
            if width is not None:
                self._grow()

    def draw(self, paint: Painter) -> None:
        paint.text(self.text, self.box, self._style, self.colour, self._align, self._lines)

    def _grow(self, *_: object) -> None:
        width = max(round(self.width), scaled(40))
        self.height = set_text(self.text, scaled(self._style.size), self._style.weight, width, None).height


def aside(text: str, style: Style = SMALL) -> Text:
    return Text(text, style, colour=theme.colours.muted)


def heading(text: str) -> Text:
    return Text(text, HEADING, colour=theme.colours.accent)


def small_heading(name: str) -> Text:
    return Text(name.upper(), TAG, colour=theme.colours.accent, lines=1)
