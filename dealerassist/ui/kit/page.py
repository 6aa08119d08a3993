"""A page fills the screen. A sheet covers part of one, and leaves the rest live."""

from collections.abc import Sequence

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from dealerassist.ui.kit.button import Action, Button, Kind
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Floating, Row
from dealerassist.ui.kit.lists import Scroll
from dealerassist.ui.kit.paint import Box, Unstyled
from dealerassist.ui.kit.text import Text
from dealerassist.ui.lettering import line_height, set_text
from dealerassist.ui.theme import GAP, HEADING, LABEL, TARGET, scaled, theme

_LETTERS_A_SECOND = 12
_NOTICE, _AROUND_WORDS = LABEL._replace(size=19), 6
# An upright sheet leaves this much of the screen, for a notice.
_HEADROOM = 150


class Layer:
    """What the context tells a page or a sheet while it is in view."""

    def refresh(self) -> None:
        """Called whenever the table changes, and after a page is built."""

    def tick(self) -> None:
        """Called a few times a second, for clocks and devices."""

    def press(self, key: str) -> bool:
        """Take a key: a character, or a name such as `enter`, `backspace` or `escape`. Say whether it was used."""
        return False


class BarePage(Layer, Unstyled, FloatLayout):
    """All that the stage and the context know of a page."""

    title = ""
    has_back = True
    # The table shows refusals itself.
    is_table = False

    def rebuild(self) -> None:
        """Make its widgets afresh. Called each time the page comes into view."""
        raise NotImplementedError

    def notice_place(self, *, needs_room: bool) -> Widget | None:
        """What a notice may lie over, with no control on it. With None, the page shrinks to leave it a line."""
        return None

    def list_moves(self, lines: Sequence[str]) -> bool:
        """Say whether the page has a place of its own for a list of who goes where."""
        return False

    def update_frame(self) -> None:
        """Called along with `refresh`, for what lies around the page."""

    def closed(self) -> None:
        """Called once, when the page is left for good."""


class Sheet(Layer, Floating):
    """A titled panel in the corner under the dealer's hand. It scrolls if it must. `ui.show` replaces the last one."""

    def __init__(self, title: str, *children: Widget, width: float = 520, beside: Sequence[Widget] = ()) -> None:
        self.heading = Text(title, HEADING, lines=2)
        close = Button("Close", self.close, icon=Icon.CLOSE, icon_only=True, kind=Kind.QUIET, width=TARGET)
        self._top = Row(self.heading, *beside, close, height=TARGET)
        self._scroll = Scroll(*children)
        super().__init__(self._top, self._scroll, padding=16, width=width, height=TARGET)
        self.pos_hint = {}
        self.body = self._scroll.column
        self.body.bind(height=self.place)

    def turned(self) -> "Sheet | None":
        """The same question, with what has been tapped so far, made afresh for a screen that has been turned."""
        return None

    def option(self, label: str, action: Action) -> Button:
        """A button that closes the sheet, and then acts."""

        def take() -> None:
            self.close()
            action()

        return Button(label, take)

    def place(self, *_: object) -> None:
        if self.parent is not None:
            edge = scaled(GAP)
            wanted = self._top.height + self.spacing + self.body.height + 2 * self.padding[1]
            room = self.parent.width - 2 * edge
            # A sliver of the page beside it would only invite stray taps.
            if self.size[0] > room - scaled(2 * TARGET):
                self.width = room
            self.height = min(wanted, self.parent.height - 2 * edge - scaled(_HEADROOM * theme.upright))
            self.pos = edge if theme.left_handed else self.parent.width - self.width - edge, edge


class Notice(Floating):
    """The stage finds it a place where it covers no control. A tap anywhere on it puts it away."""

    def __init__(self, text: str, *answers: Widget, problem: bool = False) -> None:
        self.text, self.is_problem, self.has_answers = text, problem, bool(answers)
        self._answers = [Row(*answers, gap=8)] if answers else []
        super().__init__(gap=0, width=1, height=1)
        self.pos_hint, self._lines, self.padding = {}, 0, (scaled(2 * _AROUND_WORDS), scaled(_AROUND_WORDS))
        self.edge = theme.colours.bad if problem else theme.colours.good
        Clock.schedule_once(self.close, (15 if answers else 3) + len(text) / _LETTERS_A_SECOND)

    def height_at(self, width: float) -> int:
        words = set_text(self.text, scaled(_NOTICE.size), _NOTICE.weight, round(width) - 2 * self.padding[0], None)
        return words.height + scaled(2 * _AROUND_WORDS + 12 + TARGET * self.has_answers)

    def lie_in(self, box: Box) -> None:
        self.x, self.y, self.width, self.height = map(round, box)
        room = self.height - scaled(2 * _AROUND_WORDS + TARGET * self.has_answers)
        if self._lines != (lines := max(1, round(room / line_height(scaled(_NOTICE.size))))):
            self._lines, words = lines, Text(self.text, _NOTICE, align="center", lines=lines)
            words.size_hint_y = 1
            self.replace(words, *self._answers)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        is_inside = super().on_touch_down(touch)
        if is_inside and not touch.grab_list:
            self.close()
        return is_inside
