"""The root widget: one page, with at most one sheet and one notice over it."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from kivy.input import MotionEvent
from kivy.uix.floatlayout import FloatLayout

from dealerassist.ui.kit import Icon
from dealerassist.ui.kit.page import BarePage, Notice, Sheet
from dealerassist.ui.kit.paint import Box
from dealerassist.ui.theme import GAP, MARGIN, scaled, theme

# A second touch this close to the last, and this soon after it began or ended, is the same finger bouncing.
_BOUNCE_DISTANCE = 44
_AFTER_PRESS, _AFTER_RELEASE = 0.15, 0.08
# Where the last touch opened or closed a page or a sheet, one this soon after is a double tap: nobody has read it yet.
_AFTER_A_CHANGE = 0.3
# A question that follows another has its answers in the same place, and they sell a rebuy or put a player out.
_AFTER_A_QUESTION = 0.65
# The most letters that fit in a notice's small place, and the least width that is of use to one.
_BRIEF, _NARROWEST = 110, 400


class Browser(Protocol):
    """A browser that is showing the stage. It may neither stop the app nor look through this machine's disk."""

    def download(self, name: str, write: Callable[[Path], object]) -> None:
        """Have the browser save whatever `write` leaves at the path that it is given."""


class Stage(FloatLayout):
    def __init__(self) -> None:
        super().__init__()
        self.tablet: Browser | None = None
        # What the menu offers besides the app's own pages: a label, an icon, and a page made from the context.
        self.more_pages: list[tuple[str, Icon, Callable[[Any], BarePage]]] = []
        # The last touch answered a question, and another has taken its place.
        self.has_next_question = False
        self._last_place = (0.0, 0.0)
        self._bouncing_until = 0.0
        self._last_layers: list[int] = []

    @property
    def sheet(self) -> Sheet | None:
        return next((child for child in self.children if isinstance(child, Sheet)), None)

    @property
    def notice(self) -> Notice | None:
        return next((child for child in self.children if isinstance(child, Notice)), None)

    def present(self, page: BarePage) -> None:
        """A page that is already in view has been turned or restyled, and keeps its sheet."""
        sheet = self.sheet if page.parent is self else None
        self.close_sheet()
        if page.parent is not self:
            self.close_answerable_notice()
        for child in self.children[:]:
            if isinstance(child, BarePage):
                self.remove_widget(child)
        page.size_hint = None, None
        page.pos, page.size = self.pos, self.size
        self.add_widget(page, index=len(self.children))
        page.rebuild()
        if sheet and (sheet := sheet.turned()):
            self.show(sheet)

    def do_layout(self, *args: object) -> None:
        if self.children and isinstance(page := self.children[-1], BarePage):
            room = Box(*self.pos, *self.size)
            page.x, page.y, page.width, page.height = self._beside(self.notice, page, room) if self.notice else room
        super().do_layout(*args)

    def _beside(self, notice: Notice, page: BarePage, room: Box) -> Box:
        """Lay the notice clear of the sheet and of the page's controls, and give the room that is left for the page."""
        sheet, edge = self.sheet, scaled(GAP)
        is_shared = len(self.children) > 2
        place = page.notice_place(needs_room=is_shared or notice.has_answers or len(notice.text) > _BRIEF)
        box = Box(*place.pos, *place.size) if place else room.inset(edge, 0)
        is_wide = sheet is not None and sheet.width > room.width - scaled(_NARROWEST)
        if sheet and not is_wide:
            left, right = (sheet.right + edge, box.right) if theme.left_handed else (box.x, sheet.x - edge)
            box = box._replace(x=max(box.x, left), width=min(box.right, right) - max(box.x, left))
        if place:
            place.bind(pos=self._trigger_layout, size=self._trigger_layout)
            notice.lie_in(box)
            return room
        # At the foot, nothing that the dealer is reading moves. The page's own margin is enough to part them.
        height = notice.height_at(box.width)
        notice.lie_in(box._replace(y=room.top - height - edge // 2 if is_wide else edge // 2, height=height))
        taken = height + edge - scaled(MARGIN)
        return room._replace(y=0 if is_wide else taken, height=room.height - taken)

    def show(self, sheet: Sheet) -> None:
        self.close_sheet()
        self.add_widget(sheet, index=len(self.children) - 1)
        sheet.place()

    def close_sheet(self) -> None:
        if self.sheet:
            self.sheet.close()

    def notify(self, notice: Notice) -> None:
        if self.notice:
            self.notice.close()
        self.add_widget(notice)

    def close_answerable_notice(self) -> None:
        if self.notice and self.notice.has_answers:
            self.notice.close()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        # Judged here, not in each button, because the first touch may have put another button under the finger.
        if not touch.is_mouse_scrolling:
            nearby = math.dist(touch.pos, self._last_place) < scaled(_BOUNCE_DISTANCE)
            layers = [child.uid for child in self.children if not isinstance(child, Notice)]
            unread = _AFTER_A_QUESTION if self.has_next_question else _AFTER_A_CHANGE * (layers != self._last_layers)
            if nearby and touch.time_start < self._bouncing_until + unread:
                return True
            notice = self.notice
            if notice and not (notice.is_problem or notice.has_answers or notice.collide_point(*touch.pos)):
                notice.close()
            self._last_layers, self.has_next_question = layers, False
            self._last_place, self._bouncing_until = touch.pos, touch.time_start + _AFTER_PRESS
        return bool(super().on_touch_down(touch))

    def on_touch_up(self, touch: MotionEvent) -> bool:
        self._bouncing_until = max(self._bouncing_until, touch.time_end + _AFTER_RELEASE)
        return bool(super().on_touch_up(touch))
