"""Things to tap."""

from collections.abc import Callable
from typing import Any

from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized, text_width
from dealerassist.ui.theme import LABEL, SMALL, TARGET, WHITE, Colour, Style, Weight, faded, mixed, scaled, theme
from dealerassist.view.offers import Kind as Kind

Action = Callable[[], object]

_RESTING_SECONDS = 2
_UNDER_ICON, _WRAPPED_NOTE = Style(16, Weight.BOLD), Style(15)


def do_nothing(*_: object) -> None:
    pass


class Tappable(Drawn):
    """Acts when a finger lifts inside it. `label` is its name, whether or not it draws that."""

    label = StringProperty()
    enabled = BooleanProperty(True)
    pressed = BooleanProperty(False)

    def __init__(self, label: str, on_tap: Action, *watched: str, **kwargs: Any) -> None:
        super().__init__("label", "enabled", "pressed", *watched, **kwargs)
        # Its offer's, if it is drawn from a view. Either way it lasts while the label changes.
        self.label, self.id = label, label.lower().replace(" ", "-")
        self.action = on_tap

    def shaded(self, face: Colour) -> Colour:
        """The colour of its face, which changes under a finger."""
        return mixed(face, theme.colours.text, 0.15 * self.pressed)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        if self.enabled:
            touch.grab(self)
            self._finger = touch
            self.pressed, self._pressed_as = True, (self.id, self.label)
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        # A thumb that rests on a button neither keeps other fingers off it, nor presses it as it lifts.
        if touch is not self._finger:
            return True
        self.pressed = False
        if touch.time_end - touch.time_start > _RESTING_SECONDS:
            return True
        # A device may have changed what the button means while it was held.
        if self.enabled and self.collide_point(*touch.pos) and (self.id, self.label) == self._pressed_as:
            self.action()
        return True


def _colours(kind: Kind) -> tuple[Colour, Colour]:
    colours = theme.colours
    return {
        Kind.PLAIN: (colours.raised, colours.text),
        Kind.PRIMARY: (colours.gold, colours.on_gold),
        Kind.QUIET: (colours.panel, colours.text),
        Kind.DANGER: (colours.red, WHITE),
        Kind.GREEN: (colours.green, WHITE),
        Kind.BLUE: (colours.blue, WHITE),
        Kind.PURPLE: (colours.purple, WHITE),
    }[kind]


class Button(Tappable):
    """Set `label`, `note` (a second, smaller line), `icon`, `kind`, `selected` or `enabled` to change it."""

    note = StringProperty()
    icon = ObjectProperty(None, allownone=True)
    kind = ObjectProperty(Kind.PLAIN)
    selected = BooleanProperty(False)

    def __init__(
        self,
        label: str,
        on_tap: Action,
        *,
        kind: Kind = Kind.PLAIN,
        note: str = "",
        icon: Icon | None = None,
        icon_only: bool = False,
        selected: bool = False,
        enabled: bool = True,
        style: Style = LABEL,
        note_style: Style = SMALL,
        width: float | None = None,
        height: float | None = TARGET,
        id: str = "",
    ) -> None:
        watched = ("note", "icon", "kind", "selected")
        super().__init__(label, on_tap, *watched, pos_hint={"center_y": 0.5}, **sized(width, height))
        self.kind, self.note, self.icon, self.selected, self.enabled = kind, note, icon, selected, enabled
        self._icon_only, self._style, self._note_style, self.id = icon_only, style, note_style, id or self.id

    def draw(self, paint: Painter) -> None:
        ink = self.draw_face(paint)
        inside = self.box.inset(scaled(8), scaled(6))
        if self.icon and self._icon_only:
            paint.symbol(self.icon, inside.centre, 32, ink)
        elif self.icon and inside.width < text_width(self.label, self._style) + scaled(56):
            x, y = inside.centre
            paint.symbol(self.icon, (x, y + scaled(13)), 28, ink)
            paint.text(self.label, Box.around(x, y - scaled(20), inside.width, 0), _UNDER_ICON, ink)
        elif self.icon:
            words = max(text_width(self.label, self._style), text_width(self.note, self._note_style))
            both = Box.around(*inside.centre, min(inside.width, words + scaled(40)), inside.height)
            icon, rest = both.split_left(scaled(40))
            paint.symbol(self.icon, (icon.x + scaled(14), icon.centre[1]), 28, ink)
            self._draw_words(paint, rest, ink)
        else:
            self._draw_words(paint, inside, ink)

    def draw_face(self, paint: Painter, *, is_dim: bool = False) -> Colour:
        """Draw the blank button, and return the colour to letter it in."""
        colours = theme.colours
        face, ink = _colours(self.kind)
        if is_dim or not self.enabled:
            face, ink = mixed(colours.panel, colours.background, 0.3), faded(colours.muted, 0.7)
        elif self.selected:
            face, ink = colours.text, colours.background
        paint.fill(self.box, mixed(face, ink, 0.22) if self.pressed else face)
        paint.outline(self.box, faded(ink, 0.13))
        return ink

    def _draw_words(self, paint: Painter, box: Box, ink: Colour) -> None:
        if not self.note:
            two_lines = " " in self.label and box.height >= scaled(self._style.size * 2.6)
            paint.text(self.label, box, self._style, ink, lines=2 if two_lines else 1)
            return
        line = box.inset(0, box.height / 2)
        is_too_long = text_width(self.note, self._note_style) > 1.2 * box.width
        if is_too_long and " " in self.note and self._style.size > SMALL.size:
            # Two small lines are easier to read than one that has been shrunk to fit.
            paint.text(self.label, line.moved(0, scaled(20)), self._style, ink)
            paint.text(self.note, line.moved(0, -scaled(13)), _WRAPPED_NOTE, faded(ink, 0.82), lines=2)
            return
        paint.text(self.label, line.moved(0, scaled(self._note_style.size * 0.68)), self._style, ink)
        paint.text(self.note, line.moved(0, -scaled(self._style.size * 0.68)), self._note_style, faded(ink, 0.82))
