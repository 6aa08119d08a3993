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
from dealerassist.ui.kit.paint import Unstyled
from dealerassist.ui.kit.text import Text
from dealerassist.ui.theme import GAP, HEADING, LABEL, SIDE_WIDTH, TARGET, scaled, theme

_LETTERS_A_SECOND = 12
_ASIDE_DEPTH, _UPRIGHT_DEPTH = 214, 98


class BarePage(Unstyled, FloatLayout):
    """All that the stage and the context know of a page."""

    title = ""
    has_back = True
    # The table shows refusals itself, and keeps notices clear of its figures.
    is_table = False

    def build(self) -> Widget:
        """Everything below the title. Called each time the page comes into view, and by `rebuild`."""
        raise NotImplementedError

    def actions(self) -> list[Widget]:
        """Buttons for the right of the title, each with a width. Upright, they may go along the bottom instead."""
        return []

    def refresh(self) -> None:
        """Called after building, and whenever the table changes while the page is in view."""

    def update_frame(self) -> None:
        """Called along with `refresh`, for what lies around the page."""

    def tick(self) -> None:
        """Called a few times a second while the page is in view, for clocks and devices."""

    def closed(self) -> None:
        """Called once, when the page is left for good."""

    def press(self, key: str) -> bool:
        """Take a key: a character, or a name such as `enter`, `backspace` or `escape`. Say whether it was used."""
        return False

    def rebuild(self) -> None:
        self.clear_widgets()
        self.add_widget(self.frame(self.build()))
        self.refresh()
        self.update_frame()

    def frame(self, body: Widget) -> Widget:
        return body


class Sheet(Floating):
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

    def refresh(self) -> None:
        """Called whenever the table changes while the sheet is in view."""

    def tick(self) -> None:
        """Called a few times a second while the sheet is in view."""

    def press(self, key: str) -> bool:
        """As for a page."""
        return False

    def option(self, label: str, action: Action, *, note: str = "", kind: Kind = Kind.PLAIN) -> Button:
        """A button that closes the sheet, and then acts."""

        def take() -> None:
            self.close()
            action()

        return Button(label, take, note=note, kind=kind)

    def place(self, *_: object) -> None:
        if self.parent is not None:
            edge = scaled(GAP)
            wanted = self._top.height + self.spacing + self.body.height + 2 * self.padding[1]
            room = self.parent.width - 2 * edge
            # A sliver of the page beside it would only invite stray taps.
            if self.size[0] > room - scaled(2 * TARGET):
                self.width = room
            self.height = min(wanted, self.parent.height - 2 * edge)
            self.pos = edge if theme.left_handed else self.parent.width - self.width - edge, edge


class Notice(Floating):
    """A tap anywhere on it, including on one of its `answers`, puts it away."""

    def __init__(self, text: str, *answers: Widget, problem: bool = False, aside: bool = False) -> None:
        """A notice that is put `aside` covers only the table's lights."""
        self.text, self.is_problem, self.is_aside = text, problem, aside
        self.has_answers = bool(answers)
        if aside:
            lines = 3 if theme.upright else 4 if len(text) < 110 else 8
            words = Text(text, LABEL._replace(size=18), align="center", lines=lines)
            super().__init__(words, padding=8, width=SIDE_WIDTH + 120 * theme.upright)
            self.pos_hint = {}
            self.bind(parent=self._put_aside)
        else:
            super().__init__(Text(text, LABEL, align="center"), *([Row(*answers)] if answers else []), width=760)
            self.pos_hint = {"center_x": 0.5, "top": 0.985}
        self.edge = theme.colours.bad if problem else theme.colours.good
        Clock.schedule_once(self.close, (15 if answers else 3) + len(text) / _LETTERS_A_SECOND)

    def _put_aside(self, _notice: Widget, stage: Widget | None) -> None:
        if stage is not None:
            self.x = scaled(GAP) if theme.left_handed != theme.upright else stage.width - self.width - scaled(GAP)
            self.y = stage.height - scaled(_UPRIGHT_DEPTH if theme.upright else _ASIDE_DEPTH)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        is_inside = super().on_touch_down(touch)
        if is_inside and not touch.grab_list:
            self.close()
        return is_inside
