"""Lays out the stage at a tablet's size in place of the window, and gathers what is painted on it."""

import math
from collections.abc import Iterator

from kivy.base import EventLoop
from kivy.input import MotionEvent
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from dealerassist.ui.context import Context
from dealerassist.ui.kit.button import Action, Button, Kind
from dealerassist.ui.kit.lists import Scrolling
from dealerassist.ui.kit.paint import Painted
from dealerassist.ui.stage import Browser
from dealerassist.ui.theme import theme
from dealerassist.web.changes import Drawing, PaintedWidget, overlap
from dealerassist.web.messages import Area

# The largest iPad's.
MOST_PIXELS, LONGEST_SIDE, SHORTEST_SIDE = 2752 * 2064, 4096, 320


class TabletFinger(MotionEvent):
    def __init__(self, x: float, y: float) -> None:
        super().__init__("tablet", 1, (x, y), is_touch=True, type_id="touch")
        self.profile = ["pos"]

    def depack(self, args: tuple[float, float]) -> None:
        width, height = EventLoop.window.size
        self.sx, self.sy = args[0] / (width - 1), args[1] / (height - 1)
        super().depack(args)


class Surface(FloatLayout):
    """Holds the stage from its making until `close`. Meanwhile the window has one button, which asks for it back."""

    def __init__(self, ui: Context, tablet: Browser, on_take_back: Action) -> None:
        super().__init__()
        self._ui, self._stage, window = ui, ui.stage, EventLoop.window
        self._sign = Button(
            "The screen is on a tablet", on_take_back, note="Tap to bring it back here", kind=Kind.QUIET, height=None
        )
        self._sign.is_in_window, Painted.is_in_window = True, False
        window.remove_widget(self._stage)
        window.add_widget(self)
        self._stage.size_hint, self._stage.tablet = (None, None), tablet
        self.add_widget(self._stage)
        self.add_widget(self._sign)
        self.canvas.remove(self._stage.canvas)
        self._stage.present(ui.page)

    @property
    def picture_size(self) -> tuple[int, int]:
        return round(self._stage.width), round(self._stage.height)

    def reshape(self, width: int, height: int) -> None:
        """Take the tablet's own pixels, unless there are more than can be drawn in time."""
        share = min(1, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
        size = max(SHORTEST_SIDE, round(width * share)), max(SHORTEST_SIDE, round(height * share))
        if size != self.picture_size:
            self._stage.size = size
            self._ui.resize(*size)

    def drawing(self) -> Drawing:
        """It is equal to the last until something is painted, scrolled, shown or taken away."""
        size = self.picture_size
        return Drawing(size, theme.colours.background, tuple(_parts(self._stage, 0, 0, (0, 0, *size))))

    def close(self) -> None:
        window = EventLoop.window
        self.remove_widget(self._stage)
        self._stage.size_hint, self._stage.tablet = (1, 1), None
        window.remove_widget(self)
        window.add_widget(self._stage)
        Painted.return_to_window()
        self._ui.resize(*window.size)
        self._stage.present(self._ui.page)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        return bool((self._stage if isinstance(touch, TabletFinger) else self._sign).dispatch("on_touch_down", touch))


def _parts(parent: Widget, right: int, up: int, clip: Area) -> Iterator[PaintedWidget]:
    """From the bottom up, as Kivy would draw them."""
    for widget in reversed(parent.children):
        if not widget.opacity:
            continue
        if isinstance(widget, Painted):
            yield PaintedWidget(widget.painted, right, up, clip)
        if isinstance(widget, Scrolling):
            view = round(widget.x) + right, round(widget.y) + up, round(widget.width), round(widget.height)
            if inside := overlap(clip, view):
                x, y = map(round, widget.g_translate.xy)
                yield from _parts(widget, right + x, up + y, inside)
                yield PaintedWidget(widget.bar.painted, right, up, clip)
        elif widget.children:
            yield from _parts(widget, right, up, clip)
