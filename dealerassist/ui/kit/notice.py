"""A short message that floats over the top of any page, and goes by itself."""

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from dealerassist.ui.kit.layout import Panel, Row
from dealerassist.ui.kit.paint import Box, Painter
from dealerassist.ui.kit.text import Text
from dealerassist.ui.theme import LABEL, theme, u

_LETTERS_A_SECOND = 12


class Notice(Panel):
    """A tap anywhere on it, including on one of its `answers`, puts it away."""

    def __init__(self, text: str, *answers: Widget, problem: bool = False) -> None:
        self._edge = theme.colours.bad if problem else theme.colours.good
        super().__init__(Text(text, LABEL, align="center"), *([Row(*answers)] if answers else []), width=760)
        self.has_answers = bool(answers)
        self.pos_hint = {"center_x": 0.5, "top": 0.985}
        Clock.schedule_once(self.close, (15 if answers else 3) + len(text) / _LETTERS_A_SECOND)

    def close(self, *_: object) -> None:
        if self.parent is not None:
            self.parent.remove_widget(self)

    def draw(self, paint: Painter, box: Box) -> None:
        paint.shadow(box.inset(-u(4)), 18, 20)
        paint.fill(box, theme.colours.panel, 18)
        paint.outline(box, self._edge, 18, 2)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if not super().on_touch_down(touch):
            self.close()
        return True
