"""Content that scrolls."""

from collections.abc import Iterable
from typing import NamedTuple

from kivy.effects.scroll import ScrollEffect
from kivy.properties import ObjectProperty
from kivy.uix.recycleboxlayout import RecycleBoxLayout
from kivy.uix.recycleview import RecycleView
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from dealerassist.ui.kit.button import Action, Tappable
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Column
from dealerassist.ui.kit.paint import Box, Drawn, Painter, text_width
from dealerassist.ui.theme import GAP, LABEL, SMALL, TARGET, faded, scaled, theme


class _Bar(Drawn):
    """It stays in view, as the only sign that there is more."""

    def __init__(self, view: ScrollView) -> None:
        super().__init__()
        self._view = view
        view.bind(pos=self.redraw, size=self.redraw, vbar=self.redraw, do_scroll_y=self.redraw)

    def draw(self, paint: Painter) -> None:
        view, (below, share) = self._view, self._view.vbar
        if view.do_scroll_y and share < 1:
            bar = Box(view.right - scaled(5), view.y + view.height * below, scaled(5), view.height * share)
            paint.picture(None, bar, faded(theme.colours.muted, 0.6))


class Scrolling(ScrollView):
    def __init__(self) -> None:
        # No bounce, which would go on drawing frames.
        feel = {"effect_cls": ScrollEffect, "always_overscroll": False, "scroll_distance": scaled(20)}
        super().__init__(do_scroll_x=False, bar_width=0, scroll_wheel_distance=scaled(60), **feel)
        self.bar = _Bar(self)
        self.canvas.after.add(self.bar.canvas)

    def update_from_scroll(self, *args: object) -> None:
        """Lettering and outlines are drawn pixel for pixel, so they must not come to rest between two."""
        super().update_from_scroll(*args)
        self.g_translate.xy = [round(each) for each in self.g_translate.xy]


class Scroll(Scrolling):
    """A `column` of widgets that scrolls when it is taller than its room."""

    def __init__(self, *children: Widget, gap: float = GAP) -> None:
        super().__init__()
        self.column = Column(*children, gap=gap)
        self.add_widget(self.column)
        self.bind(height=self._fit)
        self.column.bind(height=self._fit)

    def _fit(self, *_: object) -> None:
        self.do_scroll_y = self.column.height > self.height + 1
        self.column.padding = [0, 0, scaled(14) if self.do_scroll_y else 0, 0]


def side(*children: Widget, width: float | None = None) -> Column:
    """One full-height side of a page, which scrolls if it must."""
    return Column(Scroll(*children), width=width, fill=True)


class Item(NamedTuple):
    """One line of a list, with `detail` beneath the title and `value` at the right."""

    title: str
    detail: str = ""
    value: str = ""
    on_tap: Action | None = None
    icon: Icon | None = None
    selected: bool = False
    id: str = ""


class ItemRow(Tappable):
    # Kivy lends a row from one list to the next, so it redraws even for an equal item: the theme may have changed.
    item = ObjectProperty(Item(""), force_dispatch=True)

    def __init__(self, item: Item | None = None) -> None:
        super().__init__("", lambda: self.item.on_tap(), "item", size_hint_y=None, height=scaled(TARGET))
        self.item = item or Item("")

    def on_item(self, _row: object, item: Item) -> None:
        self.id, self.label, self.enabled = item.id or item.title, item.title, item.on_tap is not None

    def draw(self, paint: Painter) -> None:
        colours, item = theme.colours, self.item
        face = colours.raised if self.enabled else colours.panel
        paint.fill(self.box, self.shaded(face))
        paint.outline(self.box, colours.accent if item.selected else faded(colours.line, 0.5), stroke=1 + item.selected)
        words = self.box.inset(scaled(20), scaled(14))
        if item.icon:
            icon, words = words.split_left(scaled(48))
            paint.symbol(item.icon, (icon.x + scaled(15), icon.centre[1]), 30, colours.accent)
        if item.value:
            widest = max(text_width(item.title, LABEL), text_width(item.detail, SMALL))
            wanted = min(words.width * 0.6, widest + scaled(16))
            words, value = words.split_left(max(wanted, words.width - text_width(item.value, LABEL) - scaled(16)))
            paint.text(item.value, value, LABEL, colours.text, "right")
        if item.detail:
            words, detail = words.split_top(words.height * 0.55)
            paint.text(item.detail, detail, SMALL, colours.muted, "left")
        paint.text(item.title, words, LABEL, colours.text, "left")


class ItemList(Scrolling, RecycleView):
    """A list of any length, which builds only the rows in view."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        super().__init__()
        rows = RecycleBoxLayout(
            orientation="vertical",
            default_size=(None, scaled(TARGET)),
            default_size_hint=(1, None),
            size_hint_y=None,
            spacing=scaled(6),
            padding=[0, 0, scaled(14), 0],
        )
        rows.bind(minimum_height=rows.setter("height"))
        self.add_widget(rows)
        self.viewclass = ItemRow
        self.show(items)

    def show(self, items: Iterable[Item]) -> None:
        self.data = [{"item": item} for item in items]
