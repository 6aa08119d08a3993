"""Rows, columns, grids and panels."""

from bisect import bisect
from collections.abc import Iterable
from typing import Any

from kivy.input import MotionEvent
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from dealerassist.ui.kit.paint import Painted, Painter, Unstyled, sized
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import GAP, LABEL, Colour, faded, scaled, theme

_WIDEST_BESIDE = 420


class Stack(Unstyled, BoxLayout):
    """As tall as its children, unless it is given a `height` or told to `fill` the room that there is."""

    direction: str
    pos_hint: dict[str, float]

    def __init__(
        self,
        *children: Widget,
        gap: float = GAP,
        padding: float = 0,
        width: float | None = None,
        height: float | None = None,
        fill: bool = False,
    ) -> None:
        size = sized(width, None if fill else height or 1)
        super().__init__(orientation=self.direction, spacing=scaled(gap), padding=scaled(padding), **size)
        if self.direction == "vertical":
            self.pos_hint = {"top": 1}
        if height is None and not fill:
            self.bind(minimum_height=self.setter("height"))
        self.add(*children)

    def add(self, *children: Widget) -> None:
        for child in children:
            if child.parent is not None:
                child.parent.remove_widget(child)
            self.add_widget(child)

    def replace(self, *children: Widget) -> None:
        self.clear_widgets()
        self.add(*children)

    def keep(self, *children: Widget) -> None:
        """Replace the children only if they differ, so that an unchanged screen is not drawn again."""
        if list(children) != self.children[::-1]:
            self.replace(*children)


class Row(Stack):
    """Children with no width of their own share what is left.

    A row that fills its room holds the sides of a page, and on an upright screen puts them one above the other.
    """

    direction = "horizontal"

    def __init__(self, *children: Widget, fill: bool = False, **measures: Any) -> None:
        self._is_stacked = fill and theme.upright
        if self._is_stacked:
            self.direction = "vertical"
        super().__init__(*children, fill=fill, **measures)
        for side in children if self._is_stacked else ():
            side.size_hint_x = 1
            side.fbind("minimum_height", self._trigger_layout)
            if content := _scrolled(side):
                content.bind(height=self._trigger_layout)

    def do_layout(self, *_: object) -> None:
        if self._is_stacked:
            self._share_height()
        super().do_layout()

    def _share_height(self) -> None:
        """Equally, except that a side gets room for all that cannot scroll, and none beyond all that can."""
        sides = [side for side in self.children if side.size_hint_y is not None]
        fixed = sum(side.height for side in self.children if side not in sides)
        room = max(0, self.height - fixed - self.spacing * (len(self.children) - 1))

        def share(side: Widget, level: float) -> float:
            least, content = getattr(side, "minimum_height", 0), _scrolled(side)
            return float(max(1, least, min(level, least + content.height) if content else level))

        level = bisect(range(int(room)), room, key=lambda level: sum(share(side, level) for side in sides))
        for side in sides:
            side.size_hint_y = share(side, level)
        self.padding = [0, 0, 0, max(0, room - sum(side.size_hint_y for side in sides))]


def _scrolled(side: Widget) -> Widget | None:
    """What scrolls in it, if just one thing does."""
    views = [each for each in (side, *side.children) if isinstance(each, ScrollView)]
    return views[0].children[0] if len(views) == 1 else None


class Column(Stack):
    """Children run from the top. End a column that fills its room with a `Spacer`, or something else that stretches."""

    direction = "vertical"


class Panel(Column, Painted):
    """A column on a rounded card."""

    def __init__(self, *children: Widget, padding: float = 20, **measures: Any) -> None:
        super().__init__(*children, padding=padding, **measures)
        self.bind(pos=self.repaint, size=self.repaint)

    def draw(self, paint: Painter) -> None:
        paint.fill(self.box, theme.colours.panel, 18)
        paint.outline(self.box, faded(theme.colours.line, 0.6), 18)


class Floating(Panel):
    """A panel that lies over a page, and lets no touch through to it."""

    edge: Colour | None = None

    def close(self, *_: object) -> None:
        if self.parent is not None:
            self.parent.remove_widget(self)

    def draw(self, paint: Painter) -> None:
        paint.shadow(self.box.inset(-scaled(5)), 20, 24)
        paint.fill(self.box, theme.colours.panel, 20)
        paint.outline(self.box, self.edge or theme.colours.line, 20, 2)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        super().on_touch_down(touch)
        return True


class Grid(GridLayout):
    def __init__(self, columns: int, children: Iterable[Widget] = (), *, gap: float = GAP) -> None:
        super().__init__(cols=columns, spacing=scaled(gap), size_hint_y=None, pos_hint={"top": 1})
        self.bind(minimum_height=self.setter("height"))
        self.replace(*children)

    def replace(self, *children: Widget) -> None:
        self.clear_widgets()
        for child in children:
            self.add_widget(child)


class Spacer(Widget):
    """Empty room: of a given size, or all that is going."""

    def __init__(self, *, width: float | None = None, height: float | None = None) -> None:
        super().__init__(**sized(width, height))


def handed(*widgets: Widget) -> tuple[Widget, ...]:
    """Given in their order for a right-handed dealer."""
    return widgets[::-1] if theme.left_handed else widgets


class Field(Stack):
    """A setting's name and a line about it, beside its control, or above one that is too wide for that."""

    def __init__(self, name: str, control: Widget, note: str = "") -> None:
        words = Column(Text(name, LABEL), gap=2)
        if note:
            words.add(aside(note))
        words.pos_hint = control.pos_hint = {"center_y": 0.5}
        is_above = theme.upright and control.width > scaled(_WIDEST_BESIDE)
        self.direction = "vertical" if is_above else "horizontal"
        if is_above:
            control.size_hint_x = 1
        super().__init__(words, control, gap=GAP if is_above else 20)
