"""The words that the whole table reads: who is on action, for how much, and what was just said."""

from kivy.properties import ObjectProperty, StringProperty

from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized, text_width
from dealerassist.ui.theme import DISPLAY, TITLE, Style, Weight, faded, scaled, theme

HEIGHT = 146

_HEADING = Style(15, Weight.BOLD)
_CAPTION = Style(24, Weight.BOLD)
_LONG_CAPTION = Style(18, Weight.BOLD)


class Banner(Drawn):
    figures = ObjectProperty(())
    caption = StringProperty()

    def __init__(self) -> None:
        super().__init__("figures", "caption", **sized(None, HEIGHT))

    def draw(self, paint: Painter) -> None:
        colours = theme.colours
        paint.fill(self.box, colours.panel, 16)
        paint.outline(self.box, faded(colours.line, 0.6), 16)
        inside = self.box.inset(scaled(20), 0)
        # Side pots take many words. With no prices to show, the headline makes room for them.
        is_long = len(self.figures) == 1 and text_width(self.caption, _LONG_CAPTION) > 1.9 * inside.width
        top, caption = inside.split_top(scaled(44 if is_long else 92))
        paint.picture(None, top._replace(height=max(1, scaled(1))), faded(colours.line, 0.7))
        if is_long:
            paint.text(self.figures[0].value, top, TITLE._replace(size=28), colours.accent, "left")
        else:
            self._draw_figures(paint, top.inset(-scaled(14), 0))
        if text_width(self.caption, _CAPTION) <= caption.width:
            paint.text(self.caption, caption, _CAPTION, colours.text, "left")
        else:
            paint.text(self.caption, caption, _LONG_CAPTION, colours.text, "left", lines=4 if is_long else 2)

    def _draw_figures(self, paint: Painter, box: Box) -> None:
        """Each figure keeps the same share of the row from one action to the next, unless it needs more."""
        colours = theme.colours
        share = box.width / max(1, len(self.figures))
        wanted = [
            min(box.width * 0.6, max(share * 0.8, text_width(figure.value, DISPLAY) + scaled(32)))
            for figure in self.figures
        ]
        if all(width <= share for width in wanted):
            wanted = [share] * len(wanted)
        for place, (figure, width) in enumerate(zip(self.figures, wanted, strict=True)):
            cell, box = box.split_left(box.width * width / sum(wanted[place:]))
            if place:
                paint.picture(
                    None, Box(cell.x, cell.y + scaled(14), max(1, scaled(1)), cell.height - scaled(28)), colours.line
                )
            heading, value = cell.inset(scaled(14), scaled(8)).split_top(scaled(20))
            paint.text(figure.heading.upper(), heading, _HEADING, colours.muted, "left")
            paint.text(figure.value, value, DISPLAY, colours.text if place else colours.accent, "left")
